"""Start the daemon in the background, under systemd where its unit is installed."""

import os
import subprocess
import sys
import time
from pathlib import Path

from foretype.control import client
from foretype.control.interface import NotRunning
from foretype.errors import UserError
from foretype.install import systemd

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


def _launch() -> subprocess.Popen[bytes] | None:
    # The unit would not see FORETYPE_HOME, and so would use other settings and data.
    if not os.environ.get("FORETYPE_HOME") and systemd.knows_unit():
        if not systemd.start_unit():
            raise UserError(FAILED)
        return None
    python, flags = Path(sys.executable), 0
    if sys.platform == "win32":
        python, flags = python.with_name("pythonw.exe"), subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [python, "-P", "-m", "foretype", "run"],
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
