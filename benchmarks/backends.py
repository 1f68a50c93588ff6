"""The whole daemon on each back end: start-up, key to popup, pick to text, memory and idling.

    python benchmarks/backends.py [BACKEND...] [--engine neural --wpm 100]

Keys go into a real application, and each time runs until the daemon's report of it has come
through a pipe. A list is shown only once the application has echoed the key, so the time until
then is given too. Each back end needs its script in tests/rigs.

`ibus_gnome` hands its list to GNOME Shell, whose painting is not timed. `windows` runs under Wine.
`evdev` runs in an emulator whose clock counts one nanosecond an instruction, on one core.
"""

import argparse
import contextlib
import importlib
import statistics
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests/support"))

import processes  # noqa: E402
import vm  # noqa: E402
import wine  # noqa: E402
from foretype import paths  # noqa: E402
from waiting import wait_for  # noqa: E402
from watched_daemon import Watched  # noqa: E402
from x11_typist import Typist  # noqa: E402

BACKENDS = ("x11", "ibus_x11", "ibus_gnome", "evdev", "windows")
TEXT = (
    "thank you for the letter which came this morning and for all the nwes about your family "
    "we would like to visit them together during the summer if there is enough room in the house "
)
"""With one slip, so that the tables for spelling help count toward the memory."""
KEYS_A_WORD = 5
STARTS = 3
READING_SECONDS = 0.15
SETTLE_SECONDS, IDLE_SECONDS = 12, 5
"""The daemon saves what it has counted and learned some seconds after the last key."""
RESULT = "  "
"""Opens each line of results, which tells them from the rest of the emulator's console."""


def report(name, figure):
    print(f"{RESULT}{name:26} {figure}", flush=True)


def summary(name, times):
    if times:
        cuts = statistics.quantiles(times, n=100, method="inclusive")
        report(name, f"p50 {cuts[49]:5.1f} ms   p99 {cuts[98]:5.1f} ms   n = {len(times)}")


@contextlib.contextmanager
def cpu_share(name, pids):
    began, used = time.monotonic(), sum(map(processes.cpu_seconds, pids))
    yield
    share = (sum(map(processes.cpu_seconds, pids)) - used) / (time.monotonic() - began)
    report(name, f"{share:.1%} of a core")


def prepare(name, driver, engine):
    """A function that starts the whole daemon on the driver's desktop, and a quick keyboard."""
    run = ("run", "--backend", name.partition("_")[0], "--engine", engine)
    if name == "windows":
        command = (wine.PYTHON, "-m", "watched_daemon", *run)
        home = wine.on_z(driver.wine.folder)
        return lambda: Watched(driver.wine.start(*command, FORETYPE_HOME=home)), Typist(driver.wine)
    env, keyboard = {"XDG_CACHE_HOME": str(paths.cache_folder().parent)}, driver
    if name == "evdev":
        from input_devices import Device

        env["DISPLAY"], keyboard = driver.rig.xwayland_display(), Device("Benchmark")
    return lambda: driver.rig.daemon(*run, **env), keyboard


def time_starts(driver, start):
    seconds = []
    for _ in range(STARTS):
        driver.kill()
        began = time.monotonic()
        driver.daemon = start()
        seconds.append(time.monotonic() - began)
    report("start to ready", f"{statistics.median(seconds):.2f} s")


def time_keys(daemon, keyboard, count, gap):
    changes, echoes, lists, paints, picks = [], [], [], [], []
    daemon.on_change = lambda change: changes.append((time.monotonic(), change))

    def press(chord):
        """The milliseconds until each reading of the text, each new list, and each painting."""
        shown = (daemon.popup or {"version": 0})["version"]
        changes.clear()
        began = time.monotonic()
        keyboard.keys(chord)
        time.sleep(gap)
        wait_for(lambda: any("read_at" in change for _, change in changes))
        wait_for(lambda: daemon.is_painted or not (daemon.popup and daemon.painted))

        def until(is_wanted):
            return [1000 * (at - began) for at, change in changes if is_wanted(change)]

        def is_new(part):
            return lambda change: change.get(part) and change[part]["version"] > shown

        return map(until, (lambda change: "read_at" in change, is_new("popup"), is_new("painted")))

    for number in range(count):
        character = TEXT[number % len(TEXT)]
        for times, found in zip((echoes, lists, paints), press(character), strict=True):
            times += found[:1]
        if character == " " and daemon.popup:
            time.sleep(READING_SECONDS)
            picks += next(press("F2"))[-1:]
    summary("key to text read back", echoes)
    summary("key to list ready", lists)
    summary("key to popup painted", paints)
    summary("pick to text read back", picks)


def measure(name, options):
    module = importlib.import_module(f"drivers.{name}")
    with tempfile.TemporaryDirectory() as folder, module.start(Path(folder)) as driver:
        start, keyboard = prepare(name, driver, options.engine)
        time_starts(driver, start)
        driver.open("prose")
        daemon = driver.daemon
        gap = 60 / KEYS_A_WORD / options.wpm
        if name == "windows":  # memory and wake-ups would be Wine's
            time_keys(daemon, keyboard, options.keys, gap)
            return
        pids = [daemon.process.pid, *processes.children(daemon.process.pid)]
        processes.wait_until_asleep(*pids)
        with cpu_share("CPU while typing", pids):
            time_keys(daemon, keyboard, options.keys, gap)
        for label, field in (("resident", "VmRSS"), ("of that, not from files", "RssAnon")):
            sizes = [processes.status(pid, field) * 1024 / 1e6 for pid in pids]
            report(label, f"{' + '.join(f'{size:.0f}' for size in sizes)} MB")
        time.sleep(SETTLE_SECONDS)
        before = sum(map(processes.wake_ups, pids))
        time.sleep(IDLE_SECONDS)
        woken = sum(map(processes.wake_ups, pids)) - before
        report("idle, with a list showing", f"{woken} wake-ups in {IDLE_SECONDS} s")


def measure_in_emulator(options):
    arguments = [f"--{name}={getattr(options, name)}" for name in ("keys", "wpm")]
    _, console = vm.run_guest(ROOT, [str(Path(__file__).resolve()), "evdev", *arguments])
    if "wake-ups" not in console:
        raise SystemExit(console)
    print(*(line for line in console.splitlines() if line.startswith(RESULT)), sep="\n")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("backends", nargs="*", metavar="BACKEND", help=", ".join(BACKENDS))
    parser.add_argument("--engine", default="embedded", help="`neural`, if installed, on X11")
    parser.add_argument("--keys", type=int, default=300)
    parser.add_argument("--wpm", type=float, default=150, help="words a minute")
    options = parser.parse_args()
    for name in options.backends or BACKENDS:
        print(f"{name}, {options.engine}", flush=True)
        if name == "evdev" and not vm.INSIDE:
            measure_in_emulator(options)
        else:
            measure(name, options)


if __name__ == "__main__":
    main()
