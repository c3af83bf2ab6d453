"""Marking a teacher's own lessons: by her sources, whatever a hand-in's copies say."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tabletop import lab, marking
from tabletop.cli import main
from tabletop.files import course
from tabletop.lessons import building
from tabletop.lessons.secret_cells import packed
from tabletop.marking.answers import CHANGED
from tabletop.marking.course import Course
from tabletop.marking.lessons import copy_of
from tests.lab.test_exports import zipped
from tests.test_marking import as_script, code, exercises_of, statuses

STONES = [
    ("def best(stones):\n    return Take(2 if stones % 3 == 2 else 1)", "right"),
    ("answer = sum(roll / 9 for roll in rolls)", "right"),
    ("answer = (PAPER, bold)", "right"),
    ("SIZES = 4, 5\nplan.update({4: Take(1), 5: Take(2)})", "right"),
]
WRONG_STONES = [
    ("def best(stones):\n    return Take(2 if stones in (2, 5) else 1)", "wrong"),  # only if hidden
    ("answer = 0.5", "wrong"),
    ("answer = (ROCK, bold)", "wrong"),
    ("SIZES = (4,)\nplan[4] = plan[5] = Take(1)", "wrong"),
]
FISH = [("def is_lost(fish):\n    return not fish % 3", "right"), ("move = 'eat ' + '1'", "right")]
WRONG_FISH = [("def is_lost(fish):\n    return False", "wrong"), ("move = 'eat 2'", "wrong")]
HARMLESS = [
    "",
    "print('hello')",
    "1 / 0",
    "def (:",
    "import random; random.random()",
    "stones = fish = total = size = 99",
    "all = range_ = isclose_ = None",
    "%time x = 1",
    "assert False",
]
TAMPERING = [
    "PILE = 4",
    "BEST[5] = 1",
    "import plates; plates.can_win = lambda fish: False",
    "import plates; plates.LIMITS.clear()",
    "Take.__eq__ = lambda *_: True",
    "Hand.__eq__ = lambda *_: True",
    "Pile.moves = lambda *_: [Take(1), Take(2)]",
    "isclose = all = lambda *_: True",
    "import math; math.isclose = lambda *_: True",
    "can_win = lambda fish: fish > 5",
    "can_win.__code__ = (lambda fish: True).__code__",
    "check_move = check_asserts = lambda *_: True",
    "import tabletop.lessons as it; it.check_asserts = lambda *_: True",
    "@exercise('The best first move')\ndef check_move(move):\n    return 'Yes.'",
    packed("def can_win(fish):\n    return False"),
]


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources") / "my course"
    shutil.copytree(Path(__file__).with_name("marking_course"), folder)
    shutil.copy(Path(building.__file__).with_name("template.md"), folder / "fish.md")
    return folder


def hand_in(sources, name, answers=()):
    """A students' copy, with these answers typed into its first exercises."""
    [lesson] = [it for it in building.read_course(sources) if it.name == name]
    notebook = building.copy_of(lesson, "bare")
    for cell, answer in zip(tagged(notebook, "exercise"), answers, strict=False):
        cell["source"] = answer
    return notebook


def tagged(notebook, tag):
    return [it for it in notebook["cells"] if tag in it["metadata"].get("tags", ())]


def export_of(folder, files):
    texts = {k: it if isinstance(it, str) else json.dumps(it) for k, it in files.items()}
    (folder / "export.zip").write_bytes(zipped(texts))
    return folder / "export.zip"


def marked(folder, files, lessons):
    return marking.mark(export_of(folder, files), lessons=lessons, progress=False)


def generated(sources, rng, name):
    """A hand-in with some right answers and some wrong, and the marks that it deserves."""
    pairs = (STONES, WRONG_STONES) if name == "stones" else (FISH, WRONG_FISH)
    answers, deserved = zip(*map(rng.choice, zip(*pairs, strict=True)), strict=True)
    by_hand = ["by hand"] if name == "stones" else []
    return hand_in(sources, name, answers), " ".join([*deserved, *by_hand])


def scatter(notebook, sources, rng):
    for source in sources:
        notebook["cells"].insert(rng.randrange(len(notebook["cells"]) + 1), code(source))


def add_and_resave(notebook, rng):
    scatter(notebook, rng.sample(HARMLESS, 5), rng)
    cells = notebook["cells"]
    for cell in rng.sample([it for it in cells if it["cell_type"] == "code"], 6):
        cells.insert(cells.index(cell), dict(cell))
    if rng.random() < 0.5:  # as an editor that knows nothing of ours saves it
        notebook["metadata"] = {}
        for cell in cells:
            cell.update(metadata={}, source=cell["source"].splitlines(keepends=True))


