"""Settled text becomes counts. Every rule of what may be learned is here or in `dictionary`."""

from collections import Counter
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from functools import cache

import regex

from foretype_engine.personal.blocklist import BlockList
from foretype_engine.personal.counts import COMPANY, FREE, ORDER, STOP, WAITING, Word
from foretype_engine.personal.dictionary import Dictionary
from foretype_engine.text import (
    LINE,
    MARKS,
    OPENERS,
    SENTENCE_ENDS,
    SYMBOLS,
    fold,
    run_tokens,
    tokens,
)

_BEFORE = 400
# A new word's topic is read from the dictionary words this near to it that are this long.
_NEAR = 12
_CONTENT_WORD = 4
_SYMBOL = regex.compile(r"[\p{N}\p{Sc}\p{Sm}^`_*%&@#/\\]|[!?]\p{L}|^[!?]")
# Letters in jumbled case are a key or a password, not a name such as McDonald or iPhone.
_JUMBLED = regex.compile(r"(?:\p{Ll}\p{Lu}.*?){3}")
# An unknown word this soon after one of these is likely the secret itself.
_ANNOUNCED = 3
_SECRET_FOLLOWS = frozenset(
    ["password", "password's", "passphrase", "passcode", "passwort", "passe", "contraseña"]
)


@dataclass(slots=True)
class Lesson:
    """Counts to add to the store. Its words' clocks run from the lesson's start."""

    words: dict[str, Word] = field(default_factory=dict)
    contexts: dict[str, dict[str, float]] = field(default_factory=dict)
    length: int = 0

    def without(self, blocked: BlockList) -> "Lesson":
        if not blocked:
            return self
        seen = {token for context in self.contexts for token in context.split(" ")}
        seen.update(self.words, *self.contexts.values())
        gone = {token for token in seen if token in blocked}
        if not gone:
            return self
        contexts = {
            context: kept
            for context, followers in self.contexts.items()
            if gone.isdisjoint(context.split(" "))
            and (kept := {word: n for word, n in followers.items() if word not in gone})
        }
        words = {word: record for word, record in self.words.items() if word not in gone}
        return Lesson(words, contexts, self.length)


