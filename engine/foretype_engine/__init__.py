"""Text in, suggestions out."""

from typing import TYPE_CHECKING, Any

from foretype_engine.errors import EngineError
from foretype_engine.suggestion import Suggestion

if TYPE_CHECKING:
    from foretype_engine.predictor import Predictor

__all__ = ["EngineError", "Predictor", "Suggestion"]


def __getattr__(name: str) -> Any:
    """Import numpy only for those who predict, and not for those who only split words."""
    if name != "Predictor":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from foretype_engine.predictor import Predictor

    return Predictor
