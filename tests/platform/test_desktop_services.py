import asyncio
import shutil
import signal
import subprocess

import pytest

from fake_services import KdeLayouts, Logind, Service
from foretype_platform import dbus, logind
from foretype_platform.evdev.groups import watch_group
from foretype_platform.ibus.shell import running_shell
from foretype_platform.logind import watch_session


@pytest.fixture
def bus_daemon():
    if not shutil.which("dbus-daemon"):
        pytest.skip("needs dbus-daemon")
    command = ["dbus-daemon", "--session", "--nofork", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        yield daemon
        daemon.kill()


@pytest.fixture
def bus(bus_daemon, monkeypatch):
    address = bus_daemon.stdout.readline().strip()
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
    return address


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
    service = Logind(bus, LockedHint=True)
    assert told(
        watch_session,
        lambda: service.set(LockedHint=False),
        lambda: service.set(Active=False),
        lambda: service.set(Active=True),
    ) == ["the screen is locked", "", "another session has the screen", ""]


def test_session_that_we_run_in_comes_before_the_likeliest_desktop(bus):
    Logind(bus, inside="console")
    assert told(watch_session) == ["another session has the screen"]


def test_logind_that_is_slow_at_first_is_asked_again(bus, monkeypatch):
    class Slow(Logind):
        awake = False

        def answer(self, call):
            hangs = call.member == "ListSessions" and not self.awake
            return dbus.LATER if hangs else super().answer(call)

        def wake(self):
            self.awake = True

    monkeypatch.setattr(logind, "RETRY_SECONDS", 0)
    service = Slow(bus, LockedHint=True)
    assert told(watch_session, service.wake) == ["", "the screen is locked"]


def test_session_without_logind_counts_as_ours(bus):
    assert told(watch_session) == [""]


def test_layout_group_follows_kde(bus, monkeypatch):
    monkeypatch.delenv("SWAYSOCK", raising=False)
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    layouts = KdeLayouts(bus)
    assert told(watch_group, lambda: layouts.switch(0)) == [1, 0]


@pytest.mark.parametrize(
    ("version", "in_bytes"), [("43.9", True), ("46.2", True), ("46.3.1", False), ("47.rc", False)]
)
def test_gnome_counts_bytes_until_46_3(bus, version, in_bytes):
    class Shell(Service):
        name = "org.gnome.Shell"

        def answer(self, call):
            return "v", [dbus.Variant("s", version)]

    Shell(bus)
    assert asyncio.run(running_shell()).counts_bytes is in_bytes


def test_burst_of_signals_outlasts_a_stalled_bus(bus, bus_daemon):
    async def main():
        sender, heard = await dbus.connect(bus), asyncio.Queue()
        await sender.subscribe(lambda said: heard.put_nowait(said.body[0]), member="Said")
        bus_daemon.send_signal(signal.SIGSTOP)
        for number in range(2000):
            sender.emit("/", "org.example.Test", "Said", "u", number)
            await asyncio.sleep(0)
        bus_daemon.send_signal(signal.SIGCONT)
        await sender.call(*dbus.DAEMON, "GetId", timeout=60)
        assert [await heard.get() for _ in range(2000)] == list(range(2000))

    asyncio.run(main())


def test_bus_that_ends_during_the_greeting_is_an_error(tmp_path_factory):
    async def hang_up(reader, writer):
        await reader.readline()
        writer.close()

    async def main():
        path = tmp_path_factory.mktemp("bus") / "socket"
        async with await asyncio.start_unix_server(hang_up, path):
            await dbus.connect(f"unix:path={path}")

    with pytest.raises(dbus.BusError, match="EOFError"):
        asyncio.run(main())
