"""The time and the peak memory of a command."""

import subprocess
import sys
from typing import Any, NamedTuple

# A child's peak memory starts at its parent's, so this small program starts the command.
STARTER = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
started = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cold(command: list[Any], *, may_fail: bool = False, **options: Any) -> Cost:
    """`options` are those of `subprocess.run`."""
    starter = [sys.executable, "-S", "-c", STARTER]
    done = subprocess.run([*starter, *command], capture_output=True, text=True, **options)
    if done.returncode and not may_fail:
        raise SystemExit(f"{' '.join(map(str, command[:3]))} failed: {done.stderr}")
    return Cost(*map(float, done.stdout.split()))