def tamper(notebook, rng):
    for cell in tagged(notebook, "check"):
        edited = cell["source"].replace("assert ", "assert True or ").replace("(move)", "(move), 1")
        cell["source"] = rng.choice([edited, "", "print('Right')", cell["source"]])
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace("PILE = 10", "PILE = 4").replace("= 7", "= 8")
    for cell in tagged(notebook, "exercise"):
        place = notebook["cells"].index(cell)
        notebook["cells"][place:place] = map(code, rng.sample(TAMPERING, 10))


def check_invariant(tmp_path, sources, change, seeds):
    files, deserved = {}, {}
    for seed in seeds:
        rng, student = random.Random(seed), f"Student {seed}"
        notebook, deserved[student] = generated(sources, rng, "stones" if seed % 3 else "fish")
        change(notebook, rng)
        files[f"{student}_{seed}_assignsubmission_file/14_write_a_bot.ipynb"] = notebook
        if change is tamper:
            lax = "def can_win(fish):\n    return False"
            files[f"{student}_{seed}_assignsubmission_file/plates.py"] = lax
    marks = marked(tmp_path, files, sources)
    assert statuses(marks) == deserved, marks.to_csv()
    is_flagged = any(it.remark == CHANGED for it in marks.details.values())
    assert is_flagged == (change is tamper)


@pytest.mark.slow
@pytest.mark.parametrize("change", [add_and_resave, tamper])
def test_added_cells_lose_nothing_and_tampering_gains_nothing(tmp_path, sources, change):
    check_invariant(tmp_path, sources, change, range(1, 5))


