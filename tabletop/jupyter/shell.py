"""IPython with no kernel and no screen, which runs a hand-in's cells, magics and all."""

from types import ModuleType
from typing import Any, cast

from IPython.core.compilerop import CachingCompiler
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class _Compiler(CachingCompiler):
    cell = ""

    def get_code_name(self, *_: Any) -> str:
        return self.cell

    def cache(self, *_: Any, **__: Any) -> str:
        """Return the cell's name and cache nothing: its source is kept as its student wrote it."""
        return self.cell


class Shell(InteractiveShell):
    def run_as(self, name: str, source: str, module: ModuleType | None = None) -> None:
        """Run a cell under a name for tracebacks, and raise what it raised.

        With a `module`, it runs among that module's names and not the notebook's.
        """
        _Compiler.cell = name
        # IPython drops blank lines at the top, and the line numbers must stay true.
        lines = source.split("\n")
        blank = next((n for n, line in enumerate(lines) if line.strip()), 0)
        if not source.lstrip().startswith("%%") and not lines[blank][:1].isspace():
            lines[:blank] = ["#"] * blank
        usual = self.user_module
        self.user_module = module or usual
        self.user_ns = vars(self.user_module)
        try:
            self.run_cell("\n".join(lines)).raise_error()  # type: ignore[no-untyped-call]
        finally:
            self.user_module, self.user_ns = usual, vars(usual)

    def enable_gui(self, gui: Any = None) -> None:
        """Do nothing, so that `%matplotlib inline` works with no screen."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Print nothing, as `run_as` raises the error."""


def new_shell() -> Shell:
    config = Config(HistoryManager={"enabled": False})
    options = {"compiler_class": _Compiler, "ast_node_interactivity": "none"}
    shell: Any = Shell.instance(config=config, **options)
    for installer in "pip", "conda", "mamba", "micromamba", "uv":  # they would change the teacher's
        shell.register_magic_function(lambda line: None, "line", installer)
    return cast(Shell, shell)
