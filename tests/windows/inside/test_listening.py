from ctypes.wintypes import HANDLE

import pytest
from pynput._util.win32 import SystemHook

from foretype_platform.windows import inputs, keynames, listening
from foretype_platform.windows.win32 import user32
from waiting import wait_for

WM_MOUSEMOVE = 0x200
INPUT = {
    "mouse": inputs.nudge,
    "keyboard": lambda: inputs.key(keynames.UNASSIGNED, down=False),
}


@pytest.fixture
def listen():
    made = []

    def start(passes):
        made.append(listening.Listening(passes, passes))
        wait_for(made[-1].works)
        return made[-1]

    yield start
    for hook in made[0]._hooks:
        hook._listener.stop()
        hook._listener.join()


def problem(hooks, device):
    inputs.send([INPUT[device]()])
    try:
        hooks.check()
    except Exception as error:
        return error
    return None


@pytest.mark.parametrize(("index", "device"), list(enumerate(INPUT)))
def test_removed_hook_is_noticed_once_it_misses_input(listen, monkeypatch, index, device):
    heard = []
    hooks = listen(lambda message, data: heard.append(message) or True)
    assert set(heard) <= {WM_MOUSEMOVE}  # the test events go no further
    assert problem(hooks, device) is None
    monkeypatch.setattr(listening, "TESTS", 4)
    removed = SystemHook._HOOKS[hooks._hooks[index]._listener.ident]
    assert user32.UnhookWindowsHookEx(HANDLE(removed._hook))
    assert str(wait_for(lambda: problem(hooks, device))) == "a hook is gone"


def test_fault_in_a_hook_is_handed_over_and_not_logged(listen, caplog):
    hooks = listen(lambda message, data: {}["a secret"])
    assert isinstance(wait_for(lambda: problem(hooks, "keyboard")), KeyError)
    assert hooks.works()
    assert not caplog.text
