"""The engine's front door: text in, a list of suggestions out."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Self

from foretype_engine import casing, elision, listing, obscenities, paper_engines
from foretype_engine import model as models
from foretype_engine.abbreviations import Abbreviations
from foretype_engine.document import Document, Query
from foretype_engine.errors import EngineError
from foretype_engine.language_choice import LanguageChoice
from foretype_engine.languages import rules
from foretype_engine.mix import Mix
from foretype_engine.neural import layout, processor
from foretype_engine.personal import Personal
from foretype_engine.suggestion import Suggestion
from foretype_engine.text import MAX_WORD, WORD, fold, tokens

if TYPE_CHECKING:
    from foretype_engine.neural.stage import Stage

ENGINES = ("auto", "embedded", "neural", *paper_engines.NAMES)
MAX_SUGGESTIONS = 50
_LANGUAGE_SAMPLE = 300  # characters


class Predictor:
    """Suggests words, and learns from settled text. One thread may call it at a time."""

    def __init__(
        self,
        *,
        languages: Sequence[str] = ("en",),
        model: Path | None = None,
        engine: str = "auto",
        personal: Path | None = None,
        neural: Path | None = None,
        abbreviations: Mapping[str, str] = MappingProxyType({}),
        notify: Callable[[str], None] = lambda notice: None,
        context_length: int = paper_engines.CONTEXT_LENGTH,
        dimensions: int | None = None,
        weighting: str = paper_engines.WEIGHTING,
    ) -> None:
        """`model` is a file from training, used in place of the shipped `languages`.

        `personal` is the folder of the personal store; without one, what is learned is lost on
        closing. `neural` is the folder that `foretype neural install` fills. `notify` is told of
        trouble that doesn't stop suggestions. The last three settings are for the LSA engines.
        """
        if engine not in ENGINES:
            raise EngineError(f"no engine named {engine!r}: choose from {', '.join(ENGINES)}")
        opened = models.choose(languages, model)
        self._scorers = [
            paper_engines.build(
                engine, m, context_length=context_length, dimensions=dimensions, weighting=weighting
            )
            for m in opened
            if engine in paper_engines.NAMES
        ]
        self._stages = [_open_stage(engine, neural, m, notify) for m in opened]
        self._is_obscene = [lru_cache(4096)(obscenities.matcher(m.language)) for m in opened]
        self._abbreviations = Abbreviations(abbreviations)
        self._choice = LanguageChoice(opened)
        self._document = Document()
        self._personal = Personal(personal and Path(personal), opened, notify)
        self._reloads = self._personal.reloads
        self._mixes = [Mix(m, self._personal) for m in opened]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def suggest(
        self,
        text: str,
        count: int = 5,
        *,
        app: str = "",
        skip: Collection[str] = (),
        multiline: bool = True,
        wait: float | None = None,
    ) -> list[Suggestion]:
        """The best `count` suggestions for the text before the caret, cased and best first.

        `skip` holds suggestions to leave out. Without `multiline`, no abbreviation of several
        lines is offered. `wait` is how many seconds the neural stage may take; None is no limit.
        """
        if not 0 <= count <= MAX_SUGGESTIONS:
            raise EngineError(f"a list has from 0 to {MAX_SUGGESTIONS} suggestions")
        query, language = self._query(text, app)
        offers = []
        # No word begins straight after a digit: a pick would be glued to `mp3`.
        if count and len(query.prefix) <= MAX_WORD and not query.before[-1:].isdigit():
            offers = self._offers(query, language, count, skip, wait)
        suggestions = [Suggestion(offer, len(query.typed)) for offer in offers]
        expansion = self._abbreviations.expand(text, multiline=multiline)
        if expansion and expansion.text not in skip:
            others = [other for other in suggestions if other.text != expansion.text]
            return [expansion, *others][:count]
        return suggestions

    def learn(self, text: str, *, before: str = "", app: str = "") -> None:
        """Learn from settled text. `before` is context that is not to be learned itself."""
        self._personal.learn(text, before)
        self._follow_store()
        if len(self._mixes) > 1:
            self._choice.learn(map(fold, tokens(text[-_LANGUAGE_SAMPLE:])))
        for stage in filter(None, self._stages):
            stage.learn(text, before, app)

    def forget(self, word: str) -> None:
        """Erase a word from the personal store, and never offer it again."""
        self._personal.forget(word)
        self._follow_store()

    def is_word(self, word: str) -> bool:
        """Whether a word, in any case, is in the dictionary of a language in use."""
        folded = fold(word)
        vocabularies = (mix.model.vocabulary for mix in self._mixes)
        return any(words.ids.find(folded) >= words.first_word for words in vocabularies)

    def next_letters(
        self, text: str, *, app: str = "", skip: Collection[str] = ()
    ) -> dict[str, float]:
        """How likely each lower-case letter, or an apostrophe, is to be typed next.

        The words in `skip` are taken not to be meant. What is missing from 1 is the chance that
        the word ends here.
        """
        query, language = self._query(text, app)
        skipped = set(map(fold, skip))
        return listing.next_letters(
            query,
            self._mixes[language],
            lambda word: word not in skipped and self._may_offer(word, language),
        )

    def language(self, text: str) -> str:
        """The code of the language that is being written."""
        return self._mixes[self._query(text, "")[1]].model.language

    def close(self) -> None:
        """Write out what was learned."""
        for stage in filter(None, self._stages):
            stage.close()
        self._personal.close()

    def _query(self, text: str, app: str) -> tuple[Query, int]:
        """Where the caret is, and which of the models speaks its language."""
        query = self._document.query(text, app)
        language = self._choice.pick(query.tokens, query.prefix)
        self._mixes[language].refresh(self._personal.refresh())
        self._follow_store()
        return query, language

    def _follow_store(self) -> None:
        """What is erased or forgotten there must not live on in the neural stage's prompt."""
        if self._reloads != self._personal.reloads:
            self._reloads = self._personal.reloads
            for stage in filter(None, self._stages):
                stage.forget()

    def _offers(
        self, query: Query, language: int, count: int, skip: Collection[str], wait: float | None
    ) -> list[str]:
        mix, stage = self._mixes[language], self._stages[language]

        def written(text: str) -> str | None:
            """The text as it is to be listed, or None if it may not be."""
            folded = fold(text)
            for word in (folded,) if folded.isalpha() else (folded, *WORD.findall(folded)):
                if not self._may_offer(word, language):
                    return None
            text = casing.in_users_characters(text, query)
            return None if text == query.typed or text in skip else text

        if self._scorers:
            ranked = listing.by_paper(query, mix.model, self._scorers[language])
            return list(islice(filter(None, map(written, ranked)), count))

        def rank(query: Query, written: Callable[[str], str | None]) -> list[str]:
            offers = stage.rank(query, mix, count, len(skip), written, wait) if stage else None
            return offers or listing.by_keys_saved(query, mix, count, len(skip), written)

        return elision.offers(query, rules(mix.model.language), count, written, rank)

    def _may_offer(self, word: str, language: int) -> bool:
        if self._personal.is_blocked(word):
            return False
        if not self._is_obscene[language](word):
            return True
        return word in self._personal.last_seen or word in self._document.counts


def _open_stage(
    engine: str, folder: Path | None, model: models.Model, notify: Callable[[str], None]
) -> Stage | None:
    is_wanted = engine == "neural" or (engine == "auto" and processor.is_quick())
    if is_wanted and folder and layout.is_installed(folder):
        from foretype_engine.neural.stage import Stage

        return Stage.open(folder, model, notify)
    if engine == "neural":
        raise EngineError("the neural stage is not installed; run `foretype neural install`")
    return None
