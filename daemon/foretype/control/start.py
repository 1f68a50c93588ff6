"""Start and end the daemon in the background, under systemd's unit or Windows' keeper."""

import os
import subprocess
import sys
import time
from pathlib import Path

from foretype.control import client
from foretype.control.interface import NotRunning
from foretype.errors import UserError
from foretype.install import systemd

if sys.platform == "win32":
    from foretype.control import keeper

START_SECONDS = 60
CHECK_SECONDS = 0.1
FAILED = "Foretype did not start. `foretype doctor` or `foretype run` will say why."


def start_daemon() -> bool:
    """Whether it had to be started. It is listening on return."""
    try:
        client.connect().close()
    except NotRunning:
        _wait_until_ready(_launch())
        return True
    _wait_until_ready(None)
    return False


def stop_daemon() -> bool:
    """Whether it was running. On return it has ended, and nothing will start it again."""
    if sys.platform == "win32":
        kept = keeper.dismiss()
        return client.end_daemon() or kept  # `foretype run` has no keeper
    return client.end_daemon()


def _launch() -> subprocess.Popen[bytes] | None:
    """None under systemd."""
    if sys.platform == "win32":
        keeper.dismiss()  # one that is between two starts, or about to end
        windowless = str(Path(sys.executable).with_name("pythonw.exe"))
        command = [windowless, "-P", "-m", keeper.__name__]
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    # The unit would not see FORETYPE_HOME, and so would use other settings and data.
    elif not os.environ.get("FORETYPE_HOME") and systemd.knows_unit():
        if not systemd.start_unit():
            raise UserError(FAILED)
        return None
    else:
        command, flags = [sys.executable, "-P", "-m", "foretype", "run"], 0
    return subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=Path.home(),
        start_new_session=True,
        creationflags=flags,
    )


def _wait_until_ready(process: subprocess.Popen[bytes] | None) -> None:
    deadline = time.monotonic() + START_SECONDS
    while True:
        try:
            client.call("Status")
            return
        except UserError:
            if time.monotonic() > deadline or (process and process.poll() is not None):
                raise UserError(FAILED) from None
        time.sleep(CHECK_SECONDS)
