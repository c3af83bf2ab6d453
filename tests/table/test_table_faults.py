"""Late clicks, failing bots, slow bots, pausing and leaks, with and without an event loop."""

import asyncio
import gc
import json
import math
import threading
import time

import pytest
from ipywidgets import Widget
from ipywidgets.widgets.widget import _instances

from tabletop import BotError
from tabletop.jupyter import scheduler
from tabletop.table import bot_driver
from tests.table.driving import as_the_pane, control, labels, press, text
from tests.table.tables import (
    GAMES,
    click_a_move,
    match_of,
    move_button,
    play_on,
    until,
)


def test_a_click_that_arrives_twice_is_played_once(game, lay):
    once, twice = lay(match_of(game)), lay(match_of(game))
    move_button(once).use()
    button = move_button(twice)
    button.use()
    button.use()
    assert twice.match.history == once.match.history != match_of(game).history


def test_clicks_from_before_a_cells_moves_are_dropped(game, lay):
    table = lay(match_of(game))
    button, view = move_button(table), table.view
    play_on(table.match, 1)
    press(table, "Hint")
    late = [button, control(table, "Undo"), control(table, "Play it")]
    history = play_on(table.match, 1).history
    for click in late:
        click.use()
    as_the_pane(table, "play", view, view.moves[0])
    assert table.match.history == history
    assert "Rewind" not in labels(table)


@pytest.mark.parametrize("paced", [False, True])
@pytest.mark.parametrize(
    ("fault", "told"),
    [(lambda: 1 / 0, "raised ZeroDivisionError: division by zero"), (lambda: "purr", "`purr`")],
)
def test_a_failing_bot_is_told_of_and_the_game_goes_on(game, lay, table_errors, fault, told, paced):
    faults = [fault]

    def shaky(view, rng):
        return faults.pop()() if faults else view.moves[0]

    def check(table):
        assert "The bot shaky in seat 1" in text(table)
        assert told in text(table)
        assert [type(error) for error in table.errors] == [BotError]
        assert table.match.state.to_move == 1
        assert len(table_errors) == 1, "it would fail a test"
        table_errors.clear()
        press(table, "Let the default bot move")

    async def at_a_pace():
        table = lay(match_of(game, bot=shaky), speed=math.inf)
        while not table.errors:
            click_a_move(table)
            await until(lambda: table.idle)
        check(table)
        await until(lambda: table.idle)
        return table

    if paced:
        table = asyncio.run(at_a_pace())
    else:
        table = lay(match_of(game, bot=shaky))
        while not table.errors:
            click_a_move(table)
        check(table)
    assert table.match.state.to_move == 0
    assert "shaky" not in text(table)


@pytest.mark.parametrize("part", ["show", "beliefs", "animate"])
def test_a_broken_pane_is_told_of_and_loses_nothing(game, lay, table_errors, part):
    def broken(*_):
        raise RuntimeError("the paint is dry")

    async def scene():
        table = lay(match_of(game), speed=1000)
        press(table, "Beliefs")
        setattr(table.pane, part, broken)
        click_a_move(table)
        await until(lambda: table.idle)
        assert "went wrong on the table: RuntimeError: the paint is dry" in text(table)
        assert table_errors
        table_errors.clear()
        delattr(table.pane, part)
        length = table.match.length
        click_a_move(table)
        await until(lambda: table.idle)
        assert table.match.length > length
        assert "paint" not in text(table)

    asyncio.run(scene())


def players_moves(match):
    return sum(not match.state_at(n).chances() for n in range(match.length))


def test_pause_stops_within_one_move_and_step_makes_one(game, lay):
    async def scene():
        table = lay(match := match_of(game, people=()), speed=200)
        await until(lambda: table.idle)
        assert match.length == 0, "with nobody to play, the table waits for Play"
        press(table, "Play")
        await until(lambda: players_moves(match) >= 5)
        press(table, "Pause")
        paused_at = players_moves(match)
        await until(lambda: table.idle)
        assert players_moves(match) <= paused_at + 1
        paused_at = players_moves(match)
        press(table, "Step", "Step")
        await until(lambda: table.idle)
        assert players_moves(match) == paused_at + 2
        assert table.view == match.state.view(None)

    asyncio.run(scene())


def test_the_pace_does_not_change_the_game(game, lay):
    async def scene():
        table = lay(match_of(game), speed=500)
        for _ in range(6):
            click_a_move(table)
            await until(lambda: table.idle)
        return table.match.history

    unpaced = lay(match_of(game))
    for _ in range(6):
        click_a_move(unpaced)
    assert asyncio.run(scene()) == unpaced.match.history


def test_a_bot_that_never_answers_holds_up_neither_the_kernel_nor_a_new_game(lay):
    thinking, release = threading.Event(), threading.Event()

    def dreamer(view, rng):
        thinking.set()
        release.wait()
        return view.moves[0]

    async def scene():
        table = lay(match_of(GAMES["neko"], bot=dreamer), speed=math.inf)
        press(table, "Forage")
        await until(thinking.is_set)
        press(table, "Rules", "Undo", "Rewind")
        assert table.match.state.to_move == 0
        press(table, "New game")
        for seat in range(3):
            control(table, f"Player in seat {seat}").use("random")
        press(table, "Start the game", "Let the bots play")
        await until(lambda: table.match.length > 20)
        table.close()

    try:
        asyncio.run(scene())
    finally:
        release.set()


