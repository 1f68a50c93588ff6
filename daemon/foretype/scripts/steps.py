"""Reading a key script and running it. docs/key-scripts.md lists the steps."""

import inspect
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from foretype.errors import UserError
from foretype.scripts.actions import STEPS, Actions, Failed
from foretype.scripts.session import Session
from foretype_engine.textfiles import read_text
from foretype_platform.backend import BackendError

STEP_MS = 500
MOST_BYTES = 16 << 20

_ARGUMENT = re.compile(r'"(?:[^"\\]|\\.)*"?|\S+')


class ScriptError(UserError, AssertionError):
    """A step that can't be read or done, or an expectation that fails."""


@dataclass(frozen=True, slots=True)
class Step:
    line: int
    action: Callable[..., None]
    arguments: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Script:
    name: str
    steps: tuple[Step, ...]

    def run(self, session: Session) -> None:
        actions, waited = Actions(session), True
        for step in self.steps:
            waits = step.action is Actions.wait
            if not waits and not waited:
                session.wait(STEP_MS)
            waited = waits
            try:
                step.action(actions, *step.arguments)
            except (Failed, ValueError, BackendError) as error:
                raise ScriptError(f"{self.name}, line {step.line}: {error}") from None
        if not waited:
            session.wait(STEP_MS)


def read(path: Path) -> Script:
    return parse(read_text(path, MOST_BYTES), str(path))


def parse(text: str, name: str) -> Script:
    steps = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                steps.append(_step(number, line))
            except ValueError as error:
                raise ScriptError(f"{name}, line {number}: {error}") from None
    return Script(name, tuple(steps))


def _step(number: int, line: str) -> Step:
    words = _ARGUMENT.findall(line)
    length = 2 if words[0] == "expect" else 1
    name, arguments = " ".join(words[:length]), tuple(map(_argument, words[length:]))
    if name not in STEPS:
        raise ValueError(f"{name[:40]!r} is not a step. The steps are: {', '.join(STEPS)}")
    try:
        inspect.signature(STEPS[name]).bind(None, *arguments)
    except TypeError:
        raise ValueError(f"write this step as: {STEPS[name].__doc__}") from None
    return Step(number, STEPS[name], arguments)


def _argument(word: str) -> str:
    if word.startswith(("“", "„")) and len(word) > 1:
        raise ValueError('put text between straight quotes, as in "text"')
    if not word.startswith('"'):
        return word
    try:
        text: str = json.loads(word, strict=False)
        text.encode()
    except ValueError:
        raise ValueError("a quoted argument must be a whole JSON string") from None
    return text
