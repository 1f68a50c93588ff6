"""The lists that were put on screen, so that a pick takes what the user saw."""

from collections import deque
from dataclasses import dataclass

from foretype.composer.messages import Predicted
from foretype_engine.suggestion import Suggestion

ASSUMED_PAINT_MS = 100  # where the popup never tells us


@dataclass(slots=True, repr=False)
class Shown:
    """With no suggestions, it is the offer to suggest. `position` is the caret's at the time."""

    version: int
    answer: Predicted
    suggestions: tuple[Suggestion, ...]
    position: int
    visible_at: float

    @property
    def is_offer(self) -> bool:
        return not self.suggestions

    @property
    def spoken(self) -> str:
        return ", ".join(suggestion.text for suggestion in self.suggestions)


class Lists:
    def __init__(self) -> None:
        self.version = 0
        self._recent: deque[Shown] = deque(maxlen=8)

    @property
    def current(self) -> Shown | None:
        return self._recent[-1] if self._recent else None

    def show(
        self, answer: Predicted, suggestions: tuple[Suggestion, ...], position: int, time: float
    ) -> None:
        self.version += 1
        visible_at = time + ASSUMED_PAINT_MS
        self._recent.append(Shown(self.version, answer, suggestions, position, visible_at))

    def hide(self) -> None:
        self._recent.clear()

    def painted(self, version: int, time: float) -> None:
        if shown := self.find(version):
            shown.visible_at = min(shown.visible_at, time)

    def find(self, version: int) -> Shown | None:
        return next((shown for shown in self._recent if shown.version == version), None)

    def seen_at(self, time: float) -> Shown | None:
        seen = [shown for shown in self._recent if shown.visible_at <= time]
        return seen[-1] if seen else self.current
