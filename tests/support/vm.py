"""A pytest plugin that runs the tests marked `evdev` under a real kernel, in one virtual machine.

The guest runs pytest on this very tree, as an ordinary user, and its reports are replayed here.
Its clock counts instructions, so a busy host makes the run longer but changes no timing.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "foretype-tests/vm")
BYTECODE = FOLDER / "bytecode"
PRELOADED = """
import runpy, drivers.evdev, foretype.daemon, foretype.engines, foretype.ui.app, word_list
import foretype_platform.evdev.backend, foretype_platform.evdev.process
import foretype_platform.ibus.backend, foretype_platform.ibus.process
"""
PYTEST = "-m pytest -p no:cacheprovider -p pytest_timeout -p vm --color no -v"
INIT = Path(__file__).with_name("vm_init.sh")
PORTS = Path("/dev/virtio-ports")
INSIDE = "FORETYPE_VM" in os.environ
SECONDS = 1800

_reports = pytest.StashKey[tuple[list, str]]()


def _goes_to_guest(item):
    return not INSIDE and item.get_closest_marker("evdev") is not None


def pytest_collection_modifyitems(items):
    for item in filter(_goes_to_guest, items):
        item.add_marker(pytest.mark.timeout(SECONDS + 60), append=False)
        if not (shutil.which("qemu-system-x86_64") and (FOLDER / "initrd").exists()):
            item.add_marker(pytest.mark.skip("no virtual machine: run tests/rigs/evdev.sh"))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    if not _goes_to_guest(item) or item.get_closest_marker("skip"):
        return None
    config = item.config
    if _reports not in config.stash:
        tests = [each.nodeid for each in item.session.items if _goes_to_guest(each)]
        tests.append(f"--maxfail={config.getoption('maxfail') or 0}")
        _compile(config.rootpath, ["-m", "pytest", "--collect-only", *tests])
        config.stash[_reports] = run_guest(config.rootpath, [*PYTEST.split(), *tests])
    item.session._setupstate.teardown_exact(None)  # no test of ours runs to end the last one's rig
    records, console = config.stash[_reports]
    reports = [
        config.hook.pytest_report_from_serializable(config=config, data=record)
        for record in records
        if record["nodeid"] == item.nodeid
    ]
    if not any(report.when == "teardown" for report in reports):
        why = f"The guest did not finish this test. Its console:\n{console[-4000:]}"
        reports = [pytest.TestReport(item.nodeid, item.location, {}, "failed", why, "call")]
    item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
    for report in reports:
        if isinstance(report.longrepr, list):  # a skip's tuple, after JSON
            report.longrepr = tuple(report.longrepr)
        item.ihook.pytest_runtest_logreport(report=report)
    item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
    return True


def pytest_runtest_logreport(report):
    if INSIDE:
        for log in Path(tempfile.gettempdir()).glob("*/rig.log") if report.failed else ():
            report.sections.append((log.name, log.read_text(errors="replace")[-6000:]))
        with (PORTS / "reports").open("w") as port:
            print(json.dumps(report._to_json() | {"$report_type": "TestReport"}), file=port)


def run_guest(root, python_arguments):
    """The reports of the tests that it ran, and all that the guest printed."""
    _compile(root, ["-c", PRELOADED])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "arguments").write_text("\n".join(python_arguments))
        (folder / "reports").touch()
        paths = (INIT, root, sys.executable, sys.base_prefix, folder / "arguments", BYTECODE)
        arguments = " ".join(map(str, ("/bin/sh", *paths)))
        try:
            console = subprocess.run(
                _qemu(folder, arguments),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=SECONDS,
            ).stdout
        except subprocess.TimeoutExpired as error:
            console = error.stdout or b""
        records = [json.loads(line) for line in (folder / "reports").read_text().splitlines()]
        return records, console.decode(errors="replace")


def _compile(root, arguments):
    """Compiling Python is slow in the guest, so import here all that it will."""
    env = {**os.environ, "PYTHONPYCACHEPREFIX": str(BYTECODE), "PYTHONDONTWRITEBYTECODE": ""}
    env["PYTHONPATH"] = str(INIT.parent)
    subprocess.run([sys.executable, *arguments], cwd=root, env=env, capture_output=True)


def _qemu(folder, arguments):
    """The guest gets QEMU's monitor as a port, to press the machine's own keyboard."""
    options = f"""
        -accel tcg -icount shift=0,sleep=on -cpu Nehalem -m 1536 -nic none -vga none -display none
        -serial stdio -no-reboot -kernel {FOLDER}/vmlinux -initrd {FOLDER}/initrd
        -virtfs local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap
        -chardev socket,id=monitor,path={folder}/monitor,server=on,wait=off
        -mon monitor,mode=control
        -chardev socket,id=keys,path={folder}/monitor -chardev file,id=out,path={folder}/reports
        -device virtio-serial -device virtserialport,chardev=keys,name=monitor
        -device virtserialport,chardev=out,name=reports
    """
    kernel = f"console=ttyS0 quiet panic=-1 mitigations=off -- {arguments}"
    return ["qemu-system-x86_64", *options.split(), "-append", kernel]
