"""All of `foretype run`, with its model and windows, from the machine's keyboard to an editor."""

import json

import pytest

from waiting import wait_for
from writing import holds

pytestmark = pytest.mark.evdev

PASSWORD = "zebrafish"
FAKE_SUDO = "echo >{0}; read command; stty -echo; read password; echo $command $password >{0}; cat"


def test_whole_daemon_completes_a_word_and_keeps_no_password(desktop):
    rig, app, keys = desktop.rig, desktop.app, desktop.keys
    desktop.kill()
    rig.configure("[apps.foot]\nsuggest = true\n")
    daemon = desktop.daemon = rig.daemon("run", DISPLAY=rig.xwayland_display())
    try:
        status = json.loads(rig.run("foretype", "status", "--json"))  # there is no tray here
        assert status["backend"] == "evdev"
        assert "Using the evdev back end, because this is a Wayland" in rig.log.read_text()

        rig.command('[app_id="fields"] focus')
        desktop.open("prose")
        keys(*"Thank you very muc")
        wait_for(lambda: (daemon.listed[:1], daemon.typed, daemon.is_painted), (["much"], 3, True))
        keys("F1", ".")
        holds(desktop, "Thank you very much.")

        desktop.open("secret")
        shown = len(daemon.history)
        keys(*PASSWORD, "Return")
        wait_for(lambda: app.text, PASSWORD)

        got = rig.folder / "sudo"
        terminal = rig.start("foot", "sh", "-c", FAKE_SUDO.format(got))
        wait_for(lambda: (daemon.status["app"], got.exists()), ("foot", True))
        keys(*"sudo", "space", *"ls", "Return")
        wait_for(lambda: daemon.listed, [])
        assert len(daemon.history) == shown
        keys(*PASSWORD, "Return")
        wait_for(got.read_text, f"sudo ls {PASSWORD}\n")
        assert len(daemon.history) == shown
        rig.end(terminal)

        rig.run("foretype", "quit")
        assert daemon.process.wait(60) == 0
        wait_for(desktop.typist.is_grabbed, False)
    finally:
        desktop.kill()
    kept = [path.read_bytes() for path in (*rig.home.rglob("*"), rig.log) if path.is_file()]
    assert any(b"very" in data for data in kept)
    assert not any(PASSWORD[:5].encode() in data for data in kept)
