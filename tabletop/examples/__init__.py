"""Small games, each one file written with the public kit alone, and small enough to solve."""

from tabletop.examples import chicken, dilemma, fight, kuhn, one_round, signalling

__all__ = ["chicken", "dilemma", "fight", "kuhn", "one_round", "signalling"]
