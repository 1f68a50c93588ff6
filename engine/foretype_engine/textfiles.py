"""Reading the text files that people have."""

import bz2
import gzip
import lzma
import math
import unicodedata
import zlib
from collections.abc import Callable
from pathlib import Path

from foretype_engine.errors import EngineError

_DECOMPRESS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": gzip.decompress,
    ".bz2": bz2.decompress,
    ".xz": lzma.decompress,
}
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_text(path: Path) -> str:
    """The text of a plain, .gz, .bz2 or .xz file, with composed accents and \\n for line ends."""
    data = path.read_bytes()
    if decompress := _DECOMPRESS.get(path.suffix.lower()):
        try:
            data = decompress(data)
        except (OSError, EOFError, ValueError, lzma.LZMAError, zlib.error):
            raise EngineError(f"{path}: damaged, or not a {path.suffix} file") from None
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """Bytes as text, like `read_text`. `name` is for the error message."""
    from charset_normalizer import from_bytes  # slow to import, and most commands read no file

    # Text that looks odd, such as a row of symbols, is still text, and valid UTF-8 is UTF-8.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise EngineError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
