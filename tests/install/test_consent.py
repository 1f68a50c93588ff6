"""The installer runs nothing as root unless the user says yes. A stand-in `sudo` takes notes."""

import io
import sys

import pytest

from foretype.install import libraries, linux, terminal
from foretype_platform.evdev import access

INSTALL = "apt-get update; apt-get install -y libabsent0"


@pytest.fixture
def sudo(tmp_path, monkeypatch):
    for name in ("sudo", "apt-get"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$@" >>"{tmp_path}/ran"\n')
        (tmp_path / name).chmod(0o755)
    (tmp_path / "ran").touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.delenv("SUDO_USER", raising=False)
    monkeypatch.setattr(terminal.os, "geteuid", lambda: 1000)
    monkeypatch.setattr(libraries, "PACKAGES", {"libabsent.so.0": ("libabsent0", "", "")})
    return (tmp_path / "ran").read_text


def answer(monkeypatch, text, at_terminal=True):
    stdin = io.StringIO(text)
    stdin.isatty = lambda: at_terminal
    monkeypatch.setattr(sys, "stdin", stdin)


@pytest.mark.parametrize(
    ("typed", "at_terminal", "agreed", "installs"),
    [
        ("y\n", True, False, True),
        ("", False, True, True),
        ("\n", True, False, False),
        ("", True, False, False),
        ("y\n", False, False, False),
    ],
)
def test_library_is_installed_only_on_a_yes(
    sudo, monkeypatch, capsys, typed, at_terminal, agreed, installs
):
    answer(monkeypatch, typed, at_terminal)
    linux.prepare(agreed=agreed)
    assert f"sudo sh -c '{INSTALL}'" in capsys.readouterr().out
    assert sudo() == f"sh -c {INSTALL}\n" * installs


def test_su_serves_where_there_is_no_sudo(sudo, tmp_path):
    (tmp_path / "sudo").rename(tmp_path / "su")
    linux.prepare(agreed=True)
    assert sudo() == f"-l -c {INSTALL}\n"


@pytest.mark.parametrize(("desktop", "advised"), [("sway:wlroots", True), ("KDE", False)])
def test_desktop_that_ignores_autostart_entries_is_told_of(sudo, monkeypatch, desktop, advised):
    monkeypatch.delenv("SWAYSOCK", raising=False)
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    assert bool(linux.log_in_advice()) is advised


@pytest.mark.parametrize("typed", ["y\n", "n\n"])
def test_udev_rule_is_explained_and_added_only_on_a_yes(sudo, monkeypatch, capsys, typed):
    answer(monkeypatch, typed)
    linux.offer_udev_rule()
    assert access.WHAT_THE_RULE_GRANTS in capsys.readouterr().out
    assert (str(access.UDEV_RULE_PATH) in sudo()) == (typed == "y\n")


@pytest.mark.parametrize(
    ("path", "written"),
    [("/home/zoë/f", "/home/zoë/f"), ("/a b/f", '"/a b/f"'), ("/5%$/f", r'"/5%%\\$/f"')],
)
def test_command_is_quoted_as_desktop_entries_ask(path, written):
    assert linux.exec_word(path) == written
