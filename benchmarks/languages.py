"""Savings in each language on held-back sentences, and how soon a change of language is followed.

    python benchmarks/languages.py FOLDER --english TEXT [--train ru]

FOLDER is the one that tools/build_languages.py reads, which leaves these sentences out. A language
named with --train doesn't ship: `foretype train` first makes its model from the other sentences.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from foretype_engine import Predictor, languages
from foretype_engine.evaluation.documents import HELD_BACK_SENTENCES, hold_back, read_documents
from foretype_engine.evaluation.measures import Tally
from foretype_engine.evaluation.report import table
from foretype_engine.evaluation.typist import everyday

SENTENCES = 400
CHANGES = 1000
WORDS = 4


def split(folder: Path, code: str) -> tuple[list[str], list[str]]:
    sentences = read_documents(folder / code / "sentences.txt.xz", None)
    training, held_back = hold_back(sentences, HELD_BACK_SENTENCES)
    seen = set(training)
    return training, [sentence for sentence in held_back if sentence not in seen][:SENTENCES]


def savings(predictor: Predictor, sentences: list[str]) -> str:
    with predictor:
        return f"{sum(everyday(predictor, sentences), Tally()).savings:.1f}"


def trained_savings(folder: Path, code: str) -> str:
    training, held_back = split(folder, code)
    with tempfile.TemporaryDirectory() as scratch:
        text, model = Path(scratch, "text"), Path(scratch, "model")
        text.write_text("\n".join(training), "utf-8")
        foretype = Path(sys.executable).with_name("foretype")
        command = [foretype, "train", text, "--language", code, "--output", model]
        subprocess.run(list(map(str, command)), check=True, stdout=sys.stderr)
        return savings(Predictor(model=model, engine="embedded"), held_back)


def following(texts: dict[str, list[str]]) -> str:
    """How often the language is right after each word of a sentence that follows two others."""
    choice = random.Random(0)
    long = {code: [s for s in text if len(s.split()) >= WORDS] for code, text in texts.items()}
    right: Counter[tuple[bool, int]] = Counter()
    with Predictor(languages=list(texts), engine="embedded") as predictor:
        for _ in range(CHANGES):
            other, code = choice.sample(list(texts), 2)
            words = choice.choice(long[code]).split()
            for changed in (True, False):
                before = choice.sample(long[other if changed else code], 2)
                for count in range(1, WORDS + 1):
                    text = " ".join([*before, *words[:count], ""])
                    right[changed, count] += predictor.language(text) == code
    counts = range(1, WORDS + 1)
    rows = [
        [name, *(f"{100 * right[changed, count] / CHANGES:.1f}" for count in counts)]
        for name, changed in [("after a change of language", True), ("with no change", False)]
    ]
    return table(["Right language, %", *(f"word {count}" for count in counts)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--english", type=Path, metavar="TEXT", required=True, help="one a line")
    parser.add_argument("--train", nargs="*", default=[], metavar="CODE")
    arguments = parser.parse_args()

    texts = {"en": read_documents(arguments.english)[:SENTENCES]}
    texts |= {code: split(arguments.folder, code)[1] for code in languages.NAMES if code != "en"}
    rows = [
        [
            code,
            savings(Predictor(languages=[code], engine="embedded"), sentences),
            savings(Predictor(languages=list(texts), engine="embedded"), sentences),
        ]
        for code, sentences in texts.items()
    ]
    rows += [[code, trained_savings(arguments.folder, code), ""] for code in arguments.train]
    print(table(["Savings, %", "alone", "with all four on"], rows), following(texts), sep="\n\n")


if __name__ == "__main__":
    main()
