"""Putting a language model in place whole or not at all, and taking it away."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from foretype_engine.errors import EngineError
from foretype_engine.neural.download import Release, download


def install(origin: Release | Path, folder: Path, report: Callable[[str], None]) -> None:
    from foretype_engine.neural.convert import convert

    with _workshop(folder) as work:
        if isinstance(origin, Release):
            report(f"Downloading {origin.repository} ({origin.megabytes} MB)")
            download(origin, work / "download")
            origin = work / "download"
        report("Converting to 8 bits and checking the result")
        converted = work / "converted"
        converted.mkdir()
        convert(origin, converted)
        for path in converted.iterdir():  # or a power cut could leave empty files in place
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        _retire(folder, work)
        converted.rename(folder)


def remove(folder: Path) -> bool:
    """Whether there was a model to remove."""
    with _workshop(folder) as work:
        return _retire(folder, work)


def _retire(folder: Path, work: Path) -> bool:
    try:
        folder.rename(work / "old")
    except FileNotFoundError:
        return False
    except PermissionError:  # Windows holds on to open files
        raise EngineError(f"{folder} is in use or read-only; try `foretype quit` first") from None
    return True


@contextmanager
def _workshop(folder: Path) -> Iterator[Path]:
    """An empty folder beside the model's, for one installer at a time."""
    from filelock import FileLock, Timeout

    work = folder.with_name(f"{folder.name}.partial")
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder.with_name(f"{folder.name}.lock")).acquire(blocking=False)
    except Timeout:
        raise EngineError("another `foretype neural` command is still running") from None
    with lock:
        shutil.rmtree(work, ignore_errors=True)  # left by an installer that was killed
        work.mkdir()
        try:
            yield work
        finally:
            shutil.rmtree(work, ignore_errors=True)
