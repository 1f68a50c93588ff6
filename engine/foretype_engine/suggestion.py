"""What the engine answers with."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`text` takes the place of the last `replaces` characters before the caret."""

    text: str
    replaces: int
