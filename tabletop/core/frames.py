"""Results as pandas tables. pandas is optional, so it is imported only when it is asked for."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any


def frame(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Any:
    """Return a pandas DataFrame of these rows. Raises ImportError if pandas is not installed."""
    try:
        pandas = import_module("pandas")
    except ImportError:
        raise ImportError("to_frame() needs pandas: `pip install pandas`.") from None
    return pandas.DataFrame(list(rows), columns=list(columns))
