"""The prose in a person's own files, a paragraph to a line."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from foretype_engine.errors import EngineError
from foretype_engine.personal import mail, markup
from foretype_engine.text import SYMBOLS
from foretype_engine.textfiles import check_size, read_text

# Text is learned in pieces, so that memory stays small. They end with a line if one ends soon.
_PIECE = re.compile(r"\S.{0,100000}[^\n]{0,100000}\S*", re.DOTALL)
_WRAPPED = 45
_TIGHTEST_PACKING = 200
_NOT_READ = frozenset([".doc", ".epub", ".msg", ".pdf", ".pst", ".rtf"])
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n[\w-]+:.*\n(?:.*\n)*?---[ \t]*\n")


def read(path: Path, sender: str = "") -> list[str]:
    """The documents in a file, or in a folder's files. Of mail, only `sender`'s, if given."""
    if path.is_dir():
        files = sorted(_documents_under(path))
        if not files:
            raise EngineError(f"{path}: no file in this folder ends in {', '.join(_SUFFIXES)}")
        return [text for file in files for text in read(file, sender)]
    suffix = path.suffix.lower()
    if suffix in _NOT_READ:
        raise EngineError(f"{path}: can't read {suffix} files; save it as text, .docx or .odt")
    if suffix in mail.SUFFIXES or (suffix not in _READERS and mail.is_mailbox(path)):
        texts = list(mail.read(path, sender))
    else:
        texts = [_READERS.get(suffix, read_text)(path)]
    return [piece for text in texts for piece in _PIECE.findall("\n".join(_unwrapped(text)))]


def _documents_under(folder: Path) -> Iterator[Path]:
    """Neither hidden ones, nor the lock files of a word processor."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.startswith((".", "~$")):
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _documents_under(Path(entry))
            elif entry.is_file() and entry.name.lower().endswith(_SUFFIXES):
                yield Path(entry)


def _markdown(path: Path) -> str:
    """Code and quotations aren't the writer's prose, nor are the addresses of links."""
    from markdown_it import MarkdownIt

    lines, quoted = [], 0
    for block in MarkdownIt().enable("table").parse(_FRONT_MATTER.sub("", read_text(path))):
        quoted += block.nesting if block.tag == "blockquote" else 0
        if block.type == "inline" and not quoted:
            others = {"softbreak": "\n", "hardbreak": "\n", "code_inline": f" {SYMBOLS}0 "}
            spans = block.children or []
            parts = (s.content if s.type == "text" else others.get(s.type, "") for s in spans)
            lines.append("".join(parts))
    return "\n".join(lines)


def _html(path: Path) -> str:
    return markup.from_html(read_text(path))


def _docx(path: Path) -> str:
    return _from_archive(path, r"word/document\d*\.xml", markup.DOCX)


def _odt(path: Path) -> str:
    return _from_archive(path, r"content\.xml", markup.ODT)


def _from_archive(path: Path, text_part: str, dialect: markup.Dialect) -> str:
    damage = (zipfile.BadZipFile, zlib.error, EOFError, OSError, LookupError, OverflowError)
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                part = min(filter(re.compile(text_part).fullmatch, archive.namelist()))
                _check_packing(path, archive.getinfo(part))
                with archive.open(part) as xml:
                    return markup.from_xml(xml, dialect)
        # zipfile raises RuntimeError for a password.
        except (*damage, SyntaxError, ValueError, RuntimeError):
            problem = f"damaged, locked with a password, or not a {path.suffix} file"
            raise EngineError(f"{path}: {problem}") from None


def _check_packing(path: Path, part: zipfile.ZipInfo) -> None:
    check_size(path, part.file_size)
    # zipfile unpacks the other methods with no bound, and neither format has them.
    is_bomb = part.file_size > 10**7 + _TIGHTEST_PACKING * path.stat().st_size
    if is_bomb or part.compress_type > zipfile.ZIP_DEFLATED:
        raise EngineError(f"{path}: packed more tightly than any word processor's file")


def _unwrapped(text: str) -> Iterator[str]:
    """Lines, joined where they were only broken to fit. A word alone on its line stays alone."""
    parts: list[str] = []
    for line in filter(None, map(str.strip, text.replace("\xad", "").split("\n"))):
        goes_on = parts and len(parts[-1]) >= _WRAPPED and line[0].islower() and " " in line
        if parts and not goes_on:
            yield " ".join(parts)
            parts = []
        parts.append(line)
    if parts:
        yield " ".join(parts)


_READERS: dict[str, Callable[[Path], str]] = {
    ".docx": _docx,
    ".htm": _html,
    ".html": _html,
    ".markdown": _markdown,
    ".md": _markdown,
    ".odt": _odt,
    ".txt": read_text,
}
_SUFFIXES = tuple(sorted({*_READERS, *mail.SUFFIXES}))
