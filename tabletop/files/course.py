"""The course's notebooks, as the package ships them."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

START = "00_start_here.ipynb"
GUESS = "application/vnd.tabletop.guess+json"
"""The kind of output in which a saved notebook keeps a prediction's question and guess."""
CLICKED = "application/vnd.tabletop.answer+json"
"""The same for an exercise's title, and the answer that was given to it at a table."""
_PLACEHOLDER = r"(?i)double-click( here)?|\bhere,|(and )?type it|in place( of)?|these words"
"""What may be left of the words that stand where the name goes."""
_NAME = re.compile(r"^[#* ]*Your name[* ]*:(.*)", re.IGNORECASE | re.MULTILINE | re.DOTALL)
_NO_NAME = re.compile(r"\W*|(type )?(your |my )?name( here)?|n/?a|none|me|anonymous|student", re.I)


class Kept(NamedTuple):
    """A notebook's stored answers: guesses by question, and clicked answers by exercise."""

    guesses: dict[str, str]
    clicks: dict[str, str]


def kept_in(notebook: Any) -> Kept:
    """Return the answers in a notebook's metadata and outputs.

    Where they differ, an output wins.
    """
    kept = Kept({}, {})
    match notebook.get("metadata"):
        case {"tabletop": {"guesses": {**guesses}, "clicks": {**clicks}}}:
            for found, noted in zip(kept, (guesses, clicks), strict=True):
                found.update({str(key): it for key, it in noted.items() if isinstance(it, str)})
    for output in (output for cell in notebook["cells"] for output in cell.get("outputs", ())):
        match output:
            case {"data": {**data}}:
                match data.get(GUESS) or data.get(CLICKED):
                    case {"question": str(question), "guess": str(guess)}:
                        kept.guesses[question] = guess
                    case {"exercise": str(title), "answer": str(answer)}:
                        kept.clicks[title] = answer
    return kept


def name_in(text: str, is_the_name_cell: bool = False) -> str:
    """Return the name that a student typed after "Your name:", or "".

    >>> name_in("**Your name:** *Aiko Tanaka*")
    'Aiko Tanaka'
    """
    found = _NAME.search(text)
    if not found and not is_the_name_cell:
        return ""
    lines = (found[1] if found else text).splitlines()
    for line in lines if is_the_name_cell else lines[:1]:  # elsewhere, the next line is no name
        name = re.sub(_PLACEHOLDER, "", line).strip(" \t*_#`,.:")
        if not _NO_NAME.fullmatch(name):
            return name
    return ""


def notebooks_folder() -> Path:
    """Return the folder of the notebooks: inside an installed package, or beside a checkout's.

    Raises ValueError if they are missing.
    """
    package = Path(__file__).parents[1]
    for folder in package / "notebooks", package.parent / "notebooks":
        if (folder / START).is_file():
            return folder
    raise ValueError("The lessons are missing from this installation. Install tabletop again.")


def originals(solved: bool = False) -> dict[str, Path]:
    """Return the notebooks' paths by file name: the students' copies, or the `solved` ones."""
    home = notebooks_folder()
    folders = [home, home / "solved"] if solved else [home]
    return {path.name: path for folder in folders for path in sorted(folder.glob("*.ipynb"))}


def names() -> list[str]:
    """Return each notebook's name without its ending, such as "14_write_a_bot"."""
    return [path.stem for path in originals().values()]


def code_cells(path: Path) -> list[tuple[str, list[str]]]:
    """Return the source and the tags of each code cell in a notebook."""
    cells = (cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code")
    return [("".join(cell["source"]), cell["metadata"].get("tags", [])) for cell in cells]
