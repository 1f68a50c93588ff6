"""What the sender of a mail wrote, without what they quoted or forwarded."""

import codecs
import email.policy
import mailbox
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from email.message import EmailMessage
from pathlib import Path

from foretype_engine.errors import EngineError
from foretype_engine.textfiles import decode

SUFFIXES = frozenset([".eml", ".mbox"])

_MAILBOX_START = re.compile(rb"From .*\r?\n[\w-]+:")
_FROM = r"\*?(?:From|Von|De) ?:"
_NEXT_HEADER = r"\*?(?:Sent|Date|To|Gesendet|Datum|An|Envoyé|À|Enviado(?: el)?|Fecha|Para) ?:"
# All that follows one of these is someone else's, or a signature. They are matched against
# a line and the one after it.
_END_OF_OWN = re.compile(
    rf"-- \n|-{{2,}} ?(?:Original|Forwarded|Urspr|Weitergel|Message|Mensaje).*--|_{{20,}}\n{_FROM}"
    rf"|Begin forwarded message:|{_FROM}.*\n{_NEXT_HEADER}",
    re.IGNORECASE,
)
_WROTE = re.compile(r"\b(?:wrote|writes|schrieb\b.*|a écrit|escribió) ?:$")
_ATTRIBUTION_START = re.compile(r"(?:On|Am|Le|El) .*\d")
_NOT_OWN_HTML = "head, script, style, blockquote, .gmail_quote, .yahoo_quoted, .moz-cite-prefix"
_BLOCKS = "br, p, div, li, tr, td, h1, h2, h3, h4, h5, h6"
_BREAK = "\ue000"


def is_mailbox(path: Path) -> bool:
    """Thunderbird and mutt give their mailboxes no suffix."""
    if not path.is_file():  # a pipe can be read only once
        return False
    with path.open("rb") as file:
        return bool(_MAILBOX_START.match(file.read(1000)))


def read(path: Path, sender: str) -> Iterator[str]:
    for data in _messages(path):
        try:
            message = email.message_from_bytes(data, policy=email.policy.default)
            is_wanted = sender.lower() in str(message.get("From", "")).lower()
            yield _own_text(_body(message, path)) if is_wanted else ""
        # One mail with senseless headers or a binary body must not cost a whole mailbox.
        except (LookupError, ValueError, AttributeError, TypeError, RecursionError, EngineError):
            continue


def html_text(html: str) -> str:
    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # its warnings may quote the text
        page = BeautifulSoup(html, "html.parser")
    for element in page.select(_NOT_OWN_HTML):
        element.extract()
    for element in page.select(_BLOCKS):
        element.insert_before(_BREAK)
        element.insert_after(_BREAK)
    lines = (" ".join(line.split()) for line in page.get_text().split(_BREAK))
    return "\n".join(filter(None, lines))


def _messages(path: Path) -> Iterator[bytes]:
    if is_mailbox(path):
        with closing(mailbox.mbox(path, create=False)) as box:
            yield from map(box.get_bytes, box.iterkeys())
        return
    data = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    if data and (path.suffix.lower() == ".mbox" or not email.message_from_bytes(data).keys()):
        raise EngineError(f"{path}: not mail in the {path.suffix} format")
    yield data


def _body(message: EmailMessage, path: Path) -> str:
    part = message.get_body(preferencelist=("plain", "html"))
    if part is None:
        return ""
    data = part.get_payload(decode=True)
    if not part.get_content_charset() and isinstance(data, bytes):
        text = decode(data, str(path))
    else:
        text = part.get_content().replace("\r\n", "\n")
    return html_text(text) if part.get_content_subtype() == "html" else text


def _own_text(body: str) -> str:
    # A mailbox escapes a line that begins with From as if it were quoted.
    lines = re.sub(r"^>(?=From )", "", body, flags=re.MULTILINE).split("\n")
    own: list[str] = []
    for number, line in enumerate(lines):
        if _END_OF_OWN.match("\n".join([*lines[number : number + 2], ""]).lstrip(" \t")):
            break
        if _WROTE.search(line.rstrip()[-300:]) and not line.lstrip().startswith(">"):
            is_wrapped = own and _ATTRIBUTION_START.match(own[-1]) and not own[-1].endswith(".")
            is_dated = _ATTRIBUTION_START.match(line)
            if is_wrapped and not is_dated:
                own.pop()
            if _is_quotation(lines[number + 1 : number + 4]):
                continue
            if is_wrapped or is_dated:  # what it introduces has no marks to tell where it ends
                break
        if not line.lstrip().startswith(">"):
            own.append(line)
    return "\n".join(own)


def _is_quotation(lines: list[str]) -> bool:
    return "".join(lines).lstrip().startswith(">")
