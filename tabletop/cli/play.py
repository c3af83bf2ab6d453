"""`tabletop play`: just the table, through Voilà."""

import argparse
import inspect
import sys
from pathlib import Path

from tabletop import files, games
from tabletop.cli.options import Commands, add_game_options, chosen_options, make_game
from tabletop.core.seating import LEVELS
from tabletop.core.seats import listing
from tabletop.files.saving import restore_file
from tabletop.jupyter import servers


def add_to(commands: Commands) -> None:
    known = listing([*games.names(), "a Gambit file"], "or")
    parser = commands.add_parser(
        "play",
        help=f"play {known} in the browser, with no code in sight",
        description="Open a table in the browser. Each tab has a game of its own. "
        "Other options, such as --no-browser and --port=8870, go to Voilà.",
        allow_abbrev=False,
    )
    add_game_options(parser)
    parser.add_argument("--seat", type=int, metavar="N", help="where you sit, from 0")
    parser.add_argument("--role", help="the role that you want, in a game that has roles")
    parser.add_argument("--level", choices=LEVELS, help="how well the bots of a cat game play")
    parser.add_argument("--load", metavar="FILE", help="go on with a saved game")
    parser.set_defaults(run=_play, server_options=[])


def _play(chosen: argparse.Namespace) -> None:
    is_file = isinstance(chosen.game, Path)
    title = chosen.game.stem if is_file else games.game_class(chosen.game).title
    servers.run_voila(cell(chosen), title, chosen.server_options)


def cell(chosen: argparse.Namespace) -> str:
    """Return the code of the cell that Voilà runs.

    Raises ValueError for a bad option now, while the error can still be read in the terminal.
    """
    keywords = chosen_options(chosen)
    game = make_game(chosen.game, keywords)
    new_match = games.part(game, "new_match")
    for flag in "seed", "seat", "role", "level":
        if (value := getattr(chosen, flag)) is not None:
            if flag not in inspect.signature(new_match).parameters:
                raise ValueError(f"{game.title} has no {flag}s.")
            keywords[flag] = value
    if chosen.load is None:
        if isinstance(chosen.game, Path):  # the cell holds the game, as the file may move
            keywords |= game.options
        new_match(**keywords)
        match_code = f"games.part({game.name!r}, 'new_match')(**{keywords!r})"
        return f"from tabletop import Table, games\nTable({match_code})"
    if keywords:
        raise ValueError("A saved game has its own options and seed: give --load alone.")
    match, notes = restore_file(chosen.load)
    if isinstance(chosen.game, Path) and match.game != game:
        raise ValueError(f"That is a game of {match.game.title}, not of {chosen.game.name}.")
    if match.game.name != game.name:
        raise ValueError(f"That is a game of {match.game.title}: use `play {match.game.name}`.")
    for note in notes:
        print(note, file=sys.stderr)
    text = files.to_text(match)
    return f"from tabletop import Table, files\nTable(files.from_text({text!r}))"
