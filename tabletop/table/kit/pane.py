"""The pane for a kit game: words and buttons, beside the game's own picture if it has one."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files

from tabletop.art import Picture
from tabletop.art.kit import words
from tabletop.art.kit.pictures import PictureFailed, own_picture
from tabletop.art.kit.pieces import cat
from tabletop.core import Move
from tabletop.core.markup import Content, Html, button, tag
from tabletop.core.seats import Names, counted
from tabletop.kit import View
from tabletop.table.pane import Drawn, Pane

MAX_EVENTS = 100
"""The Log panel has the earlier ones."""
_SHAPES = {"wide": 1.35, "tall": 1.2, "phone": 0.6}


class KitPane(Pane[View]):
    css = files(__package__).joinpath("kit.css").read_text(encoding="utf-8")
    lacks = frozenset({"Beliefs", "Demos", "Phases", "Tips", "House rules"})
    _wanted = ""

    def blank(self) -> None:
        super().blank()
        self._wanted = ""

    def move_in_words(self, view: View, move: Move, names: Names) -> str:
        return f"{str(move)[:1].upper()}{str(move)[1:]}."

    def secrets(self, view: View, names: Names) -> Content:
        return _facts(view, names), _events(view, names)

    def draw(self) -> Drawn:
        view, names, controls = self.view, self.names, None
        if view is None:
            return Drawn()
        if self.live and view.moves:
            play, find = partial(self.host.play, view), partial(setattr, self, "_wanted")
            controls = move_buttons(view.moves, play, self._wanted, find)
        try:
            own, problem = own_picture(view, names), None
        except PictureFailed as failure:
            own, problem = None, tag("p", str(failure), cls="tabletop-problem", role="status")
        facts, story = _facts(view, names), _story(view, names)
        if own:
            board = tag("div", Html(own.svg()), cls="kit-picture")
            shape = min(max(own.width / own.height, 0.6), 2)  # leave room for the rest
            return Drawn(board, shape, [facts, story], controls, view)
        board = tag("div", _seats(view, names), story, cls="kit-words")
        info = [problem, facts] if problem or facts else None
        return Drawn(board, _SHAPES.get(self.host.shape, 1), info, controls, view)


def _seats(view: View, names: Names) -> Html:
    def seat(number: int) -> Html:
        face = Picture(cat(31, 28, number, words.mood(view, number)), 62, 54).svg()
        paid = words.payoff(view, number)
        label = tag("span", names[number]), tag("b", paid, title="Payoff") if paid else None
        is_lit = number == view.to_move or number in view.winners
        return tag("li", Html(face), label, cls="lit" if is_lit else None)

    return tag("ul", map(seat, range(view.game.players)), cls="kit-seats", aria_label="Players")


def _facts(view: View, names: Names) -> Content:
    rows = [tag("div", tag("dt", a), tag("dd", b)) for a, b in view.facts_in_words(names)]
    return tag("dl", rows, cls="kit-facts") if rows else None


def _story(view: View, names: Names) -> Html:
    told = tag("div", tag("p", words.introduction(view), cls="kit-about"), _events(view, names))
    return tag("div", told, cls="kit-story", tabindex=0, role="group", aria_label="The story")


def _events(view: View, names: Names) -> Content:
    earlier = max(len(view.log) - MAX_EVENTS, 0)
    note = tag("p", f"The log has {counted(earlier, 'earlier event')}.", cls="tabletop-note")
    events = [tag("li", event.tell(names)) for event in view.log.since(earlier)]
    return note if earlier else None, tag("ul", events, cls="kit-events")


FEW = 8
MANY = 24
MAX_SHOWN = 300


def move_buttons(
    moves: Sequence[Move],
    play: Callable[[Move], object],
    wanted: str,
    find: Callable[[str], object],
) -> Content:
    """Return a button for each move. Many are grouped, and can be narrowed by typing.

    `wanted` is what has been typed, and `find` is called when that changes.
    """
    keys = {move: f"move {number}" for number, move in enumerate(moves)}

    def one(move: Move, label: str, cls: str | None = None) -> Html:
        return button(label, partial(play, move), key=keys[move], aria_label=str(move), cls=cls)

    if len(moves) <= FEW:
        return tag("div", [one(move, str(move), "primary") for move in moves], cls="kit-moves few")
    fitting = _fitting(moves, wanted)
    by_verb: dict[str, list[Html]] = {}
    for move in _rarest_first(fitting)[:MAX_SHOWN]:
        verb, _, rest = str(move).partition(" ")
        by_verb.setdefault(verb if rest else "", []).append(one(move, rest or verb))
    rows = [
        tag("div", tag("b", verb) if verb else None, buttons, cls="tabletop-row")
        for verb, buttons in by_verb.items()
    ]
    finder = _finder(len(moves), len(fitting), wanted, find) if len(moves) > MANY else None
    return finder, tag("div", rows, cls="kit-moves many")


def _fitting(moves: Sequence[Move], wanted: str) -> list[Move]:
    """Return the moves in which every typed word starts a word. Whole words come first."""
    typed = wanted.lower().split()
    words = {move: str(move).lower().split() for move in moves}
    fitting = [m for m in moves if all(any(w.startswith(t) for w in words[m]) for t in typed)]
    return sorted(fitting, key=lambda m: (words[m] != typed, not {*typed} <= {*words[m]}))


def _rarest_first(moves: Sequence[Move]) -> list[Move]:
    """Return the moves with rare verbs first, so a lone `pass` is not lost behind many bids."""
    counts = Counter(move.verb for move in moves)
    return sorted(moves, key=lambda move: counts[move.verb])


def _finder(count: int, fitting: int, wanted: str, find: Callable[[str], object]) -> Html:
    shown = min(fitting, MAX_SHOWN)
    note = f"{count:,} moves" if shown == count else f"{shown:,} of {count:,} moves"
    return tag(
        "form",
        tag("input", name="move", value=wanted, aria_label="Part of a move", autocomplete="off"),
        tag("button", "Find", type="submit"),
        tag("span", note, cls="tabletop-note", role="status"),
        on=lambda fields: find(str(fields["move"])[:200]),
        aria_label="Find a move",
        cls="tabletop-row kit-find",
    )
