"""How often the word that was meant is among the first five, beside Hunspell.

    python benchmarks/spelling_help.py [--clean TEXT...]

The misspellings are codespell's (pip install codespell), with no context. They are split in two
by the word that was meant: --tuning is for trying changes, and the other half is for reporting.
Needs hunspell and its en_US dictionary.
"""

import argparse
import random
import re
import subprocess
import zlib
from importlib.resources import files
from pathlib import Path
from unittest.mock import patch

from foretype_engine import Predictor
from foretype_engine.evaluation.documents import read_documents
from foretype_engine.evaluation.measures import Tally
from foretype_engine.evaluation.typist import everyday
from foretype_engine.spelling import Corrector

LIST = 5


def misspellings(count: int, tuning: bool) -> list[tuple[str, str]]:
    """Those of one word that have one correction."""
    text = (files("codespell_lib") / "data" / "dictionary.txt").read_text("utf-8")
    pairs = re.findall(r"^([a-z']+)->([a-z']+)$", text.lower(), re.MULTILINE)
    half = [pair for pair in pairs if (zlib.crc32(pair[1].encode()) % 2 == 0) == tuning]
    return random.Random(0).sample(half, min(count, len(half)))


def hunspell(words: list[str]) -> list[list[str] | None]:
    """Its suggestions for each word, or None for a word that it accepts."""
    lines = "".join(f"^{word}\n" for word in words)
    command = ["hunspell", "-a", "-d", "en_US"]
    output = subprocess.run(command, input=lines, capture_output=True, text=True, check=True).stdout
    answers = [answer.strip() for answer in re.split(r"(?m)^\n", output.partition("\n")[2])[:-1]]
    return [
        answer.partition(": ")[2].lower().split(", ") if answer.startswith(("&", "#")) else None
        for answer in answers
    ]


def compare(pairs: list[tuple[str, str]]) -> None:
    typed, meant = map(list, zip(*pairs, strict=True))
    with Predictor(engine="embedded") as predictor:
        ours = [[s.text.lower() for s in predictor.suggest(word, LIST)] for word in typed]
        we_know = [predictor.is_word(word) for word in meant]
    theirs = [found or [] for found in hunspell(typed)]
    # Capitalised, so that names count as known.
    they_know = [found is None for found in hunspell([word.capitalize() for word in meant])]
    groups = {
        "all": range(len(pairs)),
        "Hunspell knows the word": [i for i, known in enumerate(they_know) if known],
        "both know it": [i for i, known in enumerate(they_know) if known and we_know[i]],
    }
    print(f"{'misspellings':32}{'':>6}{'in five':>10}{'first':>8}")
    for group, places in groups.items():
        for name, lists in (("Foretype", ours), ("Hunspell", theirs)):
            five, first = (sum(meant[i] in lists[i][:n] for i in places) for n in (LIST, 1))
            total = len(places)
            print(f"{group:24}{name:8}{total:6}{five / total:10.1%}{first / total:8.1%}")


def savings(path: Path) -> float:
    with Predictor(engine="embedded") as predictor:
        return sum(everyday(predictor, read_documents(path), LIST), Tally()).savings


def cost_on_clean_text(path: Path) -> None:
    helped = savings(path)
    with (
        patch.object(Corrector, "_candidates", return_value=([], [])),
        patch.object(Corrector, "unmarked", return_value=([], [])),
    ):
        print(f"{path.name}: savings {helped:.2f} with spelling help, {savings(path):.2f} without")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--count", type=int, default=1000, help="misspellings to try")
    parser.add_argument("--tuning", action="store_true", help="use the tuning half")
    parser.add_argument("--clean", nargs="+", type=Path, default=[], metavar="TEXT")
    arguments = parser.parse_args()
    if arguments.count:
        compare(misspellings(arguments.count, arguments.tuning))
    for path in arguments.clean:
        cost_on_clean_text(path)


if __name__ == "__main__":
    main()
