"""The `foretype` command. Each command imports what it needs when it runs, to start quickly."""

import importlib
import io
import os
import sys
from typing import Any

import click

from foretype.errors import UserError, printable

MODULES = (
    "run",
    "control",
    "doctor",
    "predict",
    "scripts",
    "evaluate",
    "words",
    "abbreviations",
    "neural",
)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            message = f"{where}{error.strerror or error}"
        except MemoryError:
            message = "There is not enough memory."
        except expected_errors() as error:
            message = str(error)
        raise click.ClickException(printable(message))


def expected_errors() -> tuple[type[Exception], ...]:
    from foretype_engine.errors import EngineError
    from foretype_platform.backend import BackendError

    return UserError, EngineError, BackendError


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="foretype")
def main() -> None:
    """Foretype suggests the word you are typing, in any application."""
    _settle_streams()
    # The matrices are small, in training too. numpy's threads spin while they wait for each other,
    # which takes several times as long once another program wants a core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _settle_streams() -> None:
    """A word that the code page lacks, or a stream that is closed, must not end a command."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


for module in MODULES:
    for command in importlib.import_module(f"{__name__}.{module}").COMMANDS:
        main.add_command(command)
