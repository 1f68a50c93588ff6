"""What the two papers' experiments share: training on content words, and typing from scores."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from foretype_engine import Predictor
from foretype_engine.arrays import Array
from foretype_engine.evaluation.documents import content_words
from foretype_engine.evaluation.measures import Tally
from foretype_engine.evaluation.typist import add_paper_word, papers
from foretype_engine.model import Model
from foretype_engine.training import Source, train
from foretype_engine.vocabulary import Vocabulary

LIST_LENGTH = 5


def train_on_content_words(articles: Iterable[str], folder: Path) -> Model:
    """A model as `foretype train` makes it, from the articles less stop words and punctuation."""
    text, model = folder / "content.txt", folder / "content.model"
    text.write_text("\n".join(" ".join(content_words(article)) for article in articles), "utf-8")
    train([Source(text)], model)
    return Model.open(model)


def default_engine(model: Model, articles: Sequence[str]) -> Tally:
    with Predictor(model=model.path, engine="embedded") as predictor:
        shown = tqdm(articles, "default engine", leave=False, disable=None)
        return sum(papers(predictor, shown, LIST_LENGTH), Tally())


def add_word(tally: Tally, vocabulary: Vocabulary, word: str, scores: Array) -> None:
    """Types a word as the `papers` typist would, given the scores of all that share its initial.

    As in the papers, and unlike in a `Predictor`, a word that is fully typed can still be listed.
    """
    add_paper_word(tally, len(word), _listed_after(vocabulary, word, scores))


def _listed_after(vocabulary: Vocabulary, word: str, scores: Array) -> int | None:
    first, _ = vocabulary.span(word[0])
    if word not in vocabulary.ids or np.isnan(own := scores[vocabulary.ids[word] - first]):
        return None
    for typed in range(1, len(word) + 1):
        low, high = vocabulary.span(word[:typed])
        if np.count_nonzero(scores[low - first : high - first] >= own) <= LIST_LENGTH:
            return typed
    return None
