"""What a moderator says and does between one move and the next (M5, M26).

The script is worked out from the audience's view, so neither its words nor its order can depend
on a secret.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tabletop.art.mia.briefing import ability
from tabletop.core import Event
from tabletop.core.events import Told
from tabletop.core.seats import Names, listing
from tabletop.mia import View, events
from tabletop.mia.abilities import ability_happens
from tabletop.mia.parts import POLICEMAN
from tabletop.mia.text.words import body, called
from tabletop.table.pane import Pause

DISCUSSION_SECONDS, DEFENCE_SECONDS = 120, 30

_MOVES = (
    *(events.Proposed, events.Asked, events.Answered, events.Searched, events.SearchDeclined),
    *(events.Reconnected, events.ReconnectionKept, events.Voted, events.Restricted),
    *(events.Blinded, events.Closed, events.RoseGiven),
    *(events.Exposed, events.Swapped),
)


class Cue(NamedTuple):
    """One step of the script.

    Attributes:
        say: To be read aloud.
        note: For the room to read.
        seat: Whom the step is about. For a "look" or a "swap", who is handed the screen.
        tile: For a "look", whose tile is shown.
        seconds: If any, the step has a clock.
        shows: A tile that has just been turned up.
    """

    title: str
    say: str
    note: str = ""
    kind: Literal["say", "look", "swap"] = "say"
    seat: int | None = None
    tile: int | None = None
    seconds: int = 0
    shows: str | None = None


def script(view: View, names: Names) -> list[Cue]:
    """Return the steps from the last move up to the one that is now wanted."""
    opening = () if _has_begun(view) else _opening(view, names)
    reactions = [cue for event in _news(view) for cue in _after(event, view, names)]
    return [*opening, *reactions, *_before_the_move(view, names)]


def _has_begun(view: View) -> bool:
    played = (event for each in view.rounds for event in each.events)  # a staged Rose is no move
    return any(isinstance(event, _MOVES) for event in played)


def _news(view: View) -> tuple[Event, ...]:
    """Return the last move's event, and all since."""
    moves = [n for n, event in enumerate(view.events) if isinstance(event, _MOVES)]
    return view.events[moves[-1] if _has_begun(view) else 0 :]


def _opening(view: View, names: Names) -> Iterator[Cue]:
    yield Cue(
        "Take your seats",
        f"Sit as on the board. {names[POLICEMAN]} is the Policeman. The rest of you are the gang,"
        " and one of you is the Policeman's Agent.",
        "The law wins with three busts. The Meowfia win by smuggling three loads, or by finding"
        " the Agent.",
    )
    yield Cue(
        "Table manners",
        "Never show your role, and never tell it. About anything else you may lie.",
        "A house ruling (★ M26). For a private look, turn the screen away. If it is on a"
        " projector, blank that, or have everybody else shut their eyes.",
    )
    if view.setup:
        yield Cue("The position", view.events[0].tell(names))
    for seat in view.hidden:
        yield _look("The deal", f"{names[seat]}, come and see your role.", seat, seat)


def _look(title: str, say: str, seat: int, tile: int) -> Cue:
    return Cue(title, f"{say} Everybody else, look away.", kind="look", seat=seat, tile=tile)


def _after(event: Event, view: View, names: Names) -> Iterator[Cue]:
    match event:
        case events.Connected():
            yield from _connection(view, names)
        case events.Stashed():
            yield Cue("Smuggling", "It is hidden. Gang, paws back. Everybody, open your eyes.")
        case events.Busted() | events.Smuggled():
            yield Cue("The search", event.tell(names))
        case events.Revealed(seat, role):
            happens = ability_happens(role, view.busts, view.game.own_roles)
            note = ability(view.game, role, "So {}.") if happens else ""
            yield Cue("A tile is turned up", event.tell(names), note, seat=seat, shows=role)
        case events.RoseGiven(mistress, target):
            say = f"{names[mistress]}, come and see {names[target]}'s tile."
            yield _look("The Rose", say, mistress, target)
        case events.Shown(seat, target):
            yield _look(
                "A look", f"{names[seat]}, come and see {names[target]}'s tile.", seat, target
            )
        case Told():
            yield Cue("An own rule", event.tell(names))
        case events.Swapped():
            for seat in view.hidden:
                yield _look(
                    "A second look", f"{names[seat]}, come and check your tile.", seat, seat
                )
        case events.RunOffCalled(tied):
            for seat in tied:
                say = f"{called(tied, names)} are tied. {names[seat]}, defend yourself."
                yield Cue("The defence", say, seat=seat, seconds=DEFENCE_SECONDS)


