"""Running a cell again closes the tables that it made before, and so stops their bots."""

from collections.abc import Callable

from tabletop.jupyter import link

_made: dict[Callable[[], None], tuple[str, str]] = {}  # a table's close -> its cell and its run


def register(close: Callable[[], None]) -> None:
    """Close the tables of this cell's earlier runs, and note the one that is being made."""
    link.connect()  # for a table that is shown inside another widget
    request = link.request()
    # Not every client names its cells. Then the same code counts as the same cell.
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    if not cell:
        return
    run = request["header"]["msg_id"]
    for close_older, (its_cell, its_run) in list(_made.items()):
        if its_cell == cell and its_run != run:
            close_older()
    _made[close] = cell, run


def forget(close: Callable[[], None]) -> None:
    _made.pop(close, None)
