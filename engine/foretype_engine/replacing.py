"""Writing a file whole or not at all."""

import os
from collections.abc import Iterable
from pathlib import Path


def replace(path: Path, pieces: Iterable[bytes | bytearray], mode: int = 0o666) -> None:
    """If anything interrupts, `path` stays as it was. A link stays a link. Errors name `path`."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.partial")
    try:
        if target.exists() and not target.is_file():  # a rename would do away with a device
            raise OSError(0, "not a file")
        file = open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
        try:
            with file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
