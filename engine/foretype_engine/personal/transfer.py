"""The store as a file of JSON lines, and plain lists of words.

Every line of an export opens with a brace and holds only words and numbers, so a spreadsheet
finds no formula in it.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from foretype_engine.errors import EngineError
from foretype_engine.personal.blocklist import HASH_BYTES, SALT_BYTES, BlockList
from foretype_engine.personal.counts import APPROVED, COMPANY, ORDER, STOP, WAITING, Word
from foretype_engine.personal.lesson import Lesson
from foretype_engine.personal.store import Store
from foretype_engine.text import MARKS, MAX_WORD, WORD, fold, tokens
from foretype_engine.textfiles import read_pieces

VERSION = 1
MAX_BYTES = 300_000_000
# Listed words are never pruned, so many more would push all else out of the store.
MAX_LISTED = 500_000
_MAX_SALTS = 100  # one for each store that was joined; each costs a hash on every look-up
_HEADER = "foretype-words"
_LARGEST = 10**12
_JOINED = re.compile(r"[\s-]+")

_dump = json.JSONEncoder(ensure_ascii=False).encode


@dataclass
class Content:
    """What some lines of a file hold, checked."""

    listed: list[str] = field(default_factory=list)
    clock: int = 0
    words: dict[str, Word] = field(default_factory=dict)
    contexts: dict[str, dict[str, float]] = field(default_factory=dict)
    uses_and_clocks: dict[str, tuple[int, int]] = field(default_factory=dict)
    hashes: list[tuple[bytes, bytes]] = field(default_factory=list)


class _Mistake(Exception):
    """What is wrong with one line."""


def lines(store: Store) -> Iterator[str]:
    yield _dump({_HEADER: VERSION, "clock": store.state().clock})
    for word, record in sorted(store.words().items()):
        yield _dump({"word": word, **record._asdict()})
    for context, uses, clock, followers in store.contexts():
        yield _dump({"after": context, "uses": uses, "clock": clock, "followers": followers})
    for salt, digest in store.hashes():
        yield _dump({"forgotten": digest.hex(), "salt": salt.hex()})


def read(path: Path) -> Iterator[Content]:
    """The file is read at once, but a mistake is raised only when its turn comes."""
    return _contents(read_pieces(path, MAX_BYTES), path)


def join(content: Content, store: Store) -> None:
    """Adds an export to the store. A word that either has forgotten is forgotten."""
    if theirs := BlockList(content.hashes):
        store.block(content.hashes)
        for word in store.words():
            if word in theirs:
                store.drop(word)
    kept = Lesson(content.words, content.contexts).without(BlockList(store.hashes()))
    for word, record in kept.words.items():
        ours = store.word(word) or record
        better = max(ours, record, key=lambda candidate: candidate.uses)
        store.put_word(word, better._replace(hold=min(ours.hold, record.hold)))
    store.join_contexts(
        (context, *content.uses_and_clocks[context], followers)
        for context, followers in kept.contexts.items()
    )
    store.advance_clock(content.clock)


def _contents(pieces: Iterable[str], path: Path) -> Iterator[Content]:
    take = None
    first = 1
    listed = 0
    salts: set[bytes] = set()
    for piece in pieces:
        content = Content()
        for number, line in enumerate(map(str.strip, piece.split("\n")), first):
            if not line:
                continue
            take = take or (_take_record if line.startswith("{") else _take_listed)
            try:
                take(line, content)
                if listed + len(content.listed) > MAX_LISTED:
                    raise _Mistake(f"a list may have {MAX_LISTED:,} words at most")
                if content.hashes:
                    salts.add(content.hashes[-1][0])
                if len(salts) > _MAX_SALTS:
                    raise _Mistake(f'"salt" may have {_MAX_SALTS} different values at most')
            except _Mistake as mistake:
                problem = f"{path}, line {number}: {mistake}. Nothing was imported."
                raise EngineError(problem) from None
        first += piece.count("\n")
        listed += len(content.listed)
        yield content
    if not take:
        raise EngineError(f"{path}: the file is empty")


def _take_listed(line: str, content: Content) -> None:
    if line.startswith("#"):
        return
    words = _JOINED.split(line)
    if not all(WORD.fullmatch(word) and len(word) <= MAX_WORD for word in words):
        raise _Mistake(f"expected a word of up to {MAX_WORD} letters, with no digits or symbols")
    content.listed += [tokens(word)[0] for word in words]


def _take_record(line: str, content: Content) -> None:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    match record:
        case {"after": str(after), "followers": dict(followers)} if followers:
            context = _context(after)
            content.contexts[context] = dict(map(_follower, followers.items()))
            content.uses_and_clocks[context] = _number(record, "uses"), _number(record, "clock")
        case {"word": word}:
            word = _word(word, "word")
            content.words[word] = _word_record(word, record)
        case {"foretype-words": version}:
            if version != VERSION:
                raise _Mistake("this export is from another version of Foretype")
            content.clock = _number(record, "clock")
        case {"forgotten": digest, "salt": salt}:
            content.hashes.append((_hex(salt, SALT_BYTES), _hex(digest, HASH_BYTES)))
        case _:
            raise _Mistake("not a line that `foretype words export` writes")


def _word_record(word: str, record: dict[str, Any]) -> Word:
    spelling = record.get("spelling")
    if spelling != "" and _word(spelling, "spelling") != word:
        raise _Mistake('"spelling" must be the same word')
    inside = _number(record, "inside")
    return Word(
        uses=_number(record, "uses", least=1),
        clock=_number(record, "clock"),
        spelling=record["spelling"].replace("’", "'"),
        capitals=_number(record, "capitals", most=inside),
        inside=inside,
        hold=_number(record, "hold", least=APPROVED, most=WAITING),
    )


def _number(record: dict[str, Any], name: str, least: int = 0, most: int = _LARGEST) -> int:
    value = record.get(name)
    if type(value) is not int or not least <= value <= most:
        raise _Mistake(f'"{name}" must be a whole number from {least} to {most}')
    return value


def _word(value: object, name: str) -> str:
    if not (isinstance(value, str) and (word := _folded(value))):
        raise _Mistake(f'"{name}" must hold only words of letters and apostrophes')
    return word


@lru_cache(20_000)
def _folded(word: str) -> str:
    # Lower case can be longer: İ becomes i and a dot.
    return fold(word) if len(word) <= 2 * MAX_WORD and WORD.fullmatch(word) else ""


def _context(after: str) -> str:
    parts = after.split(" ")
    if len(parts) > ORDER:
        raise _Mistake(f'"after" holds more than {ORDER} words')
    return " ".join([p if p in MARKS or p == COMPANY else _word(p, "after") for p in parts])


def _follower(item: tuple[str, Any]) -> tuple[str, float]:
    word, count = item
    if type(count) not in (int, float) or not 0 <= count <= _LARGEST:
        raise _Mistake('"followers" must give each word a count')
    return word if word == STOP else _word(word, "followers"), count


def _hex(value: object, length: int) -> bytes:
    if not (isinstance(value, str) and re.fullmatch(f"[0-9a-f]{{{2 * length}}}", value)):
        raise _Mistake(f'"forgotten" and "salt" must be {2 * length} hexadecimal digits')
    return bytes.fromhex(value)