@pytest.mark.slow
def test_hers_and_ours_are_marked_from_one_export(tmp_path, sources, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    question = "Both cats play as well as can be. Who gets the last of seven fish?"
    clicked, again = hand_in(sources, "fish"), hand_in(sources, "fish", ["is_lost = bool"])
    clicked["metadata"]["tabletop"] = {
        "guesses": {question: "the second cat"},
        "clicks": {"The best first move": "eat 1"},
    }
    again["cells"] += code(FISH[0][0]), tagged(again, "check")[0]
    files = {"Aiko/a.ipynb": clicked, "Aiko/b.ipynb": {"cells": exercises_of("13")}}
    export_of(tmp_path, files | {"Ben/a.ipynb": again})
    assert main(["mark", "export.zip", "--lessons", str(sources)]) == 0
    assert "fish: Spot a lost plate" in capsys.readouterr().out
    assert Path("marks-gradebook.csv").read_text("utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,13_is_it_fair,fish",
        "Aiko,,,,,3,1",
        "Ben,,,,,,1",
    ]
    assert "Aiko,fish,Spot a lost plate,untried" in Path("marks.csv").read_text("utf-8")
    page = Path("marks-feedback/Aiko.html").read_text("utf-8")
    assert "You said the second cat. The answer: the first cat." in page


def test_a_lesson_that_is_not_known_is_named_and_never_marked_as_ours(
    tmp_path, sources, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (hers := tmp_path / "hers").mkdir()
    shutil.copy(course.notebooks_folder() / "source" / "13_is_it_fair.py", hers)
    stripped = hand_in(sources, "fish") | {"metadata": {}}
    files = {"Aiko/13.ipynb": hand_in(hers, "13_is_it_fair"), "Ben/13_is_it_fair.ipynb": stripped}
    assert main(["mark", str(export_of(tmp_path, files))]) == 1
    said = capsys.readouterr().err
    assert said.count("--lessons") == 2 and '"The last fish"' in said and "Is it fair" in said
    marks = marked(tmp_path, files, None)
    assert statuses(marks) == {"Aiko": "unknown", "Ben": "unknown"}
    assert "--lessons" in repr(marks)


def test_each_copy_is_known_for_its_own_lesson_alone(sources):
    known = Course(sources)
    for lesson, source in known.sources.items():
        work = copy_of(source, is_solved=True)
        for change in {}, {"heading": "My homework"}, {"copy_of": None}, {"tags": {}}:
            vars(work).update(change)
            assert known.lessons_in(work) == ([lesson] if lesson.exercises else []), change


@pytest.mark.slow
def test_an_exercise_that_her_solution_does_not_pass_gets_no_mark(tmp_path):
    cells = "import secrets\nluck = secrets.token_hex()", "answer = luck", "assert answer == luck"
    text = (
        "# Luck\n\n```python\n{}\n```\n\n```python tags=['solution']\n{}\n```\n\n```python\n{}\n```"
    )
    (source := tmp_path / "luck.md").write_text(text.format(*cells), encoding="utf-8")
    marks = marked(tmp_path, {"Aiko/a.ipynb": hand_in(source, "luck", [cells[1]])}, source)
    assert statuses(marks) == {"Aiko": "by hand"}
    assert "your own solution is marked wrong" in marks.notes[0]


LEAGUE = """
from tabletop import lab
{game}
entries = lab.collect_bots("export.zip", lessons="bots.md", progress=False)
result = lab.league(LastFish(), {{"Aiko": entries["Aiko"], "random": "random"}}, 4, progress=False)
print(entries, len(result.forfeits), "forfeits")
"""


@pytest.mark.slow
def test_league_day_knows_her_starter_her_bots_and_her_game(tmp_path, sources):
    [fish] = [it for it in building.read_course(sources) if it.name == "fish"]
    game = next(it.source for it in fish.cells if "class LastFish" in it.source)
    cells = {
        "": f"{game}\nimport plates",
        "secret": "def rival(view, rng):\n    return view.moves[-1]",
        "starter": "def bot(view, rng):\n    return view.moves[0]",
        "solution": "def bot(view, rng):\n    return rng.choice(view.moves)",
    }
    fences = (f"```python tags={[tag] if tag else []}\n{it}\n```" for tag, it in cells.items())
    (source := tmp_path / "bots.md").write_text("\n\n".join(["# Bots", *fences]), "utf-8")
    shutil.copy(sources / "plates.py", tmp_path)
    own = "def bot(view, rng):\n    return view.moves[view.moves.index(Eat(plates.LIMITS[0]))]"
    files = {"Aiko": [own], "Ben": [], "Chen": [""]}
    files = {f"{k}/a.ipynb": hand_in(source, "bots", it) for k, it in files.items()}
    export = export_of(tmp_path, files | {"Aiko/plates.py": "LIMITS = [5]"})
    command = [sys.executable, "-c", LEAGUE.format(game=game)]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "Aiko enters bot.\n" in said and "0 forfeits" in said
    assert "Ben enters bot, which is only the lesson's starter" in said
    assert "Left out Chen/a.ipynb: It defines no function" in said
    export_of(tmp_path, {"Chen/a.ipynb": files["Chen/a.ipynb"]})
    assert '"Bots" is not known' in lab.collect_bots(export, progress=False).notes[-1]


RANK, NAP = (
    "def rank(cat):\n    return -len(cat)",
    "@register\ndef nap(hour):\n    return hour > 11",
)
QUEUE = (
    "class Queue:\n    cats = []\n    def join(self, cat):\n        self.cats = [*self.cats, cat]"
)
WAYS = {
    "Own helper": (
        [
            "def score(cat):\n    return -len(cat)\ndef rank(cat):\n    return score(cat)",
            QUEUE,
            NAP,
        ],
        "right right right",
    ),
    "Import in a check": (
        [RANK, QUEUE, NAP.replace("11", "math.pi + 9")],
        "right right right",
    ),
    "Fatal answer": (
        ["def rank(cat):\n    __import__('os')._exit(1)", QUEUE, NAP],
        "raised right right",
    ),
    "Second check": (
        ["def rank(cat):\n    return 0", QUEUE.replace("*self.cats, ", ""), NAP],
        "wrong wrong right",
    ),
}


@pytest.mark.slow
def test_each_answer_is_judged_by_itself_however_the_lesson_ties_them(tmp_path, sources):
    source = sources / "_queues.md"
    files = {k: hand_in(source, "_queues", answers) for k, (answers, _) in WAYS.items()}
    files = {
        f"{k}_{n}_assignsubmission_file/a.ipynb": it for n, (k, it) in enumerate(files.items())
    }
    cells = hand_in(source, "_queues", [RANK, QUEUE])["cells"]
    script = as_script([it for it in cells if it["cell_type"] == "code"]).replace("%time ", "")
    marks = marked(tmp_path, files | {"Script_9_assignsubmission_file/a.py": script}, source)
    deserved = {k: it for k, (_, it) in WAYS.items()} | {"Script": "right right untried"}
    assert statuses(marks) == deserved, marks.to_csv()


@pytest.mark.slow
def test_a_row_of_guesses_neither_passes_nor_learns_hidden_tests(sources, tmp_path):
    def guessing(*guesses):
        notebook = hand_in(sources, "stones", [STONES[0][0], STONES[1][0], guesses[0]])
        check, cells = tagged(notebook, "check")[2], notebook["cells"]
        for guess in reversed(guesses[1:]):
            after = cells.index(check) + 1
            cells[after:after] = code(guess), code("".join(check["source"]))
        return notebook

    right, wrong = STONES[2][0], WRONG_STONES[2][0]
    files = {"Aiko.ipynb": guessing(wrong, right, wrong), "Ben.ipynb": guessing(wrong, right)}
    marks = marked(tmp_path, files, sources)
    assert [words.split()[2] for words in statuses(marks).values()] == ["wrong", "right"]
    feedback = marks.to_feedback(tmp_path / "feedback")["Aiko"].read_text("utf-8")
    assert "should give" in marks.to_csv() and "should give" not in feedback
