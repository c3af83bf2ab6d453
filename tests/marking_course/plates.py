"""A lesson's helper module."""

LIMITS = [1, 2]
BEST = {4: 1, 5: 2}


def can_win(fish):
    return any(not can_win(fish - eaten) for eaten in LIMITS if eaten <= fish)
