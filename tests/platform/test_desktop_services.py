import asyncio
import shutil
import subprocess

import pytest

from fake_services import KdeLayouts, Logind
from foretype_platform.evdev.groups import watch_group
from foretype_platform.logind import watch_session


@pytest.fixture
def bus(monkeypatch, tmp_path):
    if not shutil.which("dbus-daemon"):
        pytest.skip("needs dbus-daemon")
    command = ["dbus-daemon", "--session", "--nofork", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        address = daemon.stdout.readline().strip()
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
        yield address
        daemon.terminate()


def told(watch, *changes):
    """What `watch` tells first, and after each change."""

    async def main():
        queue = asyncio.Queue()
        task = asyncio.create_task(watch(queue.put_nowait))
        heard = [await queue.get()]
        for change in changes:
            change()
            heard.append(await queue.get())
        task.cancel()
        return heard

    return asyncio.run(main())


def test_session_is_followed_through_locks_and_other_users(bus):
    logind = Logind(bus, LockedHint=True)
    assert told(
        watch_session,
        lambda: logind.set(LockedHint=False),
        lambda: logind.set(Active=False),
        lambda: logind.set(Active=True),
    ) == ["the screen is locked", "", "another session has the screen", ""]


def test_session_without_logind_counts_as_ours(bus):
    assert told(watch_session) == [""]


def test_layout_group_follows_kde(bus, monkeypatch):
    monkeypatch.delenv("SWAYSOCK", raising=False)
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    layouts = KdeLayouts(bus)
    assert told(watch_group, lambda: layouts.switch(0)) == [1, 0]
