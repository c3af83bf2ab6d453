"""A room's pages with no browser: each is a socket that reads frames and taps their controls."""

import json
import re
import time
from contextlib import suppress
from html import unescape

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30
CODES = "east=nod south=clap west=tap-foot north=tug-ear"
_CONTROL = re.compile(r'<(button|form)\b([^>]*?) data-act="([^"]*)"([^>]*)>(.*?)</\1>', re.DOTALL)


def words(html):
    return " ".join(unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", html)).split())


def controls(html):
    """The key and the label of each button and form that can be used."""
    for _, before, key, after, inside in _CONTROL.findall(html):
        label = re.search('aria-label="([^"]*)"', before + after)
        if " disabled" not in before + after:
            yield unescape(key), unescape(label[1]) if label else words(inside)


def moves(html):
    """The keys of the pane's own controls."""
    return [key for key, _ in controls(html) if key.startswith(("seat/controls/", "seat/board/"))]


def socket_url(url):
    return "ws" + "/".join(url.split("/")[:4]).removeprefix("http") + "/socket"


class Client:
    """`wire` is every message that it has been sent."""

    def __init__(self, url, page="", token=None, earlier=None, **options):
        self.url, self.token, self.wire, self.html = url, token, [], ""
        self.shape = "wide" if page else "phone"
        self.socket = connect(
            socket_url(url), proxy=None, **{"max_queue": None, **options}
        ).__enter__()
        self.send(page=page, token=token, earlier=earlier, shape=self.shape)

    def read(self, seconds=PATIENCE):
        self.wire.append(text := self.socket.recv(seconds))
        message = json.loads(text)
        self.token = message.get("token", self.token)
        if "html" in message:
            self.html, self.edition = message["html"], message["edition"]
        return message

    def send(self, **message):
        """Returns when the room has answered. An empty message only catches up."""
        self.socket.send(json.dumps(message))
        while "heard" not in self.read():
            pass
        return self

    def redrawn(self):
        """With a frame of the room as it is now."""
        return self.send(shape=self.shape)

    def catch_up(self):
        with suppress(TimeoutError):
            while True:
                self.read(0)
        return self

    @property
    def text(self):
        return words(self.html)

    def sees(self, wanted):
        """Wait for some words, or until a function of this page is true."""
        deadline, test = time.monotonic() + PATIENCE, wanted
        if isinstance(wanted, str):
            test = lambda page: wanted in page.text or page.key(wanted)  # noqa: E731
        while not test(self.catch_up()):
            assert time.monotonic() < deadline, f"No {wanted!r} in: {self.text}"
            with suppress(TimeoutError):
                self.read(0.2)
        return self

    def key(self, label):
        return next((key for key, it in controls(self.html) if label in (it, key)), None)

    def tap(self, label, **value):
        self.sees(lambda page: page.key(label))
        return self.send(act=self.key(label), edition=self.edition, **value)

    def close(self):
        self.socket.close()


def turned_away(act):
    """The close frame with which the room ends a page that does this."""
    try:
        act()
    except ConnectionClosed as closed:
        return closed.rcvd
    raise AssertionError("The page was not turned away.")


def join(url, name, token=None):
    return Client(url, token=token).tap("join", value={"name": name})


def teacher_of(teacher_url):
    return Client(teacher_url, "teacher", teacher_url.partition("#")[2])


def tap_something(phone, rng):
    """One tap that a player might make now. False if there is none to make."""
    if ">Your turn<" not in phone.catch_up().html:
        return False
    way_on = phone.key("Done") or phone.key("seat/room/uncover")
    if key := way_on or rng.choice(moves(phone.html) or [None]):
        phone.send(act=key, edition=phone.edition)
    return bool(key)


def play(phones, rng, until, most_seconds=120):
    deadline = time.monotonic() + most_seconds
    while not until():
        assert time.monotonic() < deadline, [phone.text for phone in phones]
        if not sum(tap_something(phone, rng) for phone in phones if not until()):
            time.sleep(0.002)
