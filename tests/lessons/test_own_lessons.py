"""A teacher's own lesson: how it is read, what is refused, and what students never get."""

import base64
import json
import re

import jupytext
import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as prose
from nbformat.v4 import new_notebook, new_output

from tabletop import cli
from tabletop.lessons import check_asserts
from tabletop.lessons.building import BuildError, copy_of, read_course, template, worksheet
from tabletop.lessons.building.leaks import refuse_leaks
from tabletop.lessons.secret_cells import opened

DOUBLE = "def double(n):\n    ### BEGIN SOLUTION\n    return n + n\n    ### END SOLUTION"
TEST = "assert double(3) == 6"


def tagged(cell, tag):
    cell.metadata.tags = [tag]
    return cell


def write(folder, *cells, name="fish.ipynb", **metadata):
    folder.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=[prose("# Fish"), *cells], metadata=metadata), folder / name)
    return folder


def lesson_of(tmp_path, *cells):
    [lesson] = read_course(write(tmp_path, *cells))
    return lesson


def sources(lesson, edition):
    return [cell["source"] for cell in copy_of(lesson, edition)["cells"]]


def lessons(*words):
    return cli.main(["lessons", *map(str, words)])


@pytest.mark.parametrize(
    ("solved", "starter"),
    [
        (DOUBLE, "def double(n):\n    return ..."),
        ("#BEGIN SOLUTION\nstep = 2\ndouble = step.__mul__\n#END SOLUTION", "double = ..."),
        (
            "# begin solution\ndef double(n=2): return n\n# end solution",
            "def double(n):\n    return ...",
        ),
        (
            "for n in []:\n\t### BEGIN SOLUTION\n\tprint(n)\n\t### END SOLUTION",
            "for n in []:\n\t...",
        ),
    ],
)
def test_a_gap_makes_only_the_names_that_are_needed(tmp_path, solved, starter):
    [exercise] = lesson_of(tmp_path, code(solved), code(TEST)).exercises
    assert exercise.starter == f"{starter}  # your code here"
    assert exercise.check == TEST


def test_nbgraders_cells_are_read_by_their_metadata(tmp_path):
    def graded(cell, name, **kinds):
        cell.metadata.nbgrader = {"grade_id": name, "schema_version": 3, **kinds}
        return cell

    lesson = lesson_of(
        tmp_path,
        prose("## Twice"),
        graded(code("def double(n):\n    return 2 * n"), "a", solution=True),
        prose("It should give 8:"),
        code("double(4)"),
        graded(code("if double(1) != 2:\n    raise ValueError"), "b", grade=True, points=1),
        graded(code(f"{DOUBLE}\n{TEST}"), "again", solution=True),
        graded(prose("Because it adds."), "d", solution=True, grade=True),
    )
    found = [(it.title, [cell.number for cell in it.checks]) for it in lesson.exercises]
    assert found == [("Twice", [6]), ("again", [7])]
    assert not re.search(r"2 \* n|n \+ n|adds", "".join(sources(lesson, "bare")))
    assert "Because it adds." in sources(lesson, "student")[-1]


def test_checks_find_their_own_exercises(tmp_path):
    half = DOUBLE.replace("double", "half")
    cells = code("assert 1"), code(DOUBLE), code(half), code(TEST), code("assert half(0) == 0")
    lesson = lesson_of(tmp_path, *cells, prose("So."), code("assert 2"))
    assert [it.check for it in lesson.exercises] == [TEST, "assert half(0) == 0"]


