"""Short labels for views, such as "queen, after check, bet".

A label keeps the moves that a seat saw and, of the deal and its other events, the words that could
have been different. So it is worked out from all the views in which that seat is to move.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any

from tabletop.core import CHANCE, Event, Game, View
from tabletop.kit import view as kit
from tabletop.kit.exploring import MAX_STATES, forget_if_edited, is_plainly_large, until_edited
from tabletop.kit.faults import FaultyGame
from tabletop.kit.lines import possible
from tabletop.kit.walking import GameTooLarge, walk

_START = "at the start"


def label(view: View) -> str:
    """Return a few words for what a seat knows. No two views in which it is to move share them.

    In a game that is too large to walk, it returns all that the seat was told.

    >>> from tabletop.examples import kuhn
    >>> state = kuhn.Game().start().play("deal queen").play("deal king").play("check").play("bet")
    >>> label(state.view(0))
    'queen, after check, bet'
    """
    known: dict[View, str] = {}
    if isinstance(view, kit.View):
        forget_if_edited(view.game)
        known = _labels_of(view.game)
    if not known:
        return in_full(view)
    if view.seat != view.to_move:
        return (
            labels([*known, view])[view] if view.seat in range(view.game.players) else in_full(view)
        )
    return known.get(view) or in_full(view)


@until_edited
@lru_cache(maxsize=8)
def _labels_of(game: Game[Any]) -> dict[View, str]:
    if is_plainly_large(game):
        return {}
    try:
        states = (line.state for line in walk(game, MAX_STATES, refuses=False))
        return labels(s.view(s.to_move) for s in states if s.to_move not in (None, CHANCE))
    except (GameTooLarge, FaultyGame):
        return {}


def labels(views: Iterable[View]) -> dict[View, str]:
    """Return the `label` of each view, given all those of a game in which a player is to move."""
    by_seat = defaultdict(list)
    for view in dict.fromkeys(views):
        by_seat[view.seat].append(view)
    moves = {str(move) for own in by_seat.values() for view in own for move in view.moves}
    found: dict[View, str] = {}
    for own in by_seat.values():
        found |= _made_distinct(_by_events(own, moves))
    return found


def in_full(view: View) -> str:
    """Return every event of a view, and then its facts."""
    told = [event.tell(view.game.names) for event in view.events]
    return " ".join([*told, *(f"{name}: {text}." for name, text in _facts(view))]) or _START


def by_facts(views: Sequence[View]) -> dict[View, str]:
    """Return the facts of each view in words, without those that are the same in all of them."""
    facts = {view: _facts(view) for view in views}
    counts = Counter(fact for own in facts.values() for fact in own)
    return {
        view: "; ".join(
            f"{name.removeprefix(_owner(view)).lower()} {text}"
            for name, text in own
            if counts[name, text] < len(facts)
        )
        for view, own in facts.items()
    }


def _facts(view: View) -> list[tuple[str, str]]:
    return view.facts_in_words() if isinstance(view, kit.View) else []


def _owner(view: View) -> str:
    return f"{view.game.names[view.seat or 0]}'s "


def _by_events(views: Sequence[View], moves: Collection[str]) -> dict[View, str]:
    """Return a label for each of one seat's views, which may be empty or shared."""
    names, seat = views[0].game.names, views[0].seat or 0
    trie: dict[Event, Any] = {}  # what may come next, and after that, and so on
    for view in views:
        node = trie
        for event in view.events:
            node = node.setdefault(event, {})
    said = cache(lambda event: event.tell(names).removesuffix("."))
    as_move = cache(lambda event: _as_move(said(event), names, moves))
    news = cache(lambda others: _differences([*map(said, others)], names[seat]))
    found, dealt = {}, _events_of_the_deal(views[0].game, seat)
    for view in views:
        node, before, after = trie, list[str](), list[str]()
        for number, event in enumerate(view.events):
            if move := as_move(event):
                after.append(move)
            elif len(node) > 1:
                parts = after or before
                parts.append(news(tuple(node))[said(event)])
            elif number >= dealt:
                after.append(said(event))  # nothing else leads here, but it may be a player's move
            node = node[event]
        found[view] = ", ".join([*before, f"after {', '.join(after)}"] if after else before)
    return found


def _events_of_the_deal(game: Game[Any], seat: int) -> int:
    """Return how many events a seat sees before any player moves."""
    state = game.start()
    while state.to_move is CHANCE:
        state = state.play(possible(state)[0])
    return len(state.view(seat).log)


def _as_move(sentence: str, names: Sequence[str], moves: Collection[str]) -> str | None:
    """Return "take 2 stones" for "Kuro takes 2 stones", if that spells out one of the moves."""
    name = next((name for name in names if sentence.startswith(f"{name} ")), None)
    if name is None:
        return None
    verb, _, rest = sentence.removeprefix(f"{name} ").partition(" ")
    if rest in moves:  # as in "Kuro plays stag"
        return rest
    for stem in (verb.removesuffix("s"), verb.removesuffix("es")):
        words = {stem, *re.findall(r"[\w-]+", rest)}
        if any(move.startswith(stem) and words.issuperset(move.split()) for move in moves):
            return f"{stem} {rest}".strip()
    return None


def _differences(sentences: Sequence[str], own_name: str) -> dict[str, str]:
    """Return each sentence without the first and last words that all share, where that is clear."""
    split = [sentence.split() for sentence in sentences]
    first = _shared(split)
    last = _shared([words[first:][::-1] for words in split])
    found = {}
    for sentence, words in zip(sentences, split, strict=True):
        kept = words[first : len(words) - last]
        is_clear = len(kept) == 1 or (kept and sentence.startswith(own_name))
        if kept and first and kept[0].isdigit():  # a bare number says little
            kept.insert(0, words[first - 1])
        found[sentence] = " ".join(kept) if is_clear else sentence
    return found


def _shared(sentences: list[list[str]]) -> int:
    """Return how many words at the start are the same in all."""
    places = zip(*sentences, strict=False)
    return len(list(takewhile(lambda words: len(set(words)) == 1, places)))


def _made_distinct(short: dict[View, str]) -> dict[View, str]:
    """Return the labels, with more said of those that share one: facts, events, or a number."""
    facts = cache(lambda: by_facts(list(short)))
    numbers = {view: number for number, view in enumerate(short, 1)}
    found = {view: text or _START for view, text in short.items()}
    longer: list[Callable[[View], str]] = [
        lambda view: "; ".join(filter(None, [short[view], facts()[view]])) or _START,
        in_full,
        lambda view: f"{short[view] or 'situation'} #{numbers[view]}",
    ]
    for lengthened in longer:
        counts = Counter(found.values())
        found |= {view: lengthened(view) for view, text in found.items() if counts[text] > 1}
    return found
