"""Pictures of Maigo-Neko."""

from tabletop.art.neko.chart import homes
from tabletop.art.neko.still import picture

__all__ = ["homes", "picture"]
