"""A room under load, on loopback: `python -m benchmarks.room [taps] [load] [crowd] [experiment]`.

See benchmarks/README.md. It fails if a figure misses its target.
"""

import asyncio
import gc
import json
import multiprocessing
import os
import pickle
import random
import statistics
import sys
import tempfile
import threading
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tabletop import Match, Room, mia, neko
from tabletop.examples import dilemma
from tabletop.room import limits
from tabletop.table import bot_driver
from tests.browser.harness import Tab, chromium
from tests.browser.static_site import PHONE
from tests.room import clients

GAMES = {"Mia": mia.Game(7), "Maigo-Neko": neko.Game(4)}
PHONES, MOVES, SECONDS_A_TAP = 40, 100, 0.5
STUDENTS, ROUNDS = 200, 10
MAX_RATIO, MAX_KILOBYTES = 2, 300
processes = multiprocessing.get_context("spawn")

WATCH = """(words) => {
  const clock = (ms) => (performance.timeOrigin + ms) / 1000;
  let done;
  window.times = new Promise((resolve) => (done = resolve));
  socket.addEventListener("message", function heard({ data, timeStamp }) {
    if (!data.startsWith('{"html"') || !data.includes(words ?? "")) return;
    socket.removeEventListener("message", heard);
    const painted = () => done([clock(timeStamp), clock(performance.now())]);
    requestAnimationFrame(() => setTimeout(painted));
  });
}"""
CLICK = """(key) => new Promise((done) => setTimeout(() => {
  done((performance.timeOrigin + performance.now()) / 1000);
  document.querySelector(`[data-act="${CSS.escape(key)}"]`).click();
}, 20 + 17 * Math.random()))"""


def pause_only_after_people(match: Match[Any]) -> float:
    """Or the bots' frames would hold up the lone phone's painting, and flatter the ratio."""
    return 0.12 * (match.state_at(match.beats[-2:][0]).to_move in match.people)


def memory_of(room: Room) -> tuple[int, int]:
    """The bytes that Python has taken since tracing began, and those of a copy of the record."""
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    copy = pickle.loads(pickle.dumps([deal.rounds for deal in room._class.record]))
    size = tracemalloc.get_traced_memory()[0] - held
    del copy
    return held, size


def serve(game: Any, seed: int, folder: str, pipe: Any) -> None:
    os.environ["TABLETOP_SAVES"] = folder
    limits.MESSAGES_AT_ONCE = 10**6  # the crowd taps faster than people can
    bot_driver.pause_before = pause_only_after_people
    with Room(game, host="127.0.0.1", port=0, seed=seed) as room:
        answers = {
            "deal": lambda: [match.names for match in room.deal(away=True)],
            "experiment": lambda: room.experiment(ROUNDS, roles="rotating"),
            "rehearse": lambda: room.rehearse(STUDENTS - len(room.people)),
            "awaited": lambda: room.waiting_for,
            "trace": tracemalloc.start,
            "memory": lambda: memory_of(room),
            "moves": lambda: [[*map(str, match.history)] for match in room.matches],
        }
        pipe.send(room.url)
        while True:
            pipe.send(answers[pipe.recv()]())


class Served:
    """A room in a process of its own, which is killed at the end."""

    def __init__(self, game: Any, seed: int, folder: str) -> None:
        self._pipe, theirs = processes.Pipe()
        self.process = processes.Process(target=serve, args=(game, seed, folder, theirs))
        self.process.start()
        self.url = self._pipe.recv()

    def ask(self, what: str) -> Any:
        self._pipe.send(what)
        return self._pipe.recv()

    def seat(self, people: int) -> list[list[str]]:
        """Deal so many people, and give the tokens of each table."""
        tokens = {}
        for name in (f"P{n}" for n in range(people)):
            phone = clients.join(self.url, name)
            tokens[name] = phone.token
            phone.close()
        return [[tokens[name] for name in names if name in tokens] for names in self.ask("deal")]

    def __enter__(self) -> "Served":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.join()


# From a tap to every screen


def keep_playing(url: str, tables: list[list[str]], ready: Any) -> None:
    def play(phones: list[clients.Client], rng: random.Random) -> None:
        for _ in range(1000):
            time.sleep(rng.uniform(0, 2 * SECONDS_A_TAP))
            for phone in phones:
                phone.catch_up().wire.clear()
            any(clients.tap_something(phone, rng) for phone in phones)

    for number, tokens in enumerate(tables):
        phones = [clients.Client(url, token=token) for token in tokens]
        threading.Thread(target=play, args=[phones, random.Random(number)]).start()
    ready.set()


def listen(phone: clients.Client, arrivals: list[float]) -> None:
    with suppress(ConnectionClosed):
        while True:
            if "html" in phone.read(None):
                arrivals.append(time.time())


