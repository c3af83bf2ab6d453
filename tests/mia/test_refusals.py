"""An illegal move says what is wrong, and names its rule."""

import pytest

from tabletop import IllegalMove, mia
from tests.mia.positions import TEN, bust, dealt, flush, hide, miss, play, ready, votes


def bound():
    return play(hide(flush(ready(), 4, "restrict left-hand")), "ask clockwise; answer east")


@pytest.mark.parametrize(
    ("position", "move", "rule", "reason"),
    [
        (lambda: mia.Game(5).start(), "deal killer", "M1", "this game has no Killer"),
        (lambda: mia.Game(5).start().play("deal boss"), "deal boss", "M1", "dealt once"),
        (dealt, "code west nod", "M5", "the east is next"),
        (lambda: dealt().play("code east nod"), "code south nod", "M5", "a gesture of its own"),
        (ready, "vote 2", "M13", "only after a bust"),
        (ready, "pass", "M6", "no passing here"),
        (ready, "pick east", "M6", "only when the proposals tie"),
        (lambda: ready(in_person=True), "pose still", "M26", "in person"),
        (lambda: flush(ready(), 2, "close west; pass"), "hide west", "M20", "closed the west"),
        (bound, "pose clap bold", "M16", "needs the left hand"),
        (lambda: bound().play("pose nod bold"), "seen none", "M8", "chance can do"),
        (lambda: miss(flush(ready(), 4, "pass")), "search north", "M9", "open already"),
        (lambda: miss(flush(ready(), 6, "pass")), "reconnect", "M10", "lost with the Newsboy"),
        (lambda: bust(ready()), "vote 0", "M13", "face up"),
        (lambda: votes(bust(ready()), 2, 2, 3, 3, 4, 5), "vote 4", "M14", "seats 2 and 3"),
        (lambda: flush(ready(), 3), "blind 3", "M19", "somebody else"),
        (lambda: flush(ready(), 3), "blind 0", "M19", "the Policeman is not one"),
        (lambda: flush(ready(), 5), "rose 5", "M21", "face up"),
        (lambda: flush(ready(TEN), 7), "expose 0", "M23", "face up"),
        (lambda: flush(ready(TEN), 9), "swap 2 9", "M24", "seat 9's tile is face up"),
        (lambda: flush(ready(), 1), "pass", "M18", "the game is over"),
    ],
)
def test_a_refusal_gives_the_reason_and_the_rule(position, move, rule, reason):
    with pytest.raises(IllegalMove, match=reason) as refused:
        position().play(move)
    assert refused.value.rule == rule


def test_a_refused_code_does_not_list_the_gestures_that_are_left():
    with pytest.raises(IllegalMove) as refused:
        play(dealt(), "code east nod; code south nod")
    assert refused.value.nearest == ()


def test_before_any_code_is_given_the_nearest_ones_are_offered():
    with pytest.raises(IllegalMove, match="Try `code east nod`"):
        dealt().play("code east nodd")


def test_a_seat_that_is_not_to_move_is_told_so():
    assert "somebody else's move" in str(ready().view(3).refusal("hide east"))


def test_the_order_of_seats_and_of_parts_is_forgiven():
    game = mia.Game()
    assert game.parse("Swap  5 2") is mia.Swap(2, 5)
    assert game.parse("restrict right-foot head") is mia.Restrict(("head", "right-foot"))
