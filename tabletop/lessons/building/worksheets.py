"""Each lesson on a page or two of paper, for a room with no computers."""

import ast
import base64
import json
import mimetypes
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from tabletop.art import Picture
from tabletop.art.display import picture_of
from tabletop.core import State, View
from tabletop.core.errors import describe_error
from tabletop.core.markup import Html, markdown, tag
from tabletop.lessons.building.builds import SECONDS, build, predictions_in
from tabletop.lessons.building.cells import BuildError, Cell
from tabletop.lessons.building.copies import cells_of
from tabletop.lessons.building.helpers import files_for, without_solutions
from tabletop.lessons.building.kernels import error_in, kernel_with
from tabletop.lessons.building.markers import WRITE_HERE, parsed
from tabletop.lessons.building.reading import Lesson
from tabletop.lessons.secret_cells import run_cell
from tabletop.lessons.showing import image

_PICTURE = re.compile(r"^```picture *\n(.*?)\n``` *$", re.MULTILINE | re.DOTALL)
_IMAGE = re.compile(r'(<img src=")(?!data:|https?:)([^"]+)')
_LINE = "\\_" * 60
_STYLE = """
@page { margin: 15mm }
body { font: 11pt/1.35 sans-serif; max-width: 180mm; margin: auto; color: #000; background: #fff }
h1 { font-size: 17pt; margin: 5mm 0 3mm }
h2, h3 { font-size: 13pt; margin: 4mm 0 1mm }
body, ol { display: flex; flex-direction: column; flex-grow: 1 }
body { min-height: 245mm }
p { margin: 1.5mm 0 }
ol > li { flex-grow: 1; padding-bottom: 9mm; break-inside: avoid }
table { border-collapse: collapse; margin: 3mm auto 3mm 0; break-inside: avoid }
th, td { border: 1px solid; padding: 1.5mm 3mm; min-width: 16mm; height: 5mm }
pre { white-space: pre-wrap; margin: 2mm 0 25mm; break-inside: avoid }
img, svg { display: block; margin: 3mm auto; max-width: 100%; max-height: 150mm; height: auto }
"""


def worksheet(lesson: Lesson, seconds: float = SECONDS) -> str:
    """Return a lesson's worksheet, as a whole HTML page to print.

    It is made of `NAME.worksheet.md`. A lesson with no such file is run, and its worksheet has its
    prose, predictions and exercises. Raises `BuildError` if a picture cannot be drawn.
    """
    pictures: list[str] = []
    if lesson.worksheet:
        text = without_solutions(lesson.worksheet).replace(WRITE_HERE, _LINE)
        pictures = _drawn(lesson, _PICTURE.findall(text), seconds)
    else:
        text = "\n\n".join(_from_the_cells(lesson, seconds, pictures))
    body = markdown(_PICTURE.sub("\n[picture]\n", text)).text
    body = _IMAGE.sub(lambda found: found[1] + _address(lesson, unquote(found[2])), body)
    for picture in pictures:
        body = body.replace("<p>[picture]</p>", picture, 1)
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width"),
        tag("title", lesson.title),
        tag("style", Html(_STYLE)),
    ]
    whole = [tag("head", head), tag("body", tag("p", "Name: " + "_" * 36), Html(body))]
    return f"<!doctype html>\n{tag('html', whole, lang='en').text}\n"


def _from_the_cells(lesson: Lesson, seconds: float, pictures: list[str]) -> Iterator[str]:
    """The students' copy as Markdown, less what needs a computer. Fills in `pictures`."""
    ran = json.loads(build(lesson, ["bare"], seconds).notebooks["bare"])["cells"]
    origins = [origin for origin, _ in cells_of(lesson, "bare")]
    for origin, cell in zip(origins, ran[-len(origins) :], strict=True):
        tags, text = cell["metadata"].get("tags", ()), "".join(cell["source"])
        if cell["cell_type"] == "markdown" and origin.role in ("", "solution"):
            if origin.kind == "markdown":
                yield text.replace(WRITE_HERE, _LINE)
        elif "exercise" in tags:
            yield f"```python\n{text}\n```"
        for question, choices, _ in predictions_in({"cells": [cell]}):
            yield f"**Predict.** {question}"
            yield " \N{EM SPACE} ".join(f"\N{BALLOT BOX} {choice}" for choice in choices)
        for output in cell.get("outputs", ()):
            if png := output.get("data", {}).get("image/png"):
                about = output["metadata"].get("image/png", {})
                source = "data:image/png;base64," + "".join(png)
                shown = tag("img", src=source, alt=about.get("alt", ""), width=about.get("width"))
                pictures.append(shown.text)
                yield "[picture]"


def _drawn(lesson: Lesson, blocks: list[str], seconds: float) -> list[str]:
    """The HTML of each picture. Only one that needs the lesson's own names takes a kernel."""
    assert lesson.worksheet
    name = lesson.worksheet.name
    if all(map(_stands_alone, blocks)):
        try:
            return [for_paper(run_cell(block, {})) for block in blocks]
        except Exception as error:
            raise BuildError(f"{name}: a picture fails. {describe_error(error)}") from None
    files = lesson.files("solved") | files_for(lesson.path.parent, blocks, [], is_solved=True)
    with kernel_with(files, seconds) as kernel:
        for origin, made in cells_of(lesson, "solved"):
            kernel.run(made, origin)
        pictures: list[str] = []
        for block in blocks:
            code = f"from {__name__} import for_paper, run_cell\n"
            code += f"print(for_paper(run_cell({block!r}, globals())))"
            cell = kernel.run_code(code, Cell(name, len(pictures) + 1, "code", block))
            if failure := error_in(cell):
                raise BuildError(f"{name}: a picture fails. {failure}")
            pictures.append(cell["outputs"][-1]["text"])
    return pictures


def _stands_alone(block: str) -> bool:
    """Does this code use no names but those that it imports from the package?"""
    nodes = [*ast.walk(parsed(block))]
    ours = (it for it in nodes if isinstance(it, ast.ImportFrom))
    imported = {
        alias.asname or alias.name
        for node in ours
        if (node.module or "").partition(".")[0] == "tabletop"
        for alias in node.names
    }
    return all(it.id in imported for it in nodes if isinstance(it, ast.Name))


def for_paper(drawn: Any) -> str:
    """Return the HTML of a picture, a chart or a view, in the style for print if it has one."""
    drawn = drawn.view(None) if isinstance(drawn, State) else drawn
    drawn = picture_of(drawn) if isinstance(drawn, View) else drawn
    return drawn.styled("print").svg() if isinstance(drawn, Picture) else image(drawn).text


def _address(lesson: Lesson, name: str) -> str:
    """An image as a `data:` address, so that the page is one file."""
    for cell in lesson.cells:
        for kind, content in cell.attachments.get(name.removeprefix("attachment:"), {}).items():
            return f"data:{kind};base64,{''.join(content)}"
    path = lesson.path.parent / name
    if not path.is_file():
        raise BuildError(f"The worksheet of {lesson.path.name} shows {name}, which is missing.")
    content = base64.b64encode(path.read_bytes()).decode()
    return f"data:{mimetypes.guess_type(path)[0]};base64,{content}"
