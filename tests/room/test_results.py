"""What comes of a class's play: the rows of decisions, their download, and the projector."""

import csv
import io
import json
import random
import threading

import pytest

from tabletop import Match, mia, neko
from tabletop.examples import chicken, dilemma, kuhn
from tabletop.room import results
from tabletop.room.decisions import Decisions
from tabletop.room.records import BOT, CLOCK, NOBODY, Deal, Played, Round, Settings
from tests.browser.server import free_port, until
from tests.room.clients import Client, controls, join, moves, play, teacher_of

DOWNLOAD = "Download every decision (CSV)"


def choose(phone, move):
    """Tap the move whose button has this word."""

    def key(page):
        labels = dict(controls(page.html))
        return next((key for key in moves(page.html) if move in labels[key].lower()), None)

    phone.sees(key).send(act=key(phone), edition=phone.edition)


def records(frame, *columns):
    table = frame[[*columns]].astype(object)
    return [tuple(row) for row in table.where(table.notna(), None).values]


def downloaded(teacher):
    before = len(teacher.wire)
    teacher.tap(DOWNLOAD).sees(lambda page: any('"download"' in it for it in page.wire[before:]))
    [text] = [json.loads(it)["text"] for it in teacher.wire[before:] if '"download"' in it]
    assert text.startswith("\ufeff")
    return [*csv.DictReader(io.StringIO(text[1:]))]


def one_table(start, *played, settings=None):
    return Deal(1, "A game", start, settings, [Round(played)])


def test_rows_of_a_seat_that_changed_hands_the_clock_and_an_unfinished_game():
    deal = "deal king", "deal jack"
    tables = (
        Played((3, 2), (*deal, "check", "bet", "call"), (NOBODY, NOBODY, 1, CLOCK, 3), (2, -2)),
        Played((None, 4), (*deal, "bet"), (NOBODY, NOBODY, BOT), None),
    )
    names = {1: "Aiko", 2: "Ben", 4: "student 3"}
    frame = Decisions([one_table(kuhn.Game(), *tables)], names).to_frame()
    assert records(frame, "table", "student", "seat", "is_bot", "knew", "move", "payoff") == [
        (1, "Aiko", 0, False, "king", "check", 2),
        (1, "Ben", 1, True, "jack, after check", "bet", -2),
        (1, "student 3*", 0, False, "king, after check, bet", "call", 2),
        (2, None, 0, True, "king", "bet", None),
    ]


def test_a_game_that_cannot_be_replayed_keeps_its_rows_and_says_what_they_lack():
    table = Played((1, 2), ("share", "grab"), (1, 2), (0, 5))
    for start, why in (None, "not at hand"), (dilemma.Game(lone_grabber=9), "no longer plays"):
        decisions = Decisions([one_table(start, table)], {})
        assert records(decisions.to_frame(), "student", "seat", "knew", "move", "payoff") == [
            ("student 1", 0, None, "share", 0),
            ("student 2", 1, None, "grab", 5),
        ]
        assert why in decisions.gaps[0]


def test_the_moves_that_set_a_position_are_nobodys_and_its_results_have_no_theory():
    staged = "deal king", "deal jack", "check"
    start = Match(kuhn.Game(), moves=staged).state
    table = Played((1, 2), (*staged, "check"), (NOBODY, NOBODY, NOBODY, 2), (1, -1))
    deal = one_table(start, table, settings=Settings())
    assert [row.move for row in Decisions([deal], {}).rows] == ["check"]
    figures = results.figures(results.Finished(1, deal, False), results.theory_of(deal), "")
    assert "began at a set position" in figures.plot().alt
    assert not figures.predictions


