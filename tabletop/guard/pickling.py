"""Send bots to other processes, with the source that a report of their mistakes will quote."""

import io
import linecache
import marshal
import pickle
from functools import cached_property
from importlib import import_module
from types import CodeType
from typing import Any

from tabletop.core import Bot
from tabletop.core.errors import describe_error
from tabletop.guard.tracebacks import remember_source


class PicklableBots(dict[str, Bot]):
    """Bots by name. They pickle wherever they were defined: in a notebook, or as a lambda."""

    @cached_property
    def packed(self) -> tuple[dict[str, bytes], dict[str, str]]:
        """Each bot pickled, and the source of each file that they come from."""
        files: set[str] = set()
        pickles = {name: _pickled(name, bot, files) for name, bot in self.items()}
        return pickles, {file: "".join(linecache.getlines(file)) for file in files}

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, self.packed


def _pickled(name: str, bot: Bot, files: set[str]) -> bytes:
    class Pickler(import_module("cloudpickle").Pickler):  # type: ignore[misc]
        def reducer_override(self, thing: object) -> Any:
            if isinstance(thing, CodeType):  # cloudpickle would forget its file's name
                files.add(thing.co_filename)
                return marshal.loads, (marshal.dumps(thing),)
            return super().reducer_override(thing)

    stream = io.BytesIO()
    try:
        Pickler(stream).dump(bot)
    except Exception as error:
        raise ValueError(
            f"The bot {name} uses something that cannot be sent to another process "
            f"({describe_error(error)}). Play it with workers=1."
        ) from error
    return stream.getvalue()


def _unpack(pickles: dict[str, bytes], sources: dict[str, str]) -> PicklableBots:
    for file, source in sources.items():
        remember_source(file, source)
    return PicklableBots({name: pickle.loads(data) for name, data in pickles.items()})
