"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

ENGINES = ("auto", "embedded", "neural", "lsa-sos", "lsa-cap", "cf", "bigram")

Command = TypeVar("Command", bound=Callable[..., None])


def engine_options(command: Command) -> Command:
    """Adds `model`, `language` and `engine`. Each is None where the settings decide."""
    options = [
        click.option("--engine", type=click.Choice(ENGINES), help="How words are predicted."),
        click.option("--language", metavar="CODE", help="The language, such as en or de."),
        click.option("--model", type=Path, metavar="MODEL", help="A file from `foretype train`."),
    ]
    for option in options:
        command = option(command)
    return command


def named_path(name: str) -> Path:
    """An empty name, as from an unset variable, would stand for the whole current folder."""
    if not name:
        raise ValueError("the name is empty")
    return Path(name)
