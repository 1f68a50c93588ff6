import bz2
import gzip
import lzma
import unicodedata

import pytest

from foretype_engine import EngineError
from foretype_engine.textfiles import read_text

TEXT = "I don’t want a café crème for 3 €.\nGrüße!\n"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("plain.txt", TEXT.encode()),
        ("bom.txt", TEXT.encode("utf-8-sig")),
        ("notepad.txt", TEXT.replace("\n", "\r\n").encode("utf-16")),
        ("windows.txt", TEXT.encode("cp1252")),
        ("decomposed.txt", unicodedata.normalize("NFD", TEXT).encode()),
        ("text.gz", gzip.compress(TEXT.encode(), mtime=0)),
        ("text.bz2", bz2.compress(TEXT.encode())),
        ("TEXT.XZ", lzma.compress(TEXT.encode())),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_file_reads_the_same_however_it_was_saved(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert read_text(tmp_path / name) == TEXT


@pytest.mark.parametrize("text", ['x = "€"\n', "🎉🎉", "→ ✓ ™", ""])
def test_odd_utf8_is_still_utf8(tmp_path, text):
    (tmp_path / "odd.txt").write_bytes(text.encode())
    assert read_text(tmp_path / "odd.txt") == text


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.png", b"\x89PNG\0\0\0\x81"), ("a.xz", lzma.compress(b"cut short")[:-9]), ("a.gz", b"no")],
    ids=["binary", "cut", "misnamed"],
)
def test_file_that_is_no_text_is_refused_by_name(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(EngineError, match=name):
        read_text(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "pack"),
    [("a.txt", bytes), ("a.gz", gzip.compress), ("a.bz2", bz2.compress), ("a.xz", lzma.compress)],
)
def test_limit_is_on_the_unpacked_text(tmp_path, name, pack):
    (tmp_path / name).write_bytes(pack(b"a" * 1000))
    assert len(read_text(tmp_path / name, 1000)) == 1000
    with pytest.raises(EngineError, match=f"{name}.* 999 bytes at most"):
        read_text(tmp_path / name, 999)


def test_bomb_is_refused_before_it_is_unpacked(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a" * 10**6) * 10 + b"never reached")
    with pytest.raises(EngineError, match="2 MB at most"):
        read_text(tmp_path / "a.gz", 2 * 10**6)


def test_long_text_is_composed_throughout(tmp_path):
    (tmp_path / "a.txt").write_bytes(unicodedata.normalize("NFD", TEXT * 500).encode())
    assert read_text(tmp_path / "a.txt") == TEXT * 500
