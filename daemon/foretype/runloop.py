"""Feeds events to the Composer and carries out its effects, on one asyncio loop.

Nothing here blocks: the engine, the disk and the windows each have a thread of their own.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from foretype import config, faults, last_good, paths
from foretype.composer import messages as m
from foretype.composer.composer import Composer
from foretype.engine_thread import EngineThread
from foretype.errors import UserError
from foretype.scanning import layout
from foretype.scripts.recorder import Recorder
from foretype.settings import Settings
from foretype.tally import Tally
from foretype.views import Desktop, EntryClicked, Popup, Status
from foretype_engine.errors import EngineError
from foretype_platform.backend import Backend, DrawsList
from foretype_platform.events import (
    Claim,
    Clicked,
    FieldKind,
    Focused,
    Pressed,
    Reply,
    Switched,
    now,
)

SAVE_TALLY_AFTER_S = 10


class RunLoop:
    def __init__(
        self,
        settings: Settings,
        backend: Backend,
        desktop: Desktop,
        engine: EngineThread,
        reopen_engine: Callable[[Settings], Future[None]],
    ) -> None:
        self.settings = settings
        self.stopped = asyncio.Event()
        self.heard: Callable[[str], None] | None = None
        self._loop = asyncio.get_running_loop()
        self._backend, self._desktop = backend, desktop
        self._engine, self._reopen_engine = engine, reopen_engine
        self._disk = ThreadPoolExecutor(1, "disk")
        self._tally = Tally(paths.data_folder() / "tally.json")
        self._composer = Composer(settings, layout.load(settings.board.layout))
        self._status = Status("on")
        self._reply = Reply(0, Claim())
        self._recorder: Recorder | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._save_timer: asyncio.TimerHandle | None = None
        self._reconfigure()

    @property
    def can_show_list(self) -> bool:
        draws = isinstance(self._backend, DrawsList) and self._backend.draws_list
        return draws or self._desktop.can_float

    def handle(self, event: m.Input) -> None:
        if self.heard and (name := _name_of(event)):
            self.heard(name)
        if isinstance(event, Switched) and self.heard:
            return
        try:
            effects = self._composer.handle(event)
        except Exception as error:  # the gate sends on a held key by itself
            faults.report(error)
            effects = self._composer.start_afresh(now())
        if self._recorder:
            self._recorder.observe(event, effects, self._composer.field)
        for effect in effects:
            self._carry_out(effect)
        self._set_timer()
        if isinstance(event, Focused):
            self._reconfigure()  # a new day may have begun

    def status(self) -> Status:
        return replace(
            self._status,
            keystrokes_saved=self._tally.keystrokes_saved,
            backend=self._backend.name,
            engine=self._engine.name,
        )

    def set_paused(self, paused: bool) -> None:
        self.handle(m.Paused(now(), paused))

    def open_settings(self) -> None:
        self._desktop.open_settings()

    def capture(self, heard: Callable[[str], None] | None) -> None:
        self.heard = heard
        self.resend_claim()

    def resend_claim(self) -> None:
        self._carry_out(replace(self._reply, outputs=(), forward=False))

    def start_recording(self, file: Path) -> None:
        self._recorder = Recorder(file, self._disk.submit)
        self._reconfigure()
        self._backend.reread()

    def stop_recording(self) -> None:
        recorder, self._recorder = self._recorder, None
        self._reconfigure()
        if recorder:
            recorder.close()

    def suggest(self, text: str, count: int) -> Awaitable[list[tuple[str, int]]]:
        return asyncio.wrap_future(
            self._engine.call(
                lambda engine: [(each.text, each.replaces) for each in engine.suggest(text, count)]
            )
        )

    def learn(self, text: str) -> Awaitable[None]:
        if self.settings.privacy.off_the_record or not self.settings.privacy.learn:
            raise UserError("Learning is turned off.")
        return asyncio.wrap_future(self._engine.call(lambda engine: engine.learn(text)))

    def quit(self) -> None:
        self.stopped.set()

    async def reload_settings(self) -> None:
        """A file with a mistake changes nothing."""
        try:
            settings = await self._loop.run_in_executor(self._disk, last_good.load)
            layouts = await self._loop.run_in_executor(
                self._disk, layout.load, settings.board.layout
            )
            old, self.settings = self.settings, settings
            self._composer.access.layouts = layouts
            self._reconfigure()
            self._desktop.apply(settings)
            if _engine_settings(old) != _engine_settings(settings):
                await asyncio.wrap_future(self._reopen_engine(settings))
        except (UserError, EngineError, OSError) as error:
            self.notify(str(error))

    def notify(self, message: str) -> None:
        faults.log.warning(message)
        self._desktop.notify(message)

    def close(self) -> None:
        self.handle(Focused(now(), FieldKind.SECRET))  # settles what is left to learn
        self.stop_recording()
        if self._save_timer:
            self._save_tally()
        self._disk.shutdown()

    def _carry_out(self, effect: m.Effect) -> None:
        match effect:
            case Reply():
                self._reply = effect
                self._backend.reply(replace(effect, claim=Claim()) if self.heard else effect)
            case m.Reread():
                self._backend.reread()
            case m.Predict():
                self._engine.predict(effect, self._predicted)
            case m.ShowPopup(popup):
                self._show_popup(popup)
            case m.ShowBoard(board):
                self._desktop.show_board(board)
            case Status():
                self._status = effect
                self._desktop.show_status(self.status())
            case m.Learn(text, before, app):
                self._engine.do(lambda engine: engine.learn(text, before=before, app=app))
            case m.Forget(word):
                self._engine.do(lambda engine: engine.forget(word))
            case m.Speak(text, whole):
                self._desktop.speak(text, whole=whole)
            case m.Play(sound):
                self._desktop.play(sound)
            case m.Saved(keys):
                self._tally.keystrokes_saved += keys
                self._save_tally_soon()
            case m.Consent(app, given=True):
                self.settings = self._composer.settings
                self._disk.submit(self._save_consent, app)
            case m.Consent(app):
                self._tally.decline(app)
                self._save_tally_soon()

    def _predicted(self, answer: m.Predicted) -> None:
        def deliver() -> None:
            typable = (each for each in answer.suggestions if self._backend.can_type(each.text))
            if self.can_show_list:  # or we would take keys for a list that nobody sees
                self.handle(replace(answer, suggestions=tuple(typable)))

        self._loop.call_soon_threadsafe(deliver)

    def _show_popup(self, popup: Popup | None) -> None:
        backend = self._backend
        if not isinstance(backend, DrawsList) or not backend.draws_list:
            self._desktop.show_popup(popup)
            return
        shown = popup or Popup(0, ())
        backend.show_list(
            [(entry.label, entry.text) for entry in shown.entries],
            shown.highlight,
            lambda slot, forget: self.handle(EntryClicked(now(), shown.version, slot, forget)),
        )
        self._desktop.show_popup(replace(shown, entries=()) if shown.recording else None)

    def _reconfigure(self) -> None:
        self.handle(
            m.Reconfigured(now(), self.settings, self._tally.declined, bool(self._recorder))
        )

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if (deadline := self._composer.deadline) is not None:
            # A timer may fire a little early by our clock, and must count all the same.
            self._timer = self._loop.call_later(
                (deadline - now()) / 1000, lambda: self.handle(m.Tick(max(now(), deadline)))
            )

    def _save_consent(self, app: str) -> None:
        try:
            config.update(paths.config_file(), {("apps", app, "suggest"): True})
        except UserError as error:
            self.notify(str(error))

    def _save_tally_soon(self) -> None:
        if not self._save_timer:
            self._save_timer = self._loop.call_later(SAVE_TALLY_AFTER_S, self._save_tally)

    def _save_tally(self) -> None:
        self._save_timer = None
        self._disk.submit(self._tally.save)
        self._desktop.show_status(self.status())


def _engine_settings(settings: Settings) -> object:
    chosen = settings.suggestions
    return chosen.languages, chosen.engine, chosen.model, settings.lsa, settings.abbreviations


def _name_of(event: m.Input) -> str:
    match event:
        case Pressed():
            return event.key.chord
        case Clicked():
            return f"Button{event.button}"
        case Switched(down=True):
            return event.name
    return ""
