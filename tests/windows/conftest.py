import sys

import pytest

import wine as rig

collect_ignore = [] if sys.platform == "win32" else ["inside"]  # see test_shared_suites.py


@pytest.fixture(scope="session")
def wine():
    if not rig.is_installed():
        pytest.skip("run tests/rigs/windows.sh")
    with rig.started() as started:
        yield started


@pytest.fixture(scope="session")
def agent(wine):
    agent = rig.Agent(wine)
    assert agent.open_notepad()
    agent.focus("notepad")
    yield agent
    agent.process.kill()
