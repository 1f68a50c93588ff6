import io
import os
import shutil
import subprocess
import sys
import wave

import pytest

from foretype.ui import sounds
from foretype.ui.speech import Speaker, Utterance
from ui_tools import until

# A synthesiser that writes down what it is to say.
SCRIBE = """
GenericExecuteSynth "printf '%s:%s\\\\n' $LANGUAGE \\'$DATA\\' >> {heard}"
GenericDelimiters "~"
GenericLanguage "de" "de" "utf-8"
AddVoice "de" "MALE1" "any"
"""


@pytest.fixture
def service(tmp_path_factory, monkeypatch):
    """Starts a real speech-dispatcher of our own, and returns what it has said."""
    if not shutil.which("speech-dispatcher"):
        pytest.skip("run tests/rigs/ui.sh")
    folder = tmp_path_factory.mktemp("speech")
    heard, socket = folder / "heard", folder / "socket"
    heard.touch()
    (folder / "scribe.conf").write_text(SCRIBE.format(heard=heard))
    (folder / ".libao").write_text("default_driver=null\n")
    (folder / "speechd.conf").write_text(
        f'AudioOutputMethod "libao"\nAddModule "scribe" "sd_generic" "{folder}/scribe.conf"\n'
    )
    monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{socket}")
    monkeypatch.setenv("SPEECHD_CMD", shutil.which("false"))  # never start the user's own
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    command = ["speech-dispatcher", "-s", "-t", "0", "-C", folder, "-S", socket]
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            until(socket.exists)
            yield lambda: heard.read_text("utf-8").splitlines()
        finally:
            server.terminate()


@pytest.mark.x11
def test_finished_text_is_spoken_whole_and_in_order_in_its_language(app, service):
    notices = []
    speaker = Speaker(notices.append)
    for text in ("Grüße", "bis bald"):
        speaker.say(Utterance(text, "de", whole=True))
    until(lambda: len(service()) == 2 or notices)
    assert (service(), notices) == (["de:Grüße", "de:bis bald"], [])


def test_with_no_speech_service_the_user_is_told(app, tmp_path, monkeypatch):
    monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{tmp_path}/none")
    monkeypatch.setenv("SPEECHD_CMD", shutil.which("false"))
    notices = []
    Speaker(notices.append).say(Utterance("secret", "en", whole=True))
    assert until(lambda: notices) == [
        "Foretype can't speak. Install speech-dispatcher, and check it with: spd-say hello"
    ]


def test_the_call_for_help_goes_to_the_first_player_that_works(app, tmp_path, monkeypatch):
    save = f"import sys; open({str(tmp_path / 'played')!r}, 'wb').write(sys.stdin.buffer.read())"
    players = [(str(tmp_path / "missing"),), ("false",), (sys.executable, "-c", save)]
    monkeypatch.setattr(sounds, "PLAYERS", players)
    sounds.Sounds(pytest.fail).play("help")
    played = tmp_path / "played"
    until(lambda: played.exists() and played.read_bytes() == sounds.recording("help"))
    with wave.open(io.BytesIO(played.read_bytes())) as call:
        assert call.getnframes() / call.getframerate() > 3


def test_a_sound_that_cannot_be_played_is_reported(app, monkeypatch):
    monkeypatch.setattr(sounds, "PLAYERS", [("false",)])
    failed = []
    sounds.Sounds(failed.append).play("help")
    assert until(lambda: failed) == ["help"]
