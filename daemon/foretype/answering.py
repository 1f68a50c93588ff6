"""Turns the Composer's request into calls on the Predictor."""

from typing import TYPE_CHECKING

from foretype.composer.messages import Predict, Predicted

if TYPE_CHECKING:
    from foretype_engine import Predictor


def answer(predictor: "Predictor", request: Predict, wait: float | None = None) -> Predicted:
    """The caller sets the answer's time."""
    known = frozenset(filter(predictor.is_word, request.words))
    if not request.count:
        return Predicted(0, request, known=known)
    suggestions = predictor.suggest(
        request.text,
        request.count,
        app=request.app,
        skip=request.skip,
        multiline=request.multiline,
        wait=wait,
    )
    # A letter is only chosen for a word that no list has had.
    listed = request.skip | {suggestion.text for suggestion in suggestions}
    odds = (
        predictor.next_letters(request.text, app=request.app, skip=listed)
        if request.letters
        else {}
    )
    letters = tuple(sorted(odds, key=odds.__getitem__, reverse=True))
    language = predictor.language(request.text)
    return Predicted(0, request, tuple(suggestions), known, letters, language)
