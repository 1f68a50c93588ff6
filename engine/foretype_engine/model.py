"""A trained model: vocabulary, n-grams, and the arrays of LSA and collaborative filtering."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from foretype_engine import modelfile
from foretype_engine.arrays import Array
from foretype_engine.cf_factors import Factors
from foretype_engine.errors import EngineError
from foretype_engine.lsa import Topics
from foretype_engine.ngrams import ID_SHIFT, Ngrams
from foretype_engine.vocabulary import Vocabulary

SHIPPED = Path(__file__).with_name("models")


class Model:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.facts, self.arrays = modelfile.read(path)
        self.language: str = self.facts["language"]
        self.vocabulary = Vocabulary(self.arrays)
        self.ngrams = Ngrams(self.arrays, self.vocabulary)
        self.topics = Topics(self.arrays)
        self.factors = Factors(self.arrays)

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            return cls(path)
        except (KeyError, ValueError):
            raise EngineError(f"{path}: parts of the model are missing; train it again") from None

    def successors(self, word: int) -> tuple[Array, Array]:
        """The ids of the words seen straight after a word, and how often each was."""
        start, end, _ = self.ngrams.run(0, word)
        counts = self.arrays["pair_count_values"].take(self.arrays["pair_counts"][start:end])
        return self.ngrams.entries[start:end] >> ID_SHIFT, counts


def shipped(language: str) -> Model:
    paths = {path.stem: path for path in SHIPPED.glob("*.model")}
    if language not in paths:
        raise EngineError(
            f"no model for the language {language!r}: choose from {', '.join(sorted(paths))}, "
            "or make one with `foretype train` and pass it as --model"
        )
    return Model.open(paths[language])


def choose(languages: Sequence[str], path: Path | None) -> list[Model]:
    """The model in a file if one is given, and otherwise those that ship for the languages."""
    if path:
        return [Model.open(Path(path))]
    if not languages:
        raise EngineError("no language was chosen")
    return [shipped(code) for code in dict.fromkeys(languages)]
