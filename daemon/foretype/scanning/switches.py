"""From a switch's raw ups and downs to the presses that the user meant."""

from foretype.settings import Switches


class Debouncer:
    """A press counts once it has lasted the minimum hold, unless it follows the last too soon."""

    def __init__(self, settings: Switches) -> None:
        self._settings = settings
        self._down_at: float | None = None
        self._counted = False
        self._quiet_until = float("-inf")

    @property
    def deadline(self) -> float | None:
        """When the press under way will have lasted long enough."""
        if self._down_at is None or self._counted:
            return None
        return self._down_at + self._settings.minimum_hold_ms

    def down(self, time: float) -> None:
        self._counted = False
        self._down_at = time if time >= self._quiet_until else None

    def is_due(self, time: float) -> bool:
        """True once for each press that counts."""
        if self.deadline is None or time < self.deadline:
            return False
        self._counted = True
        return True

    def up(self, time: float) -> bool:
        """Whether this ends a press that counted."""
        counted, self._counted, self._down_at = self._counted, False, None
        if counted:
            self._quiet_until = time + self._settings.ignore_repeats_ms
        return counted