def _connection(view: View, names: Names) -> Iterator[Cue]:
    title = "The reconnection" if events.Reconnected() in view.events else "The connection"
    policeman = names[POLICEMAN]
    has_newsboy = "newsboy" in view.game.tiles and "newsboy" not in view.tiles
    yield Cue(title, f"Everybody but {policeman}: shut your eyes, and rest both paws on the table.")
    if has_newsboy:
        yield Cue(title, "Newsboy, stay in the dark, but raise one thumb.")
    thumb = " The raised thumb is your Newsboy." if has_newsboy else ""
    yield Cue(title, f"Agent, look up without a sound, and meet {policeman}'s eye.{thumb}")
    for place in view.locations:
        yield Cue(
            title,
            f"Agent, watch {policeman}. This gesture will mean {place}.",
            f"{policeman} acts it out, large and silent: a new one for each location, made with"
            " the body and not the face.",
            seat=POLICEMAN,
        )
    thumb = " Newsboy, lower your thumb." if has_newsboy else ""
    yield Cue(title, f"Agent, shut your eyes again.{thumb} Now, all together: wake up.")


def _before_the_move(view: View, names: Names) -> Iterator[Cue]:
    if view.task == "hide":
        outside = [seat for seat in range(view.game.players) if seat not in view.smugglers]
        yield Cue(
            "Smuggling",
            f"{called(outside, names)}: eyes shut and head down, until I say.",
            "Go on only when they cannot see the screen.",
        )
    elif view.task == "ask":
        bound = f" Remember: nobody may move {body(view.restricted)}." if view.restricted else ""
        yield Cue(
            "Interrogation",
            f"Freeze! Paws in the air! And paws down.{bound}",
            "From now until the search, the Agent may signal at any time (★ M26).",
        )
    elif view.task == "swap" and view.to_move is not None:
        say = f"{names[view.to_move]}, come and mix your drinks. Everybody else, look away."
        yield Cue("The Bartender", say, kind="swap", seat=view.to_move)
    elif view.task in ("vote", "run-off") and not view.this_round.ballots:
        yield from _before_the_vote(view, names)


def _before_the_vote(view: View, names: Names) -> Iterator[Cue]:
    assert view.ring is not None
    leader = names[view.ring]
    if view.task == "vote":
        say = f"{leader} has the ring, and leads the talk. Who is the Agent?"
        yield Cue("The discussion", say, seat=view.ring, seconds=DISCUSSION_SECONDS)
    tied = listing((names[seat] for seat in view.candidates), "or")
    yield Cue(
        "The vote",
        f"Gang, on three, point at {tied if view.task == 'run-off' else 'one hidden player'},"
        " and keep pointing. One, two, three!",
        f"{leader} has the ring, so that vote counts one and a half. You may point at yourself.",
    )


# The same script for a table whose players have phones, and so need no moderator


def pauses(view: View, names: Names) -> list[Pause]:
    """Return what a table with phones does between the last move and the next."""
    if view.result:
        return []
    found = []
    if not _has_begun(view):
        seating = f"Sit together, in this order round your table: {listing(names)}."
        found.append(Pause("Take your seats", seating, (POLICEMAN,)))
        found.append(_private_pause("The deal", "Everybody", range(len(names))))
    for event in _news(view):
        found += _pauses_after(event, view, names)
    if view.task in ("ask", "vote"):  # the other cues are about passing one screen round
        found += _aloud(list(_before_the_move(view, names))[:1])
    return found


def _pauses_after(event: Event, view: View, names: Names) -> Iterator[Pause]:
    match event:
        case events.Connected():
            if _has_begun(view):
                yield _private_pause("The reconnection", "Everybody", range(len(names)))
            yield Pause(
                "The codes",
                f"Everybody but {names[POLICEMAN]}: shut your eyes. Agent, look up without a sound."
                f" {names[POLICEMAN]} acts out a new gesture each for {listing(view.locations)},"
                " waits for the Agent's eyes to shut, and wakes you all.",
                (POLICEMAN,),
            )
        case events.Stashed():
            yield _private_pause("The hiding place", "Smugglers", view.smugglers)
        case events.RoseGiven(seat) | events.Shown(seat):
            yield _private_pause("A look at a tile", names[seat], [seat])
        case events.Swapped():
            yield _private_pause("A second look", "Hidden players", view.hidden)
        case _:
            yield from _aloud(_after(event, view, names))


def _private_pause(title: str, who: str, seats: Iterable[int]) -> Pause:
    words = f"{who}: read your phone in private. Never show it, and never tell your role."
    return Pause(title, words, tuple(seats), is_private=True)


def _aloud(cues: Iterable[Cue]) -> Iterator[Pause]:
    """Yield a pause for each cue. The Policeman ends it, as that role is no secret."""
    for cue in cues:
        clock = f"Take about {cue.seconds} seconds." if cue.seconds else ""
        yield Pause(cue.title, " ".join(filter(None, [cue.say, cue.note, clock])), (POLICEMAN,))
