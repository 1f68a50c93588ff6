"""The installer runs nothing as root unless the user says yes. A stand-in `sudo` takes notes."""

import io
import sys

import pytest

from foretype.install import libraries, linux, terminal
from foretype_platform.evdev import access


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
    assert "sudo apt-get install -y libabsent0" in capsys.readouterr().out
    assert sudo() == "apt-get install -y libabsent0\n" * installs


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
