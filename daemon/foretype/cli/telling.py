"""What commands say beside their result."""

import sys
from typing import Any

import click

from foretype.errors import printable


def tell(notice: str) -> None:
    click.echo(printable(notice), err=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def progress_bar(**options: Any) -> Any:
    """A tqdm, which shows only on a job that takes a while."""
    from tqdm import tqdm

    seconds = 0.2 if sys.stderr.isatty() else 5  # a log keeps every redrawing
    return tqdm(leave=False, delay=0.5, mininterval=seconds, **options)
