"""The whole daemon on X11: start-up, key to popup, pick to text, memory and idle wake-ups.

A list is shown only once the application has echoed the key, so the time until its text has been
read back is given too. Needs tests/rigs/x11.sh.
"""

import argparse
import contextlib
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

import processes
from foretype import paths
from foretype_platform.events import now
from waiting import wait_for
from x11_rig import Rig
from x11_typist import Typist

TEXT = (
    "thank you for the letter which came this morning and for all the news about your family "
    "we would like to visit them together during the summer if there is enough room in the house "
)
KEYS_A_WORD = 5
STARTS = 3
SETTLE_SECONDS, IDLE_SECONDS = 12, 5
"""The daemon saves what it has counted and learned some seconds after the last key."""


def summary(name: str, times: list[float]) -> None:
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    print(f"{name:28} p50 {cuts[49]:6.1f} ms   p99 {cuts[98]:6.1f} ms   n = {len(times)}")


@contextlib.contextmanager
def cpu_share(name, pids):
    began, used = time.monotonic(), sum(map(processes.cpu_seconds, pids))
    yield
    share = (sum(map(processes.cpu_seconds, pids)) - used) / (time.monotonic() - began)
    print(f"{name:28} {share:.1%} of a core")


def start(rig, engine):
    times, daemon = [], None
    for _ in range(STARTS):
        if daemon:
            rig.end(daemon.process)
        began = now()
        daemon = rig.daemon("run", "--engine", engine)
        times.append(now() - began)
    print(f"{'start to ready':28} median {statistics.median(times):.0f} ms")
    return daemon


def time_keys(daemon, typist, count, gap):
    changes, echoes, paints, picks = [], [], [], []
    daemon.on_change = changes.append

    def press(chord):
        changes.clear()
        began = now()
        typist.keys(chord)
        time.sleep(gap)
        wait_for(lambda: any("read_at" in change for change in changes))
        wait_for(lambda: daemon.is_painted or not daemon.popup)
        read = [change["read_at"] - began for change in changes if "read_at" in change]
        painted = [change["painted"] for change in changes if "painted" in change]
        last = [each["time"] - began for each in painted if each["version"] > version]
        return read, last[:1]

    for number in range(count):
        version = (daemon.painted or {"version": 0})["version"]
        read, painted = press(character := TEXT[number % len(TEXT)])
        echoes += read[:1]
        paints += painted
        if character == " " and daemon.popup:
            version = daemon.popup["version"]
            picks += press("F2")[0][-1:]
    summary("key to text read back", echoes)
    summary("key to popup painted", paints)
    summary("pick to text read back", picks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--app", default="mousepad", help="or featherpad, chromium or writer")
    parser.add_argument("--engine", default="embedded", help="`neural` needs it installed")
    parser.add_argument("--keys", type=int, default=300)
    parser.add_argument("--wpm", type=float, default=150, help="words a minute")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Rig(folder) as rig,
        contextlib.closing(Typist(rig)) as typist,
    ):
        rig.configure("")
        if options.engine == "neural":
            rig.env["XDG_CACHE_HOME"] = str(paths.cache_folder().parent)
        daemon = start(rig, options.engine)
        rig.open(options.app)
        wait_for(lambda: daemon.field, "prose")
        pids = [daemon.process.pid, *processes.children(daemon.process.pid)]
        processes.wait_until_asleep(*pids)
        with cpu_share("CPU while typing", pids):
            time_keys(daemon, typist, options.keys, 60 / KEYS_A_WORD / options.wpm)
        sizes = [processes.status(pid, "VmRSS") * 1024 / 1e6 for pid in pids]
        print(f"{'resident':28} {' + '.join(f'{size:.0f}' for size in sizes)} MB")
        time.sleep(SETTLE_SECONDS)
        before = sum(map(processes.wake_ups, pids))
        with cpu_share("CPU while idle", pids):
            time.sleep(IDLE_SECONDS)
        woken = sum(map(processes.wake_ups, pids)) - before
        print(f"{'idle, with the list showing':28} {woken} wake-ups in {IDLE_SECONDS} s")


if __name__ == "__main__":
    main()
