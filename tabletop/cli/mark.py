"""`tabletop mark`: a class's handed-in lessons."""

import argparse
import sys
import warnings
from pathlib import Path

from tabletop.cli.options import Commands, check_can_write, write_output
from tabletop.core.errors import shortened
from tabletop.core.seats import counted, listing


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "mark",
        help="mark a class's handed-in lessons",
        description="Run each student's latest notebooks afresh, and judge their answers. "
        "They are RUN AS CODE, with all of your permissions.",
    )
    add = parser.add_argument
    add("export", metavar="EXPORT", help="a folder, a zip or one notebook")
    add("--lessons", type=Path, metavar="DIR", help="the sources of your own lessons")
    add("--roster", type=Path, metavar="FILE", help="the class as CSV: it says whose a file is")
    add("--csv", type=Path, default="marks.csv", metavar="FILE", help="(default: marks.csv)")
    add("--html", type=Path, metavar="FILE", help="the teacher's page (default: beside the CSV)")
    add(
        "--seconds",
        type=float,
        default=30.0,
        metavar="S",
        help="processor time for one cell or one check (default: 30)",
    )
    add("--workers", type=int, metavar="N", help="notebooks at once (default: one for each core)")
    parser.set_defaults(run=_mark)


def _mark(chosen: argparse.Namespace) -> None:
    from tabletop import marking  # slow to import, so not for --help
    from tabletop.lab.reports import for_excel

    page = chosen.html or chosen.csv.with_suffix(".html")
    gradebook = chosen.csv.with_name(f"{chosen.csv.stem}-gradebook.csv")
    feedback = chosen.csv.with_name(f"{chosen.csv.stem}-feedback")
    check_can_write(chosen.csv, page, gradebook, feedback / "page" if feedback.exists() else None)
    print(f"Running the code in {chosen.export}", file=sys.stderr)
    marks = marking.mark(
        chosen.export,
        lessons=chosen.lessons,
        roster=chosen.roster,
        seconds=chosen.seconds,
        workers=chosen.workers,
    )
    if not any(each.exercise for each in marks):
        raise ValueError(_why_nothing(chosen.export, marks.files))
    print(marks)
    written = [
        write_output(chosen.csv, for_excel(marks.to_csv())),
        write_output(gradebook, for_excel(marks.to_gradebook())),
        write_output(page, marks.to_html()),
    ]
    with warnings.catch_warnings(record=True, action="always") as kept:
        pages = marks.to_feedback(feedback)
    for warning in kept:
        print(warning.message)
    print(
        f"Wrote {listing(map(str, written))}, which accounts for "
        f"{counted(len(marks.files), 'file')}; and {counted(len(pages), 'page')} in {feedback}."
    )


def _why_nothing(export: str, fates: dict[str, str]) -> str:
    lines = [shortened(f"{path}: {fate}", 400) for path, fate in fates.items()]
    if len(lines) > 20:
        lines[20:] = [f"and {len(lines) - 20} more"]
    why = "No file in it is a known lesson that can be read:" if fates else "It is empty."
    return "\n  ".join([f"Nothing in {export} was marked, and nothing is written. {why}", *lines])
