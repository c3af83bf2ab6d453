"""A teacher's own course, as the site holds it: built copies in one folder of the file list."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from docs._site.packages import Files
from tabletop.lessons import building
from tabletop.lessons.building.markers import parsed


@dataclass(frozen=True)
class OwnCourse:
    """The copies that students get.

    Attributes:
        titles: Each lesson's title, by its notebook's name.
        files: The notebooks and their helper files, by their paths in the folder.
        imports: The modules that each notebook's code imports, but for its helpers.
        is_alone: Are our own lessons left out?
    """

    folder: str
    titles: dict[str, str]
    files: Files
    imports: dict[str, set[str]]
    is_alone: bool

    def address(self, notebook: str) -> str:
        """The address that opens one of its notebooks, from the top of the site."""
        return f"lab/lab/index.html?path={quote(f'{self.folder}/{notebook}')}"

    def listing(self) -> str:
        """Its lessons as a list in HTML, for a page in lessons/."""
        links = (
            f'<li><a href="../{self.address(name)}">{escape(title)}</a></li>'
            for name, title in self.titles.items()
        )
        return f'<ul class="own-lessons">{"".join(links)}</ul>'

    def missing_from(self, modules: set[str]) -> Iterator[str]:
        """A sentence for each lesson that imports a module which is not among these."""
        for notebook, imports in self.imports.items():
            if missing := ", ".join(sorted(imports - modules)):
                yield f"{notebook} will fail on the site where it imports {missing}."


chosen: OwnCourse | None = None
"""The course that `--lessons` names. MkDocs has no way to hand it to its hooks."""


def build(source: Path, with_solutions: bool, is_alone: bool) -> OwnCourse:
    """Run and test each lesson, and return the students' copies. Raises `BuildError`."""
    edition: building.Edition = "student" if with_solutions else "bare"
    titles, files, imports = {}, Files(), {}
    lessons = building.read_course(source)
    if not with_solutions:
        building.refuse_answer_sheets(lessons)
    for lesson in lessons:
        print(f"Running {lesson.path.name}", flush=True)
        built, name = building.build(lesson, [edition]), f"{lesson.name}.ipynb"
        for note in built.notes:
            print(f"  {note}")
        titles[name], helpers = lesson.title, built.files[edition]
        files |= {name: built.notebooks[edition], **helpers}
        code = [
            cell.shown for cell in lesson.cells if cell.kind == "code" and cell.role != "teacher"
        ]
        code += (
            it.decode(errors="replace") for path, it in helpers.items() if path.endswith(".py")
        )
        imports[name] = _imported_by(code) - {Path(Path(path).parts[0]).stem for path in helpers}
    folder = lessons[0].path.parent.resolve().name.lstrip(".")
    is_taken = folder in ("", "solved", "saves", "answers")
    return OwnCourse("course" if is_taken else folder, titles, files, imports, is_alone)


def _imported_by(code: list[str]) -> set[str]:
    names = []
    for node in (node for source in code for node in ast.walk(parsed(source))):
        if isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.append(node.module or "")
    return {name.partition(".")[0] for name in names}
