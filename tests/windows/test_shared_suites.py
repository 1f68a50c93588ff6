"""The other parts' own tests, and those of the folder `inside`, run by Windows' Python."""

import pytest

import wine as rig

pytestmark = [pytest.mark.windows, pytest.mark.timeout(600)]

SUITES = {
    "engine": ["engine"],
    "neural": ["neural/test_network.py", "neural/test_stage.py"],
    "composer": [
        "platform/test_gate.py",
        "daemon/test_key_scripts.py",
        "daemon/test_random_typing.py",
        "daemon/test_settling.py",
        "daemon/test_board.py",
        "daemon/test_replay.py",
    ],
    "control": ["daemon/test_control.py"],
    "tray": ["ui/test_tray_windows.py"],
    "inside": ["windows/inside"],
}
# Windows has no permission bits, and does not let an open file be deleted.
NOT_POSIX = "not for_their_owner_alone and not removing_the_folder_under"


@pytest.mark.parametrize("suite", SUITES)
def test_suite_passes_under_wine(wine, suite):
    paths = [rig.on_z(rig.ROOT / "tests" / path) for path in SUITES[suite]]
    options = ["-q", "--tb=short", "-p", "no:cacheprovider", "-m", "not neural", "-k", NOT_POSIX]
    status, output = wine.run(rig.PYTHON, "-m", "pytest", *options, *paths)
    assert status == 0, output
