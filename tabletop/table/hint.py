"""Hint: the best few moves with their chances and reasons, in the foot and on the board."""

from functools import partial
from itertools import islice

from tabletop.core import View
from tabletop.core.dice import dice
from tabletop.core.markup import Html, button, tag
from tabletop.lab.reviewing.judge import written
from tabletop.lab.reviewing.valuing import MoveValues, valuing
from tabletop.table.model import TableModel
from tabletop.table.notices import Notice
from tabletop.table.pane import Label
from tabletop.table.work import MAX_STATES, Work

MAX_MOVES = 3


def give_hint(model: TableModel) -> None:
    """Start on a hint for the person to move. It is said as soon as it is ready."""
    session, view = model.session, model.session.view
    if not session.my_move or session.work:  # a second click must not start it afresh
        return
    if model.match.game.inexact:
        _advise(model, view)  # no odds hold under such own rules
        return

    def say(work: Work[MoveValues]) -> None:
        if work.result is None or not work.result.is_judged:
            _advise(model, view, work.problem)
        else:
            session.say(_best_moves(model, view, work.result))

    session.wait_for(Work(valuing(model.match, view, MAX_STATES), say), "Weighing the moves…")


def _best_moves(model: TableModel, view: View, values: MoveValues) -> Notice:
    names, pane = model.match.names, model.area.pane
    shown = dict(islice(values.items(), MAX_MOVES))
    rows, labels = [], {}
    for rank, (move, value) in enumerate(shown.items()):
        worth, words = written(value, values.is_chance), pane.move_in_words(view, move, names)
        labels[move] = Label(worth, not values.is_mistake(move), value.spot)
        play = partial(model.play, view, move)
        rows.append(
            tag(
                "li",
                button("Play", play, key=f"hint {rank}", aria_label=f"Play: {words}")
                if rank
                else button("Play it", play, cls="primary"),
                tag("b", worth, cls="good" if labels[move].is_good else None),
                tag("p", tag("b", words), " ", tag("span", value.tell(names))),
            )
        )
    caveat = tag("li", tag("small", values.caveat)) if values.caveat else None
    moves = tag("ol", rows, caveat, cls="tabletop-hints")
    return Notice("hint", [_heading(values), moves], labels=labels)


def _heading(values: MoveValues) -> Html:
    measure = "chance to win" if values.is_chance else "expected payoff"
    good = [move for move in values if not values.is_mistake(move)]
    is_close = len({written(values[move], values.is_chance) for move in good[:MAX_MOVES]}) > 1
    close = " Greens are too close to call." if is_close else ""
    return tag("small", f"Hint: your {measure}.{close}", title=values.note)


def _advise(model: TableModel, view: View, problem: str = "") -> None:
    """Say what the default bot would play, where the moves cannot be valued."""
    match, pane = model.match, model.area.pane
    advice = pane.hint(view, dice(match.seed, match.length)) or match.hint()
    move = pane.move_in_words(view, advice.move, match.names)
    words = [tag("b", "Hint: ", move), f" “{advice.tell(match.names)}” {problem}".rstrip()]
    play = partial(model.play, view, advice.move)
    model.session.say(Notice("hint", words, None, (("Play it", play),)))
