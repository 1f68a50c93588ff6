"""Tunes the neural stage's ranker on texts that no model was trained on.

    python tools/tune_neural.py TEXT... [--states FILE]

It needs `foretype neural install` with the small model, and serves the large one too. Run it again
whenever the embedded engine's features or the English model change. The language model takes most
of the time, so --states keeps what it computed for the next run.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from ranker_fit import Example, fit, judge
from tune_ranker import LETTERS, example

from foretype import paths
from foretype_engine import mix, model
from foretype_engine.arrays import Array
from foretype_engine.document import WINDOW, Document
from foretype_engine.evaluation.documents import read_documents
from foretype_engine.neural import prompt, scoring
from foretype_engine.neural.loaded import Loaded
from foretype_engine.personal import Personal
from foretype_engine.text import WORD

SITTING = 20_000  # characters
SITTINGS = 3  # from each text
# The texts hardly ever repeat themselves, and people do. So some documents are made habits, which
# the personal store has learned a few times before the sitting.
HABITS = 0.05
HEAD_BATCH = 64


def sittings(path: Path) -> list[list[str]]:
    """Runs of documents from all over the text."""
    runs: list[list[str]] = [[]]
    for document in read_documents(path, None):
        runs[-1].append(document)
        if sum(map(len, runs[-1])) >= SITTING:
            runs.append([])
    return runs[:: max(1, (len(runs) - 1) // SITTINGS)][:SITTINGS]


def hidden_states(loaded: Loaded, documents: Sequence[str], known: dict[int, Array]) -> list[Array]:
    """The language model's state before each word."""
    messages, contexts = prompt.Messages(), []
    for document in documents:
        for word in WORD.finditer(document):
            before = document[: word.start()][-WINDOW:]
            contexts.append(tuple(loaded.context(messages.prompt(before, ""))))
        messages.add(document, "", "")
    for context in reversed(contexts):  # the longest first, so that its tokens run in batches
        if hash(context) not in known:
            known[hash(context)] = loaded.cache.ends(context, [()])[0].hidden
    return [known[hash(context)] for context in contexts]


def lists(
    loaded: Loaded, english: model.Model, documents: Sequence[str], states: list[Array]
) -> Iterator[Example]:
    """The lists that someone with a young personal store meets while typing the documents."""
    chance, window = random.Random(0).random, Document()
    personal = Personal(None, [english], print)
    engine = mix.Mix(english, personal)
    for document in documents:
        if chance() < HABITS:
            for _ in range(2 + int(4 * chance())):
                personal.learn(document)
    batches = (states[start : start + HEAD_BATCH] for start in range(0, len(states), HEAD_BATCH))
    next_tokens = (row for batch in batches for row in loaded.network.predict(batch))
    for document in documents:
        engine.refresh(personal.refresh())
        for word, next_token in zip(WORD.finditer(document), next_tokens, strict=False):
            for letters, share in enumerate(LETTERS[: len(word[0])]):
                if chance() >= share:
                    continue
                query = window.query(document[: word.start() + letters])
                scored, features = scoring.gather(loaded.lexicon, next_token, query, engine)
                if found := example(query, replace(scored, features=features), word[0]):
                    shift = scoring.blended_scores(features) - mix.starting_scores(features)
                    yield found._replace(offsets=found.offsets + shift)
        personal.learn(document)
    personal.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", nargs="+", type=Path, metavar="TEXT")
    parser.add_argument("--states", type=Path, help="an .npz file, made if it is missing")
    parser.add_argument("--output", type=Path, default=scoring.RANKER)
    arguments = parser.parse_args()
    english, examples, known = model.shipped("en"), [], {}
    loaded = Loaded(paths.neural_folder(), english)
    if arguments.states and arguments.states.exists():
        saved = np.load(arguments.states)
        known = dict(zip(saved["contexts"].tolist(), saved["states"], strict=True))
    for documents in (run for path in arguments.texts for run in sittings(path)):
        examples += lists(loaded, english, documents, hidden_states(loaded, documents, known))
    if arguments.states:
        np.savez(arguments.states, contexts=list(known), states=list(known.values()))
    ranker = fit(examples)
    ranker.save(arguments.output, scoring.FEATURES)
    loss, hits = judge(ranker, examples[::20])
    print(f"{len(examples):,} lists; on them the loss is {loss:.3f} and the hit rate {hits:.1%}")


if __name__ == "__main__":
    main()
