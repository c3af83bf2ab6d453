"""Files and codes of each format, as they were first written. Never rewrite these: add more."""

import json
import shutil

import pytest

from tabletop import CHANCE, Match, Table, files, mia, neko
from tabletop.examples import kuhn
from tabletop.files import document
from tabletop.files.share_code import spelling
from tests.files.games import KEPT, essence
from tests.table.driving import press, text

OWN_TOWN = "1###2/.####/3###4/..##."
EXPECTED = {  # the game, its length, who is to move, who won, the rewinds
    "neko": (neko.Game(4), 330, 3, set(), ()),
    "mia": (mia.Game(8, bartender=True), 133, None, {1, 2, 3, 5, 7}, ()),
    "neko-house-rules": (neko.Game(2, OWN_TOWN, (3, 2, 1, 0), "visitor", 4), 87, 0, set(), (86,)),
    "mia-house-rules": (
        mia.Game(5, in_person=True, fidget_odds="1/3", final_vote=False),
        *(9, 1, set(), (8,)),
    ),
    "neko-staged": (neko.Game(2, run_steps=4), 24, CHANCE, set(), ()),
    "mia-staged": (mia.Game(5), 16, 2, set(), ()),
    "kuhn": (kuhn.Game(), 4, None, {0}, ()),
}
EXPECTED |= {f"{name}-4": facts for name, facts in EXPECTED.items()}  # the same, with their stories
EXPECTED["mia-2"] = EXPECTED["mia"]


@pytest.mark.parametrize("name", EXPECTED)
def test_an_old_file_and_its_code_still_give_the_same_game(name):
    match = Match.load(KEPT / f"{name}.json")
    state = match.state
    assert (match.game, match.length, state.to_move, state.winners, match.rewinds) == EXPECTED[name]
    assert (match.seed, match.bots) == (11, {1: match.game.default_bot})
    written = json.loads((KEPT / f"{name}.json").read_text(encoding="utf-8"))
    assert [str(move) for move in match.history] == written["moves"]
    assert len(match.lines) == len(written["lines"])
    # A code leaves out usual names and options, so this also holds the defaults still.
    coded = files.load(KEPT / f"{name}.code.txt")
    assert essence(coded, lines=False) == essence(match, lines=False)
    assert coded.state == state


@pytest.fixture
def table_beside(tmp_path, monkeypatch):
    """Opens a table of a game, with a copy of one of the stored folders as its autosaves."""
    tables = []

    def table_beside(folder, game):
        monkeypatch.setenv("TABLETOP_SAVES", str(shutil.copytree(KEPT / folder, tmp_path / "s")))
        tables.append(Table(Match(game, seed=1)))
        return tables[-1]

    yield table_beside
    for table in tables:
        table.close()


@pytest.mark.parametrize("folder", ["autosaves-2", "autosaves-4"])
def test_a_stored_autosave_is_offered_and_resumes(table_beside, folder):
    press(table := table_beside(folder, neko.Game(3)), "Resume it")
    [path] = (KEPT / folder).glob("neko-*-playing.json")
    assert [str(move) for move in table.match.history] == json.loads(path.read_bytes())["moves"]
    assert (table.match.names[0], sorted(table.match.bots)) == ("Zoë", [1, 2])


@pytest.mark.parametrize("folder", ["autosaves-2", "autosaves-4"])
def test_a_stored_autosave_keeps_the_moderators_place_in_the_script(table_beside, folder):
    press(table := table_beside(folder, mia.Game(5, in_person=True)), "Resume it")
    assert table.match.seed == 11 and "step 4 of" in text(table)


def test_a_stored_half_made_set_up_opens(table_beside):
    table = table_beside("autosaves-4", neko.Game(2))
    press(table, "Demos", "Go on with my set-up", "Play or share", "Play from here")
    assert (table.match.state.setup.tiles, table.match.names[0]) == ("b1=cross1", "Aiko")


def test_every_version_of_both_formats_has_a_sample():
    saves = {json.loads(path.read_bytes())["version"] for path in KEPT.glob("*.json")}
    codes = {int(path.read_bytes().partition(b"-")[0][-1:]) for path in KEPT.glob("*.code.txt")}
    assert saves == set(range(1, document.VERSION + 1))
    assert codes == set(range(1, spelling.VERSION + 1))


def test_the_example_in_the_manual_opens():
    manual = (KEPT.parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    match = files.from_text(manual.partition("```json")[2].partition("```")[0])
    assert (match.length, [len(line) for line in match.lines]) == (5, [6])