def test_every_deal_is_there_after_a_restart_with_the_names_of_today(open_room):
    room = open_room(dilemma.Game(), port=(port := free_port()))
    first, second = (join(room.url, name) for name in ("Quenby", "Xiomara"))
    room.experiment(1)
    choose(first, "share")
    choose(second, "grab")
    room.wait(30)
    room.change_game("chicken", fish=6)
    room.deal()
    choose(first.tap("seat/room/uncover"), "pounce")
    room.close()
    room = open_room(chicken.Game(fish=6), port=port)
    people = room._class.people
    room._do(lambda: (room._class.rename(people[0], "Ulrike"), room._class.remove(people[1])))
    room.change_game("kuhn")
    frame = room.to_frame()
    columns = "deal", "experiment", "options", "student", "move", "payoff"
    rows = records(frame[frame.made_by == "student"], *columns)
    assert sorted(rows[:2]) == [
        (1, 1, "", "Ulrike", "share", 0),
        (1, 1, "", "student 2", "grab", 5),
    ]
    assert [row[:5] for row in rows[2:]] == [(2, None, "fish=6", "Ulrike", "pounce")]
    room.new_class()
    assert room.to_frame().empty


def test_a_sealed_choice_is_a_row_with_no_payoff(seated):
    room, phones = seated(dilemma.Game(), 2)
    choose(phones[1].tap("seat/room/uncover"), "grab")
    assert records(room.to_frame(), "seat", "move", "was_played", "payoff") == [
        (1, "grab", False, None)
    ]


