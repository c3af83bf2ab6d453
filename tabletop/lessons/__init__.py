"""What a lesson is written with: moments of play, predictions, pictures and checked exercises.

In a notebook, importing this turns the tracebacks of a refused move, of a failed `assert` and of a
cell run too soon into sentences.
"""

from tabletop.art.charts import bar_chart, line_chart
from tabletop.jupyter.cells import explain_errors
from tabletop.lessons.asserts import check_asserts
from tabletop.lessons.diagrams import network, phase_diagram, table_of
from tabletop.lessons.exercises import Verdict, Wrong, exercise, expect
from tabletop.lessons.lesson import after_guess, click, play
from tabletop.lessons.positions import after, before_after, mia_position, neko_position, refused
from tabletop.lessons.predictions import predict
from tabletop.lessons.secret_cells import run_secret
from tabletop.lessons.showing import explore, say, source
from tabletop.lessons.slips import sentence_for
from tabletop.table.moment import Moment, Played

explain_errors(sentence_for)

__all__ = [
    "Moment",
    "Played",
    "Verdict",
    "Wrong",
    "after",
    "after_guess",
    "bar_chart",
    "before_after",
    "check_asserts",
    "click",
    "exercise",
    "expect",
    "explore",
    "line_chart",
    "mia_position",
    "neko_position",
    "network",
    "phase_diagram",
    "play",
    "predict",
    "refused",
    "run_secret",
    "say",
    "source",
    "table_of",
]
