"""The text before the caret: worked out from the keys, and checked against the field.

Keys and readings race, so a reading can be behind the keys, level with them or ahead. After each
key the text is unconfirmed until a reading agrees. One that shows an earlier state only means that
the application is slow. Any other is foreign, and once the keys have been still for ECHO_MS it is
taken as the truth: the application changed the text.
"""

from collections import deque

from foretype.composer.edits import clusters, plain
from foretype.composer.ledger import Ledger
from foretype_platform.events import CONTEXT_BEFORE, Edit, Rect, Surrounding

ECHO_MS = 50  # read again this long after an unechoed key, then at doubling intervals
OVERDUE_MS = 300  # the list on screen is too old to pick from
GIVE_UP_MS = 1500
COMPARED = 200


class Tracker:
    """`adopts` is false where a reading can confirm the keys but is no context, as in terminals."""

    def __init__(self, time: float, *, readable: bool, adopts: bool) -> None:
        self.text = ""
        self.position = 0
        self.anchored = False
        """Whether `text` is the field's own, and not just what was typed since we lost track."""
        self.after = ""
        self.selected = False
        self.caret: Rect | None = None
        self.confirmed = True
        self.foreign = False
        self.breaks = 0
        """Goes up whenever positions from before no longer hold."""
        self.hollow = False
        """The field has never held what was typed into it."""
        self.deadline: float | None = None
        self.ledger = Ledger()
        self._readable = readable
        self._adopts = adopts and readable
        self._has_echoed = False
        self._may_be_sent = False
        self._reading: Surrounding | None = None
        self._earlier: deque[str] = deque(maxlen=1000)
        self._changed_at = self._unconfirmed_at = time
        self._changed(time)

    def is_overdue(self, time: float) -> bool:
        return not self.confirmed and time >= self._unconfirmed_at + OVERDUE_MS

    def knows_start_of(self, length: int) -> bool:
        """Whether we know what stands before the last `length` characters."""
        return self.anchored or length < len(self.text)

    def apply(self, edit: Edit, time: float) -> None:
        for _ in range(edit.delete):
            self._earlier.append(self._tail(self.text))
            self.text = self.text[:-1]
            self.position -= 1
        self.ledger.deleted_to(self.position)
        for character in edit.insert:
            self._earlier.append(self._tail(self.text))
            self.text = (self.text + character)[-CONTEXT_BEFORE:]
            self.position += 1
        self.selected = False
        self._may_be_sent = edit.insert == "\n"
        self._changed(time)

    def backspace(self, time: float) -> None:
        if self.selected or not self.text or len(clusters(self.text[-32:])[-1]) > 1:
            self.lose(time)
        else:
            self.apply(Edit(1, ""), time)

    def lose(self, time: float, *, may_send: bool = False) -> None:
        """The caret or the text may have changed. `may_send`: as by a click on a Send button."""
        self.ledger.interrupt(self.position)
        self._restart("", anchored=False)
        self.after, self.selected = "", False
        self._may_be_sent = may_send
        self._reading = None
        self._changed(time)

    def end_line(self, time: float) -> None:
        """Enter, in a field where it runs or sends what was typed."""
        self.ledger.interrupt(self.position, word_is_whole=True)
        self.ledger.settle()
        self.lose(time)

    def read(self, reading: Surrounding) -> None:
        self.caret = reading.caret
        if self.hollow:
            self._reconsider(reading)
        elif self._readable:
            self._reading = reading
            self._notice_sending(reading)
            self._compare(reading.time)

    def tick(self, time: float) -> bool:
        """Whether the field should be read again."""
        if self.deadline is None or time < self.deadline:
            return False
        waited = time - self._changed_at
        if waited < GIVE_UP_MS:
            self.deadline = self._changed_at + min(2 * waited, GIVE_UP_MS)
            return True
        self.deadline = None
        if self._adopts and self._reading:
            self._give_up(self._reading, time)
        return False

    def _changed(self, time: float) -> None:
        if not self._readable or self.hollow:
            self.ledger.echo(self.text, self.position, anchored=self.anchored)
            return
        self._unconfirm(time)
        self._changed_at, self.deadline = time, time + ECHO_MS
        if self.foreign and self._reading and self._agrees(self._reading):  # it was ahead
            self._confirm(self._reading)

    def _unconfirm(self, time: float) -> None:
        if self.confirmed:
            self.confirmed, self._unconfirmed_at = False, time

    def _compare(self, time: float) -> None:
        reading = self._reading
        assert reading
        if self._agrees(reading):
            self._confirm(reading)
        elif self._is_behind(reading):
            self.foreign = False
        elif self.confirmed:
            self.foreign = True
            self._unconfirm(time)
            self._changed_at, self.deadline = time, time + ECHO_MS
        elif self._adopts and time >= self._changed_at + ECHO_MS and self.anchored:
            self._adopt(reading)
        else:
            self.foreign = self.anchored  # with no anchor, it may as well be behind

    def _agrees(self, reading: Surrounding) -> bool:
        theirs, ours = self._tail(reading.before), self._tail(self.text)
        return theirs == ours if self.anchored else theirs.endswith(ours)

    def _is_behind(self, reading: Surrounding) -> bool:
        return not self.confirmed and self.anchored and self._tail(reading.before) in self._earlier

    def _confirm(self, reading: Surrounding) -> None:
        self._has_echoed |= bool(self._earlier and self.text)
        if self._adopts:
            self.text, self.anchored = reading.before[-CONTEXT_BEFORE:], True
            self.after, self.selected = reading.after, reading.selected
            if not reading.selected:
                self.ledger.strike_missing(reading.before + reading.after)
        self.confirmed, self.foreign, self.deadline = True, False, None
        self._earlier.clear()
        self.ledger.echo(self.text, self.position, anchored=self.anchored)

    def _adopt(self, reading: Surrounding) -> None:
        self.ledger.interrupt(self.position)
        self._restart(reading.before, anchored=True)
        self._confirm(reading)

    def _notice_sending(self, reading: Surrounding) -> None:
        """A field that empties itself after Enter or a click has sent its text, not lost it."""
        if self._may_be_sent and not (reading.before or reading.after or reading.selected):
            entered = self.text.endswith("\n")
            self.ledger.interrupt(self.position - entered, word_is_whole=entered)
            self.ledger.settle()

    def _give_up(self, reading: Surrounding, time: float) -> None:
        if self._has_echoed or reading.before.strip() or not self.text.strip():
            self._adopt(reading)
        else:
            self.hollow = self.confirmed = True
            self.foreign = False
            self.lose(time)

    def _reconsider(self, reading: Surrounding) -> None:
        """The field was only slow."""
        if len(self.text.strip()) > 2 and self._agrees(reading):
            self.hollow, self._has_echoed = False, True
            self._adopt(reading)

    def _restart(self, text: str, *, anchored: bool) -> None:
        self.text, self.anchored, self.foreign = text, anchored, False
        self.breaks += 1
        self._earlier.clear()

    @staticmethod
    def _tail(text: str) -> str:
        return plain(text[-COMPARED:])
