"""The checks of Windows, among them the parts that Wine can't try."""

# ruff: noqa: E402
import sys

assert sys.platform == "win32"

import asyncio
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from foretype.doctor.finding import Check, Finding
from foretype.install.windows import has_desktop, starts_at_log_in
from foretype.settings import Settings, Speech
from foretype_platform.events import Switched
from foretype_platform.link.parent import KeyProcess
from foretype_platform.windows import automation, rights
from foretype_platform.windows.fields import Fields, Look
from foretype_platform.windows.messages import HooksWork
from foretype_platform.windows.watcher import Watcher

__all__ = ["checks", "has_desktop"]


HOOK_SECONDS = 20
WATCH_CHECK_SECONDS = 0.5


def checks(settings: Settings) -> dict[str, Check]:
    return {
        "Keyboard hook": _hook,
        "UI Automation": _automation,
        "Rights": _rights,
        "Speech": lambda: _speech(settings),
        "Log-in": _log_in,
    }


def watch_fields(say: Callable[[str], None]) -> None:
    """Until Ctrl+C, say what is found out about each field and controller, but never any text."""
    last = ""

    def found(look: Look) -> None:
        nonlocal last
        reading, caret = look.reading, look.reading.caret
        parts = [
            f"{look.app or 'no program'}: {reading.kind}",
            reading.reason,
            "" if reading.before is None else f"{len(reading.before)} characters before the caret",
            f"caret at {caret.x},{caret.y}" if caret else "no caret",
            "in a table" if reading.in_table else "",
        ]
        if (line := ", ".join(filter(None, parts))) != last:
            say(last := line)

    def switched(switch: Switched) -> None:
        say(f"{switch.name} {'down' if switch.down else 'up'}")

    fields = Fields(found)
    Watcher(fields.look_soon, switched)
    while True:
        fields.look_soon()
        time.sleep(WATCH_CHECK_SECONDS)


def _hook() -> Iterator[Finding]:
    if asyncio.run(_hears_itself()):
        yield Finding("ok", "A test key was sent and heard.")
    else:
        fix = "Let your security software allow Foretype's Python to hook the keyboard."
        yield Finding("broken", "A test key was not heard.", fix)


async def _hears_itself() -> bool:
    keys = KeyProcess("foretype_platform.windows.hooks", str(os.getpid()))
    heard = asyncio.Event()

    def receive(message: object) -> None:
        if isinstance(message, HooksWork):
            heard.set()

    work = [keys.run(receive, lambda: None), heard.wait()]
    tasks = [asyncio.ensure_future(each) for each in work]
    await asyncio.wait(tasks, timeout=HOOK_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    return heard.is_set()


def _automation() -> Iterator[Finding]:
    with ThreadPoolExecutor(1) as thread:  # it sets the thread's COM mode
        error = thread.submit(lambda: automation.connect().read()).exception()
    if error:
        text = f"It failed ({type(error).__name__}), so browsers and Office need your consent."
        yield Finding("note", text, "It comes with Windows 10 and later. Try `sfc /scannow`.")
    else:
        yield Finding("ok", "It answers. `foretype doctor --fields` tries it on your programs.")


def _rights() -> Iterator[Finding]:
    if rights.level_of(os.getpid()) >= rights.ADMINISTRATOR:
        fix = "Start Foretype from the Start menu, or a terminal without those rights."
        yield Finding("note", "This terminal runs as administrator, which is not needed.", fix)
    else:
        yield Finding("ok", "Your own. Programs that run as administrator get no list.")


def _speech(settings: Settings) -> Iterator[Finding]:
    from foretype.ui.speech import Sapi

    if settings.speech != Speech():
        with ThreadPoolExecutor(1) as thread:
            error = thread.submit(Sapi).exception()
        yield Finding("note", Sapi.MISSING) if error else Finding("ok", "SAPI answers.")


def _log_in() -> Iterator[Finding]:
    if starts_at_log_in():
        yield Finding("ok", "Foretype starts when you log in.")
    else:
        yield Finding("note", "Foretype does not start when you log in.", "Run install.cmd.")
