"""Replays of a game as one seat saw it: in words, or as a web page that needs no kernel."""

from tabletop.replay.page import to_html
from tabletop.replay.story import to_words

__all__ = ["to_html", "to_words"]
