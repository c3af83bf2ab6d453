"""Experiments on any game: leagues, sweeps, confidence intervals and a search bot.

Importing this loads neither joblib nor matplotlib: they come when they are first needed.
"""

from tabletop.lab.cheating import peeking
from tabletop.lab.intervals import Estimate, clustered_rate, mean_interval, wilson
from tabletop.lab.leagues import league
from tabletop.lab.referee import Forfeit, Outcome
from tabletop.lab.results import League, Standing
from tabletop.lab.search import search_bot
from tabletop.lab.student_code.loading import Entries, collect_bots
from tabletop.lab.student_code.time_limits import TimeLimitError, call_with_limit
from tabletop.lab.student_code.tracebacks import Line, line_of
from tabletop.lab.sweeps import Sweep, sweep

__all__ = [
    "Entries",
    "Estimate",
    "Forfeit",
    "League",
    "Line",
    "Outcome",
    "Standing",
    "Sweep",
    "TimeLimitError",
    "call_with_limit",
    "clustered_rate",
    "collect_bots",
    "league",
    "line_of",
    "mean_interval",
    "peeking",
    "search_bot",
    "sweep",
    "wilson",
]
