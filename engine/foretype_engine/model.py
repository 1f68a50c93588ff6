"""A trained model: vocabulary, n-grams, and the arrays of LSA and collaborative filtering."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from foretype_engine import model_parts, modelfile
from foretype_engine.arrays import Array
from foretype_engine.cf_factors import Factors
from foretype_engine.errors import EngineError
from foretype_engine.lsa import Topics
from foretype_engine.ngrams import ID_SHIFT, Ngrams
from foretype_engine.vocabulary import NON_WORDS, Vocabulary

SHIPPED = Path(__file__).with_name("models")
LANGUAGE_CODE = re.compile(r"[A-Za-z0-9_-]{0,35}")


class Model:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.facts, self.arrays = modelfile.read(path)
        if name := model_parts.misfit(self.arrays):
            raise EngineError(f"{path}: the model's {name!r} is missing or wrong; train it again")
        self.language: str = self.facts["language"]
        self.vocabulary = Vocabulary(self.arrays)
        if not LANGUAGE_CODE.fullmatch(self.language) or not self._has_sound_words():
            raise ValueError
        self.ngrams = Ngrams(self.arrays, self.vocabulary)
        self.topics = Topics(self.arrays)
        self.factors = Factors(self.arrays)

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            return cls(path)
        except (LookupError, ValueError, TypeError):
            problem = "the model's words or language are damaged; train it again"
            raise EngineError(f"{path}: {problem}") from None

    def successors(self, word: int) -> tuple[Array, Array]:
        """The ids of the words seen straight after a word, and how often each was."""
        start, end, _ = self.ngrams.run(0, word)
        counts = self.arrays["pair_count_values"].take(self.arrays["pair_counts"][start:end])
        return self.ngrams.entries[start:end] >> ID_SHIFT, counts

    def _has_sound_words(self) -> bool:
        """A model from elsewhere must not be able to press Enter, or to write to a terminal."""
        words, marks = self.vocabulary.words, self.vocabulary.first_word
        spelled = self.arrays["words"][len(" ".join(NON_WORDS)) :], self.arrays["irregular"]
        return (
            words[:marks] == NON_WORDS
            and len(words) == len(self.arrays["counts"])
            and not any(map(_has_controls, spelled))
        )


def _has_controls(utf8: Array) -> bool:
    upper_controls = (utf8[:-1] == 0xC2) & (utf8[1:] < 0xA0)
    return bool(((utf8 < 0x20) | (utf8 == 0x7F)).any() or upper_controls.any())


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
