"""Our own course as it is committed, and the ways in which a copy can have drifted."""

import ast
import re
from pkgutil import iter_modules

import nbformat

from tabletop.files import course
from tabletop.lessons import activities
from tabletop.lessons.building import copy_of, read_course
from tabletop.lessons.building.kernels import WIDGET

HOME = course.notebooks_folder()
LESSONS = {lesson.name: lesson for lesson in read_course()}
TOPICS = {
    int(name[:2]): module.name
    for name, lesson in LESSONS.items()
    for module in iter_modules(activities.__path__)
    if any(f"activities.{module.name} import lesson" in cell.source for cell in lesson.cells)
}
"""The module in `topics` and in `activities` of each lesson that has one, by its number."""


def copies(lesson, home=HOME):
    """The edition of each of a lesson's copies, by its path."""
    name = f"{lesson.name}.ipynb"
    return {home / name: "student"} | (
        {home / "solved" / name: "solved"} if lesson.exercises else {}
    )


def names_in(lesson):
    """A lesson's imports, functions and checks, with none of its pictures, games or answers."""
    names = {"__name__": "__main__"}
    for cell in lesson.cells:
        if cell.kind == "code" and cell.role not in ("starter", "solution", "wrong"):
            for line in ast.parse(cell.source).body:
                if isinstance(line, ast.FunctionDef | ast.Import | ast.ImportFrom):
                    exec(ast.unparse(line), names)
    return names


def load(path):
    return nbformat.reads(path.read_text(encoding="utf-8"), 4)


def faults(notebook):
    """What would read badly with no kernel, or differently on another machine."""
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            text = "".join([output.get("text", ""), data.get("text/plain", "")])
            fault = None
            if output.output_type == "error" or output.get("name") == "stderr":
                fault = f"an error or a warning: {text[:200]}"
            elif WIDGET in data or re.match(r"\w*(Box|Slider|Output|interactive)\(", text):
                fault = "a widget with no picture in its place"
            elif "image/png" in data and not output.metadata.get("image/png", {}).get("alt"):
                fault = "a picture with no alt text"
            elif found := re.search(r" at 0x\w+|(?<![\w.])/(tmp|home|usr|var)/|\b[A-Z]:\\", text):
                fault = f"something of this machine, {found[0]!r}"
            if fault:
                yield f"the cell that starts {cell.source[:40]!r} shows {fault}"


def stale(lesson, home=HOME):
    """How a lesson's committed copies differ from what a build would write, outputs aside."""

    def written(notebook):
        cells = [(it["cell_type"], it["source"], it["metadata"]) for it in notebook["cells"]]
        return cells, notebook["metadata"]

    for path, edition in copies(lesson, home).items():
        name = path.relative_to(home).as_posix()
        if not path.exists():
            yield f"{name} is missing"
            continue
        notebook = load(path)
        if written(notebook) != written(copy_of(lesson, edition)):
            yield f"{name} differs from its source"
        if any(cell.get("execution_count", 1) is None for cell in notebook.cells):
            yield f"{name} has a cell that was not run"
        yield from (f"{name}: {fault}" for fault in faults(notebook))


def strays(lessons, home=HOME):
    """The names of the notebooks that no source makes."""
    made = {path for lesson in lessons for path in copies(lesson, home)}
    found = [*home.glob("*.ipynb"), *home.glob("solved/*.ipynb")]
    return [path.name for path in sorted(found) if path not in made]