def test_closing_stops_the_bots_and_frees_every_widget(game, lay):
    async def scene():
        before = set(_instances)
        table = lay(match := match_of(game, people=()), speed=200, paused=False)
        table.see_as(1, beside=2)
        press(table, "New game")
        await until(lambda: match.length > 20)
        table.close()
        length = match.length
        await asyncio.sleep(0.1)
        assert match.length == length
        match.run(10)
        assert set(_instances) == before

    asyncio.run(scene())


@pytest.mark.slow
def test_500_moves_and_50_new_games_leave_no_more_widgets_or_state(game, lay):
    def size():
        gc.collect()
        return len(_instances), len(json.dumps(Widget.get_manager_state(), default=str))

    def new_game():
        press(table, "New game")
        control(table, "Seed").use("1")
        press(table, "Start the game")

    table = lay(match_of(game, bot="random"), autosave=False)
    new_game()
    widgets, state = size()
    moves = 0
    for _ in range(50):
        first = table.match.length
        moves += play_on(table.match, 1 if game.name == "neko" or moves > 500 else 4).length - first
        while moves < 500 and table.match.state.to_move is not None:
            moves -= table.match.length - play_on(table.match, 1).length
        assert len(_instances) == widgets
        new_game()
    assert moves >= 500
    assert size()[0] == widgets
    assert size()[1] <= state + 100  # the counts of redraws gain a digit or two


@pytest.mark.parametrize("mover", ["a cell", "instant bots"])
def test_a_flood_of_moves_is_drawn_in_glimpses_and_the_last_one_is_never_missed(lay, mover):
    async def scene():
        match, shown = match_of(GAMES["neko"], people=(), bot="random"), []
        table = lay(match, speed=math.inf, autosave=False)
        table.pane.show = lambda view, names, live: shown.append(view)
        began = time.monotonic()
        if mover == "a cell":
            for _ in range(200):
                match.run(3)
            while match.state.chances():
                match.step()
            # Unlike `until`, this keeps the event loop waiting, as a running cell does.
            while shown[-1] != match.state.view(None):
                assert time.monotonic() < began + 60
                time.sleep(0.01)
        else:
            table.resume()
            await until(lambda: match.length > 600)
            table.pause()
            await until(lambda: table.idle)
        assert shown[-1] == match.state.view(None)
        assert (
            len(shown) <= scheduler.BURST + 2 + 2 * (time.monotonic() - began) / scheduler.GLIMPSE
        )

    asyncio.run(scene())


def test_a_cell_that_is_interrupted_in_mid_draw_leaves_a_table_that_takes_clicks(game, lay):
    def interrupt(*_):
        raise KeyboardInterrupt

    async def scene():
        table, shown = lay(match_of(game)), []
        table.pane.show = interrupt
        with pytest.raises(KeyboardInterrupt):
            play_on(table.match, 1)
        table.pane.show = lambda view, names, live: shown.append((view, live))
        await until(lambda: table.idle)
        assert shown == [(table.match.state.view(0), True)]

    asyncio.run(scene())


def endless_bot(spins):
    def my_bot(view, rng):
        while True:
            spins[0] += 1

    return my_bot


async def has_stopped(spins):
    before = spins[0]
    await asyncio.sleep(0.2)
    return spins[0] == before


def test_a_bot_that_loops_is_stopped_and_named_and_can_be_given_longer(
    lay, monkeypatch, table_errors
):
    monkeypatch.setattr(bot_driver, "THINKING_SECONDS", 0.3)

    async def scene():
        spins = [0]
        table = lay(match_of(GAMES["neko"], bot=endless_bot(spins)), speed=math.inf)
        press(table, "Forage")
        await until(lambda: table.errors)
        assert "The bot my_bot in seat 1 was stopped: it was still running after 0.3" in text(table)
        assert "`while True:`" in text(table)
        assert await has_stopped(spins)
        press(table, "Give it longer")
        await until(lambda: "after 1.8 s" in text(table))

    asyncio.run(scene())
    table_errors.clear()


@pytest.mark.parametrize("leave", ["close", "undo", "new game"])
def test_a_looping_bot_stops_when_its_move_is_no_longer_wanted(lay, monkeypatch, leave):
    monkeypatch.setattr(bot_driver, "THINKING_SECONDS", 600)

    async def scene():
        spins = [0]
        table = lay(match_of(GAMES["neko"], bot=endless_bot(spins)), speed=math.inf)
        press(table, "Forage")
        await until(lambda: spins[0])
        if leave == "close":
            table.close()
        else:
            press(table, *{"undo": ("Undo", "Rewind"), "new game": ("New game", "Start")}[leave])
        await until(lambda: not [t for t in threading.enumerate() if t.name == "tabletop bot"])
        assert await has_stopped(spins)

    asyncio.run(scene())
