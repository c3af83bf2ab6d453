"""A rule at work: the table before some moves and after them, with what happened between."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Any

from tabletop import games, neko
from tabletop.art import Picture, side_by_side
from tabletop.art.frames import Paragraph, awaited, captioned, told
from tabletop.art.neko.frames import frame
from tabletop.art.pictures import Style
from tabletop.core import IllegalMove, State
from tabletop.core.markup import join, markdown
from tabletop.core.rules import Rule
from tabletop.core.seats import as_seen_by
from tabletop.lessons.positions import after
from tabletop.lessons.prose import Prose
from tabletop.lessons.showing import fold
from tabletop.neko.board.compass import Spot
from tabletop.widgets.jupyter.cells import show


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
    """What `before_after` shows. `state` is the state at the end."""

    picture: Picture
    story: Narration
    state: State[Any]

    def save(self, path: str | PathLike[str], style: Style = "colour") -> None:
        """Write the picture, with its sentences below it, as a .png or an .svg file."""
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
    """Play a script, as `after` does, and show both ends of it as one seat sees them.

    Args:
        rules: The numbers of the rules at work, "N13 N14".
        seat: Whose view: a seat, None for the audience, or `TRUTH`.
        crop: Maigo-Neko: the block of tiles to show, "a1:c2".
        highlight: Maigo-Neko: spots to ring in the first picture.
    """
    end = after(state, script)
    first, last = state.view(seat), end.view(seat)
    names, later = state.game.names, "After"
    sentences = [words for words, _ in told(last.log.since(len(first.log)), names)]
    if isinstance(first, neko.View):
        pair = [
            frame(first, first, names, crop, highlight=highlight),
            frame(first, last, names, crop),
        ]
    else:
        pair = games.part(state.game.name, "frames").frames([first, last], names)
    if pair[1].under_way:
        later = "Part of the way"
        sentences.append(f"{awaited(last, names)} ({last.rule})")
    captions = ["Before", f"{later}, {as_seen_by(last.seat, names)}"]
    picture = side_by_side(*(each.picture for each in pair), captions=captions, width=980)
    named = tuple(state.game.rules[number] for number in rules.split())
    return Change(picture, Narration(tuple(sentences), named), end)


def refused(state: State[Any], move: str) -> Prose:
    """The engine's own words for why a move is illegal."""
    try:
        state.play(move)
    except IllegalMove as error:
        return Prose(f"> **Refused.** {error}")
    raise ValueError(f"`{move}` is legal here, so nothing refuses it.")
