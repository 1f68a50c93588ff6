"""The prose in a person's own files, a paragraph to a line."""

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from foretype_engine.errors import EngineError
from foretype_engine.personal import mail
from foretype_engine.text import SYMBOLS
from foretype_engine.textfiles import read_text

MAX_BYTES = 200_000_000
# Text is learned in pieces of about this many characters, so that memory stays small.
_PIECE = 100_000
_WRAPPED = 45
_NOT_READ = frozenset([".doc", ".epub", ".msg", ".pdf", ".pst", ".rtf"])
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n)(?:.*\n)*?---\n")

_ODF_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_ODF_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_ODF_SPACES = {f"{_ODF_TEXT}s": " ", f"{_ODF_TEXT}tab": " ", f"{_ODF_TEXT}line-break": "\n"}
_ODF_PARAGRAPHS = {f"{_ODF_TEXT}p", f"{_ODF_TEXT}h"}
_ODF_NOT_PROSE = {f"{_ODF_TEXT}tracked-changes", f"{_ODF_TEXT}note", f"{_ODF_OFFICE}annotation"}
# Runs in the text as it stands: not deleted, not moved away, and not those of a text box in it.
_DOCX_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom or self::w:r)]//w:r"


def read(path: Path, sender: str = "") -> list[str]:
    """The documents in a file, or in a folder's files. Of mail, only `sender`'s, if given."""
    if path.is_dir():
        known = {*_READERS, *mail.SUFFIXES}
        files = (file for file in path.rglob("*") if file.suffix.lower() in known)
        visible = (file for file in files if not file.name.startswith((".", "~$")))
        return [text for file in sorted(visible) if file.is_file() for text in read(file, sender)]
    suffix = path.suffix.lower()
    if suffix in _NOT_READ:
        raise EngineError(f"{path}: can't read {suffix} files; save it as text, .docx or .odt")
    if suffix in mail.SUFFIXES or (suffix not in _READERS and mail.is_mailbox(path)):
        texts = list(mail.read(path, sender))
    else:
        _check_size(path, path.stat().st_size)
        texts = [_READERS.get(suffix, read_text)(path)]
    return [piece for text in texts for piece in _pieces(_unwrapped(text))]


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
    return mail.html_text(read_text(path))


def _docx(path: Path) -> str:
    import docx

    def extract(_: zipfile.ZipFile) -> str:
        paragraphs = docx.Document(str(path)).element.body.xpath(".//w:p")
        return "\n".join("".join(run.text for run in p.xpath(_DOCX_RUNS)) for p in paragraphs)

    return _from_archive(path, extract)


def _odt(path: Path) -> str:
    from defusedxml.ElementTree import fromstring

    def extract(archive: zipfile.ZipFile) -> str:
        bodies = fromstring(archive.read("content.xml")).iter(f"{_ODF_OFFICE}body")
        return "".join(text for body in bodies for text in _odf_text(body))

    return _from_archive(path, extract)


def _odf_text(element: Element, in_paragraph: bool = False) -> Iterator[str]:
    if element.tag in _ODF_NOT_PROSE:
        return
    in_paragraph |= element.tag in _ODF_PARAGRAPHS
    yield _ODF_SPACES.get(element.tag, (element.text or "") * in_paragraph)
    for child in element:
        yield from _odf_text(child, in_paragraph)
        yield (child.tail or "") * in_paragraph
    if element.tag in _ODF_PARAGRAPHS:
        yield "\n"


def _from_archive(path: Path, extract: Callable[[zipfile.ZipFile], str]) -> str:
    from docx.opc.exceptions import OpcError

    damage = (zipfile.BadZipFile, zlib.error, EOFError, OpcError, LookupError, AttributeError)
    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(path, sum(member.file_size for member in archive.infolist()))
            return extract(archive)
    # Both XML parsers raise SyntaxError, and zipfile raises RuntimeError for a password.
    except (*damage, SyntaxError, ValueError, RuntimeError):
        problem = f"damaged, locked with a password, or not a {path.suffix} file"
        raise EngineError(f"{path}: {problem}") from None


def _check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise EngineError(f"{path}: a document may take up {MAX_BYTES // 10**6} MB at most")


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


def _pieces(lines: Iterator[str]) -> Iterator[str]:
    piece: list[str] = []
    length = 0
    for line in lines:
        piece.append(line)
        length += len(line)
        if length >= _PIECE:
            yield "\n".join(piece)
            piece, length = [], 0
    if piece:
        yield "\n".join(piece)


_READERS: dict[str, Callable[[Path], str]] = {
    ".docx": _docx,
    ".htm": _html,
    ".html": _html,
    ".markdown": _markdown,
    ".md": _markdown,
    ".odt": _odt,
    ".txt": read_text,
}