def test_each_ballot_of_a_shared_seat_is_a_row(open_room):
    room = open_room(dilemma.Game())
    phones = [join(room.url, name) for name in "ABC"]
    room.deal(together=True)
    for phone, move in zip(phones, ["grab", "share", "grab"], strict=True):
        choose(phone, move)
    paid = room.wait(30)[0].state.payoffs[0]
    frame = room.to_frame()
    assert records(
        frame[frame.seat == 0], "student", "made_by", "move", "was_played", "payoff"
    ) == [
        ("A", "ballot", "grab", True, paid),
        ("B", "ballot", "share", False, paid),
        ("C", "ballot", "grab", True, paid),
        (None, "vote", "grab", True, paid),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("game", [mia.Game(5), neko.Game(2)], ids=["mia", "neko"])
def test_a_cat_games_rows_hold_what_each_seat_knew_and_no_name(open_room, game):
    room = open_room(game)
    phones = [join(room.url, name) for name in ("Quenby", "Xiomara")]
    [match] = room.deal()
    play(phones, random.Random(0), lambda: match.state.to_move is None or match.length > 90)
    room.pause()
    frame = room.to_frame(names=False).query("was_played")
    states = [it for it in map(match.state_at, range(match.length)) if it.choosers]
    assert [*frame.seat] == [state.to_move for state in states]
    assert [*frame.is_bot] == [state.to_move in match.bots for state in states]
    for knew, state, before in zip(frame.knew[1:], states[1:], states, strict=False):
        if len(before.choosers) == 1:
            assert knew.replace(" | ", " ").split() == state.view(state.to_move).describe().split()
    assert not {"Quenby", "Xiomara"} & {*frame.to_csv().replace(",", " ").split()}
    assert {*room.to_frame().student.dropna()} == {"Quenby", "Xiomara"}


@pytest.mark.slow
def test_smugglers_propose_from_their_own_seats_and_no_voter_has_seen_another_vote(open_room):
    room = open_room(mia.Game(7, in_person=True))
    room.rehearse(7)
    room.deal()
    [match] = room.wait(120)
    frame = room.to_frame()
    ballots = frame[frame.made_by == "ballot"]
    assert ballots.seat.nunique() > 1
    for row in ballots.itertuples():
        assert row.student == match.names[row.seat]
        assert f"as {match.game.names[row.seat]} sees it" in row.knew
    played = [*frame[frame.made_by != "ballot"].itertuples()]
    states = [it for it in map(match.state_at, range(match.length)) if it.choosers]
    first, opening = next((n, it) for n, it in enumerate(states) if len(it.choosers) > 2)
    for row, seat in zip(played[first:], opening.choosers, strict=False):
        known = opening.with_first(seat).view(seat).describe()
        assert row.knew.replace(" | ", " ").split() == known.split()


def test_the_download_goes_to_her_page_alone_and_keeps_text_as_text(open_room):
    room = open_room(dilemma.Game())
    teacher, projector = teacher_of(room.teacher_url), Client(room.projector_url, "projector")
    phones = [join(room.url, name) for name in ("=1+1", "Émile, Jr")]
    room.experiment(1)
    for phone in phones:
        choose(phone, "share")
    room.wait(30)
    assert {row["student"] for row in downloaded(teacher)} == {"student 1", "student 2"}
    teacher.sees(DOWNLOAD).send(act="csv names", edition=teacher.edition, value=True)
    rows = downloaded(teacher.sees(lambda page: page.key(DOWNLOAD)))
    assert {(row["student"], row["payoff"]) for row in rows} == {("'=1+1", "3"), ("Émile, Jr", "3")}
    for other in projector, *phones:
        key = teacher.sees(lambda page: page.key(DOWNLOAD)).key(DOWNLOAD)
        other.send(act=key, edition=other.catch_up().edition)
        assert not any('"download"' in message for message in other.redrawn().wire)


def test_a_tiny_class_sees_its_results_only_at_the_end(open_room):
    room = open_room(dilemma.Game())
    teacher, projector = teacher_of(room.teacher_url), Client(room.projector_url, "projector")
    phones = [join(room.url, name) for name in ("Quenby", "Xiomara")]
    room.experiment(2)
    teacher.tap("Show the results")
    projector.sees("when a round has been finished")
    for phone in phones:
        choose(phone, "grab")
    projector.sees("could tell secrets")
    with pytest.raises(ValueError, match="could tell secrets"):
        room.results()
    for phone in phones:
        choose(phone.sees("Round 2 of"), "share")
    projector.sees(lambda page: "2 students, 2 rounds, 4 decisions." in page.html)
    assert room.results().got == (2, 2)
    assert "Quenby" not in projector.html


def test_only_finished_rounds_are_shown_and_solving_holds_up_nobody(open_room, monkeypatch):
    may_solve, solve = threading.Event(), results.theory_of
    monkeypatch.setattr(results, "theory_of", lambda deal: may_solve.wait(30) and solve(deal))
    room = open_room(chicken.Game())
    teacher, projector = teacher_of(room.teacher_url), Client(room.projector_url, "projector")
    phone = join(room.url, "Quenby")
    room.rehearse(9)
    room.experiment(2)
    teacher.tap("Show the results")
    projector.sees("Working out")
    choose(phone, "wait")
    phone.sees("Round 2 of")
    until(lambda: room.waiting_for == ["Quenby"])
    may_solve.set()
    projector.sees(lambda page: "10 students, 1 round, 10 decisions." in page.html)
    assert "Rehearsal: 9 pretend students" in projector.html


def test_two_experiments_side_by_side(open_room):
    room = open_room(chicken.Game())
    teacher, projector = teacher_of(room.teacher_url), Client(room.projector_url, "projector")
    room.rehearse(4)
    for scratch, matching in (4, "strangers"), (1, "partners"):
        room.experiment(2, matching, game=chicken.Game(scratch=scratch))
        room.wait(30)
    teacher.tap("Show the results").sees("Beside")
    teacher.send(act="Beside", edition=teacher.edition, value="1").tap("Rounds")
    projector.sees(lambda page: "Experiment 1, strangers, scratch 4" in page.html)
    assert "Experiment 2, partners, scratch 1" in projector.html
    assert room.results(1).game == chicken.Game()
    with pytest.raises(ValueError, match="has had 2 experiments"):
        room.results(3)
    room.deal()
    projector.sees(lambda page: "room-slide" not in page.html)
