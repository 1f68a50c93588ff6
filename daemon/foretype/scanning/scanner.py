"""Moving a highlight over rows of cells, and choosing one with one or two switches.

automatic  the highlight moves by itself, and a press chooses
step       one switch moves the highlight, and the other chooses
hold       the highlight moves while the switch is held, and letting go chooses

In a chosen row, one more stop after the last cell leads back to the rows. After `loops` rounds with
no choice, a row is left, and scanning of the rows rests until the next press.
"""

from dataclasses import dataclass

from foretype.scanning.switches import Debouncer
from foretype.settings import Switches

Place = tuple[int, int]
Grid = tuple[tuple[Place, ...], ...]
"""The cells that can be chosen, row by row. No row is empty."""


@dataclass(frozen=True, slots=True)
class Stop:
    row: int
    column: int | None = None
    leaving: bool = False


class Scanner:
    def __init__(self, settings: Switches, *, linear: bool) -> None:
        self._settings = settings
        self._linear = linear
        self._select, self._step = Debouncer(settings), Debouncer(settings)
        self._grid: Grid = ()
        self._stops: list[Stop] = []
        self._index = self._loops = 0
        self._in_row = self._resting = self._held = False
        self._moves_at: float | None = None

    @property
    def stop(self) -> Stop | None:
        return self._stops[self._index] if self._stops and not self._resting else None

    @property
    def deadline(self) -> float | None:
        # While a press is being timed, the highlight stays on what the user aimed at.
        return self._select.deadline or self._step.deadline or self._moves_at

    def start(self, grid: Grid, time: float) -> None:
        self._grid, self._resting = grid, False
        self._scan_rows(time)

    def replace(self, grid: Grid, changed_rows: set[int], time: float) -> None:
        """Take new content, without waking a scan that rests or leaving a row that is the same."""
        self._grid = grid
        if not self._in_row or self._stops[0].row in changed_rows:
            self._scan_rows(time)

    def rest(self) -> None:
        self._resting, self._moves_at = True, None

    def switch(self, name: str, time: float, *, down: bool) -> Place | None:
        """Returns the cell that was chosen, if one was."""
        if name not in (self._settings.select, self._settings.step):
            return None
        debouncer = self._select if name == self._settings.select else self._step
        if down:
            debouncer.down(time)
            return self.tick(time)
        chosen = self.tick(time)
        if debouncer.up(time) and debouncer is self._select and self._held:
            self._held = False
            return self._choose(time)
        return chosen

    def tick(self, time: float) -> Place | None:
        if self._select.is_due(time):
            return self._select_pressed(time)
        if self._step.is_due(time):
            if self._resting:
                self.start(self._grid, time)
            else:
                self._move(time)
        elif not self._select.deadline and self._moves_at is not None and time >= self._moves_at:
            # Keep the beat, but after a stall or a suspend don't race to catch up.
            late = time - self._moves_at > self._settings.interval_ms / 4
            self._move(time if late else self._moves_at)
        return None

    def _select_pressed(self, time: float) -> Place | None:
        if self._resting:
            self.start(self._grid, time)
        elif self._settings.method == "hold":
            self._held = True
            self._time_next_move(time)
        else:
            return self._choose(time)
        return None

    def _choose(self, time: float) -> Place | None:
        stop = self.stop
        if stop is None:
            return None
        if stop.leaving or stop.column is not None:
            self._scan_rows(time)
            return None if stop.column is None else (stop.row, stop.column)
        cells = next(row for row in self._grid if row[0][0] == stop.row)
        if len(cells) == 1:
            self._scan_rows(time)
            return cells[0]
        self._scan([*(Stop(*cell) for cell in cells), Stop(stop.row, leaving=True)], time)
        self._in_row = True
        return None

    def _move(self, time: float) -> None:
        if not self._stops:
            return
        self._index = (self._index + 1) % len(self._stops)
        self._loops += self._index == 0
        if self._settings.method != "automatic" or self._loops < self._settings.loops:
            self._time_next_move(time)
        elif self._in_row:
            self._scan_rows(time)
        else:
            self.rest()

    def _scan_rows(self, time: float) -> None:
        self._in_row = False
        if self._linear:
            self._scan([Stop(*cell) for row in self._grid for cell in row], time)
        else:
            self._scan([Stop(row[0][0]) for row in self._grid], time)

    def _scan(self, stops: list[Stop], time: float) -> None:
        self._stops, self._index, self._loops = stops, 0, 0
        self._time_next_move(time)

    def _time_next_move(self, time: float) -> None:
        settings = self._settings
        runs = self.stop is not None and (settings.method == "automatic" or self._held)
        delay = settings.interval_ms + (settings.first_delay_ms if self._index == 0 else 0)
        self._moves_at = time + delay if runs else None
