"""Reading the text files that people have."""

import bz2
import gzip
import io
import lzma
import math
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from foretype_engine.errors import EngineError

MAX_BYTES = 200_000_000

_UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_PIECE = 1 << 20
# Composing takes quadratic time in a run of accents, so it is given no long one.
_SOME_WORDS = re.compile(r".{1,500}\S{0,200}", re.DOTALL)
_LINES = re.compile(rb".{1,%d}[^\n]*\n?" % _PIECE, re.DOTALL)


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    """The text of a plain, .gz, .bz2 or .xz file, with composed accents and \\n for line ends."""
    return decode(read_bytes(path, max_bytes), str(path))


def read_pieces(path: Path, max_bytes: int = MAX_BYTES) -> Iterator[str]:
    """Like `read_text`, but some whole lines at a time, as text takes far more room than bytes."""
    data = read_bytes(path, max_bytes)
    # Only UTF-16 has null bytes, and it can't be cut at a byte.
    pieces = [data] if b"\0" in data else (piece[0] for piece in _LINES.finditer(data))
    return (decode(piece, str(path)) for piece in pieces)


def read_bytes(path: Path, max_bytes: int = MAX_BYTES) -> bytes:
    """Unpacked. Stops at the limit, as neither a pipe nor a packed file tells its size."""
    data = io.BytesIO()
    unpack = _UNPACKERS.get(path.suffix.lower())
    with path.open("rb") as file:
        if not unpack:
            check_size(path, path.stat().st_size, max_bytes)
        source = unpack(file) if unpack else file
        try:
            while piece := source.read(_PIECE):
                data.write(piece)
                check_size(path, data.tell(), max_bytes)
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            problem = getattr(error, "strerror", None) or f"damaged, or not a {path.suffix} file"
            raise EngineError(f"{path}: {problem}") from None
    return data.getvalue()


def check_size(path: Path, size: int, max_bytes: int = MAX_BYTES) -> None:
    if size > max_bytes:
        units = ((10**6, "MB"), (1 << 20, "MiB"), (1, "bytes"))
        limit = next(
            f"{max_bytes // unit:,} {name}" for unit, name in units if not max_bytes % unit
        )
        raise EngineError(f"{path}: this kind of file may hold {limit} at most")


def decode(data: bytes, name: str) -> str:
    """Bytes as text, like `read_text`. `name` is for the error message."""
    from charset_normalizer import from_bytes  # slow to import, and most commands read no file

    # Text that looks odd, such as a row of symbols, is still text, and valid UTF-8 is UTF-8.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise EngineError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252")
    text = str(match)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise EngineError(f"{name}: not plain text, as line {line} holds a null character")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _SOME_WORDS.sub(lambda some: unicodedata.normalize("NFC", some[0]), text)
