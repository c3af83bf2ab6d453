"""The moderator's script (M26) for a table whose players have phones, and so need no moderator.

Like that script it is worked out from the audience's view, so no pause depends on a secret.
"""

from collections.abc import Iterable, Iterator

from tabletop.core import Event
from tabletop.core.seats import Names, listing
from tabletop.mia import View, events
from tabletop.mia.parts import POLICEMAN
from tabletop.widgets.mia import script
from tabletop.widgets.pane import Pause


def pauses(view: View, names: Names) -> list[Pause]:
    if view.result:
        return []
    found = []
    if not script.has_begun(view):
        seating = f"Sit together, in this order round your table: {listing(names)}."
        found.append(Pause("Take your seats", seating, (POLICEMAN,)))
        found.append(_look("The deal", "Everybody", range(len(names))))
    for event in script.news(view):
        found += _after(event, view, names)
    if view.task in ("ask", "vote"):  # the other cues are about passing one screen round
        found += _aloud(list(script.before_the_move(view, names))[:1])
    return found


def _after(event: Event, view: View, names: Names) -> Iterator[Pause]:
    match event:
        case events.Connected():
            if script.has_begun(view):
                yield _look("The reconnection", "Everybody", range(len(names)))
            yield Pause(
                "The codes",
                f"Everybody but {names[POLICEMAN]}: shut your eyes. Agent, look up without a sound."
                f" {names[POLICEMAN]} acts out a new gesture each for {listing(view.locations)},"
                " waits for the Agent's eyes to shut, and wakes you all.",
                (POLICEMAN,),
            )
        case events.Stashed():
            yield _look("The hiding place", "Smugglers", view.smugglers)
        case events.RoseGiven(seat) | events.Shown(seat):
            yield _look("A look at a tile", names[seat], [seat])
        case events.Swapped():
            yield _look("A second look", "Hidden players", view.hidden)
        case _:
            yield from _aloud(script.after(event, view, names))


def _look(title: str, who: str, seats: Iterable[int]) -> Pause:
    words = f"{who}: read your phone in private. Never show it, and never tell your role."
    return Pause(title, words, tuple(seats), is_private=True)


def _aloud(cues: Iterable[script.Cue]) -> Iterator[Pause]:
    """The Policeman, who has no secret role, says when the table has heard enough."""
    for cue in cues:
        clock = f"Take about {cue.seconds} seconds." if cue.seconds else ""
        yield Pause(cue.title, " ".join(filter(None, [cue.say, cue.note, clock])), (POLICEMAN,))
