import os
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="checks a Linux desktop")


@pytest.fixture
def doctor(tmp_path):
    def examine(*before, **env):
        env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "FORETYPE_HOME": home()} | env
        command = [*before, sys.executable, "-m", "foretype", "doctor"]
        result = subprocess.run(command, env=env, text=True, capture_output=True)
        assert "Traceback" not in result.stderr
        return result.returncode, result.stdout

    return examine


def home():
    return os.environ["FORETYPE_HOME"]


def problem(said, topic):
    """A broken topic's line, and the fix on the line after."""
    return "\n".join(said.partition(f"BROKEN {topic}: ")[2].splitlines()[:2])


def test_doctor_names_each_problem_with_its_fix(doctor):
    Path(home(), "config.toml").write_text("[suggestions]\ncount = 'five'\n")
    status, said = doctor()
    assert status == 1
    assert "Fix: Run this in a terminal on your desktop" in problem(said, "Desktop")
    assert "line 2: suggestions.count" in problem(said, "Settings")
    assert "ok     Model" in said


def test_doctor_goes_on_past_a_dead_display_and_a_bad_model(doctor, tmp_path):
    (tmp_path / "bad.model").write_text("not a model")
    Path(home(), "config.toml").write_text(f"[suggestions]\nmodel = '{tmp_path}/bad.model'\n")
    status, said = doctor(DISPLAY=f"/tmp/{uuid.uuid4()}", NO_AT_BRIDGE="1")
    assert status == 1
    assert "Fix: Check DISPLAY" in problem(said, "Back end")
    assert "no session bus" in problem(said, "Accessibility")
    assert "NO_AT_BRIDGE=1" in said
    assert "Fix: Train it again" in problem(said, "Model")
    assert problem(said, "Display")


@pytest.mark.x11
@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb")
def test_doctor_finds_nothing_broken_on_a_working_desktop(doctor):
    status, said = doctor("xvfb-run", "--auto-servernum", "dbus-run-session")
    assert status == 0, said
    assert "ok     Accessibility" in said
    assert "note   Display: This desktop has no tray" in said
