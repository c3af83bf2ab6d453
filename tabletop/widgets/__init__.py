"""The table: it shows a view and sends a move. No rules live here."""

from tabletop.widgets.table import Table

__all__ = ["Table"]