@pytest.mark.parametrize("ending", ["py:percent", "py:light", "md", "md:myst", "ipynb"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_every_kind_of_source_gives_the_same_copies(tmp_path, ending, encoding):
    (tmp_path / "a.ipynb").write_bytes(template())
    text = jupytext.writes(jupytext.read(tmp_path / "a.ipynb"), ending)
    other = tmp_path / f"renamed.{ending.partition(':')[0]}"
    other.write_text(text, encoding=encoding, newline="\r\n")
    [first], [second] = read_course(tmp_path / "a.ipynb"), read_course(other)
    assert copy_of(first, "student") == copy_of(second, "student")
    assert (second.title, len(second.exercises)) == ("The last fish", 2)


def test_what_is_a_lesson_in_a_folder(tmp_path):
    write(tmp_path, code("import shared"))
    for name in "Untitled1.ipynb", "fish-Copy1.ipynb", "_draft.ipynb":
        write(tmp_path, name=name)
    (tmp_path / "shared.py").write_text("# %% [markdown]\n# Shared.")
    (tmp_path / "answers.py").write_text("# %%\nx = 1")
    (tmp_path / "answers.md").write_text("```python\nx\n```")
    jupytext.write(jupytext.read(tmp_path / "fish.ipynb"), tmp_path / "fish.py", fmt="py:percent")
    assert [it.path.name for it in read_course(tmp_path)] == ["fish.ipynb"]
    (tmp_path / "fish.py").write_text("# %% [markdown]\n# # Fish")
    with pytest.raises(BuildError, match=r"fish\.ipynb and fish\.py differ"):
        read_course(tmp_path)
    (tmp_path / "fish.py").rename(tmp_path / "other.py")
    with pytest.raises(BuildError, match="both headed 'Fish'"):
        read_course(tmp_path)


@pytest.mark.parametrize(
    "source",
    [
        "from tabletop.lessons import predict\nright = 'SEVEN'\npredict('?', [right], right)",
        "import tabletop.lessons as tl\ntl.predict('How many?', ['SEVEN'], 'SEVEN')",
        "from tabletop import lessons\nlessons.after_guess(1, f'SEVEN, or {7}')",
        "from tabletop.lessons import *\n@exercise('Count')\ndef check(n):\n    return 'SEVEN'",
    ],
)
def test_an_answer_is_not_in_plain_sight(tmp_path, source):
    lesson = lesson_of(tmp_path, code(source), code("model.predict(1)"))
    _, packed, plain = sources(lesson, "student")
    assert "SEVEN" not in packed
    assert (opened(packed), plain) == (source, "model.predict(1)")


def test_what_would_wait_for_ever_is_refused(tmp_path):
    source = "from tabletop.lessons import *\npredict('?', [1], 1)\nafter_guess(1, x)"
    with pytest.raises(BuildError, match="no prediction has `number=1`"):
        lesson_of(tmp_path, code(source))


@pytest.mark.parametrize(
    ("test", "status", "message"),
    [
        ("assert square(2) == 4", "right", "Every test passes."),
        (
            "assert 6 == square(3), 'Add.'",
            "wrong",
            "`square(3)` should give `6`, but you have `9`. Add.",
        ),
        ("for n in 2, 3:\n  assert square(n) < 5", "wrong", "With `n = 3`, `square(n) < 5` should"),
        ("n = 1\nassert n == max(n, 2)", "wrong", "`n` should give `2`, but you have `1`."),
        ("assert not square(1)", "wrong", "`not square(1)` should be true, but it is not."),
        ("assert next(once) == 2", "wrong", "`next(once)` should give `2`, but you have `1`."),
        ("assert (\n  print() == 1\n)", "wrong", "you have `None`. Is a `return` missing?"),
        ("import unittest\nunittest.TestCase().assertEqual(1, 2)", "wrong", "fails. 1 != 2"),
        ("assert blank(1) + 1 == 2", "untried", "Replace each `...`"),
        ("assert blank(1) == blank(2)", "untried", "Replace each `...`"),
        ("assert blank(1)", "untried", "Replace each `...`"),
        ("assert square(1) is not ...", "right", "Every test passes."),
        ("assert square('a')", "raised", "TypeError"),
    ],
)
def test_a_failed_assert_reads_as_a_sentence(test, status, message):
    names = {"square": lambda n: n * n, "blank": lambda n: ..., "once": iter([1, 2])}
    verdict = check_asserts("Squares", test, names)
    assert verdict.status == status
    assert message in verdict.message


@pytest.mark.parametrize(
    ("helper", "first", "complaint"),
    [
        (
            "def twice(n):\n  return  sum([n, n]) * helper.ONE",
            "import helper\nhelper",
            "also in helper.py",
        ),
        ("ONE = 1", "import helper", "only solutions or hidden tests use"),
    ],
)
def test_a_solution_in_a_module_that_students_get_is_refused(tmp_path, helper, first, complaint):
    (tmp_path / "helper.py").write_text(helper)
    solved = code(DOUBLE.replace("n + n", "sum([n, n]) * helper.ONE"))
    lesson = lesson_of(tmp_path, code(first), solved)
    with pytest.raises(BuildError, match=complaint):
        refuse_leaks(lesson, lesson.files("bare"))


@pytest.mark.slow
def test_a_folder_that_had_solutions_is_not_passed_off_as_having_none(tmp_path, capsys):
    assert lessons(tmp_path, "--only", 12, 13) == 0
    assert lessons(tmp_path, "--only", 12, "--no-solutions") == 1
    assert "still hold solutions: 13_is_it_fair.ipynb." in capsys.readouterr().err
    assert lessons(tmp_path, "--only", 13, "--no-solutions") == 0


def test_the_template_never_overwrites_work_nor_do_copies_their_source(tmp_path, capsys):
    assert lessons(tmp_path, "--template") == 0
    (tmp_path / "my_lesson.ipynb").write_bytes(mine := template().replace(b"fish", b"mice"))
    assert lessons(tmp_path, "--template") == lessons(tmp_path, "--from", tmp_path) == 1
    assert "need another folder" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [mine]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        ([code(DOUBLE), code("assert double(3) == 7")], "cell 2, .* fails its check, in cell 3"),
        ([code(DOUBLE), code("assert callable(double)")], "cell 2, .* passes the starter"),
        (
            [tagged(code("double = lambda n: 6"), "wrong"), code(DOUBLE), code(TEST)],
            "cell 2, .* wrong answer passes",
        ),
        ([code("x = 1"), code("open('../cats.csv')")], "cell 3, .* FileNotFoundError"),
        ([code("import time\nwhile True: time.sleep(1)")], "cell 2, .* not ended after 1 seconds"),
    ],
)
def test_a_faulty_lesson_is_refused_by_its_cell(tmp_path, capsys, cells, complaint):
    seconds = 1 if "ended" in complaint else 300
    course = write(tmp_path / "course", *cells)
    assert lessons(tmp_path / "out", "--from", course, "--seconds", seconds) == 1
    assert re.search(f"fish.ipynb, {complaint}", capsys.readouterr().err)
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_no_solution_is_left_anywhere(tmp_path):
    """Every place that a solution can be in has a PLANTED word."""

    def picture(text, content):
        png = {"image/png": base64.b64encode(content).decode()}
        return prose(text.format("![](attachment:image.png)"), attachments={"image.png": png})

    solution = (
        "### BEGIN SOLUTION\nfrom kit.key import WORD  # PLANTED\nword = WORD + '!'\n"
        "Path('result.txt').write_text(word)\n### END SOLUTION"
    )
    hidden = "# BEGIN HIDDEN TESTS\nassert (data / 'k.txt').read_text() in word\n# END HIDDEN TESTS"
    stale = [new_output("stream", text="PLANTED")]
    course = write(
        tmp_path / "course",
        code("from pathlib import Path\nfrom kit import tools\ndata = Path('data')", outputs=stale),
        code("tools.shout((data / 'cats.csv').read_text())", metadata={"note": "PLANTED"}),
        tagged(code("word = 'planted'.upper()  # PLANTED"), "wrong"),
        code(solution),
        code(f"assert len(word) == 8\n{hidden}"),
        tagged(picture("Look: {}", b"a hint"), "hint"),
        tagged(picture("PLANTED {}", b"PLANTED"), "why"),
        code("print(word)"),
        code("print(word.lower(), Path('result.txt').read_text())"),
        picture("Why?\n=== BEGIN SOLUTION ===\nPLANTED {}\n=== END SOLUTION ===", b"PLANTED"),
        prose("Draw it.\n=== BEGIN MARK SCHEME ===\nPLANTED\n=== END MARK SCHEME ==="),
        tagged(prose("PLANTED, in [my notes](notes.txt)"), "teacher"),
        tabletop={"guesses": {"PLANTED": "PLANTED"}},
    )
    tools = "shout = str.upper\n### BEGIN SOLUTION\nx = 'PLANTED'\n### END SOLUTION"
    files = {"kit/key.py": "WORD = 'PLANTED'", "kit/tools.py": tools, "data/cats.csv": "mikan"}
    planted = "data/k.txt", "result.txt", "notes.txt", "answers.py", "fish.plan.md"
    for name, text in (files | dict.fromkeys(planted, "PLANTED")).items():
        (course / name).parent.mkdir(exist_ok=True)
        (course / name).write_text(text)

    out = tmp_path / "out"
    assert lessons(out, "--from", course, "--no-solutions", "--seconds", 300) == 0
    written = {it.relative_to(out).as_posix(): it.read_text() for it in out.rglob("[a-z]*.*")}
    assert written.keys() == {"fish.ipynb", "kit/tools.py", "data/cats.csv"}
    assert not re.search(f"(?i)planted|{base64.b64encode(b'PLANTED').decode()}", str(written))
    assert "MIKAN" in written["fish.ipynb"]
    assert base64.b64encode(b"a hint").decode() in written["fish.ipynb"]
    nbformat.validate(copy := json.loads(written["fish.ipynb"]))
    waiting = [it for it in copy["cells"] if "raises-exception" in it["metadata"].get("tags", ())]
    assert [cell["outputs"] for cell in waiting] == [[]]


@pytest.mark.slow
def test_the_template_is_a_lesson_and_its_own_worksheet(tmp_path):
    (tmp_path / "fish.ipynb").write_bytes(template())
    page = worksheet(*read_course(tmp_path), seconds=300)
    assert "\N{BALLOT BOX} the second cat" in page
    assert "def is_lost(fish)" in page
    assert not re.search("% 3|For you, the teacher|She can leave", page)


def test_an_answer_sheet_beside_a_lesson_is_not_handed_out_with_no_solutions(tmp_path, capsys):
    answer = "    return sum([n, n]) if n else 0 * len('fish')"
    marked = f"def double(n):\n    ### BEGIN SOLUTION\n{answer}\n    ### END SOLUTION"
    source = write(tmp_path / "mine", code(marked), code(TEST))
    sheet = new_notebook(cells=[prose("# Answers"), code(f"def double(n):\n{answer}")])
    nbformat.write(sheet, source / "answers.ipynb")
    assert lessons(tmp_path / "out", "--from", source, "--no-solutions") == 1
    assert "this solution is also in answers.ipynb" in capsys.readouterr().err
    assert not list(tmp_path.glob("out/*"))
