"""What /proc tells of the processes that a test has started."""

import contextlib
import os
from pathlib import Path

from waiting import wait_for


def children(pid):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
            if int(parent) == pid and state != "Z":
                found.append(int(stat.parent.name))
    return found


def key_processes(daemon):
    """A daemon also has other children for a moment, such as the one that asks for the theme."""
    found = []
    for pid in children(daemon):
        with contextlib.suppress(OSError):
            found += [pid] * (b"foretype_platform." in Path(f"/proc/{pid}/cmdline").read_bytes())
    return found


def status(pid, field):
    """A number from the process's status, such as `VmRSS` in KiB."""
    return _number(Path(f"/proc/{pid}/status").read_text(), field)


def wake_ups(pid):
    files = Path(f"/proc/{pid}/task").glob("*/status")
    return sum(_number(file.read_text(), "voluntary_ctxt_switches") for file in files)


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def descriptors(pid):
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


def sockets(pid):
    return sum(each.is_socket() for each in Path(f"/proc/{pid}/fd").iterdir())


def is_alive(pid):
    return bool(set(_states(pid)) - {"Z"})


def wait_until_asleep(*pids):
    """Until none has work left. Work passes from one to another, so all are looked at twice."""
    wait_for(lambda: not {"R", "D"} & {state for pid in pids * 2 for state in _states(pid)})


def _states(pid):
    states = []
    with contextlib.suppress(OSError):
        for stat in Path(f"/proc/{pid}/task").glob("*/stat"):
            with contextlib.suppress(OSError):
                states.append(stat.read_text().rpartition(")")[2].split()[0])
    return states


def _number(text, field):
    return int(text.partition(f"\n{field}:")[2].split()[0])
