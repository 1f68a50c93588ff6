"""The one place where settings and command-line options become a Predictor."""

from collections.abc import Callable
from pathlib import Path

from foretype import paths
from foretype.settings import Settings
from foretype_engine import languages
from foretype_engine.model import Model, choose
from foretype_engine.predictor import Predictor


def open_predictor(
    settings: Settings,
    *,
    model: Path | None = None,
    language: str | None = None,
    engine: str | None = None,
    personal: Path | None = None,
    notify: Callable[[str], None] = lambda notice: None,
) -> Predictor:
    """Options that are None come from the settings. `language` may be several, as in `en,de`."""
    codes, model = _choice(settings, model, language)
    return Predictor(
        languages=codes,
        model=model,
        engine=engine or settings.suggestions.engine,
        personal=personal,
        neural=paths.neural_folder(),
        abbreviations=settings.abbreviations,
        notify=notify,
        context_length=settings.lsa.context_length,
        dimensions=settings.lsa.dimensions or None,
        weighting=settings.lsa.weighting,
    )


def open_models(
    settings: Settings, *, model: Path | None = None, language: str | None = None
) -> list[Model]:
    """The models that `open_predictor` would use."""
    return choose(*_choice(settings, model, language))


def _choice(
    settings: Settings, model: Path | None, language: str | None
) -> tuple[list[str], Path | None]:
    chosen = settings.suggestions
    if language:
        return language.split(","), model
    if chosen.model and not model:
        model = Path(chosen.model).expanduser()
    return list(chosen.languages) or [languages.from_locale()], model
