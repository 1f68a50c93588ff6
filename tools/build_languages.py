"""Builds the German, French and Spanish models that ship.

    python tools/build_languages.py FOLDER [CODE...]

FOLDER holds CODE/sentences.txt.xz for each language; LANGUAGES.md, by the models, describes them.
Every hundredth sentence is kept out of the model, for benchmarks/languages.py to type.
Needs wordfreq from PyPI, and Debian's hunspell, hunspell-de-de, hunspell-fr-classical and
hunspell-es. Those dictionaries only judge the words of the other sources.
"""

import argparse
import os
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable
from itertools import product
from pathlib import Path

import regex
import wordfreq

from foretype_engine import languages, model
from foretype_engine.corpus import Lexicon
from foretype_engine.evaluation.documents import HELD_BACK_SENTENCES, hold_back, read_documents
from foretype_engine.text import WORD, capitalise, fold
from foretype_engine.training import Options, Source, train

DICTIONARIES = {"de": "de_DE", "fr": "fr_FR", "es": "es_ES,es_MX,es_AR"}
LATIN = regex.compile(r"[\p{Latin}']+")

# The corpora hold almost no letters or messages, so their set phrases were written for Foretype.
PHRASES = Path(__file__).with_name("phrases")
PHRASE_USES = 6  # enough to survive pruning

MAX_BYTES = 5_990_000
MAX_WORDS = 65_000  # ids then fit two bytes
# The vectors are cut down to leave half of the file to the n-grams.
SIZES = {"dimensions": 32, "topic_words": 9_000, "factor_words": 10_000, "neighbour_words": 3_000}
# A word that the dictionary rejects is kept if both sources have it this often, as names are.
UNLISTED_USES, UNLISTED_FREQUENCY = 3, 1e-6


def accepted(words: Iterable[str], code: str) -> set[str]:
    """Those that the spelling dictionary takes, in the case given."""
    words = set(words)
    rejected = subprocess.run(
        ["hunspell", "-i", "utf-8", "-d", DICTIONARIES[code], "-L"],
        input="\n".join(words),
        env={**os.environ, "LC_ALL": "C.UTF-8"},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    return words - set(rejected.stdout.split())


def outside_frequencies(code: str) -> dict[str, float]:
    common = wordfreq.get_frequency_dict(code, "large")
    found = {word: common[word] for word in list(common)[: 2 * MAX_WORDS]}
    if code != "de":
        return found
    # The list writes ß as ss. Offer the dictionary every way to put it back.
    return {
        first + "".join(s + part for s, part in zip(choice, rest, strict=True)): frequency
        for word, frequency in found.items()
        for first, *rest in [word.split("ss")]
        for choice in product(["ss", "ß"], repeat=len(rest))
    }


def lexicon(text: str, code: str) -> Lexicon:
    spellings = Counter(WORD.findall(text))
    uses: Counter[str] = Counter()
    for spelling, count in spellings.items():
        uses[fold(spelling)] += count
    outside = outside_frequencies(code)
    words = {w for w in uses.keys() | outside.keys() if WORD.fullmatch(w) and LATIN.fullmatch(w)}
    lower = accepted(words, code)
    forms = [capitalise(word) for word in words - lower]
    forms += [word.upper() for word in words - lower if len(word) <= 4 and "ss" not in word]
    forms += [spelling for spelling in spellings if fold(spelling) not in lower]
    names = {fold(form): form for form in sorted(accepted(forms, code), key=_most_capitals_first)}

    rules = languages.rules(code)

    def is_wanted(word: str) -> bool:
        if rules.joins_next(f"{word}'"):
            return False
        if word in lower or word in names:
            return len(word) > 1 or uses[word] > 50
        is_name = spellings[word] < 0.1 * uses[word]
        return is_name and uses[word] >= UNLISTED_USES and outside.get(word, 0) > UNLISTED_FREQUENCY

    # The list splits elided forms such as "l'eau", so those go by the corpus alone.
    total = uses.total()
    frequencies = {
        word: uses[word] / total if rules.elision(word) else outside.get(word, 0.1 / total)
        for word in filter(is_wanted, sorted(words))
    }
    kept = sorted(frequencies, key=lambda w: -frequencies[w] - uses[w] / total)[:MAX_WORDS]
    return Lexicon(
        frequencies={word: frequencies[word] for word in kept},
        names={word: names[word] for word in kept if word in names and word not in lower},
    )


def _most_capitals_first(form: str) -> tuple[int, str]:
    return -sum(map(str.isupper, form)), form


def build(code: str, source: Path, output: Path) -> None:
    text = "\n".join(hold_back(read_documents(source, None), HELD_BACK_SENTENCES)[0])
    text += "\n" + (PHRASES / f"{code}.txt").read_text("utf-8") * PHRASE_USES
    options = Options(code, max_bytes=MAX_BYTES, lexicon=lexicon(text, code), **SIZES)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "text")).write_text(text, "utf-8")
        print(f"{output}: {train([Source(path)], output, options):,} words")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("codes", nargs="*", default=list(DICTIONARIES), metavar="CODE")
    parser.add_argument("--output", type=Path, default=model.SHIPPED, metavar="FOLDER")
    arguments = parser.parse_args()
    for code in arguments.codes:
        source = arguments.folder / code / "sentences.txt.xz"
        build(code, source, arguments.output / f"{code}.model")


if __name__ == "__main__":
    main()
