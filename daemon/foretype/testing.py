"""Foretype with no display, for an application's own tests. docs/key-scripts.md has examples."""

from pathlib import Path

from foretype.scripts import steps
from foretype.scripts.session import Session
from foretype.scripts.steps import ScriptError
from foretype.settings import Settings
from foretype_engine import Predictor

__all__ = ["ScriptError", "Session", "replay"]


def replay(
    script: str | Path, predictor: Predictor | None = None, settings: Settings | None = None
) -> Session:
    """Run a key script, given as its text or its Path, and return the session as it ended.

    Raises ScriptError, with the line's number, for a bad step or a failed expectation.
    """
    parsed = steps.read(script) if isinstance(script, Path) else steps.parse(script, "script")
    session = Session(predictor, settings)
    parsed.run(session)
    return session
