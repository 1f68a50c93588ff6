import time

import pytest

from foretype_engine.model import shipped
from foretype_engine.personal import Personal
from foretype_engine.personal.manage import LearnedWords


@pytest.fixture(scope="session")
def english():
    return shipped("en")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def notices():
    return []


@pytest.fixture
def start(english, folder, notices):
    """Opens the store as a predictor would. Each one is closed after the test."""
    opened = []

    def start(where=folder):
        opened.append(Personal(where, [english], notices.append))
        return opened[-1]

    yield start
    for personal in opened:
        personal.close()


@pytest.fixture
def words(folder, notices):
    return LearnedWords(folder, notices.append)


@pytest.fixture
def on_disk(folder):
    """Every byte of every file, in lower case."""
    return lambda: b"".join(file.read_bytes() for file in folder.glob("*")).lower()


@pytest.fixture
def wait_until():
    def wait_until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait_until
