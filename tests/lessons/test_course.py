"""The committed notebooks, read without a kernel: fresh, complete, and of the promised shape."""

import re
import subprocess
import sys

import pytest

from tabletop import mia, neko
from tabletop.lessons.secret_cells import opened
from tests.lessons import committed

SOURCES = {name: lesson.path for name, lesson in committed.LESSONS.items()}
LESSONS = [name for name in SOURCES if name >= "04"]
TEACHING = committed.HOME.parent / "docs" / "teaching"


def cells(name):
    return committed.load(committed.HOME / f"{name}.ipynb").cells


def shown(cell, kind="text/plain"):
    return "\n".join(output.get("data", {}).get(kind, "") for output in cell.get("outputs", ()))


def tagged(found, tag):
    return [cell for cell in found if tag in cell.metadata.get("tags", ())]


@pytest.mark.parametrize("name", SOURCES)
def test_notebook_is_built_from_its_source(name):
    assert list(committed.stale(committed.LESSONS[name])) == [], "Run: python notebooks/build.py"


def test_the_course_is_four_notebooks_and_sixteen_lessons():
    assert [name[:2] for name in SOURCES] == [f"{number:02}" for number in range(20)]
    assert committed.strays(committed.LESSONS.values()) == []


@pytest.mark.parametrize("name", SOURCES)
def test_links_lead_to_notebooks(name):
    links = re.findall(r"\]\(([^)]*)\.ipynb\)", SOURCES[name].read_text(encoding="utf-8"))
    assert set(links) <= set(SOURCES)


def test_every_notebook_is_small():
    assert max(path.stat().st_size for path in committed.HOME.rglob("*.ipynb")) < 1_500_000


def test_the_very_first_cell_is_a_game_with_a_picture():
    first = cells("00_start_here")[0]
    assert "neko.play()" in first.source
    assert shown(first, "image/png")


@pytest.mark.parametrize(
    ("name", "game"), [("01_rules_of_maigo_neko", neko), ("02_rules_of_meowmeow_mia", mia)]
)
def test_every_rule_has_a_heading_and_under_it_a_before_and_after(name, game):
    heading, covered = [], set()
    for cell in cells(name):
        if cell.cell_type == "markdown" and (titles := re.findall("^### .*", cell.source, re.M)):
            heading = re.findall(r"[NM]\d+", titles[-1])
        if shown(cell, "image/png") and shown(cell).startswith("Before: "):
            covered |= set(re.findall(r"^Rule (\w+)", shown(cell), re.M)) & set(heading)
    assert covered == set(game.Game.rules)


def test_full_games_reach_their_ends():
    outputs = [output for cell in cells("03_full_games") for output in cell.get("outputs", ())]
    printed = "".join(output.get("text", "") for output in outputs)
    assert re.search("^N21 ", printed, re.M)
    assert re.search(r"^M(10|18|25) .* wins?\b", printed, re.M)


@pytest.mark.parametrize("name", LESSONS)
class TestLesson:
    def test_opens_at_the_table(self, name):
        _, title, first, *_ = cells(name)
        assert title.source.startswith(f"# Lesson {int(name[:2])}. ")
        assert re.search(r"\bplay\(", opened(first.source))
        assert shown(first, "image/png")

    def test_both_copies_begin_with_a_place_for_a_name(self, name):
        for found in cells(name), cells(f"solved/{name}"):
            assert tagged(found, "name") == found[:1]
            assert found[0].cell_type == "markdown"
            assert found[0].source.startswith("**Your name:** *double-click here")

    def test_asks_for_predictions_and_keeps_their_answers_folded(self, name):
        predictions = [cell for cell in cells(name) if shown(cell).startswith("Prediction")]
        assert predictions
        for number, cell in enumerate(predictions, 1):
            assert shown(cell).startswith(f"Prediction {number}. ")
            is_packed = opened(cell.source) != cell.source
            assert is_packed or cell.source.endswith(f"import lesson\n\nlesson.predict({number})")

    def test_has_three_exercises_with_folded_help(self, name):
        text = "\n".join(cell.source for cell in cells(name) if cell.cell_type == "markdown")
        assert re.findall("^### (Small|Medium|Open)", text, re.M) == ["Small", "Medium", "Open"]
        assert all(exercise.wrongs for exercise in committed.LESSONS[name].exercises)
        assert text.count("<summary><b>Hint 1<") == text.count("<summary><b>A solution<") == 3

    def test_only_the_solved_copy_passes_its_checks(self, name):
        solved = committed.load(committed.HOME / "solved" / f"{name}.ipynb").cells
        for found, allowed in (solved, ("Right",)), (cells(name), ("Your turn", "Not yet")):
            verdicts = [cell.outputs[-1].data["text/plain"] for cell in tagged(found, "check")]
            assert len(verdicts) == 3
            assert all(verdict.startswith(allowed) for verdict in verdicts), verdicts

    def test_has_a_plan_and_a_place_on_the_map(self, name):
        plan = committed.LESSONS[name].plan.read_text(encoding="utf-8").lower()
        assert all(word in plan for word in ("timing", "answers", "misconceptions"))
        assert plan.startswith(f"# lesson {int(name[:2])}: ")
        assert f"({name}.worksheet.md)" in plan
        assert f"/{name}.plan.md)" in (TEACHING / "index.md").read_text(encoding="utf-8")
        assert any(f"({name}.ipynb)" in cell.source for cell in cells("00_start_here"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [it for it in LESSONS if re.search(r"(?m)^#.*Table\(", SOURCES[it].read_text("utf-8"))]
)
def test_a_table_that_the_prose_suggests_opens(name):
    solved = committed.load(committed.HOME / "solved" / f"{name}.ipynb").cells
    prose = "\n".join(cell.source for cell in solved if cell.cell_type == "markdown")
    suggested = re.findall(r"Table\(.*?\)(?=`|$)", prose, re.M)
    assert suggested
    code = [cell.source for cell in solved if cell.cell_type == "code"]
    script = [
        "from tabletop import Match, Table",
        *(cell for cell in code if not re.search(r"\.check_|lab\.league", cell)),
        *(f"assert {line}.match.people == (0,)" for line in suggested),
    ]
    done = subprocess.run([sys.executable, "-c", "\n".join(script)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
