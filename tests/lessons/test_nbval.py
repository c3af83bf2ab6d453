"""Strict nbval on every committed notebook, pictures included, and every check on wrong answers.

One test is one notebook with a kernel of its own, so xdist cannot part a cell from its kernel.
"""

import shutil
from contextlib import contextmanager

import pytest
from nbval.plugin import IPyNbFile, NbCellError

from tabletop.lessons.building import build, read_course
from tabletop.lessons.building.copies import check_code
from tests.lessons import committed
from tests.lessons.pictures import INLINE_PNG, same_pictures

pytestmark = pytest.mark.notebooks

COPIES = [(it, path) for it in committed.LESSONS.values() for path in committed.copies(it)]
TRY_THE_CONTROLS = """
import gc
from tabletop.jupyter.explorable import Explorable

for explorable in [thing for thing in gc.get_objects() if type(thing) is Explorable]:
    for control in explorable.controls.values():
        start = control.index
        for control.index in (0, len(control.options) - 1, start):
            explorable.picture
"""


@pytest.fixture
def validated(request, monkeypatch, tmp_path):
    """`with validated(path) as kernel:` runs and compares every cell, and keeps the kernel."""
    monkeypatch.setattr(request.config.option, "nbval_current_env", True)
    monkeypatch.setattr(request.config.option, "nbval_lax", False)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setenv("TABLETOP_SAVES", str(tmp_path / "saves"))

    @contextmanager
    def validate(path):
        copy = tmp_path / "run" / path.name  # so that what a cell writes stays out of the repo
        copy.parent.mkdir(exist_ok=True)
        shutil.copy(path, copy)
        notebook = IPyNbFile.from_parent(request.node.parent, path=copy)
        notebook.sanitize_patterns[INLINE_PNG] = "a picture, compared by its pixels"
        cells = list(notebook.collect())
        notebook.setup()
        try:
            for cell in cells:
                _compare(cell)
            yield notebook.kernel
        finally:
            notebook.teardown()

    return validate


def _compare(cell):
    where = (
        f"{cell.path.name} is stale or broken (python notebooks/build.py), at\n{cell.cell.source}"
    )
    cell.output_timeout = 90  # the machine may be busy
    try:
        cell.runtest()
    except NbCellError as error:
        pytest.fail(f"{where}\n{error}\n{error.inner_traceback}", pytrace=False)
    if not same_pictures(cell.test_outputs, cell.cell.outputs):
        pytest.fail(f"{where}\nA picture differs.", pytrace=False)


def execute(kernel, code, **expressions):
    reply = kernel.kc.execute(code, user_expressions=expressions, reply=True, timeout=300)[
        "content"
    ]
    assert reply["status"] == "ok", f"{reply.get('evalue')} in\n{code}"
    return reply["user_expressions"]


def verdict(kernel, answer, check):
    """The status that a check cell gives, after a cell with an answer."""
    execute(kernel, answer)
    result = execute(kernel, check, status="_.status")["status"]
    assert result["status"] == "ok", f"A check cell must end with its verdict:\n{check}"
    return result["data"]["text/plain"].strip("'")


def _case(source, path):
    marks = [pytest.mark.walkthrough] if "_rules_of_" in path.name else []
    return pytest.param(source, path, id=path.relative_to(committed.HOME).as_posix(), marks=marks)


@pytest.mark.parametrize(("source", "path"), [_case(*copy) for copy in COPIES])
def test_notebook_runs_as_committed(validated, source, path):
    with validated(path) as kernel:
        if path.parent.name != "solved":
            execute(kernel, TRY_THE_CONTROLS)
            return
        for exercise in source.exercises:
            [cell] = exercise.checks
            check = check_code(exercise, cell, with_hidden_tests=True)
            for wrong in exercise.wrongs:
                assert verdict(kernel, wrong, check) == "wrong", wrong


def test_a_changed_picture_or_result_fails(validated, tmp_path):
    source = tmp_path / "source" / "01_dot.py"
    source.parent.mkdir()
    source.write_text(
        "# %%\nimport os\nfrom tabletop.art import Picture\nfrom tabletop.art.scene import circle\n"
        "print(os.environ.get('WORD'))\n"
        "Picture(circle(int(os.environ.get('X', 9)), 9, 5, '#000000'), 30, 20, 'A dot.')\n",
        encoding="utf-8",
    )
    path = tmp_path / "01_dot.ipynb"
    path.write_bytes(build(*read_course(source)).notebooks["student"])
    for name, complaint in ("X", "A picture differs"), ("WORD", "Cell outputs differ"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv(name, "12")
            with pytest.raises(pytest.fail.Exception, match=complaint), validated(path):
                pass
