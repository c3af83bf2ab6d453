"""Making a lesson's copies from its source: one solved notebook. No running lesson imports this."""

from tabletop.lessons.building.builds import Built, Question, build, predictions_in, shipped
from tabletop.lessons.building.cells import BuildError, Cell, Edition
from tabletop.lessons.building.copies import copy_of
from tabletop.lessons.building.leaks import refuse_answer_sheets
from tabletop.lessons.building.reading import Exercise, Lesson, read_course
from tabletop.lessons.building.template import template
from tabletop.lessons.building.worksheets import worksheet

__all__ = [
    "BuildError",
    "Built",
    "Cell",
    "Edition",
    "Exercise",
    "Lesson",
    "Question",
    "build",
    "copy_of",
    "predictions_in",
    "read_course",
    "refuse_answer_sheets",
    "shipped",
    "template",
    "worksheet",
]
