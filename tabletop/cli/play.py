"""`tabletop play`: just the table, through Voilà."""

import argparse
import json
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tabletop import files
from tabletop.cli.lessons import prefer_this_python
from tabletop.cli.options import Commands, add_game_options, chosen_options, make_game
from tabletop.core.seating import checked_seed
from tabletop.files.saving import restore_file


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "play",
        help="play neko or mia in the browser, with no code in sight",
        description="Open a table in the browser. Each tab has a game of its own. "
        "Other options, such as --no-browser and --port=8870, go to Voilà.",
        allow_abbrev=False,
    )
    add_game_options(parser)
    parser.add_argument("--seat", type=int, metavar="N", help="where you sit, from 0")
    parser.add_argument("--role", help="your tile in Mia, such as agent (default: policeman)")
    parser.add_argument("--load", metavar="FILE", help="go on with a saved game")
    parser.set_defaults(run=_play, server_options=[])


def _play(chosen: argparse.Namespace) -> None:
    source = cell(chosen)
    title = make_game(chosen.game, {}).title
    prefer_this_python()
    from voila.app import Voila  # slow to import, so not for --help

    with tempfile.TemporaryDirectory(prefix="tabletop-") as folder:
        path = Path(folder, f"{title}.ipynb")
        path.write_text(json.dumps(_notebook(source, title)), encoding="utf-8")
        Voila.launch_instance([str(path), *chosen.server_options])


def cell(chosen: argparse.Namespace) -> str:
    """The code behind the page. Every mistake is caught here, where it can still be read."""
    keywords = chosen_options(chosen)
    game = make_game(chosen.game, keywords)
    if chosen.seed is not None:
        keywords["seed"] = checked_seed(chosen.seed)
    if chosen.seat is not None:
        keywords["seat"] = game.check_seat(chosen.seat)
    if chosen.role is not None:
        if chosen.game != "mia":
            raise ValueError(f"{game.title} has no roles.")
        if chosen.role.lower() == "bartender":
            keywords["bartender"] = True
        game = make_game("mia", game.options | {"bartender": keywords.get("bartender", False)})
        import_module("tabletop.mia.playing").new_match(game, chosen.role, chosen.seat)
        keywords["role"] = chosen.role.lower()
    if chosen.load is None:
        return f"from tabletop import {chosen.game}\n{chosen.game}.play(**{keywords!r})"
    if keywords:
        raise ValueError("A saved game has its own options and seed: give --load alone.")
    match, notes = restore_file(chosen.load)
    if match.game.name != chosen.game:
        raise ValueError(f"That is a game of {match.game.title}: use `play {match.game.name}`.")
    for note in notes:
        print(note, file=sys.stderr)
    text = files.to_text(match)
    return f"from tabletop import Table, files\nTable(files.from_text({text!r}))"


def _notebook(source: str, title: str) -> dict[str, object]:
    code = {"cell_type": "code", "id": "table", "source": source, "metadata": {}}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"title": title, "kernelspec": kernel},
        "cells": [{**code, "outputs": [], "execution_count": None}],
    }
