"""Kills a learning process again and again, and checks its store each time.

Run as: killed_learner.py FOLDER KILLS. Prints how many lessons the store holds at the end.
"""

import os
import random
import signal
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # a process with threads can't safely fork

from foretype_engine.model import shipped
from foretype_engine.personal import Personal, database, writer

LESSON = "Alpha and then omega."


def stored(personal):
    counts = personal.followers([])[0].counts
    assert counts.get("alpha") == counts.get("omega"), "a lesson was torn"
    return counts.get("alpha", 0)


def learn_until_killed(folder, model, reports, chance):
    writer.DELAY = 0  # so that most kills land in a write
    personal = Personal(folder, [model], sys.exit)
    while True:
        personal.learn(LESSON)
        if chance.random() < 0.1:
            personal.forget("zebra")  # rewrites the whole file
        os.write(reports, b"-")
        while personal._link.unwritten():
            time.sleep(0.0005)
        os.write(reports, b"+")


def kill_one(folder, model, chance):
    """Returns how many lessons the process had seen written."""
    reading, writing = os.pipe()
    child = os.fork()
    if not child:
        try:
            learn_until_killed(folder, model, writing, chance)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb") as reports:
        reports.read(1)
        time.sleep(chance.uniform(0, 0.02))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "the learner failed by itself"
        return reports.read().count(b"+")


def main(folder, kills):
    model, chance, lessons = shipped("en"), random.Random(0), 0
    for _ in range(kills):
        written = kill_one(folder, model, chance)
        personal = Personal(folder, [model], sys.exit)
        assert stored(personal) - lessons in (written, written + 1)
        lessons = stored(personal)
        personal.close()
    with closing(sqlite3.connect(folder / database.FILE_NAME)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    print(lessons)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
