"""The first part of a share code: how the game begins, and how its table is set."""

import zlib
from dataclasses import fields
from typing import Any

from tabletop import kit
from tabletop.core import Game
from tabletop.files.beginning import Beginning, as_json
from tabletop.files.document import read_beginning, read_table, table_text
from tabletop.files.limits import LONGEST_OPTION
from tabletop.files.share_code.digits import Overrun, Packer, Unpacker
from tabletop.files.share_code.spelling import KIT_GAME
from tabletop.files.text import parse_json

_MOST_PLAYERS = 16
_LONGEST_TEXT = 2 * LONGEST_OPTION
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


def write(packer: Packer, beginning: Beginning, game: Game[Any], table: dict[str, Any]) -> None:
    usual = {field.name: field.default for field in fields(game)} | {"players": game.players}
    unusual = {name: value for name, value in beginning.options.items() if value != usual[name]}
    values: dict[str, Any] = {"options": unusual} if unusual else {}
    values |= beginning.extras
    if isinstance(game, kit.Game):  # whose author may yet change the defaults
        values |= {"game": beginning.game, "options": beginning.options}
    if table:
        values["table"] = table_text(table)
    deflate = zlib.compressobj(9, wbits=_RAW, zdict=_COMMON_WORDS)
    packer.choice(game.players, _MOST_PLAYERS)
    packer.data(deflate.compress(_members(values).encode("ascii")) + deflate.flush())


def read(unpacker: Unpacker, game: str, version: int) -> tuple[Beginning, dict[str, Any]]:
    """The beginning, and the table's own state."""
    players = unpacker.choice(_MOST_PLAYERS)
    if version == 1:
        given = {"options": _object(unpacker.text(_LONGEST_TEXT))}
    else:
        inflate = zlib.decompressobj(_RAW, _COMMON_WORDS)
        try:
            text = inflate.decompress(unpacker.data(_LONGEST_TEXT), _LONGEST_TEXT)
        except zlib.error:
            raise Overrun from None
        if not inflate.eof:
            raise Overrun
        given = _object(text.decode("ascii", "replace"))
    beginning = read_beginning({**given, "game": given.get("game") if game == KIT_GAME else game})
    options = {**beginning.options, "players": players}
    return beginning._replace(options=options), read_table(given.get("table", "{}"))


def _members(values: dict[str, Any]) -> str:
    """A JSON object without its braces."""
    return as_json(values, separators=(",", ":"))[1:-1]


def _object(members: str) -> dict[str, Any]:
    values: dict[str, Any] = parse_json("{" + members + "}")
    return values
