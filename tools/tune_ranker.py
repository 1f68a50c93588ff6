"""Tunes the embedded engine's ranker on texts that no model was trained on.

    python tools/tune_ranker.py TEXT... --articles FILE

Each text is typed in sittings of several lengths, so that the ranker meets personal stores both
empty and well filled, and with small models made from the text's own start, as users make them.
Lists are taken at each of a word's first letters whether or not an earlier list held the word.
Otherwise the ranker would learn to hide a word from whoever overlooks it once.
"""

import argparse
import random
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from ranker_fit import Example, fit, judge

from foretype_engine import casing, mix, model, training
from foretype_engine.document import Document, Query
from foretype_engine.evaluation.documents import content_words, read_documents
from foretype_engine.evidence import FEATURES
from foretype_engine.personal import Personal
from foretype_engine.text import WORD, fold

SITTINGS = (15_000, 30_000, 50_000)  # characters; one more takes the rest
# The texts hardly ever repeat themselves, and people do. So this share of a sitting's lines has
# been learned a few times before it starts.
HABITS = 0.04
SMALL_MODELS = (1_000, 15_000, 100_000)  # characters to train on
SMALL_MODEL_SITTING = 8_000
KEYWORD_CORPUS = 10_000_000
KEYWORDS_AN_ARTICLE = 200
# The chance of taking the list after so many letters: about how often a typist gets that far.
LETTERS = (1.0, 0.8, 0.5, 0.25, 0.15, 0.1)


def split(documents: Sequence[str], sizes: Sequence[int]) -> list[Sequence[str]]:
    """Runs of documents of about these many characters, and then the rest."""
    ends = np.cumsum([len(document) for document in documents]).searchsorted(np.cumsum(sizes)) + 1
    return [documents[a:b] for a, b in zip([0, *ends], [*ends, None], strict=True)]


def sitting(
    trained: model.Model,
    documents: Sequence[str],
    window: Document | None = None,
    *,
    learn: bool = True,
    habits: float = 0.0,
) -> Iterator[Example]:
    """The lists that someone with a new personal store meets while typing the documents."""
    chance = random.Random(0).random
    window = Document() if window is None else window
    personal = Personal(None, [trained], print)
    engine = mix.Mix(trained, personal)
    for line in "\n".join(documents).splitlines():
        if chance() < habits:
            for _ in range(1 + int(4 * chance())):
                personal.learn(line)
    for document in documents:
        engine.refresh(personal.refresh())
        for match in WORD.finditer(document):
            for letters, share in enumerate(LETTERS[: len(match[0])]):
                if chance() < share:
                    query = window.query(document[: match.start() + letters])
                    if found := example(query, engine.score(query), match[0]):
                        yield found
        if learn:
            personal.learn(document)
    personal.close()


def example(query: Query, scored: mix.Scored, word: str) -> Example | None:
    """None if the list teaches nothing: `word` isn't in it, or has no rival."""
    if fold(word) not in scored.words or len(scored.words) < 2:
        return None
    right = np.zeros((len(scored.words), 2), bool)
    case_is_forced = query.sentence_start or query.case == "shouting"
    column = slice(None) if case_is_forced else int(word != word.lower())
    right[scored.words.index(fold(word)), column] = True
    # A text shows only what was typed in the end, so it has no name begun without its capital.
    likelihoods = (1, 0.002) if query.case == "lower" else casing.likelihoods(query)
    offsets = mix.starting_scores(scored.features) + np.log(likelihoods, dtype="f4")
    if scored.slips is not None:
        offsets += np.log(scored.slips, dtype="f4")[:, None]
    return Example(scored.features.astype(np.float16, order="C"), offsets, right)


def own_model_sitting(seen: Sequence[str], unseen: Sequence[str]) -> Iterator[Example]:
    with tempfile.TemporaryDirectory() as folder:
        text, output = Path(folder, "text.txt"), Path(folder, "own.model")
        text.write_text("\n\n".join(seen), "utf-8")
        training.train([training.Source(text)], output)
        yield from sitting(model.Model.open(output), unseen)


def everyday_sittings(documents: Sequence[str]) -> Iterator[Example]:
    english = model.shipped("en")
    for number, part in enumerate(split(documents, SITTINGS)):
        yield from sitting(english, part, habits=HABITS if number else 0)
    for size in SMALL_MODELS:
        yield from own_model_sitting(*split(documents, [size, SMALL_MODEL_SITTING])[:2])


def keyword_sittings(path: Path) -> Iterator[Example]:
    """Text with no small words or punctuation, as in notes, with a large model made from it."""
    articles = [content_words(article) for article in read_documents(path, KEYWORD_CORPUS)]
    seen = [" ".join(words) for number, words in enumerate(articles) if number % 10]
    unseen = [" ".join(words[:KEYWORDS_AN_ARTICLE]) for words in articles[::10]]
    return own_model_sitting(seen, unseen)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", type=Path, metavar="TEXT")
    parser.add_argument("--articles", type=Path, required=True, help="such as Wikipedia's")
    parser.add_argument("--output", type=Path, default=mix.RANKER)
    arguments = parser.parse_args()
    examples = list(keyword_sittings(arguments.articles))
    for path in arguments.texts:
        examples += everyday_sittings(read_documents(path, None))
    ranker = fit(examples)
    ranker.save(arguments.output, FEATURES)
    loss, hits = judge(ranker, examples[::20])
    print(f"{len(examples):,} lists; on them the loss is {loss:.3f} and the hit rate {hits:.1%}")


if __name__ == "__main__":
    main()
