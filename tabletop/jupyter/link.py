"""The kernel's line to tabletop's JupyterLab extension, which is in `labextensions`.

A page that is reloaded, or opened in a second tab, has only what was saved. So the kernel remembers
the last run of each cell that shows a widget, and the student's answers, and tells every page.
Where there is no extension, no cell's request speaks of it, and all this does nothing.
"""

from typing import Any
from uuid import uuid4

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

_runs: dict[tuple[str, str], dict[str, Any]] = {}  # by notebook and cell, as runs.js has them
_answers: dict[str, dict[str, str]] = {"guesses": {}, "clicks": {}}
_link: Any = None


def _kernel() -> Any:
    return getattr(get_ipython(), "kernel", None)


def request() -> dict[str, Any]:
    """Return the message that the kernel is answering. It is empty where there is no kernel."""
    return getattr(_kernel(), "get_parent", dict)() or {}


def _from_page() -> dict[str, Any]:
    said: dict[str, Any] = request().get("metadata", {}).get("tabletop", {})
    return said


def connect() -> bool:
    """Open the line if the running cell's page has the extension. Returns whether it has."""
    global _link
    if not _from_page():
        return False
    if _link is None or _link.comm is None:
        _link = Widget(model_id=f"tabletop-link-{uuid4().hex}")
        _link.on_msg(_hear)
    return True


def answers_in_page() -> Any:
    """Return the guesses and clicks in the running cell's notebook, saved or not, or None."""
    return _from_page().get("answers")


def send_answer(kind: str, question: str, answer: str) -> None:
    """Put one of the "guesses" or "clicks" in the notebook, on every page, now and later."""
    _answers[kind][question] = answer
    _tell()


def note_output(data: dict[str, Any], metadata: dict[str, Any]) -> None:
    """Remember an output of the running cell."""
    if not connect():
        return
    message, page = request(), _from_page()
    cell, run_id = message["metadata"]["cellId"], message["header"]["msg_id"]
    run = _runs.get((page["notebook"], cell))
    if run is None or run["id"] != run_id:
        source, place = message["content"]["code"], page["place"]
        run = {"id": run_id, "cell": cell, "source": source, "place": place, "outputs": []}
        _runs[page["notebook"], cell] = run
    run["outputs"].append({"output_type": "display_data", "data": data, "metadata": metadata})
    if WIDGET_VIEW in data:
        _tell(page["notebook"], run)


def _hear(_: object, message: dict[str, Any], buffers: object) -> None:
    match message:
        case {"notebook": notebook, "hello": True}:
            _tell(notebook, *(run for (its, _), run in [*_runs.items()] if its == notebook))
        case {"notebook": notebook, "ran": run}:
            _runs[notebook, run["cell"]] = run
            _tell(notebook, run)
        case {"gone": run_id}:
            for key in [key for key, run in [*_runs.items()] if run["id"] == run_id]:
                del _runs[key]


def _tell(notebook: str = "", *runs: dict[str, Any]) -> None:
    if _link is not None:
        _link.send({"notebook": notebook, "runs": [*filter(_is_live, runs)], "answers": _answers})


def _is_live(run: dict[str, Any]) -> bool:
    views = (output.get("data", {}).get(WIDGET_VIEW) for output in run["outputs"])
    return any(view and view["model_id"] in _kernel().comm_manager.comms for view in views)
