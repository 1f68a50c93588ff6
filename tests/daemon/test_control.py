"""The control commands, over D-Bus and over the private channel that stands in for it."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import uuid

import pytest

import toy_daemon
from foretype.control import client
from foretype.control.interface import INTERFACE, METHODS, NAME, PATH, NoAnswer
from foretype.errors import UserError

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals or D-Bus")


@pytest.fixture
def spawn():
    processes = []

    def start(*command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
        processes.append(subprocess.Popen(command, text=True, **pipes))
        return processes[-1]

    yield start
    for process in reversed(processes):
        process.kill()
        process.communicate()


@pytest.fixture
def no_bus(monkeypatch, tmp_path):
    for name in ("DBUS_SESSION_BUS_ADDRESS", "WAYLAND_DISPLAY", "NOTIFY_SOCKET"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("DISPLAY", f"test-{uuid.uuid4()}")


@pytest.fixture
def bus(no_bus, spawn, monkeypatch):
    if not shutil.which("dbus-daemon"):
        pytest.skip("needs dbus-daemon")
    address = spawn("dbus-daemon", "--session", "--print-address").stdout.readline().strip()
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)


@pytest.fixture(params=["bus", "no_bus"] if sys.platform == "linux" else ["no_bus"])
def channel(request):
    request.getfixturevalue(request.param)


@pytest.fixture
def start_toy(spawn):
    def start(*arguments):
        toy = spawn(sys.executable, toy_daemon.__file__, *arguments)
        assert toy.stdout.readline() == "listening\n", toy.stderr.read()
        return toy

    return start


@pytest.fixture
def toy(channel, start_toy):
    return start_toy()


def foretype(*arguments):
    from click.testing import CliRunner

    from foretype.cli import main

    return CliRunner().invoke(main, arguments)


def test_commands_pause_resume_open_settings_and_quit(toy):
    assert foretype("status").output.startswith("Foretype is on.")
    assert foretype("pause").exit_code == 0
    assert json.loads(foretype("status", "--json").output)["state"] == "paused"
    assert foretype("resume").exit_code == 0
    assert json.loads(foretype("status", "--json").output)["state"] == "on"
    assert foretype("start").output == "Foretype was running already.\n"
    assert foretype("settings").exit_code == 0
    assert toy.stdout.readline() == "settings\n"
    assert foretype("quit").output == "Foretype has quit.\n"
    stopped = foretype("status")
    assert (stopped.exit_code, "not running" in stopped.output) == (1, True)
    assert toy.wait() == 0
    assert foretype("quit").output == "Foretype was not running.\n"


def test_status_fails_until_the_daemon_is_ready(channel, start_toy):
    start_toy("--never-ready")
    result = foretype("status")
    assert (result.exit_code, "starting" in result.output) == (1, True)


def test_second_daemon_is_refused_until_the_first_is_killed(toy, spawn, start_toy):
    second = spawn(sys.executable, toy_daemon.__file__)
    assert "already running" in second.stderr.read()
    toy.kill()
    toy.wait()
    start_toy()


def test_requests_within_the_limits_are_met_and_others_refused(toy):
    client.call("Learn", "café caféine tea" + " " * ((1 << 20) - 18))
    assert client.call("Suggest", "caf", 1) == [["café", 3]]
    for method, args, reason in [
        ("Suggest", ("a", 0), "from 1 to 50"),
        ("Suggest", ("a", 51), "from 1 to 50"),
        ("Learn", ("é" * (1 << 19) + "a",), "1 MiB"),
        ("StartRecording", ("relative.keys",), "absolute"),
    ]:
        with pytest.raises(UserError, match=reason):
            client.call(method, *args)
    assert client.call("Status")["state"] == "on"


def test_failure_never_repeats_the_text(toy):
    with pytest.raises(UserError) as failure:
        client.call("Suggest", "crash hunter2", 5)
    client.end_daemon()
    assert "hunter2" not in str(failure.value) + "".join(toy.communicate())


@linux_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_record_waits_for_the_file_when_stopped(toy, spawn, tmp_path, stop):
    recorder = spawn(sys.executable, "-m", "foretype", "record", tmp_path / "a.keys")
    assert toy.stdout.readline() == "recording\n"
    recorder.send_signal(stop)
    assert recorder.wait() == 0
    assert (tmp_path / "a.keys").read_text() == "complete"


def test_recording_ends_when_its_client_vanishes(toy, spawn, tmp_path):
    recorder = spawn(sys.executable, "-m", "foretype", "record", tmp_path / "a.keys")
    assert toy.stdout.readline() == "recording\n"
    with pytest.raises(UserError, match="already recording"):
        client.call("StartRecording", str(tmp_path / "b.keys"))
    assert client.call("Status")["recording"]
    recorder.kill()
    assert toy.stdout.readline() == "stopped\n"


def test_record_names_a_file_that_cannot_be_written(toy, spawn, tmp_path):
    recorder = spawn(sys.executable, "-m", "foretype", "record", tmp_path / "no" / "a.keys")
    assert "a.keys: No such file" in recorder.stderr.read()
    assert recorder.wait() == 1


@linux_only
def test_client_gives_up_on_a_stopped_daemon(toy):
    toy.send_signal(signal.SIGSTOP)
    os.waitpid(toy.pid, os.WUNTRACED)
    with pytest.raises(NoAnswer):
        client.call("Status", timeout=0.5)


@linux_only
def test_bus_serves_other_programs_and_describes_itself(bus, start_toy):
    def send(member, *args):
        command = ["dbus-send", "--print-reply", f"--dest={NAME}", PATH, member, *args]
        return subprocess.run(command, text=True, capture_output=True)

    start_toy()
    send(f"{INTERFACE}.Learn", "string:coffee")
    assert '"coffee"' in send(f"{INTERFACE}.Suggest", "string:cof", "int32:5").stdout
    assert send(f"{INTERFACE}.Suggest", "int32:5").returncode == 1
    described = send("org.freedesktop.DBus.Introspectable.Introspect").stdout
    assert all(f'name="{method}"' in described for method in METHODS)


@linux_only
def test_systemd_hears_of_readiness_and_gets_pings(no_bus, start_toy, monkeypatch):
    address = f"@foretype-test-{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    monkeypatch.setenv("WATCHDOG_USEC", "30000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("\0" + address[1:])
        start_toy()
        assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
