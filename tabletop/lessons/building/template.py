"""The lesson that a teacher starts from."""

from pathlib import Path

from tabletop.lessons.building.copies import METADATA


def template() -> bytes:
    """Return a small solved lesson that explains itself, as the bytes of an `.ipynb` file."""
    import jupytext  # slow to import

    notebook = jupytext.read(Path(__file__).with_suffix(".md"))
    notebook.metadata = METADATA
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": cell.metadata["tags"]} if "tags" in cell.metadata else {}
    return f"{jupytext.writes(notebook, 'ipynb')}\n".encode()
