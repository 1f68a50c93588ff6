"""What the sender of a mail wrote, without what they quoted or forwarded."""

import codecs
import email
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from email.message import Message
from pathlib import Path

from foretype_engine.errors import EngineError
from foretype_engine.personal.markup import from_html
from foretype_engine.textfiles import decode, read_bytes

SUFFIXES = frozenset([".eml", ".mbox"])

_MAILBOX_START = re.compile(rb"From .*\r?\n[\w-]+:")
_FIRST_HEADER = re.compile(rb"[\w-]+:")
_FROM = r"\*?(?:From|Von|De) ?:"
_NEXT_HEADER = r"\*?(?:Sent|Date|To|Gesendet|Datum|An|Envoyé|À|Enviado(?: el)?|Fecha|Para) ?:"
# All that follows one of these is someone else's, or a signature. They are matched against
# a line and the one after it.
_END_OF_OWN = re.compile(
    rf"-- +\n|-{{2,}} ?(?:Original|Forwarded|Urspr|Weitergel|Message|Mensaje).*--|_{{20,}}\n{_FROM}"
    rf"|Begin forwarded message:|{_FROM}.*\n{_NEXT_HEADER}",
    re.IGNORECASE,
)
_WROTE = re.compile(r"\b(?:wrote|writes|schrieb\b.*|a écrit|escribió) ?:$")
_ATTRIBUTION_START = re.compile(r"(?:On|Am|Le|El) .*\d")
# Mail programs give these names to text that is really in Windows-1252 or UTF-8.
_VAGUE_CHARSETS = ("", "us-ascii", "iso-8859-1", "latin-1")


def is_mailbox(path: Path) -> bool:
    """Thunderbird and mutt give their mailboxes no suffix."""
    if not path.is_file():  # a pipe can be read only once
        return False
    with path.open("rb") as file:
        return bool(_MAILBOX_START.match(file.read(1000)))


def read(path: Path, sender: str) -> Iterator[str]:
    for data in _messages(path):
        # One mail with a binary body or endless parts must not cost a whole mailbox.
        with suppress(EngineError, RecursionError, ValueError, TypeError):
            # The default policy leaves headers unparsed, which is far quicker.
            message = email.message_from_bytes(data)
            if sender.lower() in str(message.get("From", "")).lower():
                yield _own_text(_body(message))


def _messages(path: Path) -> Iterator[bytes]:
    if is_mailbox(path):
        with closing(mailbox.mbox(path, create=False)) as box:
            yield from map(box.get_bytes, box.iterkeys())
        return
    data = read_bytes(path).removeprefix(codecs.BOM_UTF8)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data, str(path)).encode()
    if data and (path.suffix.lower() == ".mbox" or not _FIRST_HEADER.match(data)):
        raise EngineError(f"{path}: not mail in the {path.suffix} format")
    yield data


def _body(message: Message) -> str:
    parts = list(_own_parts(message))
    for kind, prose in (("text/plain", str), ("text/html", from_html)):
        for part in parts:
            if part.get_content_type() == kind:
                return prose(_text(part))
    return ""


def _own_parts(part: Message) -> Iterator[Message]:
    """Neither attachments nor mail that is enclosed."""
    if part.get_content_disposition() == "attachment":
        return
    yield part
    if part.get_content_maintype() == "multipart":
        for inner in part.get_payload():
            if isinstance(inner, Message):
                yield from _own_parts(inner)


def _text(part: Message) -> str:
    data, charset = part.get_payload(decode=True), part.get_content_charset("")
    if not isinstance(data, bytes):
        return ""
    if charset not in _VAGUE_CHARSETS:
        with suppress(LookupError):
            data = data.decode(charset, "replace").encode()
    return decode(data.replace(b"\0", b""), "")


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
