"""The checks that all systems share, and the order of them all."""

import os
import subprocess
import sys
from collections.abc import Iterator

from foretype import config, paths
from foretype.control import client
from foretype.control.interface import NotRunning
from foretype.doctor.finding import Check, Finding
from foretype.engines import open_predictor
from foretype.errors import UserError
from foretype.scanning import layout
from foretype.settings import Settings
from foretype_engine.errors import EngineError
from foretype_platform.backend import BackendError

if sys.platform == "win32":
    from foretype.doctor import windows as system
else:
    from foretype.doctor import linux as system

# In a process of its own, since Qt aborts when it is unhappy.
ASK_QT = """
from PySide6.QtWidgets import QSystemTrayIcon
from foretype.ui import qt
qt.application()
print(qt.has_display(), qt.can_float(), QSystemTrayIcon.isSystemTrayAvailable())
"""
QT_SECONDS = 60


def examine() -> Iterator[tuple[str, Finding]]:
    """Each finding with its topic. A check that fails does not stop the others."""
    settings = _settings_or_defaults()
    checks: dict[str, Check] = {
        **system.checks(settings),
        **({"Display": _display} if system.has_desktop() else {}),
        "Settings": _settings,
        "Model": lambda: _model(settings),
        "Neural stage": lambda: _neural(settings),
        "Personal data": _personal_data,
        "Daemon": _daemon,
    }
    for topic, check in checks.items():
        try:
            for finding in check():
                yield topic, finding
        except (BackendError, EngineError, UserError, OSError) as error:
            yield topic, Finding("broken", str(error))


def _settings_or_defaults() -> Settings:
    try:
        return config.load(paths.config_file())
    except (UserError, OSError):
        return Settings()


def _settings() -> Iterator[Finding]:
    file = paths.config_file()
    try:
        layout.load(config.load(file).board.layout)
    except (UserError, OSError) as error:
        yield Finding("broken", str(error), "Correct the file, or move it away for the defaults.")
    else:
        yield Finding("ok", str(file) if file.exists() else f"The defaults, as there is no {file}")


def _display() -> Iterator[Finding]:
    try:
        command = [sys.executable, "-P", "-c", ASK_QT]
        said = subprocess.run(command, capture_output=True, timeout=QT_SECONDS).stdout.split()
    except subprocess.TimeoutExpired:
        said = []
    shows, floats, tray = [word == b"True" for word in said[-3:]] or [False] * 3
    if not shows:
        fix = "Mend any problem above. If there is none, run the installer again."
        yield Finding("broken", "Qt can't open a window, so no list can be shown.", fix)
        return
    if floats:
        yield Finding("ok", "The popup and the board can be shown.")
    else:
        yield Finding("note", "The popup and the board need XWayland.", "Install xwayland.")
    if tray:
        yield Finding("ok", "There is a tray for Foretype's icon.")
    else:
        fix = "Use `foretype pause` and `foretype settings`, or add GNOME's AppIndicator extension."
        yield Finding("note", "This desktop has no tray.", fix)


def _model(settings: Settings) -> Iterator[Finding]:
    try:
        with open_predictor(settings, engine="embedded") as predictor:
            predictor.suggest("a")
            yield Finding("ok", f"Loads and suggests, in the language `{predictor.language('')}`.")
    except (EngineError, OSError) as error:
        own = settings.suggestions.model
        fix = "Train it again, or remove suggestions.model." if own else "Run the installer again."
        yield Finding("broken", str(error), fix)


def _neural(settings: Settings) -> Iterator[Finding]:
    fix = "Run `foretype neural install`."
    required = settings.suggestions.engine == "neural"
    if not paths.neural_folder().exists():
        text = "Not installed. It saves more keystrokes."
        yield Finding("broken" if required else "note", text, fix)
        return
    troubles: list[str] = []
    try:
        with open_predictor(
            Settings(), language="en", engine="neural", notify=troubles.append
        ) as p:
            p.suggest("Thank you very ")
    except EngineError as error:
        troubles.append(str(error))
    if troubles:
        yield Finding("broken" if required else "note", troubles[0], fix)
    else:
        yield Finding("ok", f"Loads and suggests, from {paths.neural_folder()}")


def _personal_data() -> Iterator[Finding]:
    folder = paths.data_folder()
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if nearest.is_dir() and os.access(nearest, os.W_OK):
        yield Finding("ok", str(folder))
    else:
        text = f"{nearest} is not a folder that you can write to, so nothing learned is kept."
        yield Finding("broken", text, "Make it one, or set FORETYPE_HOME to another folder.")


def _daemon() -> Iterator[Finding]:
    try:
        status = client.call("Status")
    except NotRunning:
        yield Finding("note", "Not running.", "Run `foretype start`.")
    except UserError as error:
        yield Finding("broken", str(error), "If that lasts, end it and run `foretype start`.")
    else:
        if status["state"] == "paused":
            yield Finding("note", "Running, but paused.", "Run `foretype resume`.")
        else:
            yield Finding("ok", f"Running, with the {status['backend']} back end.")
