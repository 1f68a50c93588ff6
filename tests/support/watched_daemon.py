"""A daemon that prints what it shows, one JSON line a change, and the test's view of one.

`python watched_daemon.py BACKEND` is the real run loop, Composer and back end with a fixed word
list and no windows, so it is light enough for an emulator. `python watched_daemon.py run ...` is
the whole of `foretype run ...`.
"""

import asyncio
import contextlib
import dataclasses
import json
import sys
import threading

from waiting import wait_for


def tell(**state):
    sys.stdout.write(json.dumps(state, default=dataclasses.asdict) + "\n")
    sys.stdout.flush()


class PrintingDesktop:
    def show_board(self, board):
        tell(board=board)

    def show_status(self, status):
        tell(status=status)

    def __getattr__(self, name):
        return lambda *_, **__: None


async def run_light(name):
    from foretype import config, faults, paths
    from foretype.engine_thread import EngineThread
    from foretype.runloop import RunLoop
    from foretype.views import Painted
    from foretype_platform.choose import choose
    from foretype_platform.events import now
    from word_list import WordList

    faults.set_up_logging()
    backend, _ = choose(name)
    engine, settings = EngineThread(), config.load(paths.config_file())
    engine.open(WordList)
    core = RunLoop(settings, backend, PrintingDesktop(), engine, None)
    show = core._show_popup

    def show_and_tell(popup):
        show(popup)
        if popup:  # or a pick would go to the list before, as the one on screen
            asyncio.get_running_loop().call_soon(core.handle, Painted(now(), popup.version))
        tell(popup=popup)

    core._show_popup = show_and_tell

    def ready():
        core.resend_claim()
        tell(ready=True)

    await backend.run(core.handle, ready)


def run_whole():
    from foretype.cli import main
    from foretype.runloop import RunLoop
    from foretype.ui.app import QtDesktop
    from foretype.views import Painted
    from foretype_platform.events import Surrounding

    def handle(self, event, real=RunLoop.handle):
        real(self, event)
        if isinstance(event, Painted):
            tell(painted=event)
        elif isinstance(event, Surrounding):
            tell(read_at=event.time)

    def show_popup(self, popup, real=RunLoop._show_popup):  # here, as the back end may draw it
        real(self, popup)
        tell(popup=popup)

    RunLoop.handle, RunLoop._show_popup = handle, show_popup

    def printing(name):
        real = getattr(QtDesktop, name)
        return lambda self, view: (real(self, view), getattr(PrintingDesktop(), name)(view))

    for name in ("show_board", "show_status"):
        setattr(QtDesktop, name, printing(name))
    first_run = QtDesktop.first_run
    QtDesktop.first_run = lambda self: (first_run(self), tell(ready=True))
    main()


class Watched:
    """Follows a process that runs this file with its standard output on a pipe."""

    def __init__(self, process, seconds=60):
        self.process = process
        self.on_change = lambda change: None
        self.history = []
        """Each popup that was shown."""
        self.output = []
        """The lines that weren't ours."""
        self.popup = self.board = self.status = self.ready = self.painted = None
        threading.Thread(target=self._read, daemon=True).start()
        wait_for(lambda: self.ready or process.poll() is not None, seconds=seconds)
        assert self.ready, f"the daemon ended: {self.output}"

    @property
    def listed(self):
        return [entry["text"] for entry in (self.popup or {"entries": []})["entries"]]

    @property
    def is_painted(self):
        """Whether the whole daemon's popup is on the screen as it now stands."""
        popup, painted = self.popup, self.painted
        return bool(popup and painted) and painted["version"] == popup["version"]

    @property
    def typed(self):
        """How much of the first suggestion the popup marks as typed."""
        return next((entry["typed"] for entry in (self.popup or {"entries": []})["entries"]), 0)

    @property
    def field(self):
        return self.status and self.status["field"]

    def _read(self):
        for line in self.process.stdout:
            with contextlib.suppress(ValueError, TypeError):
                change = dict(json.loads(line))
                vars(self).update(change)
                self.on_change(change)
                self.history += filter(None, [change.get("popup")])
                continue
            self.output.append(line)


if __name__ == "__main__":
    run_whole() if sys.argv[1] == "run" else asyncio.run(run_light(sys.argv[1]))
