"""The Beliefs panel, the hints and the Debrief assume what this table's bots really do."""

import re

import pytest

from tabletop import Advice, Match, explained, files, mia, neko
from tabletop.art.mia.charts import percent
from tabletop.core.bots_behind import bots_behind
from tabletop.mia.values import reasons
from tests.mia.own_rules import Juggler
from tests.mia.test_own_rules import voted_out
from tests.mia.test_true_beliefs import Spy
from tests.neko import own_rules
from tests.neko.test_true_beliefs import Glimpse, drawn
from tests.table.driving import control, html, press, text

WALK = ["walk moderate", "step east", "flip cross1 270", "step south"]


def before_a_clue(home):
    return [f"deal {card}" for card in f"{home} two-story red tree".split()] + WALK


def odds_on(table):
    return dict(re.findall(r'aria-label="(\w+-story \w+ \w+) ([\d/]+)"', html(table)))


def as_text(odds):
    return {str(home): str(chance) for home, chance in odds.items()}


def first_moment(game, seed, is_reached):
    """A game of default bots, with seat 0 handed to a person at the first such moment."""
    played = Match(game, seed, dict.fromkeys(range(game.players), "default"))
    while not (played.state.to_move == 0 and is_reached(played.state.view(0))):
        assert played.step()
    played.bots = {seat: bot for seat, bot in played.bots.items() if seat}
    return played


@pytest.mark.parametrize(
    ("bot", "chance", "words"),
    [
        ("default", "1/9", "Kuro, the default bot, shows the match that helps least."),
        ("strong", "1/9", "Kuro, the strong bot, shows the match that helps least."),
        ("greedy", "1/19", "Kuro, a bot, picks evenly"),
        (lambda view, rng: view.moves[0], "1/19", "a bot whose way is not known, is assumed"),
    ],
)
def test_the_panel_assumes_the_neighbour_that_is_there(lay, bot, chance, words):
    match = Match(neko.Game(2), 0, {1: bot}, before_a_clue("one-story blue fence"), wait=True)
    match.step()
    table = lay(match)
    press(table, "Beliefs")
    assert odds_on(table)[str(table.view.town.houses[table.view.cats[0]])] == chance
    assert words in text(table)
    control(table, "Home of").use("1")
    assert "Mikan, a person, is assumed to pick evenly" in text(table)


def test_a_clue_that_was_set_for_a_bot_never_rules_out_the_real_home(lay):
    here = Match(neko.Game(2), moves=before_a_clue("one-story blue fence")).state.view(0)
    home = str(here.town.houses[here.cats[0]])
    moves = [*before_a_clue(home), "disclose roof"]
    table = lay(Match(neko.Game(2), 0, {1: "default"}, moves, wait=True))
    press(table, "Beliefs")
    assert odds_on(table)[home] != "0"
    assert "was played for it" in text(table)


def test_a_share_code_and_a_hint_know_the_bots_too(lay):
    def matters(view):
        return view.phase == "turn" and neko.beliefs(view) != neko.beliefs(
            view, bots={1: "default"}
        )

    match = first_moment(neko.Game(), 1, matters)
    table = lay(files.from_code(files.to_code(match)))
    press(table, "Beliefs")
    assert odds_on(table) == as_text(neko.beliefs(table.view, bots=match.bots))
    press(table, "Hint")
    assert "Hint:" in text(table) and match.hint().tell(match.names) not in text(table)


def test_mias_panel_and_hint_know_the_bots(lay):
    def matters(view):
        return view.task == "search" and 0.6 < max(mia.contraband_beliefs(view).values()) < 0.98

    match = first_moment(mia.Game(), 1, matters)
    assert bots_behind(files.from_code(files.to_code(match)), "answer", "pose") == match.bots
    table, view = lay(match), match.state.view(0)
    place, p = max(mia.contraband_beliefs(view, bots=match.bots).items(), key=lambda row: row[1])
    assert percent(p) != percent(mia.contraband_beliefs(view)[place])
    press(table, "Beliefs", "Hint")
    assert re.search(f"{place.capitalize()} ?{percent(p)}", text(table))
    assert f"{reasons.percent(p)} likely" in text(table)
    assert "The gang: the default bot" in text(table)


@pytest.mark.parametrize(
    ("game", "words"),
    [(neko.Game(2), "Kuro, the default bot"), (mia.Game(5), "Kuro: the random bot")],
)
def test_the_debrief_says_what_the_odds_assume(lay, game, words):
    bots = dict.fromkeys(range(game.players), "default") | (
        {2: "random"} if game.players > 2 else {}
    )
    table = lay(Match(game, 3, bots).run())
    press(table, "Debrief")
    assert "How it is worked out" in text(table) and words in text(table)


def test_a_move_is_the_default_bots_only_if_it_made_it_whoever_sits_there_now():
    @explained
    def last(view, rng):
        is_clue = view.phase == "remember"
        return Advice(view.moves[-1] if is_clue else neko.default_bot(view, rng), "I like it.")

    moves = before_a_clue("two-story yellow flowerbed")  # all three cards match
    match = Match(neko.Game(2), 1, {0: "default", 1: last}, moves).run()
    match.bots = {1: neko.default_bot}
    assert match.reason(len(moves)) and bots_behind(match, "disclose") == {}

    match = Match(neko.Game(2), 1, {0: "default", 1: "default"}).run()
    match.bots = {}  # as in a room, where bots stood in for both
    assert bots_behind(match, "disclose") == dict.fromkeys([0, 1], neko.default_bot)


def test_under_own_rules_the_panel_estimates_or_gives_no_number(lay):
    def panel(state, seat):
        others = {other: "default" for other in range(state.game.players) if other != seat}
        table = lay(Match(state, 0, others, wait=True))
        press(table, "Beliefs")
        return table

    told = panel(drawn(Glimpse), 0)
    assert {home.split()[1] for home, chance in odds_on(told).items() if chance != "0"} == {"red"}
    assert "deals that replay" in text(told)
    moved = panel(drawn(own_rules.MovingDay), 0)
    assert not odds_on(moved) and "not known under Moving Day" in text(moved)
    assert re.search("Kuro ?100%", text(panel(voted_out(Spy).play("watch 2"), 1)))
    assert "not known under Juggler" in text(panel(voted_out(Juggler), 0))