def timed_moves(tab: Tab, room: Served, tokens: list[str], rng: random.Random) -> Iterator[Any]:
    """For each move at a table, the seconds until its last socket has it, and its last screen.

    The phone that is served last is a real page. The others are sockets.
    """
    phones = [clients.Client(room.url, token=token) for token in tokens[:-1]]
    arrivals: list[list[float]] = [[] for _ in phones]
    for phone, its_arrivals in zip(phones, arrivals, strict=True):
        threading.Thread(target=listen, args=[phone, its_arrivals], daemon=True).start()
    tab.page.add_init_script(f"sessionStorage['tabletop {room.url[-5:]}'] = '{tokens[-1]}'")
    tab.page.goto(room.url)
    tab.button("Rules").wait_for()
    for _ in range(400):
        time.sleep(0.03)
        pages = [*(phone.html for phone in phones), tab.table.inner_html()]
        if 'class="tabletop-head over"' in pages[-1]:
            return
        if (mover := next((n for n, it in enumerate(pages) if "Your turn" in it), None)) is None:
            continue
        keys = clients.moves(pages[mover])
        key = rng.choice(keys) if "seat/room/uncover" not in pages[mover] else "seat/room/uncover"
        before = room.ask("moves")[0]
        tab.page.evaluate(WATCH)
        if mover == len(phones):
            began = tab.page.evaluate(CLICK, key)
        else:
            began = time.time()
            phones[mover].socket.send(json.dumps({"act": key, "edition": phones[mover].edition}))
        time.sleep(0.15)
        if room.ask("moves")[0] != before:
            arrived, painted = tab.page.evaluate("() => times")
            firsts = [next(when for when in each if when > began) for each in arrivals]
            yield max([arrived, *firsts]) - began, max([painted, *firsts]) - began


