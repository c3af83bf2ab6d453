import itertools
import os
import threading

import joblib
import pytest

from tabletop import lab, mia
from tabletop.guard.tracebacks import remember_source
from tests.lab.toys import Cups

CELL = """\
def patient(view):
    return view.moves[-1]

def clumsy(view, rng):
    if rng.random() < 0.01:
        return view.no_such_thing
    return patient(view)

def sleepy(view, rng):
    laps = 0
    while True:
        laps += 1
"""


def cell_bots():
    """Bots that no worker can import, as in a notebook."""
    file, space = "ipykernel_7/123.py", {"__name__": "__main__"}
    remember_source(file, CELL)
    exec(compile(CELL, file, "exec"), space)
    return space["clumsy"], space["sleepy"]


def play(**keywords):
    bots = [cell_bots()[0], "default", lambda view, rng: rng.choice(view.moves)]
    return lab.league(mia.Game(players=5), bots, games=30, seed=5, seconds=60, **keywords)


def assert_same(result, alone):
    assert result.outcomes == alone.outcomes and str(result) == str(alone)
    assert "at line 6, in clumsy: `return view.no_such_thing`" in str(result)


def test_any_number_of_workers_gives_the_same_league():
    alone = play()
    assert_same(play(workers=2), alone)
    with joblib.parallel_config("threading"):
        assert_same(play(workers=3), alone)


def test_workers_are_other_processes():
    def tells(view, rng):
        raise RuntimeError(os.getpid())

    problems = {each.problem for each in lab.league(Cups(2), tells, 8, workers=2).forfeits}
    assert problems and f"raised RuntimeError: {os.getpid()}" not in problems


@pytest.mark.slow
def test_a_bot_goes_out_at_the_same_game_on_workers():
    bots = [cell_bots()[1], "random", "random"]
    alone, shared = (lab.league(Cups(2), bots, 30, seconds=0.4, workers=n) for n in (1, 2))
    assert shared.outcomes == alone.outcomes
    assert "at line 11, in sleepy: `while True:`" in str(shared)


@pytest.mark.slow
def test_a_loop_that_never_leaves_c_forfeits_on_a_worker():
    def counts(view, rng):
        return sum(itertools.count())

    result = lab.league(Cups(2), [counts, "random"], games=2, seconds=0.4, workers=2)
    assert [(each.bot, each.kind) for each in result.forfeits] == [("counts", "timeout")] * 2
    assert result.forfeits[0].line.text == "return sum(itertools.count())"
    assert result.rate("random").value == 1


def test_a_worker_that_dies_is_reported():
    with pytest.warns(UserWarning, match="A worker died after 0 games"):
        assert lab.league(Cups(2), lambda view, rng: os._exit(1), 4, workers=2).interrupted


def test_a_bot_that_cannot_travel_is_named():
    lock = threading.Lock()
    with pytest.raises(ValueError, match=r"The bot ada .* workers=1"):
        lab.league(Cups(2), {"ada": lambda view, rng: lock and view.moves[0]}, workers=2)


@pytest.mark.extras
def test_a_local_dask_cluster_takes_over(tmp_path):
    from distributed import Client, LocalCluster

    def tells(view, rng):
        raise RuntimeError(os.getpid())

    (tmp_path / "ada.py").write_text("from _taste import bot", encoding="utf-8")
    (tmp_path / "_taste.py").write_text("bot = lambda view, rng: view.moves[0]", encoding="utf-8")
    entries = lab.collect_bots(tmp_path)
    local = {"host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as dask,
    ):
        pids = {f"raised RuntimeError: {pid}" for pid in dask.run(os.getpid).values()}
        with joblib.parallel_config("dask"):
            shared = play()
            told = lab.league(Cups(2), tells, 8).forfeits
            slept = lab.league(Cups(2), [cell_bots()[1], "random"], 10, seconds=0.5)
            handed_in = lab.league(Cups(2), {**entries, "random": "random"}, 10).outcomes
    assert handed_in == lab.league(Cups(2), {**entries, "random": "random"}, 10).outcomes
    assert not any(game.forfeits for game in handed_in)
    assert_same(shared, play())
    assert told and {each.problem for each in told} <= pids
    assert [each.kind for each in slept.forfeits] == ["timeout"] * 3 + ["out"] * 7
