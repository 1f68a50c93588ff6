"""`foretype abbreviations import`."""

from pathlib import Path

import click

from foretype.cli.options import named_path
from foretype.cli.telling import counted, tell


@click.group()
def abbreviations() -> None:
    """Import abbreviations. They are kept, and can be edited, in the settings."""


@abbreviations.command("import")
@click.argument("files", nargs=-1, required=True, type=named_path, metavar="FILE...")
def import_abbreviations(files: tuple[Path, ...]) -> None:
    """Add the plain text matches from espanso's files or folders.

    A short form that you have already keeps its expansion.
    """
    from foretype import config, espanso, paths

    matches = espanso.read(list(files))
    present = config.load(paths.config_file()).abbreviations
    new = {short: text for short, text in matches.plain.items() if short not in present}
    if new:
        config.update(paths.config_file(), {("abbreviations", s): text for s, text in new.items()})
    for short, text in matches.plain.items():
        if present.get(short, text) != text:
            matches.skipped.append(f"{short}: you have another expansion for it")
    for reason in matches.skipped:
        tell(f"Skipped {reason}")
    click.echo(f"Imported {counted(len(new), 'abbreviation')}.")


COMMANDS: list[click.Command] = [abbreviations]
