"""What each part of the embedded engine adds to keystroke savings.

    python benchmarks/ablation.py TEXT... --tune TUNING_TEXT...

The ranker is tuned afresh for each row, so that the other parts can make up for what is missing.
Recency is the text before the caret and the personal store.
It takes about three minutes of one core.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

sys.path.append(str(Path(__file__).parents[1] / "tools"))

from ranker_fit import fit
from tune_ranker import SITTINGS, sitting, split

from foretype_engine import Predictor, model
from foretype_engine.document import Document, Query
from foretype_engine.evaluation.documents import read_documents
from foretype_engine.evaluation.measures import Tally
from foretype_engine.evaluation.report import table
from foretype_engine.evaluation.typist import everyday
from foretype_engine.evidence import FEATURES
from foretype_engine.ranker import Ranker

# For runs without and with recency: each row's name, and the features that it goes without.
ROWS = {
    False: {
        "n-grams": ["cf", "lsa"],
        "n-grams, CF": ["lsa"],
        "n-grams, LSA": ["cf"],
        "n-grams, CF, LSA": [],
    },
    True: {
        "n-grams, recency": ["cf", "lsa"],
        "n-grams, recency, CF": ["lsa"],
        "n-grams, recency, LSA": ["cf"],
        "everything": [],
    },
}


class Forgetful(Document):
    """Gives the last tokens as context, and no counts of what came before."""

    def query(self, text: str, app: str = "") -> Query:
        return replace(super().query(text, app), document=Document())


def savings(ranker: Ranker, documents: list[str], recency: bool) -> float:
    with Predictor(engine="embedded") as predictor:
        predictor._mixes[0].ranker = ranker
        predictor._document = Document() if recency else Forgetful()
        return sum(everyday(predictor, documents, learn=recency), Tally()).savings


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("texts", nargs="+", type=Path, metavar="TEXT")
    parser.add_argument("--tune", nargs="+", type=Path, required=True, metavar="TUNING_TEXT")
    arguments = parser.parse_args()
    english, texts = model.shipped("en"), list(map(read_documents, arguments.texts))
    parts = [
        part for path in arguments.tune for part in split(read_documents(path, None), SITTINGS)[:2]
    ]
    lines = []
    for recency, rows in ROWS.items():
        examples = [
            example
            for part in parts
            for example in sitting(english, part, None if recency else Forgetful(), learn=recency)
        ]
        for name, unused in rows.items():
            ranker = fit(examples, unused=[FEATURES.index(feature) for feature in unused])
            found = [savings(ranker, documents, recency) for documents in texts]
            lines.append([name, *(f"{value:.1f}" for value in found), f"{mean(found):.2f}"])
            print(*lines[-1], file=sys.stderr)
    print(table(["", *(path.stem for path in arguments.texts), "mean"], lines))


if __name__ == "__main__":
    main()
