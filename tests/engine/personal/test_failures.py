"""Crashes and disks that refuse, each in a real process."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from foretype_engine.personal import database

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork, modes and limits")

SESSION = """
import json, resource, sys, time
from pathlib import Path
from foretype_engine import Predictor
from foretype_engine.personal import writer
from foretype_engine.personal.manage import LearnedWords

writer.DELAY = 0
folder, limit, notices = Path(sys.argv[1]), int(sys.argv[2]), []
_, unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (limit, unlimited))
with Predictor(engine="embedded", personal=folder, notify=notices.append) as predictor:
    predictor.learn("Then I met Quenwick there.")
    while not notices:
        time.sleep(0.01)
        predictor.suggest("")
    predictor.learn("Then I met Brandolix there.")
    predictor.forget("harbour")
    starts = ["I met Quen", "I met Brando", "I met Zorb", "the harbou"]
    offers = [s.text for text in starts for s in predictor.suggest(text)]
    resource.setrlimit(resource.RLIMIT_FSIZE, (unlimited, unlimited))
    if limit > 0:  # there is room again, and another process's change must be seen
        LearnedWords(folder, notices.append).approve(["Flibbertron"])
        assert predictor.suggest("the Flibbert")[0].text == "Flibbertron"
print(json.dumps([notices, offers]))
"""


def session(folder, file_size_limit=-1):
    # Root ignores modes until it gives up the right to.
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*plain, sys.executable, "-B", "-c", SESSION, str(folder), str(file_size_limit)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert not done.stderr
    notices, offers = json.loads(done.stdout)
    assert {"Quenwick", "Brandolix", "Zorblatt"} <= set(offers)
    assert "harbour" not in offers
    return notices


def test_full_disk_gives_one_notice_and_loses_nothing_once_there_is_room(words, english, folder):
    words.learn(["I met Zorblatt at the harbour."], [english])
    [notice] = session(folder, file_size_limit=100)
    assert "disk is full" in notice
    kept = {entry.word for entry in words.entries()}
    assert kept >= {"Quenwick", "Brandolix", "Zorblatt"}
    assert "harbour" not in kept


@pytest.mark.parametrize("folder_mode", [0o500, 0o700])
def test_read_only_store_gives_one_notice_and_still_suggests(words, english, folder, folder_mode):
    words.learn(["I met Zorblatt at the harbour."], [english])
    (folder / database.FILE_NAME).chmod(0o400)
    folder.chmod(folder_mode)
    [notice] = session(folder)
    assert "read-only" in notice
    folder.chmod(0o700)
    (folder / database.FILE_NAME).chmod(0o600)
    words.approve(["Flibbertron"])


def test_200_kills_leave_a_sound_store_with_all_that_was_written(folder):
    script = Path(__file__).parents[2] / "support" / "killed_learner.py"
    done = subprocess.run(
        [sys.executable, script, folder, "200"], capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) > 0
