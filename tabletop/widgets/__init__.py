"""The table: it shows a view and sends a move. No rules live here.

Only `jupyter/` imports a Jupyter library. The rest is plain Python: start at `controller.py`.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tabletop.widgets.jupyter.table import Table

__all__ = ["Table"]


def __getattr__(name: str) -> Any:
    if name != "Table":
        raise AttributeError(f"module 'tabletop.widgets' has no attribute {name!r}")
    from tabletop.widgets.jupyter.table import Table

    return Table
