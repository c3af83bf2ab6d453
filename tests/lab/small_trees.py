"""Small game trees as plain tuples, and slow, plain ways to answer questions about them."""

from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple

from tabletop import files


class Turn(NamedTuple):
    """A choice. Turns with the same seat and `sees` look alike. Seat None tosses a fair coin."""

    seat: int | None
    sees: object
    after: dict


def as_game(tree, folder, players=2):
    numbers, lines = {}, []

    def write(node):
        if not isinstance(node, Turn):
            lines.append(f't "" {len(lines) + 1} "" {{ {" ".join(map(str, node))} }}')
            return
        if node.seat is None:
            moves = " ".join(f'"{move}" 1/{len(node.after)}' for move in node.after)
            lines.append(f'c "" {len(lines) + 1} "" {{ {moves} }} 0')
        else:
            number = numbers.setdefault(node[:2], len(numbers) + 1)
            moves = " ".join(f'"{move}"' for move in node.after)
            lines.append(f'p "" {node.seat + 1} {number} "" {{ {moves} }} 0')
        for child in node.after.values():
            write(child)

    write(tree)
    names = " ".join(f'"{name}"' for name in "ABC"[:players])
    path = folder / "small.efg"
    path.write_text("\n".join([f'EFG 2 R "Small" {{ {names} }} ""', *lines]))
    return files.read_gambit(path)


def random_tree(rng, players, depth, seen=None):
    """Return a tree with many ties, in which nobody forgets and some moves are hidden."""
    seen = seen or [()] * players
    if depth == 0 or (any(seen) and rng.random() < 0.3):
        return tuple(rng.randrange(4) for _ in range(players))
    seat = None if rng.random() < 0.1 else rng.randrange(players)
    is_hidden, after = rng.random() < 0.25, {}
    for move in "lr":
        told = [
            (*own, (seat, "?" if is_hidden and s != seat else move)) for s, own in enumerate(seen)
        ]
        after[move] = random_tree(rng, players, depth - 1, told)
    return Turn(seat, None if seat is None else seen[seat], after)


def turns(node):
    if isinstance(node, Turn):
        yield node
        for child in node.after.values():
            yield from turns(child)


def situations(node):
    return [turn[:2] for turn in turns(node) if turn.seat is not None]


def odds_of(strategy, node, state):
    """Return the policy as {(seat, sees): {move: chance}}."""
    if not isinstance(node, Turn):
        return {}
    odds = {}
    if node.seat is not None:
        odds[node[:2]] = {str(m): p for m, p in strategy.policy(state.view(node.seat)).items()}
    for move, child in zip(state.moves(), node.after.values(), strict=True):
        odds |= odds_of(strategy, child, state.play(move))
    return odds


def worth(node, odds, seat):
    if not isinstance(node, Turn):
        return node[seat]
    even = dict.fromkeys(node.after, Fraction(1, len(node.after)))
    shares = even if node.seat is None else odds[node[:2]]
    return sum(p * worth(node.after[move], odds, seat) for move, p in shares.items() if p)


def is_equilibrium(node, odds):
    moves = {turn[:2]: turn.after for turn in turns(node) if turn.seat is not None}
    for seat in {seat for seat, _ in moves}:
        own, usual = [key for key in moves if key[0] == seat], worth(node, odds, seat)
        for picks in product(*(moves[key] for key in own)):
            changed = odds | {key: {move: 1} for key, move in zip(own, picks, strict=True)}
            if worth(node, changed, seat) > usual:
                return False
    return True


def subgames(tree):
    every = situations(tree)
    for turn in turns(tree):
        inside = situations(turn)
        if all(inside.count(key) == every.count(key) for key in inside):
            yield turn


def silent(node, odds, shut=frozenset()):
    """Return the situations that a seat's own moves rule out."""
    if not isinstance(node, Turn):
        return set()
    found = {node[:2]} if node.seat in shut else set()
    for move, child in node.after.items():
        is_made = node.seat is None or odds[node[:2]][move]
        found |= silent(child, odds, shut if is_made else shut | {node.seat})
    return found


def solve_linear(rows):
    """Return the one solution of some equations, each with its constant last, or None."""
    rows = [[Fraction(each) for each in row] for row in rows]
    for at in range(len(rows)):
        lead = next((r for r in range(at, len(rows)) if rows[r][at]), None)
        if lead is None:
            return None
        rows[at], rows[lead] = rows[lead], rows[at]
        top = [each / rows[at][at] for each in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, top, strict=True)] for row in rows]
        rows[at] = top
    return [row[-1] for row in rows]


def vertices(replies):
    """Return {mix: its best replies} for each mix that some square set of ties pins down."""
    found, plans = {}, range(len(replies[0]))
    for size in range(1, len(plans) + 1):
        for played, tied in product(combinations(plans, size), combinations(replies, size)):
            ties = [[*(reply[plan] for plan in played), -1, 0] for reply in tied]
            if (solved := solve_linear([*ties, [1] * size + [0, 1]])) and min(solved[:-1]) >= 0:
                mix = {plan: p for plan, p in zip(played, solved, strict=False) if p}
                earned = [sum(reply[plan] * p for plan, p in mix.items()) for reply in replies]
                if max(earned) == solved[-1]:
                    found[tuple(mix.items())] = {r for r, e in enumerate(earned) if e == solved[-1]}
    return found


def extreme_pairs(first, second):
    return sorted(
        (ours, theirs)
        for (ours, their_best), (theirs, our_best) in product(
            vertices(second).items(), vertices(first).items()
        )
        if dict(ours).keys() <= our_best and dict(theirs).keys() <= their_best
    )
