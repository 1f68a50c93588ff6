"""Tables 1 to 4 of Miller and Wolf's "Word Completion with Latent Semantic Analysis".

    python benchmarks/lsa_paper.py REUTERS [--retention 0.4 2 4 8]

REUTERS is the text of Reuters-21578, with a blank line between articles. Every twentieth article is
typed, and the rest is for training. All four retentions take about ten minutes of one core.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
from paper_protocol import add_word, default_engine, train_on_content_words
from tqdm import tqdm

from foretype_engine.arrays import Array
from foretype_engine.evaluation.documents import content_words, hold_back, read_documents
from foretype_engine.evaluation.measures import Tally
from foretype_engine.evaluation.report import table
from foretype_engine.lsa import SENTENCES, WEIGHTINGS, Topics
from foretype_engine.lsa_training import train_space
from foretype_engine.paper_engines import tie_breaks
from foretype_engine.text import SENTENCE_ENDS, tokens
from foretype_engine.vocabulary import Vocabulary

LENGTHS = (5, 10, 15, 20, 30)
HELD_BACK = 20  # one article in so many
CAP = "CAP"
CHUNK = 4096  # words scored at once

Setting = tuple[str, float, int]
"""CAP or a weighting of SOS, the retention r in percent, and the context length ℓ."""


def sentences(article: str) -> Iterator[list[str]]:
    for _, sentence in groupby(tokens(article), SENTENCE_ENDS.__contains__):
        if words := content_words(" ".join(sentence)):
            yield words


def train_sentence_space(articles: list[str], vocabulary: Vocabulary, dimensions: int) -> Topics:
    found = [
        [vocabulary.ids[word] for word in sentence if word in vocabulary.ids]
        for article in articles
        for sentence in sentences(article)
    ]
    words = np.array([word for sentence in found for word in sentence])
    numbers = np.repeat(np.arange(len(found)), list(map(len, found)))
    size = len(vocabulary)
    return Topics(train_space(SENTENCES, words, numbers, size, dimensions, size), SENTENCES)


class Experiment:
    """The test words, filed by their first letter so that each letter is one matrix product."""

    def __init__(self, vocabulary: Vocabulary, articles: list[str]) -> None:
        self.vocabulary = vocabulary
        self.ties = tie_breaks(vocabulary)
        self.by_initial: dict[str, list[tuple[str, Array]]] = defaultdict(list)
        for words in map(content_words, articles):
            ids = np.array([vocabulary.ids.find(word) for word in words], int)
            for place, word in enumerate(words):
                self.by_initial[word[0]].append((word, ids[:place]))

    def run(self, score: Callable[[slice, list[Array]], Array]) -> Tally:
        """`score` takes a range of words and some contexts, and gives a row for each context."""
        tally = Tally()
        for initial, cases in self.by_initial.items():
            candidates = slice(*self.vocabulary.span(initial))
            for start in range(0, len(cases), CHUNK):
                words, contexts = zip(*cases[start : start + CHUNK], strict=True)
                for word, scores in zip(words, score(candidates, list(contexts)), strict=True):
                    add_word(tally, self.vocabulary, word, scores + self.ties[candidates])
        return tally


def lsa_scores(
    topics: Topics, method: str, length: int, candidates: slice, contexts: list[Array]
) -> Array:
    contexts = [context[-length:] for context in contexts]
    if method == CAP:
        documents = np.array([topics.fold_document(context) for context in contexts])
        return topics.document_cosines(candidates, documents)
    sums = np.array([topics.sum_of_similarities(context, method) for context in contexts])
    return topics.cosines(candidates, sums)


def paper_tables(
    training: list[str], experiment: Experiment, retentions: Sequence[float]
) -> dict[str, Tally]:
    """Prints tables 1 to 3, and returns the rows of table 4."""
    vocabulary, most = experiment.vocabulary, max(retentions)
    dimensions = {r: max(round(r / 100 * len(vocabulary)), 1) for r in retentions}
    space = train_sentence_space(training, vocabulary, dimensions[most])
    tables = {
        "Table 1: CAP": {f"r = {r}% ({n})": (CAP, r) for r, n in dimensions.items()},
        "Table 2: SOS": {f"r = {r}% ({n})": ("constant", r) for r, n in dimensions.items()},
        f"Table 3: SOS, r = {most}%": {weighting: (weighting, most) for weighting in WEIGHTINGS},
    }
    wanted = {(*row, n) for rows in tables.values() for row in rows.values() for n in LENGTHS}
    results: dict[Setting, Tally] = {}
    for method, r, length in tqdm(sorted(wanted), "settings", leave=False, disable=None):
        score = partial(lsa_scores, space.retain(dimensions[r]), method, length)
        results[method, r, length] = experiment.run(score)
    print("Each cell is KS / HR / KUP.\n")
    for title, rows in tables.items():
        cells = [
            [name, *(" / ".join(figures(results[*row, n])) for n in LENGTHS)]
            for name, row in rows.items()
        ]
        print(table([title, *(f"ℓ = {n}" for n in LENGTHS)], cells), end="\n\n", flush=True)
    cap = min(retentions, key=lambda r: abs(r - 2))  # the paper's best
    return {
        f"CAP, r = {cap}%": results[CAP, cap, 30],
        f"SOS, constant, r = {most}%": results["constant", most, 30],
        f"SOS, step, r = {most}%": results["step", most, 30],
    }


def figures(tally: Tally) -> list[str]:
    measures = tally.measures()
    ks, hr, kup = (measures[m] for m in ("word_savings", "hit_rate", "keystrokes_until_prediction"))
    return [f"{ks:.1f}", f"{hr:.1f}", f"{kup:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("reuters", type=Path, metavar="REUTERS")
    parser.add_argument(
        "--retention", nargs="*", type=float, default=[0.4], help="percentages of the dimensions"
    )
    parser.add_argument("--no-default", action="store_true", help="leave out the default engine")
    parser.add_argument(
        "--tuning", action="store_true", help="drop the test articles, and type other ones"
    )
    arguments = parser.parse_args()

    training, test = hold_back(read_documents(arguments.reuters, None), HELD_BACK)
    if arguments.tuning:
        training, test = hold_back(training, HELD_BACK)
    with tempfile.TemporaryDirectory() as folder:
        model = train_on_content_words(training, Path(folder))
        experiment = Experiment(model.vocabulary, test)
        rows = (
            paper_tables(training, experiment, arguments.retention) if arguments.retention else {}
        )
        rows["word frequency alone"] = experiment.run(lambda _, cases: np.zeros((len(cases), 1)))
        if not arguments.no_default:
            rows["default engine"] = default_engine(model, test)
    cells = [[name, *figures(tally)] for name, tally in rows.items()]
    print(table(["Table 4: ℓ = 30", "KS", "HR", "KUP"], cells))
    print(f"\n{rows['word frequency alone'].words:,} words of {len(test):,} articles were typed.")


if __name__ == "__main__":
    main()
