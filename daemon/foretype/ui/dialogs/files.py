"""Choosing files, and handing them to one of our own commands."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QDir, QProcess, QProcessEnvironment, Qt
from PySide6.QtWidgets import QFileDialog, QLabel, QWidget

MOST_LINES = 4  # of a command's output; its summary comes last


def choose(
    parent: QWidget, title: str, then: Callable[[list[str]], object], *, several: bool = False
) -> None:
    dialog = QFileDialog(parent, title, QDir.homePath())
    mode = QFileDialog.FileMode
    dialog.setFileMode(mode.ExistingFiles if several else mode.ExistingFile)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then(dialog.selectedFiles()))
    dialog.open()


def run_command(arguments: list[str], outcome: QLabel, done: Callable[[], object]) -> None:
    """In a process of its own, so that a long job can't slow the suggestions."""
    process = QProcess(outcome)
    environment = QProcessEnvironment.systemEnvironment()
    environment.insert("PYTHONUTF8", "1")
    process.setProcessEnvironment(environment)
    process.setProcessChannelMode(QProcess.ProcessChannelMode.MergedChannels)

    def finished() -> None:
        lines = bytes(process.readAll().data()).decode(errors="replace").splitlines()
        outcome.setText("\n".join(lines[-MOST_LINES:]) or process.errorString())
        process.deleteLater()
        done()

    process.finished.connect(lambda *_: finished())
    process.errorOccurred.connect(lambda _: outcome.setText(process.errorString()))
    outcome.setText("Working…")
    process.start(sys.executable, ["-P", "-m", "foretype", *arguments])
