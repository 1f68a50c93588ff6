"""install.sh, the wheel and the unit, for real: as a user who is not root, with pip and systemd."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from new_user import NewUser
from waiting import wait_for

pytestmark = [
    pytest.mark.install,
    pytest.mark.timeout(900),
    pytest.mark.skipif(
        not all(map(shutil.which, ["/usr/bin/python3", "Xvfb", "desktop-file-validate"])),
        reason="run tests/rigs/install.sh",
    ),
]

SCRIPT = 'type "Thank you very muc"\npick much\ntype "."\nexpect text "Thank you very much."\n'


@pytest.fixture(scope="module")
def new_user():
    with tempfile.TemporaryDirectory(prefix="foretype-install-") as folder:
        yield NewUser(Path(folder))


@pytest.fixture
def user(new_user):
    """With Foretype installed, by default but with the model's hub out of reach."""
    if not new_user.command.exists():
        new_user.first_install = new_user.install()
    return new_user


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-ac"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        yield ":" + xvfb.stdout.readline().decode().strip()
        xvfb.terminate()


def does_the_main_job(user, *foretype):
    assert user.run(*foretype, "suggest", "Thank you very muc").splitlines()[0] == "much"
    (user.home / "thanks.keys").write_text(SCRIPT)
    user.run(*foretype, "replay", "thanks.keys")


def test_install_with_no_desktop_says_so_and_suggests(user):
    said = user.first_install
    assert "no desktop" in said
    assert "\nmuch\n" in said.partition("$ foretype suggest")[2]
    assert "270 MB" in said.partition("Going on without it")[0]
    assert "Traceback" not in said
    does_the_main_job(user, user.command)
    for entry in (".config/autostart", ".local/share/applications"):
        assert user.run("desktop-file-validate", f"{entry}/foretype.desktop") == ""
    autostart = (user.home / ".config/autostart/foretype.desktop").read_text()
    assert f'Exec="{user.command}" run\n' in autostart


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_package_works_outside_the_checkout(user, source):
    """Its libraries are the ones that pip chose for install.sh, so only those declared."""
    installed = user.home / ".local/lib/foretype"
    pip = (installed / "bin/python", "-m", "pip")
    if source == "wheel":
        user.run(*pip, "wheel", "--no-deps", user.checkout)
        (package,) = user.home.glob("foretype-*.whl")
    else:
        commit = "git add -A && git -c user.name=test -c user.email=test@example.org commit -qm all"
        user.run("sh", "-ec", f'cd "$0" && git init -q && {commit}', user.checkout)
        package = f"git+{user.checkout.as_uri()}"
    user.run("python3", "-m", "venv", "--without-pip", source)
    python = user.home / source / "bin/python"
    user.run(*pip, "--python", python, "install", "--no-deps", package)
    (libraries,) = installed.glob("lib/*/site-packages")
    (site,) = (user.home / source).glob("lib/*/site-packages")
    (site / "libraries.pth").write_text(f"{libraries}\n")
    assert str(site) in user.run(python, "-c", "import foretype; print(foretype.__file__)")
    does_the_main_job(user, python.with_name("foretype"))


def test_upgrade_on_a_desktop_starts_the_new_code(user, display):
    with (user.checkout / "daemon/foretype/__init__.py").open("a") as file:
        file.write("UPGRADED = True\n")
    try:
        assert "Foretype is running" in user.install("--no-neural", DISPLAY=display)
        user.run(".local/lib/foretype/bin/python", "-c", "from foretype import UPGRADED")
        assert "x11" in user.run(user.command, "status", DISPLAY=display)
        assert "already running" in user.run(user.command, "run", status=1, DISPLAY=display)
    finally:
        user.run(user.command, "quit", DISPLAY=display)


@pytest.mark.skipif(os.geteuid() != 0, reason="a systemd of the test's own needs root")
def test_unit_is_confined_and_outlives_a_kill_and_a_hang(user, display):
    with user.systemd() as env:

        def unit(name):
            return user.run("systemctl", "--user", "show", "-P", name, "foretype", **env).strip()

        def is_replaced(process):
            return unit("MainPID") not in (str(process), "0") and unit("ActiveState") == "active"

        user.install("--no-neural", DISPLAY=display, **env)
        assert (unit("UnitFileState"), unit("ActiveState")) == ("enabled", "active")
        daemon = Path("/proc", unit("MainPID"))
        assert "NoNewPrivs:\t1\nSeccomp:\t2" in (daemon / "status").read_text()
        assert "Max core file size 0 0" in " ".join((daemon / "limits").read_text().split())

        for fault in (signal.SIGKILL, signal.SIGSTOP):
            process = int(unit("MainPID"))
            os.kill(process, fault)
            wait_for(lambda process=process: is_replaced(process))
            user.run(user.command, "status", **env)

        user.run(user.command, "quit", **env)
        wait_for(lambda: unit("ActiveState"), "inactive")

        # The same unit around another program, which only asks for a network socket.
        text = (user.home / ".config/systemd/user/foretype.service").read_text()
        probe = "/usr/bin/python3 -c \"__import__('socket').socket()\""
        text = text.replace("%h/.local/bin/foretype run", probe).replace("on-failure", "no")
        text = text.replace("Type=notify", f"Type=oneshot\nStandardError=file:{user.runtime}/said")
        (user.home / ".config/systemd/user/probe.service").write_text(text)
        user.run("systemctl", "--user", "start", "probe", status=1, **env)
        assert "Address family not supported" in (user.runtime / "said").read_text()

        # A Wayland desktop has left its name with the manager, and the user logs in to X11.
        user.run("systemctl", "--user", "set-environment", "WAYLAND_DISPLAY=gone", **env)
        log = user.runtime / "log"
        with (user.home / ".config/systemd/user/foretype.service").open("a") as file:
            file.write(f"[Service]\nStandardError=file:{log}\n")
        user.run("systemctl", "--user", "daemon-reload", **env)
        user.run(user.command, "start", DISPLAY=display, XDG_SESSION_TYPE="x11", **env)
        assert unit("ActiveState") == "active"

        user.run("systemctl", "--user", "stop", "foretype", **env)
        assert unit("Result") == "success"
        assert "Using the x11 back end" in log.read_text()
        assert "the key process ended" not in log.read_text()


def test_uninstall_ends_the_daemon_and_keeps_only_personal_data(user, display):
    (user.home / "notes.txt").write_text("Zorblax came. Zorblax saw. Zorblax left.\n")
    user.run(user.command, "learn", "notes.txt")
    data = user.home / ".local/share/foretype"
    personal = set(data.iterdir())
    user.run(user.command, "start", DISPLAY=display)
    ask = "from foretype.control.client import call; print(call('ProcessId'))"
    daemon = user.run(".local/lib/foretype/bin/python", "-c", ask, DISPLAY=display).strip()
    user.install("--uninstall", DISPLAY=display)
    wait_for(lambda: not Path("/proc", daemon, "exe").exists())
    assert personal
    assert personal <= set(data.iterdir())
    left = [*user.home.glob(".local/**/*foretype*"), *user.home.glob(".config/**/*foretype*")]
    assert {path for path in left if not path.is_dir()} == set()
    assert not (user.home / ".local/lib/foretype").exists()
    assert "removed" in user.install("--uninstall")
