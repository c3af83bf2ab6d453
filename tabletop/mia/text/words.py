"""How roles, gestures and tallies are said in a sentence."""

from collections.abc import Iterable, Sequence

from tabletop.core.seats import Names, listing

DOING = {
    "nod": "nodding",
    "tilt-head": "tilting their head",
    "scratch-chin": "scratching their chin",
    "tug-ear": "tugging an ear",
    "tap-table": "tapping the table",
    "rub-nose": "rubbing their nose",
    "fold-arms": "folding their arms",
    "clap": "clapping",
    "shake-leg": "shaking a leg",
    "point-toe": "pointing a toe",
    "tap-foot": "tapping a foot",
    "lift-heel": "lifting a heel",
}


def the(role: str) -> str:
    """Return a role's name with its article.

    >>> the("boss"), the("killer")
    ('the Boss', 'a Killer')
    """
    return f"{'a' if role in ('guard', 'killer') else 'the'} {titled(role)}"


def titled(role: str) -> str:
    return role.replace("-", " ").title()


def called(seats: Iterable[int], names: Names) -> str:
    return listing(names[seat] for seat in seats)


def congratulate(winners: Sequence[int], names: Names) -> str:
    return f"The {'winner is' if len(winners) == 1 else 'winners are'} {called(winners, names)}."


def body(parts: Iterable[str]) -> str:
    """Return parts of the body as a phrase.

    >>> body(["head", "left-hand"])
    'the head and the left hand'
    """
    return listing(f"the {part.replace('-', ' ')}" for part in parts)
