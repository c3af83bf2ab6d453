"""Set positions that are short to write, and a rule shown at work on one, before and after."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, TypeVar

from tabletop import games, mia, neko
from tabletop.art import Picture, side_by_side
from tabletop.art.frames import Paragraph, captioned, event_paragraphs, waiting_for
from tabletop.art.neko.frames import frame
from tabletop.art.pictures import Style
from tabletop.core import Game, IllegalMove, State, View
from tabletop.core.game import spelled_out
from tabletop.core.markup import join, markdown
from tabletop.core.rules import Rule
from tabletop.core.seats import as_seen_by
from tabletop.jupyter.cells import show
from tabletop.lessons.showing import Prose, fold
from tabletop.neko.board.compass import Spot

V = TypeVar("V", bound=View)

HOMES = (
    "two-story red tree",
    "one-story blue fence",
    "two-story yellow flowerbed",
    "one-story red flowerbed",
)
CODES = "code east nod; code south clap; code west tap-foot; code north tug-ear"


def after(start: Game[V] | State[V], script: str) -> State[V]:
    """Return the state after a script of moves, chance's included, parted by `;` or by lines.

    Moves of one kind may share their first word: `step east east south`, `vote 2 2 3 2`. In a run
    of answers, `answer east west`, each player also keeps quite still. Raises `IllegalMove` or
    `UnreadableMove` for a move that cannot be played.

    >>> after(neko.Game(players=2), "deal two-story red tree one-story blue fence").to_move
    0
    """
    state = start.start() if isinstance(start, Game) else start
    for move in spelled_out(state.game, script):
        state = state.play(move)
    return state


def mia_position(roles: str, script: str = "", **options: Any) -> State[mia.View]:
    """Return a state of Mia with these roles from seat 1 on, after the `CODES` and a script.

    The options are those of `mia.Game`. Raises ValueError for a bad option or move.

    >>> mia_position("boss agent guard counselor", "hide west west west east").view(2).contraband
    'west'
    """
    tiles = roles.split()
    if "roles" not in options:
        options.setdefault("bartender", "bartender" in tiles)
    game = mia.Game(len(tiles) + 1, **options)
    return after(game, f"deal {roles}; {'' if game.in_person else CODES}; {script}")


def neko_position(
    tiles: str = "",
    cats: str = "",
    hands: Sequence[str] = (),
    *,
    homes: Sequence[str] = (),
    remembered: Sequence[str] = (),
    piece: str | None = None,
    dumped: str = "",
    turn: int = 0,
    **options: Any,
) -> State[neko.View]:
    """Return a staged state of Maigo-Neko, as `neko.stage` does, with `HOMES` for homes left out.

    Raises ValueError for a position that the rules do not allow.
    """
    players = options.get("players", len(cats.split()) or 2)
    return neko.stage(
        tiles,
        cats,
        hands,
        homes=[*homes, *HOMES[len(homes) : players]],
        remembered=remembered,
        piece=piece,
        dumped=dumped,
        turn=turn,
        **options,
    )


@dataclass(frozen=True, repr=False)
class Narration:
    """Events in words, each with its rule's number, and those rules in full, folded."""

    sentences: tuple[str, ...]
    rules: tuple[Rule, ...]

    def __repr__(self) -> str:
        return "\n".join([*self.sentences, *(f"Rule {rule!r}" for rule in self.rules)])

    def _repr_html_(self) -> str:
        events = markdown("\n".join(f"1. {sentence}" for sentence in self.sentences))
        folds = [
            fold(f"Rule {rule.number} in full", markdown(rule.markdown)) for rule in self.rules
        ]
        return join(events, folds).text


@dataclass(frozen=True, repr=False)
class Change:
    """The result of `before_after`: a picture, its story, and the `state` at the end."""

    picture: Picture
    story: Narration
    state: State[Any]

    def save(self, path: str | PathLike[str], style: Style = "colour") -> None:
        """Write the picture, with its sentences below it, as a .png, .svg or .pdf file."""
        captioned(self.picture, [*map(Paragraph, self.story.sentences)]).styled(style).save(path)

    def __repr__(self) -> str:
        return f"{self.picture!r}\n{self.story!r}"

    def _ipython_display_(self) -> None:
        # The pair is wider than a notebook's page, so more pixels would only add to the file.
        data, metadata = self.picture.as_output(1)
        show(data, raw=True, metadata=metadata)
        show(self.story)


def before_after(
    state: State[Any],
    script: str,
    rules: str = "",
    *,
    seat: int | None = None,
    crop: str | None = None,
    highlight: Iterable[Spot] = (),
) -> Change:
    """Play a script, as `after` does, and return both ends of it as one seat sees them.

    Args:
        rules: The numbers of the rules at work, "N13 N14".
        seat: Whose view: a seat, None for the audience, or `TRUTH`.
        crop: Maigo-Neko: the block of tiles to show, "a1:c2".
        highlight: Maigo-Neko: spots to ring in the first picture.

    Raises:
        IllegalMove: A move of the script cannot be played.
    """
    end = after(state, script)
    first, last = state.view(seat), end.view(seat)
    names, later = state.game.names, "After"
    sentences = [words for words, _ in event_paragraphs(last.log.since(len(first.log)), names)]
    if isinstance(first, neko.View):
        pair = [
            frame(first, first, names, crop, highlight=highlight),
            frame(first, last, names, crop),
        ]
    else:
        pair = games.part(state.game.name, "frames").frames([first, last], names)
    if pair[1].under_way:
        later = "Part of the way"
        sentences.append(f"{waiting_for(last, names)} ({last.rule})")
    captions = ["Before", f"{later}, {as_seen_by(last.seat, names)}"]
    picture = side_by_side(*(each.picture for each in pair), captions=captions, width=980)
    named = tuple(state.game.rules[number] for number in rules.split())
    return Change(picture, Narration(tuple(sentences), named), end)


def refused(state: State[Any], move: str) -> Prose:
    """Return the engine's words for why a move is illegal. Raises ValueError if it is legal."""
    try:
        state.play(move)
    except IllegalMove as error:
        return Prose(f"> **Refused.** {error}")
    raise ValueError(f"`{move}` is legal here, so nothing refuses it.")
