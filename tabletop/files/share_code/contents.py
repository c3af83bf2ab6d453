"""What a share code holds: a saved game, in as few letters as will stay readable for good.

A move is stored as its rank among the legal moves in alphabetical order. That depends on the rules
and the notation alone: not on the order in which the engine lists moves, on bots or on dice.
"""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from tabletop import kit
from tabletop.core import Game, Match, Move, State
from tabletop.files.beginning import Beginning, as_json, code_of
from tabletop.files.document import check_length, read_beginning, read_table, table_text
from tabletop.files.errors import LoadError, SaveError
from tabletop.files.limits import MAX_MOVES, MAX_OPTION_LENGTH
from tabletop.files.record import Record, SavedBot, TableState, check_opens, notation, saved_bots
from tabletop.files.share_code import spelling
from tabletop.files.share_code.digits import Overrun, Packer, Unpacker
from tabletop.files.share_code.spelling import KIT_GAME
from tabletop.files.story import FINGERPRINTS, Story, states_of
from tabletop.files.text import parse_json

# Frozen with version 1: anything that is not in these lists is spelt out.
_COMMON_SEATS = (None, SavedBot("default"), SavedBot("random"))
_MAX_TEXT_LENGTH = 2 * MAX_OPTION_LENGTH


class _Ranked(NamedTuple):
    """A move's rank among the legal moves, their number, and the state that it led to."""

    rank: int
    among: int
    state: State[Any]


_ranked: WeakKeyDictionary[Match[Any], list[_Ranked]] = WeakKeyDictionary()


def write(match: Match[Any], length: int | None = None, table: dict[str, Any] | None = None) -> str:
    """Return the code of a match after `length` moves (by default, all), with the table's state.

    Raises `SaveError`.
    """
    game, packer = match.game, Packer()
    prefix = spelling.KIT_GAME if isinstance(game, kit.Game) else game.name
    if prefix not in spelling.prefixes():
        raise SaveError(f"{game.title} has no share codes. Save it as a file instead.")
    beginning = Beginning.of(match.state_at(0))
    _write_heading(packer, beginning, game, table or {})
    packer.choice(match.seed < 0, 2)
    packer.number(abs(match.seed))
    for name, usual, bot in zip(match.names, game.names, saved_bots(match), strict=True):
        _write_seat(packer, "" if name == usual else name, bot)
    with match.lock:
        length = match.length if length is None else length
        check_length(length)
        rewinds = [at for at in match.rewinds if at <= length]
        packer.number(len(rewinds))
        for at in rewinds:
            packer.number(at)
        for part in _fingerprint(match.history[:length]), *Story.of(states_of(match, length)):
            packer.choice(part, FINGERPRINTS)
        packer.number(length)
        for rank, among, _ in _ranks(match)[:length]:
            packer.choice(rank, among)
        code = spelling.seal(prefix, packer.digits())
        check_opens(match, beginning, length, lambda: read(code, code_of(game)))
    return code


def read(text: str, own_rules: Sequence[type] = ()) -> Record:
    """Return the record in a text that has a share code in it. Raises `LoadError`."""
    name, digits, version = spelling.unseal(text)
    try:
        return _read(Unpacker(digits), name, version, own_rules)
    except Overrun:
        raise LoadError(
            "This code is typed correctly, but its moves do not fit this version's rules or "
            "limits. If the rules have been edited since, put them back as they were."
        ) from None


def _read(unpacker: Unpacker, name: str, version: int, own_rules: Sequence[type]) -> Record:
    beginning, table = _read_heading(unpacker, name, version)
    state, moves = beginning.start(own_rules), []
    seed = (-1 if unpacker.choice(2) else 1) * unpacker.number(2**128)
    names, bots = zip(*[_read_seat(unpacker) for _ in range(state.game.players)], strict=True)
    rewinds = [unpacker.number(MAX_MOVES) for _ in range(unpacker.number(MAX_MOVES + 1))]
    fingerprint = unpacker.choice(FINGERPRINTS)
    story = Story(*(unpacker.choice(FINGERPRINTS) for _ in Story._fields)) if version > 2 else None
    for _ in range(unpacker.number(MAX_MOVES)):
        legal = _alphabetical(state)
        if not legal:
            raise Overrun
        moves.append(legal[unpacker.choice(len(legal))])
        with beginning.running_its_rules():
            state = state.play(moves[-1])
    if fingerprint != _fingerprint(moves):  # were a rule ever to change, refuse: never misread
        raise Overrun
    return Record(
        beginning, seed, names, bots, moves, rewinds, table=TableState(table), story=story
    )


