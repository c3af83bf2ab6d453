"""The table, with a lesson's moment on it."""

from collections.abc import Callable

from tabletop.widgets.jupyter.table import Table
from tabletop.widgets.moment import Moment


class MomentTable(Table):
    """`shown` is called once the table is in a cell's output."""

    def __init__(self, moment: Moment, shown: Callable[[], object] = lambda: None) -> None:
        super().__init__(moment.match(), seat=None, paused=True, autosave=False, coach=False)
        self._task, self._shown = moment.task, shown
        self._running.act(lambda: self._running.model.begin_moment(moment))

    def _ipython_display_(self) -> None:
        self._show(self._task)
        self._shown()
