"""Tunes the embedded engine's ranker on texts that no model was trained on.

    python tools/tune_ranker.py TEXT...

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
from foretype_engine.document import Document
from foretype_engine.evaluation.documents import read_documents
from foretype_engine.evidence import FEATURES
from foretype_engine.personal import Personal
from foretype_engine.text import WORD, fold

SITTINGS = (15_000, 30_000, 50_000)  # characters; one more takes the rest
SMALL_MODELS = (1_000, 15_000, 100_000)  # characters to train on
SMALL_MODEL_SITTING = 8_000
# The chance of taking the list after so many letters: about how often a typist gets that far.
LETTERS = (1.0, 0.8, 0.5, 0.25, 0.15, 0.1)


def split(documents: Sequence[str], sizes: Sequence[int]) -> list[Sequence[str]]:
    """Runs of documents of about these many characters, and then the rest."""
    ends = np.cumsum([len(document) for document in documents]).searchsorted(np.cumsum(sizes)) + 1
    return [documents[a:b] for a, b in zip([0, *ends], [*ends, None], strict=True)]


def sitting(trained: model.Model, documents: Sequence[str], window: Document) -> Iterator[Example]:
    """The lists that someone with a new personal store meets while typing the documents."""
    chance = random.Random(0).random
    personal = Personal(None, [trained], print)
    engine = mix.Mix(trained, personal)
    for document in documents:
        engine.refresh(personal.refresh())
        for match in WORD.finditer(document):
            for letters, share in enumerate(LETTERS[: len(match[0])]):
                if chance() < share:
                    query = window.query(document[: match.start() + letters])
                    if example := _example(engine, query, match[0]):
                        yield example
        personal.learn(document)
    personal.close()


def _example(engine: mix.Mix, query: mix.Query, word: str) -> Example | None:
    scored = engine.score(query)
    if fold(word) not in scored.words or len(scored.words) < 2:
        return None
    right = np.zeros((len(scored.words), 2), bool)
    case_is_forced = query.sentence_start or casing.is_shouting(query)
    column = slice(None) if case_is_forced else int(word != word.lower())
    right[scored.words.index(fold(word)), column] = True
    offsets = mix.starting_scores(scored.features) + np.log(casing.likelihoods(query), dtype="f4")
    if scored.slips is not None:
        offsets += np.log(scored.slips, dtype="f4")[:, None]
    return Example(scored.features.astype(np.float16, order="C"), offsets, right)


def small_model_sittings(documents: Sequence[str]) -> Iterator[Example]:
    with tempfile.TemporaryDirectory() as folder:
        for size in SMALL_MODELS:
            seen, unseen, _ = split(documents, [size, SMALL_MODEL_SITTING])
            text, output = Path(folder, f"{size}.txt"), Path(folder, f"{size}.model")
            text.write_text("\n\n".join(seen), "utf-8")
            training.train([training.Source(text)], output)
            yield from sitting(model.Model.open(output), unseen, Document())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", type=Path, metavar="TEXT")
    parser.add_argument("--output", type=Path, default=mix.RANKER)
    arguments = parser.parse_args()
    english, examples = model.shipped("en"), []
    for path in arguments.texts:
        documents = read_documents(path, None)
        for part in split(documents, SITTINGS):
            examples += sitting(english, part, Document())
        examples += small_model_sittings(documents)
    ranker = fit(examples)
    ranker.save(arguments.output, FEATURES)
    loss, hits = judge(ranker, examples[::20])
    print(f"{len(examples):,} lists; on them the loss is {loss:.3f} and the hit rate {hits:.1%}")


if __name__ == "__main__":
    main()
