import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from foretype.errors import UserError
from foretype.scripts.recorder import Recorder
from foretype.scripts.session import Session
from word_list import WordList, run


@pytest.fixture
def recording(tmp_path):
    """A session that is being recorded, and a function that ends that and gives the script."""
    file, session = tmp_path / "typed.keys", Session(WordList())
    with ThreadPoolExecutor(1) as disk:
        recorder, handle = Recorder(file, disk.submit), session.composer.handle

        def observed(event):
            effects = handle(event)
            recorder.observe(event, effects, session.composer.field)
            return effects

        session.composer.handle = observed
        session.focus("prose", "notes")
        yield session, lambda: recorder.close() or file.read_text(encoding="utf-8")


def test_recording_replays_to_the_same_text(recording):
    session, script = recording
    for step in ['"a hel', "F2", "F6", "BackSpace", "Shift+F1", ". wor", "Tab", "space"]:
        session.key(step) if step[0].isalpha() else session.type(step)
        session.wait(450)
    written = script()
    assert "wait 450\npick help\n" in written
    assert run(written).text == session.text == '"a Hello. word '


@pytest.mark.parametrize("kind", ["secret", "line", "unknown"])
def test_only_prose_is_recorded(recording, kind):
    session, script = recording
    session.focus(kind)
    session.type("hunter\n")
    assert script().count("\n") == 1


def test_keys_that_the_field_never_echoed_are_not_recorded(recording):
    session, script = recording
    session.type("a")
    session.backend.forward = lambda key: None
    session.type("zz\n")
    session.wait(500)
    session.focus("secret")
    assert script().splitlines()[1:] == ["focus prose notes", 'type "a"']


@pytest.mark.parametrize("ending", ["", "\t", "\n"])
def test_late_echo_does_not_vouch_for_keys_that_went_elsewhere(recording, ending):
    session, script = recording
    session.backend.lag = 30
    session.type("a")
    session.backend.forward = lambda key: None
    session.type(f"\tzz{ending}")
    session.wait(500)
    session.focus("secret")
    assert "z" not in script()


def test_fast_typing_into_a_slow_field_is_recorded_whole(recording):
    session, script = recording
    session.backend.lag = 200
    session.type("hex")
    session.key("BackSpace")
    session.wait(500)
    session.type("ab")
    session.key("Left")
    session.wait(500)
    session.type("c")
    session.wait(500)
    assert run(script()).text == session.text == "heacb"


def test_file_is_private_and_never_overwritten(recording, tmp_path):
    if sys.platform != "win32":
        assert stat.S_IMODE((tmp_path / "typed.keys").stat().st_mode) == 0o600
    with pytest.raises(UserError, match="exists already"):
        Recorder(tmp_path / "typed.keys", None)
    recording[1]()
