"""Starting and stopping the daemon.

Qt has the main thread. The back end, the Composer and the control interface share an asyncio loop
on a second, and the engine has a third. All three start side by side.
"""

import asyncio
import gc
import signal
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from foretype import allocator, control, faults, last_good, paths
from foretype.engine_thread import EngineThread
from foretype.runloop import RunLoop
from foretype.settings import Settings, Suggestions
from foretype.views import Gesture
from foretype_engine.errors import EngineError
from foretype_engine.neural.layout import is_installed
from foretype_platform.backend import BackendError
from foretype_platform.choose import choose

if TYPE_CHECKING:
    from foretype.ui.app import QtDesktop
    from foretype_engine import Predictor


class Daemon:
    """Its public methods are the windows' `Controls`."""

    def __init__(
        self, backend: str, *, model: Path | None, language: str | None, engine: str | None
    ) -> None:
        faults.set_up_logging()
        self._desktop: Future[QtDesktop] = Future()
        self._settings = last_good.at_start(self._notify)
        self._backend, self._why = choose(backend)
        self._model, self._language, self._engine_name = model, language, engine
        self._engine = EngineThread()
        self._loop = asyncio.new_event_loop()
        self._core: RunLoop | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._pads: asyncio.Task[None] | None = None
        self._failure: BaseException | None = None
        self._quitting = False

    def run(self, *, welcome: bool) -> None:
        allocator.keep_little()
        sys.setswitchinterval(0.001)  # a key must not queue behind another thread's 5 ms turn
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.quit())
        opened = self._open_engine(self._settings)
        from foretype.ui.app import QtDesktop

        desktop = QtDesktop(self, self._settings)
        self._desktop.set_result(desktop)
        core = threading.Thread(target=self._run_core, args=(desktop, opened, welcome), daemon=True)
        core.start()
        desktop.run()
        self.quit()
        core.join()
        self._engine.close()
        if self._failure:
            raise self._failure

    def post(self, gesture: Gesture) -> None:
        self._on_loop(lambda core: core.handle(gesture))

    def set_paused(self, paused: bool) -> None:
        self._on_loop(lambda core: core.set_paused(paused))

    def reload_settings(self) -> None:
        async def reload(core: RunLoop) -> None:
            await core.reload_settings()
            self._watch_pads(core)

        self._on_loop(lambda core: self._spawn(reload(core)))

    def capture(self, heard: Callable[[str], None] | None) -> None:
        self._on_loop(lambda core: core.capture(heard))
        self._on_loop(self._watch_pads)

    def quit(self) -> None:
        self._quitting = True
        self._on_loop(RunLoop.quit)

    def _on_loop(self, job: Callable[[RunLoop], object]) -> None:
        self._loop.call_soon_threadsafe(lambda: self._core and job(self._core))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _open_engine(self, settings: Settings) -> Future[None]:
        def opener() -> "Predictor":
            from foretype.engines import open_predictor

            return open_predictor(
                settings,
                model=self._model,
                language=self._language,
                engine=self._engine_name,
                personal=paths.data_folder(),
                notify=self._notify,
            )

        name = self._engine_name or settings.suggestions.engine
        if name == "auto":
            name = "neural" if is_installed(paths.neural_folder()) else "embedded"
        return self._engine.open(opener, name)

    async def _wait_for_engine(self, opened: Future[None]) -> None:
        """A model that the settings name may be gone. One on the command line has to be there."""
        try:
            await asyncio.wrap_future(opened)
        except (EngineError, OSError) as error:
            if self._model or self._language or self._engine_name:
                raise
            shipped = Suggestions(engine="embedded")
            await asyncio.wrap_future(
                self._open_engine(replace(self._settings, suggestions=shipped))
            )
            self._notify(f"{error}\nFor now, Foretype uses its own model.")

    def _notify(self, message: str) -> None:
        faults.log.warning(message)
        self._desktop.add_done_callback(lambda desktop: desktop.result().notify(message))

    def _run_core(self, desktop: "QtDesktop", opened: Future[None], welcome: bool) -> None:
        try:
            self._loop.run_until_complete(self._serve(desktop, opened, welcome))
        except BaseException as error:
            self._failure = error
        finally:
            desktop.close()

    async def _serve(self, desktop: "QtDesktop", opened: Future[None], welcome: bool) -> None:
        core = RunLoop(self._settings, self._backend, desktop, self._engine, self._open_engine)
        self._core = core
        if self._quitting:
            return
        hearing = asyncio.Event()

        async def announce(ready: Callable[[], None]) -> None:
            await self._wait_for_engine(opened)
            await hearing.wait()
            core.resend_claim()
            gc.freeze()  # or a full collection walks all that start-up made, in mid-word
            ready()
            faults.log.info("Foretype is listening. %s", self._why)
            if not core.can_show_list:
                self._notify("Foretype can't show its list on this desktop. Turn on XWayland.")
            self._watch_pads(core)
            (desktop.show_welcome if welcome else desktop.first_run)()
            await core.stopped.wait()

        async with control.listen(core) as ready:
            work = [self._backend.run(core.handle, hearing.set), announce(ready)]
            try:
                done, _ = await asyncio.wait(map(self._spawn, work), return_when="FIRST_COMPLETED")
            finally:
                core.close()
                for task in self._tasks:
                    task.cancel()
                await asyncio.gather(*self._tasks, return_exceptions=True)
            for task in done:
                task.result()

    def _watch_pads(self, core: RunLoop) -> None:
        """On Linux, game controllers are read apart from the back end, and only when needed."""
        if sys.platform != "linux":
            return
        switches = core.settings.switches
        bound = frozenset(name for name in (switches.select, switches.step) if name[:3] == "Pad")
        earlier = self._pads

        async def watch() -> None:
            if earlier:  # it must let go of its devices first
                earlier.cancel()
                with suppress(asyncio.CancelledError):
                    await earlier
            if bound or core.heard:
                from foretype_platform.evdev.pads import watch_pads

                try:
                    await watch_pads(core.handle, lambda: bound)
                except BackendError as error:
                    if bound:
                        self._notify(str(error))

        self._pads = self._spawn(watch())
