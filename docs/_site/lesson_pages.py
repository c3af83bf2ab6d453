"""The committed notebooks as pages, with the pictures that they were saved with."""

import base64
import json
import re
from html import escape
from pathlib import Path
from typing import Any

import links

from docs._site.own_course import OwnCourse

_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_OPEN = """<p class="open-lesson"><a class="md-button md-button--primary"
href="../lab/lab/index.html?path={}">Open in your browser</a></p>"""
_OWN = """Each of these opens in this browser, which keeps your work. To hand one in, use
*File > Download*.

{}

"""
_INDEX = """These pages show the students' notebooks as they were last run. To play and to answer
the exercises, open them [in your browser](../site.md) or [in JupyterLab](../install.md).

"""


def lesson_pages(
    root: Path, in_browser: bool, own: OwnCourse | None
) -> tuple[dict[str, tuple[str, str]], dict[str, bytes]]:
    """Pages as `{address: (origin, text)}`, and files as `{address: bytes}`."""
    pages, files, index = {}, {}, _INDEX
    repository = links.address(root)
    for notebook in sorted((root / "notebooks").glob("*.ipynb")):
        cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
        parts = [part for cell in cells for part in _cell(cell, notebook.stem, files)]
        if in_browser:
            parts.insert(0, _OPEN.format(notebook.name))
        offer = f'<a href="{notebook.name}" download>Download this notebook</a>'
        if repository:
            offer += f" or [run it on Binder]({links.launch_link(repository, notebook.name)})"
        files[f"lessons/{notebook.name}"] = notebook.read_bytes()
        title = links.title_of(notebook)
        text = "\n\n".join([f"---\ntitle: {json.dumps(title)}\n---", *parts, "---", f"{offer}."])
        pages[f"lessons/{notebook.stem}.md"] = f"notebooks/{notebook.name}", text
        index += f"- [{title}]({notebook.stem}.md)\n"
    if own:
        ours = "" if own.is_alone else f"## The tabletop course\n\n{index}"
        index = _OWN.format(own.listing()) + ours
    return {"lessons/index.md": ("docs/lessons/index.md", f"# Lessons\n\n{index}"), **pages}, files


def _cell(cell: dict[str, Any], stem: str, files: dict[str, bytes]) -> list[str]:
    source = "".join(cell["source"])
    if cell["cell_type"] == "markdown":
        return [] if "name" in cell["metadata"].get("tags", ()) else [source]
    if cell["cell_type"] != "code":
        return []
    hidden = cell["metadata"].get("jupyter", {}).get("source_hidden") or not source.strip()
    parts = [] if hidden else [f"````python\n{source}\n````"]
    return parts + [_output(output, stem, files) for output in cell["outputs"]]


def _output(output: dict[str, Any], stem: str, files: dict[str, bytes]) -> str:
    data = {kind: "".join(content) for kind, content in output.get("data", {}).items()}
    text = data.get("text/plain", "".join(output.get("text", "")))
    if output["output_type"] == "error":
        text = f"{output['ename']}: {output['evalue']}"
    if "text/html" in data:
        return f'<div class="output">\n{data["text/html"]}\n</div>'
    if "text/markdown" in data:
        return data["text/markdown"]
    if "image/png" in data:
        name = f"pictures/{stem}-{len(files)}.png"
        files[f"lessons/{name}"] = base64.b64decode(data["image/png"])
        about = output.get("metadata", {}).get("image/png", {})
        width = f' width="{about["width"]}"' if "width" in about else ""
        alt = escape(" ".join(about.get("alt", text).split()))
        return f'<div class="output"><img src="{name}" alt="{alt}"{width}></div>'
    if not text.strip():
        return ""
    lines = escape(_COLOURS.sub("", text).rstrip()).replace("\n", "&#10;")
    return f'<div class="output"><pre>{lines}</pre></div>'
