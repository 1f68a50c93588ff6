import gc
import sys

import pytest

pytest.importorskip("PySide6.QtWidgets", reason="run tests/rigs/ui.sh", exc_type=ImportError)

from foretype.ui import qt
from ui_tools import Controls, idle

LINUX_ONLY = ["test_tray.py", "test_watch.py", "test_speech.py", "test_on_*.py"]
collect_ignore_glob = LINUX_ONLY if sys.platform == "win32" else ["test_tray_windows.py"]


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setenv("GTK_THEME", "Adwaita")  # so the real desktop is not asked
    application = qt.application()
    yield application
    for window in application.topLevelWidgets():
        window.close()
    idle(0)
    gc.collect()  # here, as Qt's objects must not be freed on a later test's thread


@pytest.fixture
def controls():
    return Controls()


@pytest.fixture
def rig(tmp_path_factory):
    from x11_rig import Rig

    with Rig(tmp_path_factory.mktemp("ui")) as rig:
        yield rig
        assert "Traceback" not in rig.log.read_text()


@pytest.fixture
def screen(rig):
    from ui_screen import Screen

    screen = Screen(rig)
    yield screen
    screen.close()