def _write_seat(packer: Packer, name: str, bot: SavedBot | None) -> None:
    packer.choice(bool(name), 2)
    if name:
        packer.text(name)
    if bot is None or bot in _COMMON_SEATS:
        packer.choice(_COMMON_SEATS.index(bot), len(_COMMON_SEATS) + 1)
    else:
        packer.choice(len(_COMMON_SEATS), len(_COMMON_SEATS) + 1)
        packer.choice(bot.custom, 2)
        packer.text(bot.name)


def _read_seat(unpacker: Unpacker) -> tuple[str, SavedBot | None]:
    name = unpacker.text(_MAX_TEXT_LENGTH) if unpacker.choice(2) else ""
    kind = unpacker.choice(len(_COMMON_SEATS) + 1)
    if kind < len(_COMMON_SEATS):
        return name, _COMMON_SEATS[kind]
    custom = bool(unpacker.choice(2))
    return name, SavedBot(unpacker.text(_MAX_TEXT_LENGTH), custom)


def _ranks(match: Match[Any]) -> list[_Ranked]:
    """Return the rank of each move. They are cached, since the table asks after every move."""
    ranked = _ranked.setdefault(match, [])
    del ranked[match.length :]
    while ranked and ranked[-1].state is not match.state_at(len(ranked)):
        ranked.pop()
    history = match.history
    for index in range(len(ranked), match.length):
        legal = _alphabetical(match.state_at(index))
        ranked.append(_Ranked(legal.index(history[index]), len(legal), match.state_at(index + 1)))
    return ranked


def _alphabetical(state: State[Any]) -> list[Move]:
    return sorted(state.moves(), key=notation)


def _fingerprint(moves: Iterable[Move]) -> int:
    return zlib.crc32("\n".join(map(notation, moves)).encode("utf-8")) % FINGERPRINTS


# The heading: how the game begins, and how its table is set


_MAX_PLAYERS = 16
_RAW = -15  # deflate with no header or checksum: the code has its own

# Frozen with version 2: words that deflate may point to, which makes a staged game's code short.
_COMMON_WORDS = (
    b'"own_class":"own_rules":["run_steps":"mouse_steps":"hand_limit":"food":{"deck":{"layout":'
    b'"roles":["boss","agent","guard","counselor","bartender","mistress","busts":"smuggled":'
    b'"ring":"round":"codes":"turned":true,false,north east south west '
    b"construction meeting mouse crow dog mrs-cat shortcut truck deluxe moderate plain plain "
    b"one-story yellow flowerbed two-story blue fence one-story red tree "
    b'=cross1/90 =fork2/180 =lane3/270 ","piece":"","dumped":"","next_cards":"","turn":'
    b'"options":{},"setup":{"tiles":"b1=","cats":"a1.c d1.c","hands":["plain plain moderate",'
    b'"],"homes":["two-story "],"remembered":["",""]}'
)


def _write_heading(
    packer: Packer, beginning: Beginning, game: Game[Any], table: dict[str, Any]
) -> None:
    usual = {field.name: field.default for field in fields(game)} | {"players": game.players}
    unusual = {name: value for name, value in beginning.options.items() if value != usual[name]}
    values: dict[str, Any] = {"options": unusual} if unusual else {}
    values |= beginning.extras
    if isinstance(game, kit.Game):  # whose author may yet change the defaults
        values |= {"game": beginning.game, "options": beginning.options}
    if table:
        values["table"] = table_text(table)
    if len(text := _members(values)) > _MAX_TEXT_LENGTH:
        raise SaveError(f"{game.title} is too large for a share code. Save it as a file instead.")
    deflate = zlib.compressobj(9, wbits=_RAW, zdict=_COMMON_WORDS)
    packer.choice(game.players, _MAX_PLAYERS)
    packer.data(deflate.compress(text.encode("ascii")) + deflate.flush())


def _read_heading(unpacker: Unpacker, game: str, version: int) -> tuple[Beginning, dict[str, Any]]:
    """Return how the game begins, and the table's own state."""
    players = unpacker.choice(_MAX_PLAYERS)
    if version == 1:
        given = {"options": _object(unpacker.text(_MAX_TEXT_LENGTH))}
    else:
        inflate = zlib.decompressobj(_RAW, _COMMON_WORDS)
        try:
            text = inflate.decompress(unpacker.data(_MAX_TEXT_LENGTH), _MAX_TEXT_LENGTH)
        except zlib.error:
            raise Overrun from None
        if not inflate.eof:
            raise Overrun
        given = _object(text.decode("ascii", "replace"))
    beginning = read_beginning({**given, "game": given.get("game") if game == KIT_GAME else game})
    options = {**beginning.options, "players": players}
    return beginning._replace(options=options), read_table(given.get("table", "{}"))


def _members(values: dict[str, Any]) -> str:
    """Return the values as a JSON object without its braces."""
    return as_json(values, separators=(",", ":"))[1:-1]


def _object(members: str) -> dict[str, Any]:
    values: dict[str, Any] = parse_json("{" + members + "}")
    return values
