"""Experiments on any game: leagues, sweeps, a search bot, a solver, reviews and a checker.

Importing this loads neither joblib nor matplotlib: they come when they are first needed.
"""

from tabletop.guard.time_limits import TimeLimitError, call_with_limit
from tabletop.guard.tracebacks import Line, line_of
from tabletop.hand_ins.collecting import Entries, collect_bots
from tabletop.kit.faults import Fault
from tabletop.lab.checker.checking import Findings, check
from tabletop.lab.experiments.figures import ClassPlay, Observation, class_play
from tabletop.lab.intervals import Estimate, clustered_rate, mean_interval, wilson
from tabletop.lab.leagues import league
from tabletop.lab.referee import Forfeit, Outcome
from tabletop.lab.results import League, Standing
from tabletop.lab.reviewing.reviews import Review, review
from tabletop.lab.reviewing.valuing import MoveValues, move_values
from tabletop.lab.schedule import peeking
from tabletop.lab.search import search_bot
from tabletop.lab.solver.equilibria import Equilibria, Equilibrium, equilibria
from tabletop.lab.solver.induction import Induction
from tabletop.lab.solver.payoff_tables import PayoffTable, payoff_table
from tabletop.lab.solver.solution import Solution
from tabletop.lab.solver.solving import exploitability, solve
from tabletop.lab.solver.strategies import Exploitability, Strategy
from tabletop.lab.sweeps import Sweep, sweep

__all__ = [
    "ClassPlay",
    "Entries",
    "Equilibria",
    "Equilibrium",
    "Estimate",
    "Exploitability",
    "Fault",
    "Findings",
    "Forfeit",
    "Induction",
    "League",
    "Line",
    "MoveValues",
    "Observation",
    "Outcome",
    "PayoffTable",
    "Review",
    "Solution",
    "Standing",
    "Strategy",
    "Sweep",
    "TimeLimitError",
    "call_with_limit",
    "check",
    "class_play",
    "clustered_rate",
    "collect_bots",
    "equilibria",
    "exploitability",
    "league",
    "line_of",
    "mean_interval",
    "move_values",
    "payoff_table",
    "peeking",
    "review",
    "search_bot",
    "solve",
    "sweep",
    "wilson",
]
