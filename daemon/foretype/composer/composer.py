"""The Composer: timestamped events in, effects out.

An event first changes the state: the Field and its text, through the Writer for keys and through
Access for switches and the board. Then `_publish` works out what the outside should look like (the
claim, the request to the engine, the popup, the board, the status) and emits what differs. The
caller sends a Tick when `deadline` comes. There is none while nothing is going on.
"""

from dataclasses import replace

from foretype.composer import ledger, popup
from foretype.composer.field import Field
from foretype.composer.messages import (
    Consent,
    Effect,
    Input,
    Learn,
    Paused,
    Predicted,
    Reconfigured,
    Reread,
    ShowBoard,
    ShowPopup,
    Tick,
)
from foretype.composer.narrator import Narrator
from foretype.composer.prompts import PromptWatch
from foretype.composer.suggester import Suggester
from foretype.composer.writer import Writer
from foretype.scanning.access import Access
from foretype.scanning.layout import Layouts
from foretype.settings import AppRule, Settings
from foretype.views import BoardView, CellChosen, EntryClicked, Painted, PointerOver, Popup, Status
from foretype_platform.events import (
    CaretMoved,
    Claim,
    Clicked,
    Dropped,
    FieldKind,
    Focused,
    Pressed,
    Reply,
    Surrounding,
    Switched,
)


