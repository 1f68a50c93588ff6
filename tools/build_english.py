"""Builds the English model that ships.

    python tools/build_english.py FOLDER

FOLDER holds NAME.txt.xz for each name in WEIGHTS; the README beside the models describes them.
"""

import argparse
from pathlib import Path

import english_lexicon

from foretype_engine import corpus, model
from foretype_engine.training import Options, Source, train

MAX_BYTES = 29_900_000

# From tools/fit_source_weights.py.
WEIGHTS = {
    "casino": 1.18,
    "chitchat": 1.11,
    "common_voice": 1.03,
    "goemotions": 2.83,
    "interviews_usesthis": 1.42,
    "mts_dialog": 1.83,
    "persuasion": 1.02,
    "podcasts_general": 0.36,
    "sgd": 0.8,
    "stackexchange_startups": 1.2,
    "state_of_the_union": 1.44,
    "storybooks": 2.93,
    "synthetic_persona_chat": 0.43,
    "taskmaster": 0.67,
    "tatoeba": 1.15,
    "tatoeba_extra": 1.17,
    "topical_chat": 0.64,
    "wikipedia": 0.85,
}


def sources(folder: Path) -> list[Source]:
    return [Source(folder / f"{name}.txt.xz", weight) for name, weight in WEIGHTS.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--output", type=Path, default=model.SHIPPED / "en.model")
    arguments = parser.parse_args()
    texts = sources(arguments.folder)
    lexicon = english_lexicon.build(corpus.read_tokens([s.path for s in texts], lambda _: None))
    options = Options(language="en", max_bytes=MAX_BYTES, lexicon=lexicon)
    words = train(texts, arguments.output, options)
    print(f"{arguments.output}: {words:,} words, {len(lexicon.frequencies):,} distinct")


if __name__ == "__main__":
    main()
