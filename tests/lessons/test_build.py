"""One source makes two copies, and a copy that has drifted is noticed."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from notebooks import build
from tabletop.art import Picture
from tabletop.art.scene import Text, group, rect
from tests.lessons.pictures import look_alike

SOURCE = """\
# %% tags=["hide"]
secret = 6
# %% tags=["starter"]
answer = ...
# %% tags=["check"]
check(answer)
# %% [markdown] tags=["hint"]
# Multiply.
# %% tags=["solution"]
answer = 2 * 3
# %% [markdown] tags=["why"]
# Two threes.
# %% tags=["wrong"]
answer = 2 + 3
"""


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "source" / "04_six.py"
    path.parent.mkdir()
    path.write_text(SOURCE, encoding="utf-8")
    return path


@pytest.fixture
def built(source, monkeypatch):
    def number_the_cells(notebook):
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.execution_count = 1

    monkeypatch.setattr(build, "run", number_the_cells)
    return build.build(source)


def check(source):
    build.main(["--check"], home=source.parent.parent)


def test_the_student_gets_the_starter_and_the_teacher_the_solution(source):
    student, solved = (notebook.cells[1:] for notebook in build.copies(source).values())
    assert [cell.source for cell in student[1:3]] == ["answer = ...", "check(answer)"]
    assert [cell.source for cell in solved[1:3]] == ["answer = 2 * 3", "check(answer)"]
    assert "2 * 3" in student[3].source.split("<details>")[2]
    assert student[0].metadata.jupyter.source_hidden
    assert not any("2 + 3" in cell.source for cell in student + solved)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"hide"', '"hidden"', "give it one tag"),
        (' tags=["starter"]', "", "follows its starter"),
        (' [markdown] tags=["hint"]', ' tags=["hint"]', "a hint is a markdown cell"),
        ('"wrong"', '"solution"', "exercise 1 needs"),
    ],
)
def test_a_malformed_exercise_is_named(source, old, new, complaint):
    source.write_text(SOURCE.replace(old, new), encoding="utf-8")
    with pytest.raises(build.BuildError, match=complaint):
        build.copies(source)


def test_check_passes_until_the_source_changes(source, built):
    check(source)
    source.write_text(SOURCE.replace("2 * 3", "3 * 2"), encoding="utf-8")
    with pytest.raises(SystemExit, match=r"solved/04_six\.ipynb differs"):
        check(source)


def test_check_notices_a_stray_a_missing_and_an_unrun_notebook(source, built):
    student, solved = built
    stray = student.with_name("05_old.ipynb")
    stray.touch()
    with pytest.raises(SystemExit, match="has no source"):
        check(source)
    solved.unlink()
    with pytest.raises(SystemExit, match="is missing"):
        check(source)
    nbformat.write(build.copies(source)[student], student)
    with pytest.raises(SystemExit, match="was not run"):
        check(source)


def test_an_unknown_name_builds_nothing(source, capsys):
    with pytest.raises(SystemExit):
        build.main(["seven"], home=source.parent.parent)
    assert "no source has 'seven'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("output", "fault"),
    [
        (new_output("stream", name="stderr", text="Careful"), "a warning"),
        (new_output("display_data", {"text/plain": "VBox(children=())"}), "no picture"),
        (new_output("display_data", {"image/png": ""}), "no alt text"),
        (new_output("stream", text="<Cat at 0x7f00>"), "this machine"),
        (new_output("stream", text="Saved in /home/kuro"), "this machine"),
    ],
)
def test_an_output_that_would_read_badly_is_refused(output, fault):
    [found] = build.faults(new_notebook(cells=[new_code_cell("x", outputs=[output])]))
    assert fault in found


def test_pictures_are_compared_by_what_they_show():
    def png(digit, paper="#ffffff"):
        return Picture(group(rect(0, 0, 400, 300, paper), Text(50, 50, digit)), 400, 300).png()

    assert look_alike(png("6"), png("6", paper="#fefefe"))
    assert not look_alike(png("6"), png("8"))