class Composer:
    def __init__(self, settings: Settings, layouts: Layouts) -> None:
        self.settings = settings
        self.suggester = Suggester()
        self.access = Access(settings, layouts, self._emit)
        self.deadline: float | None = None
        self._effects: list[Effect] = []
        self._watch = PromptWatch()
        self._paused = self._recording = self._pointer_is_ours = False
        self._declined: frozenset[str] = frozenset()
        self._time = 0.0
        self._idle_at: float | None = None
        self._seen = 0
        self._claim: Claim | None = None
        self._popup: Popup | None = None
        self._board: BoardView | None = None
        self._status: Status | None = None
        self._focus = Focused(0, FieldKind.UNKNOWN)
        self._enter()

    def handle(self, event: Input) -> list[Effect]:
        self._time = max(self._time, event.time)
        breaks, learned = self.field.tracker.breaks, self.field.learns
        forward = self._dispatch(event)
        self._run_timers()
        if self.field.tracker.breaks != breaks:
            self.suggester.reset()
        self._hand_over_settled(learned)
        is_awaited = isinstance(event, Switched) or (isinstance(event, Pressed) and event.held)
        self._publish(is_awaited=is_awaited, forward=forward)
        effects, self._effects = self._effects, []
        return effects

    def start_afresh(self, time: float) -> list[Effect]:
        """After a fault, forget the text and the scan.

        What is known of the outside stays: the focus, the pause, password prompts, and the last
        key's serial, without which the gate would refuse all that the board types.
        """
        self.suggester = Suggester()
        self.access = Access(self.settings, self.access.layouts, self._emit)
        self._effects = [ShowPopup(None)]
        self._claim = self._popup = self._status = None
        self._time = max(self._time, time)
        self._enter()
        return self.handle(Tick(time))

    def _dispatch(self, event: Input) -> bool:
        """Returns whether a held key goes on to the application."""
        match event:
            case Pressed():
                return self._press(event) and event.held
            case Clicked():
                self._seen = event.serial
                if not self._pointer_is_ours:
                    self.writer.interrupt()
                    self.field.click(event.time)
            case PointerOver():
                self._pointer_is_ours = event.inside
            case Dropped():
                self._claim = None
                self.field.tracker.lose(event.time)
            case Focused():
                self._refocus(event)
            case Surrounding() if self.field.is_watched and not self._paused:
                self.field.tracker.read(event)
            case CaretMoved():
                self.field.tracker.caret = event.caret
            case Predicted():
                self.suggester.receive(event, self.field)
            case Painted():
                self.suggester.lists.painted(event.version, event.time)
            case EntryClicked():
                self._click_entry(event)
            case Switched() | CellChosen():
                self._idle_at = event.time + ledger.IDLE_MS
                self.access.handle(event, self.writer)
            case Paused():
                self._pause(event.paused)
            case Reconfigured():
                self._declined, self._recording = event.declined, event.recording
                self._configure(event.settings)
        return False

    def _press(self, event: Pressed) -> bool:
        self._seen = event.serial
        if event.held and event.key.chord == self._pause_chord():
            self._pause(not self._paused)
            return False
        self._idle_at = event.time + ledger.IDLE_MS
        return self.writer.press(event.key, event.time, held=event.held)

    def _click_entry(self, click: EntryClicked) -> None:
        shown = self.suggester.lists.find(click.version)
        if click.forget:
            self.writer.forget(shown, click.slot)
        else:
            self.writer.click(shown, click.slot, click.time, capital=click.capital)

    def _pause(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused = paused
            self._refocus(self._focus)

    def _refocus(self, focus: Focused) -> None:
        self._focus = focus  # first, so that no fault leaves us believing in the old field
        self.field.leave()
        self._hand_over_settled(self.field.learns)
        self._enter()

    def _enter(self) -> None:
        focus = replace(self._focus, time=self._time)
        if self._paused:  # as in a secret field, nothing of the keys is kept
            focus = replace(focus, kind=FieldKind.SECRET)
        self.suggester.reset()
        self.field = Field(focus, self.settings, self._watch)
        self.writer = Writer(self.field, self.suggester, self._emit)
        self._narrator = Narrator()

    def _configure(self, settings: Settings) -> None:
        if settings == self.settings:
            return
        was_watched = self.field.is_watched
        self.settings = self.field.settings = settings
        self.access.configure(settings)
        self.suggester.reset()
        if not was_watched:
            self.field.tracker.lose(self._time)

    def _emit(self, effect: Effect) -> None:
        self._effects.append(effect)
        if isinstance(effect, Consent) and effect.given:
            rule = replace(self.settings.apps.get(effect.app, AppRule()), suggest=True)
            self._configure(replace(self.settings, apps={**self.settings.apps, effect.app: rule}))
        elif isinstance(effect, Consent):
            self._declined |= {effect.app}

    def _run_timers(self) -> None:
        tracker = self.field.tracker
        if tracker.tick(self._time) and self.field.is_watched:
            self._emit(Reread())
        if self._idle_at is not None and self._time >= self._idle_at:
            self._idle_at = None
            tracker.ledger.settle_sentences()
        self.access.tick(self._time, self.writer)

    def _hand_over_settled(self, learns: bool) -> None:
        tracker = self.field.tracker
        for piece in tracker.ledger.take():
            if learns:
                self._emit(Learn(piece.text, piece.before, self.field.app))
        if not self.field.learns:
            tracker.ledger.clear(tracker.position)

    def _pause_chord(self) -> str:
        """Where Foretype is off for good, the application keeps this key too."""
        is_off = self._focus.kind == FieldKind.SECRET or not (self._paused or self.field.is_watched)
        return "" if is_off else self.settings.keys.pause

    def _may_offer(self) -> bool:
        """The board has a cell for consent, and no popup in which an offer could be seen."""
        is_unwelcome = self.field.focus.full_screen or self.field.app in self._declined
        return self.field.wants_consent and not is_unwelcome and not self.access.is_shown

    def _publish(self, *, is_awaited: bool, forward: bool) -> None:
        field, time = self.field, self._time
        request = self.suggester.update(
            field, time, may_offer=self._may_offer(), board=self.access.is_shown
        )
        self._effects += self._narrator.update(field, self.suggester.lists.current)
        self.access.update(field, self.suggester, time)

        chords = frozenset({*self.writer.bindings(time), self._pause_chord()} - {""})
        claim = Claim(chords, self.access.switches)
        if is_awaited or self.writer.outputs or claim != self._claim:
            self._effects.insert(0, Reply(self._seen, claim, tuple(self.writer.outputs), forward))
            self._claim, self.writer.outputs = claim, []
        if request:
            self._emit(request)
        if (view := self._popup_view()) != self._popup:
            self._popup = view
            self._emit(ShowPopup(view))
        if (board := self.access.view()) != self._board:
            self._board = board
            self._emit(ShowBoard(board))
        if (status := self._status_view()) != self._status:
            self._status = status
            self._emit(status)
        self.deadline = self._next_deadline()

    def _next_deadline(self) -> float | None:
        tracker = self.field.tracker
        times = [tracker.deadline, self.suggester.deadline, self.access.deadline]
        times += self.writer.deadlines()
        times += [] if tracker.ledger.is_empty else [self._idle_at]
        return min((time for time in times if time is not None and time > self._time), default=None)

    def _popup_view(self) -> Popup | None:
        shown = None if self.access.is_shown else self.suggester.lists.current
        recording = self._recording and self.field.kind == FieldKind.PROSE
        if not shown and not recording:
            return None
        return Popup(
            version=shown.version if shown else 0,
            entries=popup.entries(shown, self.field) if shown else (),
            caret=self.field.tracker.caret,
            highlight=self.access.list_highlight,
            recording=recording,
            note="Forget which word?" if self.writer.forgetting else "",
        )

    def _status_view(self) -> Status:
        status = Status(
            "on",
            app=self.field.app,
            field=str(self._focus.kind if self._paused else self.field.kind),
            language=self.suggester.language,
            recording=self._recording,
        )
        if self._paused:
            return replace(status, state="paused")
        if self.field.silence:
            return replace(status, state="silent", reason=self.field.silence)
        if self.settings.privacy.off_the_record:
            return replace(status, state="off-the-record")
        return status
