import pytest

import wine as rig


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