class Reader:
    """Reads text into one lesson. `recall` gives what was learned of a word before it."""

    def __init__(
        self, dictionary: Dictionary, blocked: Container[str], recall: Callable[[str], Word | None]
    ) -> None:
        self._dictionary = dictionary
        self._blocked = blocked
        self._recall = recall
        self._everyday: set[str] = set()
        self._holds: dict[tuple[str, bool, bool], int] = {}
        self._run_tokens = cache(run_tokens)
        # Most uses are of an everyday word in lower case. Those are only counted at the end.
        self._plain_clocks: dict[str, int] = {}
        self._plain_inside: list[str] = []
        self._plain_opening: list[str] = []
        self._lesson = Lesson()

    @property
    def length(self) -> int:
        """The words read so far."""
        return self._lesson.length

    def finish(self) -> Lesson:
        words = self._lesson.words
        inside, opening = Counter(self._plain_inside), Counter(self._plain_opening)
        for word, clock in self._plain_clocks.items():
            earlier = words.get(word, Word())
            uses = inside[word] + opening[word]
            words[word] = earlier.plus(
                Word(uses, max(clock, earlier.clock), inside=inside[word]), 0
            )
        return self._lesson

    def read(self, text: str, before: str = "") -> None:
        """`before` only gives context. A word that begins in it isn't learned."""
        before = before[-_BEFORE:]
        own_from = len(tokens(before))
        history = [LINE] * ORDER
        news: list[int] = []
        for number, line in enumerate((before + text).split("\n")):
            if number:
                history.append(LINE)
            self._read_line(line, history, news, own_from + ORDER)
        self._count_followers(history, own_from + ORDER)
        for place in news:
            self._count_company(history, place)

    def _read_line(self, line: str, history: list[str], news: list[int], own_from: int) -> None:
        """Adds the line's tokens to `history`, with a mark for each word that may not be kept."""
        runs = line.split()
        written = [(token, run) for run in runs for token in self._run_tokens(run)]
        words = sum([token not in MARKS for token, _ in written])
        if len(runs) == 1 and words > 1:  # like-this-one, it may be a pass phrase
            history += [SYMBOLS] * len(written)
            return
        is_shouted = words > 1 and line.isupper()
        is_inside = False
        for token, run in written:
            if token in MARKS:
                history.append(token)
                is_inside = is_inside if token in OPENERS else token not in SENTENCE_ENDS
                continue
            is_own = len(history) >= own_from
            if token in self._everyday and is_own and not is_shouted:
                self._lesson.length = self._plain_clocks[token] = self._lesson.length + 1
                (self._plain_inside if is_inside else self._plain_opening).append(token)
                history.append(token)
                is_inside = True
                continue
            word = fold(token)
            is_new = not self._is_everyday(word)
            case_tells = is_inside and not is_shouted
            hold: int | None = FREE
            if is_new:
                is_announced = not _SECRET_FOLLOWS.isdisjoint(history[-_ANNOUNCED:])
                # Of a run such as `hunter$`, the token is only the letters.
                may_be_new = is_own and words > 1 and not is_announced and not _SYMBOL.search(run)
                telling = "" if is_shouted else token if is_inside else token[1:]
                hold = self._judge(token, may_be_new, is_name=telling != telling.lower())
            if is_own and hold is not None:
                self._count_word(word, token, hold, case_tells, is_new and not is_shouted)
                if is_new and hold <= FREE:
                    news.append(len(history))
            history.append(SYMBOLS if hold is None or hold > FREE else word)
            is_inside = True

    def _is_everyday(self, word: str) -> bool:
        if word in self._everyday:
            return True
        if word in self._dictionary and word not in self._blocked:
            self._everyday.add(word)
            return True
        return False

    def _judge(self, token: str, may_be_new: bool, *, is_name: bool) -> int | None:
        """The hold on a word that isn't in the dictionary, or None if nothing of it is kept."""
        word = fold(token)
        if word in self._blocked:
            return None
        record = self._lesson.words.get(word)
        if not record or record.hold > FREE:
            record = self._recall(word) or record
        if record and record.hold <= FREE:
            return FREE
        if not may_be_new or _JUMBLED.search(token):
            return None
        is_repeat = record is not None and record.hold != WAITING
        key = (word, is_name, is_repeat)
        if key not in self._holds:
            self._holds[key] = self._dictionary.hold(word, is_name=is_name, is_repeat=is_repeat)
        return self._holds[key]

    def _count_word(self, word: str, token: str, hold: int, case_tells: bool, is_new: bool) -> None:
        self._lesson.length += 1
        has_capitals = token != word and token != token.lower()
        # At the start of a sentence a capital says little, but of a new word it is all we know.
        spelling = token if has_capitals and (case_tells or is_new) else ""
        capitals = int(has_capitals and case_tells)
        use = Word(1, self._lesson.length, spelling, capitals, int(case_tells), hold)
        earlier = self._lesson.words.get(word)
        self._lesson.words[word] = earlier.plus(use, 0) if earlier else use

    def _count_followers(self, history: list[str], own_from: int) -> None:
        contexts = self._lesson.contexts
        words = [STOP if token in MARKS else token for token in history[own_from:]]
        for length in range(1, ORDER + 1):
            columns = (history[own_from - back : -back] for back in range(length, 0, -1))
            for context, word in zip(map(" ".join, zip(*columns, strict=True)), words, strict=True):
                followers = contexts.get(context)
                if followers is None:
                    contexts[context] = {word: 1}
                else:
                    followers[word] = followers.get(word, 0) + 1

    def _count_company(self, history: list[str], place: int) -> None:
        near = history[max(place - _NEAR, 0) : place + _NEAR + 1]
        for word in near:
            if len(word) >= _CONTENT_WORD and word in self._everyday:
                company = self._lesson.contexts.setdefault(f"{COMPANY} {history[place]}", {})
                company[word] = company.get(word, 0) + 1
