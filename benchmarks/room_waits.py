"""Does a wait in a room of Mia betray a role? `python -m benchmarks.room_waits`.

See benchmarks/README.md. It fails if the Agent can be told from the rest by the clock.
"""

import math
import os
import random
import re
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from websockets.exceptions import ConnectionClosed

from tabletop import TRUTH, Match, Room, mia
from tabletop.room import limits
from tests.room import clients

TABLES, SEED, SECONDS_A_TAP = 24, 1, 0.3
MAX_STANDARD_ERRORS = 3
STEPS = {"propose a place": "hide", "say where": "answer", "keep still": "pose"}
_PROMPT = re.compile(r'class="tabletop-prompt"[^>]*>([^<]*)')

Shown = list[tuple[float, str]]
"""Each prompt that a phone was sent, and when it came."""


def watch(phone: clients.Client, shown: Shown) -> None:
    with suppress(ConnectionClosed):
        while True:
            html, now = phone.read(None).get("html", ""), time.monotonic()
            phone.wire.clear()
            if (found := _PROMPT.search(html)) and (not shown or shown[-1][1] != found[1]):
                shown.append((now, found[1]))


def play(match: Match[Any], phones: list[clients.Client], rng: random.Random) -> None:
    """People who take no longer over one role than over another."""
    while match.state.to_move is not None:
        time.sleep(rng.uniform(0, 2 * SECONDS_A_TAP))
        for phone in phones:
            clients.tap_something(phone, rng)
            phone.wire.clear()


def waits(match: Match[Any], bots: set[str], shown: Shown) -> Iterator[tuple[str, bool, float]]:
    """What was waited for, whether the Agent was, and for how many seconds."""
    agent = match.names[match.state.view(TRUTH).tiles.index("agent")]
    for (began, prompt), (ended, _) in pairwise(shown):
        name, _, request = prompt.partition(": ")
        if prompt == "All are choosing.":
            yield "the bots' ballots", agent in bots, ended - began
        for words, step in STEPS.items():
            if request.startswith(words):
                who = "a bot" if name in bots else "a person"
                yield f"{who}'s {step}", name == agent, ended - began


def measured() -> Iterator[tuple[str, bool, float]]:
    """Bots play three of each gang's six seats. The Policeman's covered phone holds the watch."""
    rng, limits.MESSAGES_AT_ONCE = random.Random(SEED), 10**6
    with Room(mia.Game(7), host="127.0.0.1", port=0, seed=SEED) as room:
        phones = {f"P{n}": clients.join(room.url, f"P{n}") for n in range(7 * TABLES)}
        teacher, tables, players = clients.teacher_of(room.teacher_url), [], []
        for match in room.deal():
            bots, shown = set(rng.sample(match.names[1:], 3)), Shown()
            for name in sorted(bots):
                teacher.tap(f"Let a bot play: {name}")
                phones.pop(name).close()
            watcher = clients.Client(room.url, token=phones[match.names[0]].token)
            threading.Thread(target=watch, args=[watcher, shown], daemon=True).start()
            people = [phones[name] for name in match.names if name not in bots]
            its_rng = random.Random(rng.random())
            players.append(threading.Thread(target=play, args=[match, people, its_rng]))
            tables.append((match, bots, shown))
        teacher.close()
        for player in players:
            player.start()
        for player in players:
            player.join()
    for table in tables:
        yield from waits(*table)


def main() -> str | int:
    times: dict[str, dict[bool, list[float]]] = defaultdict(lambda: {True: [], False: []})
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TABLETOP_SAVES"] = folder
        for step, is_agent, seconds in measured():
            times[step][is_agent].append(seconds)
    print("| wait for | waits | Agent's median ms | others' | Agent's is longer | z |")
    print("|" + "---|" * 6)
    telling = []
    for step, both in sorted(times.items()):
        agents, others = both[True], both[False]
        # The Mann-Whitney test: with no tell, the Agent's wait is the longer in half of all pairs.
        pairs = len(agents) * len(others)
        longer = sum(one > other for one in agents for other in others) / pairs
        z = (longer - 0.5) / math.sqrt((len(agents) + len(others) + 1) / (12 * pairs))
        medians = " | ".join(f"{1000 * statistics.median(each):.1f}" for each in (agents, others))
        print(f"| {step} | {len(agents)}, {len(others)} | {medians} | {longer:.0%} | {z:+.1f} |")
        if abs(z) > MAX_STANDARD_ERRORS:
            telling.append(step)
    return f"The clock tells the Agent by {', '.join(telling)}." if telling else 0


if __name__ == "__main__":
    sys.exit(main())
