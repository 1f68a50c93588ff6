"""Commands for the learned words."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from foretype.cli.options import named_path
from foretype.cli.telling import counted, progress_bar, tell

if TYPE_CHECKING:
    from foretype_engine.personal.manage import LearnedWords


@click.command()
@click.argument("files", nargs=-1, required=True, type=named_path, metavar="FILE...")
@click.option("--from", "sender", default="", metavar="ADDRESS", help="Only this sender's mail.")
@click.option("--language", metavar="CODE", help="The language, such as en or de.")
@click.option("--model", type=Path, metavar="MODEL", help="A file from `foretype train`.")
def learn(files: tuple[Path, ...], sender: str, language: str | None, model: Path | None) -> None:
    """Learn from your own writing.

    Reads text, Markdown, HTML, .docx, .odt, mbox and .eml files, and folders of them. Quoted
    replies are left out. If any file can't be read, nothing is learned.
    """
    from foretype import config, paths
    from foretype.engines import open_models
    from foretype_engine.personal import documents

    models = open_models(config.load(paths.config_file()), model=model, language=language)
    texts = [text for file in files for text in documents.read(file, sender)]
    with progress_bar(iterable=texts, unit=" parts", disable=None) as progress:
        count = _learned_words().learn(progress, models)
    click.echo(f"Learned from {counted(count, 'word')}.")
    _mention_waiting()


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
def forget(words: tuple[str, ...]) -> None:
    """Erase a word from what was learned, and never offer it again.

    `foretype words approve WORD` allows it again.
    """
    _learned_words().forget(words)
    click.echo(f"Forgot {counted(len(words), 'word')}.")


@click.group("words")
def words_group() -> None:
    """List, review, export, import or erase the learned words."""


@words_group.command("list")
@click.option("--waiting", is_flag=True, help="List the likely typos that wait for your review.")
@click.option("--counts", is_flag=True, help="Show how often each word was used.")
def list_words(waiting: bool, counts: bool) -> None:
    """List the learned words, the most used first."""
    entries = [entry for entry in _learned_words().entries() if entry.waiting == waiting]
    _print_lines(f"{entry.word}\t{entry.uses}" if counts else entry.word for entry in entries)
    if not waiting:
        _mention_waiting()


@words_group.command()
def review() -> None:
    """Go through the words that look like typos."""
    learned = _learned_words()
    waiting = [entry for entry in learned.entries() if entry.waiting]
    if not waiting:
        click.echo("No words wait for review.")
    for entry in waiting:
        question = f"{entry.word} ({counted(entry.uses, 'use')}): keep, forget, skip or quit?"
        choices = click.Choice(["k", "f", "s", "q"], case_sensitive=False)
        answer = click.prompt(question, type=choices, default="s", prompt_suffix=" ")
        if answer == "q":
            return
        if answer != "s":
            (learned.approve if answer == "k" else learned.forget)([entry.word])


@words_group.command()
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
def approve(words: tuple[str, ...]) -> None:
    """Have a waiting, forgotten or new word offered."""
    _learned_words().approve(words)
    click.echo(f"Approved {counted(len(words), 'word')}.")


@words_group.command()
@click.argument("file", type=Path, default="-")
def export(file: Path) -> None:
    """Write all that was learned to FILE, or to standard output."""
    from foretype_engine.replacing import replace

    lines = _learned_words().export()
    if str(file) == "-":
        _print_lines(lines)
    else:
        replace(file, _encoded(lines), mode=0o600)


@words_group.command("import")
@click.argument("file", type=Path)
def import_words(file: Path) -> None:
    """Add an export, or a list with one word a line."""
    click.echo(f"Imported {counted(_learned_words().import_file(file), 'word')}.")


@words_group.command()
@click.confirmation_option("--yes", "-y", prompt="Erase all that Foretype has learned?")
def erase() -> None:
    """Erase all that was learned."""
    _learned_words().erase()
    click.echo("Erased.")


def _learned_words() -> LearnedWords:
    from foretype import paths
    from foretype_engine.personal.manage import LearnedWords

    return LearnedWords(paths.data_folder(), tell)


def _mention_waiting() -> None:
    if count := sum(entry.waiting for entry in _learned_words().entries()):
        tell(f"{counted(count, 'likely typo')} held back: see `foretype words review`.")


def _print_lines(lines: Iterable[str]) -> None:
    sys.stdout.buffer.writelines(_encoded(lines))
    sys.stdout.buffer.flush()


def _encoded(lines: Iterable[str]) -> Iterator[bytes]:
    """In UTF-8, whatever the code page, so that the output can be imported."""
    remaining = iter(lines)
    while some := list(islice(remaining, 1000)):
        yield "\n".join([*some, ""]).encode()


COMMANDS: list[click.Command] = [learn, forget, words_group]
