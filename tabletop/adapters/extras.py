"""The error for an optional extra that is not installed."""

from importlib import import_module
from typing import Any


def require(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This adapter needs {error.name}, which comes with an optional extra. "
            f'In the project\'s folder, run: pip install ".[{extra}]"',
            name=error.name,
        ) from error
