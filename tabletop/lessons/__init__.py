"""What the lessons share: set positions, predictions, sliders, pictures and checked exercises.

Each lesson's own pictures and checks are a module of `tabletop.lessons.topics`. In a notebook,
importing this turns the tracebacks of a refused move, and of a cell run too soon, into sentences.
"""

from tabletop.art.charts import bar_chart, line_chart
from tabletop.jupyter.cells import explain_errors
from tabletop.lessons.diagrams import network, phase_diagram, table_of
from tabletop.lessons.exercises import Verdict, Wrong, exercise, expect
from tabletop.lessons.positions import after, before_after, mia_position, neko_position, refused
from tabletop.lessons.predictions import predict
from tabletop.lessons.showing import explore, say, source
from tabletop.lessons.slips import sentence_for

explain_errors(sentence_for)

__all__ = [
    "Verdict",
    "Wrong",
    "after",
    "bar_chart",
    "before_after",
    "exercise",
    "expect",
    "explore",
    "line_chart",
    "mia_position",
    "neko_position",
    "network",
    "phase_diagram",
    "predict",
    "refused",
    "say",
    "source",
    "table_of",
]
