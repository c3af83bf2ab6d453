"""What a bot said of its move stays with that move."""

import json
import pickle

import pytest

from tabletop import Advice, Match, explained, files
from tabletop.files import document
from tests.files.games import GAMES, in_progress


def played(name, length, bot="default"):
    return Match(GAMES[name], 5, dict.fromkeys(range(GAMES[name].players), bot)).run(length)


def reasons(match):
    return {n: match.reason(n) for n in range(match.length) if match.reason(n)}


def go_another_way(match, after):
    was = match.history[after]
    match.rewind(after).apply(next(move for move in match.state.moves() if move is not was))
    return match.run(20)


COPIES = {
    "the same match": lambda match: match,
    "a saved game": lambda match: files.from_text(files.to_text(match).encode()),
    "a pickle": lambda match: pickle.loads(pickle.dumps(match)),
}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("how", COPIES)
def test_each_line_keeps_its_reasons(name, how):
    match = played(name, 70)
    forks = [n for n in reasons(match) if len(match.state_at(n).moves()) > 1]
    said = {match.history: reasons(match)}
    for after in forks[-3], forks[2]:
        said[match.history] = reasons(go_another_way(match, after))
    assert len(said) == 3
    assert all(said.values())
    match = COPIES[how](match)
    for index in 0, 0, 0, 1:
        assert reasons(match) == said[match.history]
        match.switch_line(index)
        match = COPIES[how](match)
    assert reasons(match) == said[match.history]


def test_a_game_with_no_reasons_is_written_without_that_key():
    assert "reasons" not in files.to_text(in_progress())


def test_an_edit_of_the_moves_takes_their_reasons_along():
    match = played("neko", 40)
    last = [n for n in reasons(match) if len(match.state_at(n).moves()) > 1][-2]
    other = next(move for move in match.state_at(last).moves() if move is not match.history[last])
    data = json.loads(files.to_text(match))
    data["moves"][last:] = [str(other)]
    assert reasons(files.from_text(json.dumps(data))) == reasons(match.rewind(last))


def test_a_bot_that_says_too_much_cannot_spoil_a_save(monkeypatch):
    monkeypatch.setattr(document, "MAX_REASONS", 3)
    talker = explained(lambda view, rng: Advice(view.moves[0], "a\x1b\ud800b" + "c" * 5000))
    match = played("neko", 30, talker)
    kept = reasons(files.restore(files.to_text(match).encode()).match)
    assert list(kept) == list(reasons(match))[-3:]
    assert {advice.why for advice in kept.values()} == {"a  b" + "c" * 296}
