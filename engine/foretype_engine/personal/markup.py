"""The prose in HTML and in word processors' XML, a paragraph to a line.

The text is gathered as it is parsed and no tree is built, so time and memory follow its length.
"""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import IO

_PIECE = 1 << 16
_END_OF_PAGE = re.compile("</html>", re.IGNORECASE)  # some versions of libxml2 stop there
_WHITE_SPACE = re.compile(r"\s+")


@dataclass(frozen=True)
class Dialect:
    """Elements, by their names without a namespace."""

    holds_text: frozenset[str]
    skipped: frozenset[str]
    gaps: Mapping[str, str]
    """What each end of an element stands for."""
    skipped_classes: frozenset[str] = frozenset()


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _gaps(lines: str, spaces: str = "") -> dict[str, str]:
    return dict.fromkeys(lines.split(), "\n") | dict.fromkeys(spaces.split(), " ")


DOCX = Dialect(
    _names("t"),
    _names("del moveFrom pPr oMath Fallback"),  # the last holds a text box over again
    _gaps("p br cr", "tab ptab noBreakHyphen"),
)
ODT = Dialect(
    _names("p h"),
    _names("tracked-changes note annotation binary-data"),
    _gaps("p h line-break", "s tab"),
)
_HTML = Dialect(
    _names("html"),
    _names("head script style blockquote"),
    _gaps("br hr p div li dt dd tr td th h1 h2 h3 h4 h5 h6 pre section article figcaption"),
    _names("gmail_quote yahoo_quoted moz-cite-prefix"),
)


def from_html(html: str) -> str:
    from lxml.etree import HTMLParser

    parser = HTMLParser(target=_Prose(_HTML), encoding="utf-8", huge_tree=True)
    parser.feed(_END_OF_PAGE.sub("", html).encode(errors="replace") + b"\n")
    return str(parser.close())


def from_xml(file: IO[bytes], dialect: Dialect) -> str:
    """Raises SyntaxError."""
    from lxml.etree import XMLParser

    parser = XMLParser(target=_Prose(dialect), resolve_entities=False)
    while piece := file.read(_PIECE):
        parser.feed(piece)
    return str(parser.close())


class _Prose:
    """Takes a parser's events."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._text = io.StringIO()
        self._skipped_depth = self._text_depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name, dialect = tag.rpartition("}")[2], self._dialect
        classes = attributes.get("class", "").split()
        if self._skipped_depth:
            self._skipped_depth += 1
        elif name in dialect.skipped or not dialect.skipped_classes.isdisjoint(classes):
            self._skipped_depth = 1
        else:
            self._cross(name, 1)

    def end(self, tag: str) -> None:
        if self._skipped_depth:
            self._skipped_depth -= 1
        else:
            self._cross(tag.rpartition("}")[2], -1)

    def data(self, text: str) -> None:
        if self._text_depth and not self._skipped_depth:
            self._text.write(_WHITE_SPACE.sub(" ", text))

    def close(self) -> str:
        lines = (" ".join(line.split()) for line in self._text.getvalue().split("\n"))
        return "\n".join(filter(None, lines))

    def _cross(self, name: str, inwards: int) -> None:
        self._text_depth += inwards * (name in self._dialect.holds_text)
        self._text.write(self._dialect.gaps.get(name, ""))
