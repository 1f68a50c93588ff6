"""The three figures of Ghosh, Rana and Tomar's "Word Prediction using Collaborative Filtering".

    python benchmarks/cf_paper.py WIKIPEDIA --out-of-domain TEXT... [--plot FILE]

WIKIPEDIA has a blank line between articles. Its first 1.5 million words are for training, and the
openings of its last articles are the text in domain. It takes under a minute of one core.
"""

import argparse
import tempfile
from collections.abc import Callable, Sequence
from itertools import accumulate, takewhile
from pathlib import Path

import numpy as np
from paper_protocol import add_word, default_engine, train_on_content_words

from foretype_engine import paper_engines
from foretype_engine.arrays import Array
from foretype_engine.evaluation import plots
from foretype_engine.evaluation.documents import content_words, read_documents
from foretype_engine.evaluation.measures import Tally
from foretype_engine.evaluation.report import table
from foretype_engine.model import Model
from foretype_engine.vocabulary import Vocabulary

TRAINING_WORDS = 1_500_000
TEST_ARTICLES = 100
OPENING_WORDS = 100  # the size of each of the paper's test sets
FIGURES = {
    "keystrokes_required": "1: keystrokes required",
    "keystrokes_saved": "2: keystrokes saved",
    "accuracy": "3: accuracy",
}

Scores = Callable[[Sequence[int], int, int], Array]
Results = dict[str, dict[str, Tally]]
"""By engine, and then by domain."""


def type_with(scores: Scores, vocabulary: Vocabulary, articles: list[str]) -> Tally:
    tally = Tally()
    for words in map(content_words, articles):
        ids = [vocabulary.ids.find(word) for word in words]
        for place, word in enumerate(words):
            add_word(tally, vocabulary, word, scores(ids[:place], *vocabulary.span(word[0])))
    return tally


def measure(model: Model, domains: dict[str, list[str]]) -> Results:
    bigram = paper_engines.build("bigram", model).scores
    frequency = paper_engines.tie_breaks(model.vocabulary)
    engines: dict[str, Scores] = {
        "bigram": bigram,
        "bigram with back-off": lambda ids, lo, hi: np.fmax(bigram(ids, lo, hi), frequency[lo:hi]),
        "cf": paper_engines.build("cf", model).scores,
    }
    results = {
        name: {
            domain: type_with(scores, model.vocabulary, text) for domain, text in domains.items()
        }
        for name, scores in engines.items()
    }
    results["default engine"] = {
        name: default_engine(model, text) for name, text in domains.items()
    }
    return results


def draw(results: Results, domains: list[str], path: Path) -> None:
    figure = plots.new_figure(path)
    for axes, (measure, title) in zip(figure.subplots(1, 3), FIGURES.items(), strict=True):
        series = [
            [tally.measures()[measure] for tally in tallies.values()]
            for tallies in results.values()
        ]
        plots.bars(axes, domains, series)
        axes.set_title(f"Figure {title}")
    plots.legend(figure, axes, list(results))
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("wikipedia", type=Path, metavar="WIKIPEDIA")
    parser.add_argument("--out-of-domain", nargs="+", type=Path, metavar="TEXT", required=True)
    parser.add_argument("--plot", type=Path, metavar="FILE")
    arguments = parser.parse_args()

    articles = read_documents(arguments.wikipedia, None)
    sizes = accumulate(len(article.split()) for article in articles)
    cut = len(list(takewhile(lambda size: size < TRAINING_WORDS, sizes))) + 1
    later = articles[cut:][-TEST_ARTICLES:]
    if not later:
        parser.error(f"{arguments.wikipedia} must hold more than {TRAINING_WORDS:,} words")
    domains = {
        "in domain": [" ".join(content_words(article)[:OPENING_WORDS]) for article in later],
        "out of domain": [d for path in arguments.out_of_domain for d in read_documents(path)],
    }
    with tempfile.TemporaryDirectory() as folder:
        results = measure(train_on_content_words(articles[:cut], Path(folder)), domains)

    for name, title in FIGURES.items():
        rows = [
            [engine, *(f"{tally.measures()[name]:.1f}" for tally in tallies.values())]
            for engine, tallies in results.items()
        ]
        print(table([f"Figure {title}, %", *domains], rows), end="\n\n")
    print(*(f"{tally.words:,} words {domain}." for domain, tally in results["cf"].items()))
    if arguments.plot:
        draw(results, list(domains), arguments.plot)


if __name__ == "__main__":
    main()