def one_room(browser: Any, game: Any, people: int, seed: int) -> list[tuple[float, float]]:
    with tempfile.TemporaryDirectory() as folder, Served(game, seed, folder) as room:
        first, *others = room.seat(people)
        ready, tab = processes.Event(), Tab(browser, **PHONE)
        load = processes.Process(target=keep_playing, args=(room.url, others, ready))
        load.start()
        try:
            ready.wait(60)
            moves = timed_moves(tab, room, first, random.Random(seed))
            return [times for _, times in zip(range(MOVES // 4), moves, strict=False)]
        finally:
            load.kill()
            tab.close()


def taps() -> bool:
    print("| game | until | lone ms | class ms | median ratio | p95 ratio |" + "\n|" + "---|" * 6)
    worst = 0.0
    with chromium() as browser:
        for name, game in GAMES.items():
            times: dict[int, list[tuple[float, float]]] = {1: [], PHONES: []}
            for seed in range(20):  # turn about, so that both meet the same load on the machine
                for people, so_far in times.items():
                    so_far += one_room(browser, game, people, seed) if len(so_far) < MOVES else []
            for index, until in enumerate(["received", "painted"]):
                lone, full = (_median_and_p95([t[index] for t in each]) for each in times.values())
                ratios = full[0] / lone[0], full[1] / lone[1]
                cells = [f"{1000 * mid:.0f}, p95 {1000 * slow:.0f}" for mid, slow in (lone, full)]
                print("|", " | ".join([name, until, *cells, *(f"{r:.2f}" for r in ratios)]), "|")
                worst = max(worst, *ratios)
    return worst <= MAX_RATIO


def _median_and_p95(times: list[float]) -> tuple[float, float]:
    return statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]


# A phone's first load


def load() -> bool:
    """From the address to the table on show, as if nothing were compressed."""
    sizes = []
    with chromium() as browser:
        for name, game in GAMES.items():
            with tempfile.TemporaryDirectory() as folder, Served(game, 0, folder) as room:
                [[token]] = room.seat(1)
                tab, found = Tab(browser, **PHONE), []
                tab.page.on("response", lambda it, to=found: to.append(len(it.body())))
                tab.page.on(
                    "websocket",
                    lambda it, to=found: it.on("framereceived", lambda text: to.append(len(text))),
                )
                tab.page.add_init_script(f"sessionStorage['tabletop {room.url[-5:]}'] = '{token}'")
                tab.page.goto(room.url)
                tab.button("Rules").wait_for()
                sizes.append(sum(found) / 1000)
                print(f"{name}: {sizes[-1]:.0f} kB until the table is on show, before compression")
    return max(sizes) < MAX_KILOBYTES


# Hundreds of phones


def crowd() -> bool:
    """Every table of Mia plays to its end. Then the server is killed, and its saves are read."""
    each, is_whole = {}, True
    for people in 100, 200, 400:
        with tempfile.TemporaryDirectory() as folder, Served(GAMES["Mia"], 0, folder) as room:
            server = psutil.Process(room.process.pid)
            empty, began = server.memory_info().rss, time.monotonic()
            tables = [[clients.Client(room.url, token=t) for t in it] for it in room.seat(people)]
            phones = [phone for table in tables for phone in table]

            def have_all_ended(phones: list[clients.Client] = phones) -> bool:
                return all('class="tabletop-head over"' in phone.html for phone in phones)

            rng = random.Random(0)
            while not have_all_ended() and time.monotonic() < began + 600:
                for phone in phones:
                    clients.tap_something(phone, rng)
                    phone.wire.clear()
            each[people] = (server.memory_info().rss - empty) / 1e6
            played = room.ask("moves")
            time.sleep(1)
            room.process.kill()
            paths = [
                next(Path(folder).glob(f"rooms/*/*-table-{n + 1}.json")) for n in range(len(tables))
            ]
            saved = [[*map(str, Match.load(path).history)] for path in paths]
            is_whole &= have_all_ended() and saved == played
            print(
                f"{people} phones, {len(tables)} tables, {sum(map(len, played))} moves: "
                f"{'nothing' if is_whole else 'SOMETHING'} lost; "
                f"memory grew by {each[people]:.0f} MB"
            )
            for phone in phones:
                phone.close()
    return is_whole and each[400] <= 4 * each[100]


# An experiment


def choose_on_sockets(url: str, count: int, pipe: Any) -> None:
    """Be so many phones, of which the first chooses last. They do nothing until they are told."""

    async def read_until(phone: Any, words: str) -> Any:
        while words not in (message := json.loads(await phone.recv())).get("html", ""):
            pass
        return message

    async def play() -> None:
        phones = []
        for number in range(count):
            phones.append(phone := await connect(clients.socket_url(url), proxy=None))
            await phone.send(json.dumps({"page": "", "shape": "phone"}))
            edition = (await read_until(phone, "Your name"))["edition"]
            await phone.send(
                json.dumps({"act": "join", "edition": edition, "value": {"name": f"P{number}"}})
            )
            await read_until(phone, "You are in")
        pipe.send("ready")
        for number in range(1, ROUNDS + 1):
            pipe.recv()
            taps = []
            for index, phone in enumerate(phones):
                frame = await read_until(phone, f"Round {number} of")
                key = clients.moves(frame["html"])[index % 2]
                taps.append(json.dumps({"act": key, "edition": frame["edition"]}))
            for phone, tap in zip(phones[1:], taps[1:], strict=True):
                await phone.send(tap)
            pipe.recv()
            began = time.time()
            await phones[0].send(taps[0])
            pipe.send(began)
        pipe.recv()

    asyncio.run(play())


def rounds_of(browser: Any, others: str, is_traced: bool = False) -> Iterator[Any]:
    """Play an experiment in which a real page is served last, and a socket chooses last.

    For each round but the last, yield the seconds until that page has the next one, and until it
    has painted it. If `is_traced`, yield the bytes that the server holds, and its record alone.
    """
    with tempfile.TemporaryDirectory() as folder, Served(dilemma.Game(), 0, folder) as room:
        pipe, theirs = processes.Pipe()
        count = STUDENTS - 1 if others == "phones" else 1
        sockets = processes.Process(target=choose_on_sockets, args=(room.url, count, theirs))
        sockets.start()
        tab = Tab(browser, **PHONE)
        try:
            pipe.recv()
            tab.page.goto(room.url)
            tab.page.get_by_label("Your name").fill("Last")
            tab.button("Join").tap()
            tab.page.get_by_text("You are in").wait_for()
            if others == "pretend":
                room.ask("rehearse")
            if is_traced:
                room.ask("trace")
            room.ask("experiment")
            for number in range(1, ROUNDS + 1):
                pipe.send("all but one")
                tab.button("share").tap()
                while room.ask("awaited") != ["P0"]:
                    time.sleep(0.1)
                time.sleep(0.3)  # for the saver
                if is_traced:
                    yield room.ask("memory")
                tab.page.evaluate(WATCH, f"Round {number + 1} of")
                pipe.send("the last")
                began = pipe.recv()
                if number < ROUNDS:
                    times = tab.page.evaluate("() => times")
                    if not is_traced:
                        yield [at - began for at in times]
        finally:
            sockets.kill()
            tab.close()


def experiment() -> bool:
    times: dict[str, list[Any]] = {"one": [], "pretend": [], "phones": []}
    ratios = []
    with chromium() as browser:
        for _ in range(3):  # turn about, so that all meet the same load on the machine
            for others, so_far in times.items():
                so_far += rounds_of(browser, others)
        for index, until in enumerate(["received", "painted"]):
            medians = {who: statistics.median(t[index] for t in it) for who, it in times.items()}
            for others, median in medians.items():
                ratios.append(median / medians["one"])
                print(f"With {others}, {until}: {1000 * median:.0f} ms, {ratios[-1]:.1f} times")
        for others in "pretend", "phones":
            _, first, *_, last = rounds_of(browser, others, is_traced=True)
            held, record = ((b - a) / (ROUNDS - 2) / 1000 for a, b in zip(first, last, strict=True))
            ratios.append(held / record)
            print(f"With {others}, a round adds {held:.0f} kB, and its record is {record:.0f} kB")
    return max(ratios) <= MAX_RATIO


def main() -> str | int:
    parts = {"taps": taps, "load": load, "crowd": crowd, "experiment": experiment}
    if unknown := set(sys.argv[1:]) - set(parts):
        return f"There is no part {unknown.pop()!r}: choose from {', '.join(parts)}."
    missed = [name for name in sys.argv[1:] or parts if not parts[name]()]
    return f"Over its target: {', '.join(missed)}." if missed else 0


if __name__ == "__main__":
    sys.exit(main())
