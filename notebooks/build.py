"""Build our committed notebooks from notebooks/source/: all, or those named, as in `04 town`."""

import sys
from pathlib import Path

from tabletop.lessons.building import Edition, build, read_course

HOME = Path(__file__).resolve().parent

if __name__ == "__main__":
    words = sys.argv[1:] or [""]
    chosen = [it for it in read_course() if any(Path(word).stem in it.name for word in words)]
    for lesson in chosen or sys.exit("No source has that in its name."):
        homes: dict[Edition, Path] = {"student": HOME}
        if lesson.exercises:
            homes["solved"] = HOME / "solved"
        for edition, content in build(lesson, homes, seconds=600).notebooks.items():
            (homes[edition] / f"{lesson.name}.ipynb").write_bytes(content)
        print("Built", lesson.name, flush=True)
