"""The forecast's fitted numbers. `benchmarks/fit_mia_values.py` writes this file."""

SHARPNESS = 80
"""How surely a vote falls on the prime suspect: see `forecast.named`."""

PULL = 1.75
"""How far one ballot moves a vote: see `forecast.sway`."""

WEIGHTS: dict[str, tuple[float, ...]] = {
    "constant": (0.33, -0.29, -0.97, -0.82),
    "log odds of three busts, and of escaping votes by suspicion": (0.72, 1.45, 0.78, 0.96),
    "chance of three busts before three loads": (0.36, -0.98, -0.02, -0.55),
    "log chance of escaping blind votes": (0.0, -2.17, -0.43, -0.41),
    "chance of escaping the votes, were they held now": (0.33, 0.74, 1.19, 0.82),
    "the Agent is the prime suspect": (-0.82, -1.03, -1.61, -0.16),
    "the same, with two loads through": (0.1, -0.35, -0.48, -0.37),
    "the Agent's share of the suspicion": (-0.2, -0.96, -0.09, -0.1),
    "loads through": (-0.12, 0.06, -0.07, -0.03),
    "Killers per hidden player": (0.02, -2.46, -1.84, -1.72),
    "Newsboys per hidden player": (0.04, 0.8, -0.09, -0.31),
    "Bartenders per hidden player": (0.24, 0.33, 0.25, -0.41),
    "the Agent is cut off": (-0.1, -0.57, -0.33, 0.0),
    "the same, for good": (-0.08, -0.94, 0.0, 0.0),
    "how much a signal shows": (0.43, -1.72, -2.75, -2.65),
    "a vote has just been held": (-0.19, -0.13, -0.01, 0.0),
}
"""What each of `forecast.features` adds to the law's log odds, with 0, 1, 2 and 3 votes to come."""

ERRORS = {
    "code": 0.103,
    "hide": 0.075,
    "ask": 0.103,
    "answer": 0.037,
    "pose": 0.114,
    "search": 0.047,
    "search-again": 0.047,
    "reconnect": 0.244,
    "vote": 0.167,
    "run-off": 0.167,
    "blind": 0.036,
    "close": 0.103,
    "rose": 0.108,
    "expose": 0.152,
    "swap": 0.078,
    "restrict": 0.046,
}
"""By task, twice the typical error in the difference between two moves, at even chances."""
