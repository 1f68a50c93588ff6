"""The result of one check."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """With a `note`, Foretype works but lacks something. With `broken`, it does not work."""

    level: Literal["ok", "note", "broken"]
    text: str
    fix: str = ""


Check = Callable[[], Iterator[Finding]]
