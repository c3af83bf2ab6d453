"""The fitted numbers of the forecast. `benchmarks/fit_mia_values.py` writes this file."""

SHARPNESS = 80
"""How surely a vote falls on the prime suspect: see `forecast.named`."""

PULL = 2.25
"""How far one ballot moves a vote: see `forecast.sway`."""

WEIGHTS: dict[str, tuple[float, ...]] = {
    "constant": (0.15, -0.7, -0.66, -0.25),
    "log odds of three busts, and of escaping votes by suspicion": (1.29, 1.21, 1.11, 0.9),
    "chance of three busts before three loads": (0.13, -0.67, -0.38, -0.44),
    "log chance of escaping blind votes": (0.0, -0.32, -0.21, 0.43),
    "chance of escaping the votes, were they held now": (0.15, 0.62, 0.31, -0.3),
    "the Agent is the prime suspect": (0.03, -1.32, -0.77, 0.0),
    "the same, with two loads through": (0.02, -0.5, -0.46, -0.04),
    "the Agent's share of the suspicion": (0.03, -0.45, -0.27, -0.05),
    "loads through": (0.27, 0.4, 0.23, 0.19),
    "Killers per hidden player": (0.01, -0.1, 0.05, 0.11),
    "Newsboys per hidden player": (0.01, 0.25, 0.04, 0.1),
    "Bartenders per hidden player": (0.01, -0.38, -0.16, -0.04),
    "the Agent is cut off": (0.0, -0.58, 0.55, 0.0),
    "the same, for good": (0.0, -0.09, 0.0, 0.0),
    "how much a signal shows": (0.02, -0.23, -0.68, -0.21),
    "a vote has just been held": (0.09, 0.36, 0.07, 0.0),
}
"""What each of `forecast.features` adds to the law's log odds, with 0, 1, 2 and 3 votes to come."""

ERRORS = {
    "code": 0.05,
    "hide": 0.05,
    "ask": 0.05,
    "answer": 0.05,
    "pose": 0.05,
    "search": 0.05,
    "search-again": 0.05,
    "reconnect": 0.05,
    "vote": 0.05,
    "run-off": 0.05,
    "restrict": 0.05,
    "blind": 0.05,
    "close": 0.05,
    "rose": 0.05,
    "expose": 0.05,
    "swap": 0.05,
}
"""By task, twice the typical error in the difference between two moves, at even chances."""
