"""`foretype run`."""

from pathlib import Path

import click

from foretype.cli.options import engine_options

BACKENDS = ("auto", "x11", "evdev", "ibus", "windows")


@click.command()
@click.option("--backend", type=click.Choice(BACKENDS), default="auto", help="How keys are heard.")
@engine_options
@click.option("--welcome", is_flag=True, help="Show the welcome window again.")
def run(
    backend: str, model: Path | None, language: str | None, engine: str | None, welcome: bool
) -> None:
    """Run the daemon in the foreground."""
    from foretype.daemon import Daemon

    Daemon(backend, model=model, language=language, engine=engine).run(welcome=welcome)


COMMANDS: list[click.Command] = [run]
