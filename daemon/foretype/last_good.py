"""The settings that the daemon starts with, even if the user's own can't be used.

Someone who writes with switches can't mend a file without Foretype, so it has to start. For that
it keeps a copy of the last config.toml that had no mistake.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from foretype import config, paths
from foretype.errors import UserError
from foretype.scanning import layout
from foretype.settings import Settings
from foretype_engine.errors import EngineError


def load() -> Settings:
    """As `config.load`, and keeps the copy."""
    file, copy = paths.config_file(), _copy()
    text = config.read(file)
    settings = config.parse(text, file)
    with suppress(UserError, OSError):  # the personal store tells the user of a full disk
        if not text:
            copy.unlink(missing_ok=True)
        elif text != config.read(copy):
            config.write(copy, text)
    return settings


def at_start(notify: Callable[[str], None]) -> Settings:
    """Raises UserError only for a mistake in a file that has never been good."""
    try:
        settings = load()
    except UserError as mistake:
        if not _copy().exists():
            raise
        settings = config.load(_copy())
        # The mistake may be in the very line that was meant to stop learning.
        settings = replace(settings, privacy=replace(settings.privacy, off_the_record=True))
        notify(f"{mistake}\nFor now, Foretype uses its last good settings and learns nothing.")
    try:
        layout.load(settings.board.layout)
    except (UserError, EngineError, OSError) as error:
        settings = replace(settings, board=replace(settings.board, layout=""))
        notify(f"{error}\nFor now, Foretype uses its own board.")
    return settings


def _copy() -> Path:
    return paths.data_folder() / "last-good.toml"
