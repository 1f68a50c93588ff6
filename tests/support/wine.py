"""Windows CPython under Wine, with a screen, a registry and a user profile of its own.

`python tests/support/wine.py ARGUMENTS` runs Windows' python.exe on them, by hand.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import processes
from waiting import wait_for

RIG = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "foretype-tests/windows")
ROOT = Path(__file__).resolve().parents[2]
SOURCES = [ROOT / "engine", ROOT / "platform", ROOT / "daemon", ROOT / "tests/support"]
PYTHON = RIG / "python/python.exe"
PROGRAMS = ("wineserver", "python.exe", "pythonw.exe")


def is_installed():
    return (RIG / "prefix/ready").exists()


def on_z(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    def __init__(self, folder, display):
        self.folder = folder
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            # numpy needs Microsoft's own C library, which comes with this Python.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d;ucrtbase=n,b",
            "WINEPATH": ";".join(map(on_z, [PYTHON.parent, RIG / "python/Library/bin"])),
            "PYTHONPATH": ";".join(map(on_z, [*SOURCES, RIG / "site"])),
            "PYTHONPYCACHEPREFIX": on_z(RIG / "bytecode"),
            "OPENBLAS_NUM_THREADS": "1",
        }

    def start(self, *command, **env):
        """Always on pipes: Python under Wine can't use a Linux file or terminal as a stream."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(["wine", *command], env=self.env | env, **pipes)

    def run(self, *command, **env):
        """The exit status and the output. It does not wait for what the program leaves running."""
        chunks = []
        with self.start(*command, **env) as process:
            os.set_blocking(process.stdout.fileno(), False)

            def has_ended():
                ended = process.poll() is not None
                chunks.append(process.stdout.read() or b"")
                return ended

            try:
                wait_for(has_ended, seconds=580)
            finally:
                process.kill()
        return process.returncode, b"".join(chunks).decode(errors="replace").replace("\r", "")

    def settle(self):
        """Wait until nothing is on its way between Wine's processes, such as a new list's claim.

        A test can press a key within microseconds of the list, which no person can.
        """
        ours = self._processes()

        def stayed_asleep():  # a message makes many hops, and could slip by a look at the states
            with contextlib.suppress(OSError):  # a thread has just ended
                before = sum(map(processes.wake_ups, ours))
                processes.wait_until_asleep(*ours)
                return before == sum(map(processes.wake_ups, ours))

        wait_for(stayed_asleep)

    def outside(self, *command):
        """Run a Linux program on Wine's screen."""
        return subprocess.run(command, env=self.env, check=True, capture_output=True).stdout

    def _processes(self):
        """Our server and Pythons. All map a file from a folder named after the prefix's inode."""
        prefix, found = (self.folder / "prefix").stat(), []
        mark = f"/server-{prefix.st_dev:x}-{prefix.st_ino:x}/"
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                name = (process / "comm").read_text()
                if name.startswith(PROGRAMS) and mark in (process / "maps").read_text():
                    found.append(int(process.name))
        assert len(found) >= 3, "the server, the daemon and its key process were not all found"
        return found


class Agent:
    """Its methods are the functions of wine_agent.py."""

    def __init__(self, wine):
        self._wine = wine
        self.process = wine.start(PYTHON, "-m", "wine_agent")

    def focus(self, name):
        """Wine's own SetForegroundWindow does not move the X server's focus."""
        title = "Notepad$" if name == "notepad" else "^Fields$"
        search = ("search", "--sync", "--onlyvisible", "--name", title)

        def arrived():  # asked for each time, as a new tray icon may take it away
            self._wine.outside("xdotool", *search, "windowactivate")
            return self.give_focus(name)

        wait_for(arrived)

    def __getattr__(self, function):
        def call(*args, **options):
            self.process.stdin.write(json.dumps([function, args, options]).encode() + b"\n")
            self.process.stdin.flush()
            line = self.process.stdout.readline()
            assert not line.startswith(b"Traceback"), self.process.stdout.read().decode()
            return json.loads(line)

        return call


@contextlib.contextmanager
def started():
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with contextlib.ExitStack() as stack:

        def keep(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, **(quiet | options)))
            stack.callback(process.terminate)
            return process

        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="foretype-wine-")))
        _copy_prefix(folder / "prefix")
        screen = ("-screen", "0", "1280x800x24", "-noreset")
        xvfb = keep("Xvfb", "-displayfd", "1", *screen, stdout=subprocess.PIPE)
        wine = Wine(folder, ":" + xvfb.stdout.readline().decode().strip())
        keep("openbox", "--startup", f"touch {folder}/managed", env=wine.env)
        wait_for((folder / "managed").exists)
        # Without a tray, Wine opens a window for the icons, which takes the focus.
        keep("trayer", "--edge", "bottom", "--align", "right", "--width", "10", env=wine.env)
        # Wine's services would hold the first program's pipes open, so they are started first.
        stack.callback(subprocess.run, ["wineserver", "-k"], env=wine.env, **quiet)
        subprocess.run(["wineserver", "-p30"], env=wine.env, check=True, **quiet)
        subprocess.run(["wine", "cmd", "/c", "exit"], env=wine.env, check=True, **quiet)
        yield wine


def _copy_prefix(prefix):
    """All but the large windows folder, which is shared."""

    def skip(folder, names):
        return ["windows"] if Path(folder).name == "drive_c" else []

    shutil.copytree(RIG / "prefix", prefix, symlinks=True, ignore=skip)
    for link in list(prefix.glob("drive_c/users/*/*")):
        if link.is_symlink():  # Documents and the like lead to the real home
            link.unlink()
            link.mkdir()
    (prefix / "drive_c/windows").symlink_to(RIG / "prefix/drive_c/windows")


if __name__ == "__main__":
    with started() as wine:
        print(f"DISPLAY={wine.env['DISPLAY']}", flush=True)
        status, output = wine.run(PYTHON, *sys.argv[1:])
    print(output)
    sys.exit(status)
