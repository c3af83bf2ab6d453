"""The part of the table for any game that was written with the kit."""

from tabletop.table.kit.pane import KitPane

__all__ = ["KitPane"]
