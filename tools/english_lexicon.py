"""The words of the English model: what dictionaries list, and what else is common and no typo.

Needs wordfreq and codespell from PyPI, and Debian's wamerican and wbritish, plain and -large.
"""

from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import regex
import wordfreq

from foretype_engine.corpus import Lexicon, Tokens
from foretype_engine.text import WORD, fold

LATIN = regex.compile(r"[\p{Latin}']+")

# Least frequencies, as a share of running text.
LISTED = 4e-8  # for a word that only the large lists have
UNLISTED_NAME = 2e-7
UNLISTED_WORD = 4e-7
CORPUS_USES = 4
# An unlisted word is a typo if a listed word one slip away is this many times as common.
TYPO_RATIO = 30

# Dictionaries list these, but in practice they are contractions that lost their apostrophe.
BARE_CONTRACTIONS = {
    word.replace("'", ""): word for word in ("can't", "won't", "i'm", "what's", "he's", "she's")
}
# Common enough to pass the tests below, and wrong all the same.
TYPOS = (
    "airforce cmon damnit elses fulltime goodluck hahah ahaha highschool nevermind ofcourse "
    "thankyou upto videogame videogames whoah woah ya'll"
)
# One slip from a common word, yet meant.
INFORMAL = {"lol", "haha", "hahaha", "omg", "btw", "idk", "thx", "pls", "tbh", "imo", "hmmm", "ya"}


def build(tokens: Tokens) -> Lexicon:
    listed = _word_lists("-large")
    # The large lists have a lower-case twin for many a name, such as the cricketer's verb "york".
    everyday = _word_lists("") - {"i"}
    known = {fold(word) for word in listed} - BARE_CONTRACTIONS.keys()
    standard = set(map(fold, everyday))
    common = wordfreq.get_frequency_dict("en", "large")
    uses, capitals = _uses(tokens)
    corrections = dict.fromkeys(TYPOS.split(), "") | dict(_misspellings(known)) | BARE_CONTRACTIONS
    corrections |= {
        word.replace("'", ""): word
        for word in known
        if "'" in word and common.get(word, 0) > 1e-5 and word.replace("'", "") not in known
    }

    def wanted(word: str) -> bool:
        frequency = common.get(word, 0)
        if word in corrections or not (LATIN.fullmatch(word) and WORD.fullmatch(word)):
            return False
        if word in known and not word.endswith("'s"):
            return word in standard or frequency >= LISTED or uses[word] >= CORPUS_USES
        if word in known or word in INFORMAL:
            return uses[word] >= 2 or frequency >= UNLISTED_WORD
        if uses[word] < CORPUS_USES or regex.search(r"(.)\1\1", word):
            return False
        if capitals[word] > 0.9 * uses[word]:
            return frequency >= UNLISTED_NAME
        return frequency >= UNLISTED_WORD and not any(
            common.get(near, 0) > TYPO_RATIO * frequency and word != near + "s"
            for near in _one_slip(word)
            if near in known
        )

    words = set(filter(wanted, known | uses.keys()))
    always_capital = words - everyday
    return Lexicon(
        frequencies={word: common.get(word, LISTED / 4) for word in words},
        names={fold(w): w for w in sorted(listed) if w != fold(w) and fold(w) in always_capital},
        corrections={wrong: right for wrong, right in corrections.items() if right in words},
    )


def _word_lists(size: str) -> set[str]:
    paths = [Path("/usr/share/dict", f"{name}-english{size}") for name in ("american", "british")]
    return {word for path in paths for word in path.read_text("utf-8").split()}


def _uses(tokens: Tokens) -> tuple[Counter[str], Counter[str]]:
    """How often each folded word occurs, and how often with a capital."""
    uses, capitals = Counter[str](), Counter[str]()
    for spelling, count in zip(tokens.spellings, np.bincount(tokens.stream).tolist(), strict=True):
        uses[fold(spelling)] += count
        capitals[fold(spelling)] += count * (spelling != spelling.lower())
    return uses, capitals


def _misspellings(known: set[str]) -> Iterator[tuple[str, str]]:
    for line in (files("codespell_lib") / "data/dictionary.txt").read_text("utf-8").splitlines():
        wrong, right = line.split("->")
        if fold(wrong) not in known:
            yield fold(wrong), "" if "," in right else fold(right)


def _one_slip(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase + "'":
            yield head + letter + tail
            yield head + letter + tail[1:]
