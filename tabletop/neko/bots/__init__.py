"""The built-in bots. Each gets a view and nothing else, and says why it moved."""

from tabletop.neko.bots.default import default_bot
from tabletop.neko.bots.greedy import greedy_bot
from tabletop.neko.bots.strong import strong_bot

__all__ = ["default_bot", "greedy_bot", "strong_bot"]
