import contextlib
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import toy_daemon
from foretype import paths
from foretype.control import client, keeper
from foretype.control.start import stop_daemon
from foretype.errors import UserError
from waiting import wait_for

# The toy daemon, whose loop ends or hangs when it is told to learn that word.
FRAGILE = """
import asyncio, os, time, toy_daemon
async def learn(self, text):
    print("told to", text, flush=True)
    os._exit(3) if text == "die" else time.sleep(600)
toy_daemon.Toy.learn = learn
asyncio.run(toy_daemon.main())
"""


@pytest.fixture
def keep(monkeypatch):
    monkeypatch.setattr(keeper, "RESTART_SECONDS", 0)
    with ThreadPoolExecutor(2) as threads:
        yield lambda *arguments: threads.submit(keeper.keep, [sys.executable, *arguments])
        stop_daemon()


def ask(*request):
    try:
        return client.call(*request, timeout=0.5)
    except UserError:
        return None


def daemon():
    return wait_for(lambda: ask("ProcessId"))


def log():
    return (paths.data_folder() / "log.txt").read_text()


def tell(word):
    with contextlib.closing(client.connect(timeout=0)) as connection:
        with pytest.raises(UserError):
            connection.call("Learn", word)
        wait_for(lambda: f"told to {word}" in log())


def test_dead_daemon_is_replaced_until_it_quits(keep):
    kept, first = keep("-c", FRAGILE), daemon()
    tell("die")
    wait_for(lambda: daemon() != first)
    assert "status 3" in log()
    client.end_daemon()  # as from the tray, with no word to the keeper
    assert kept.result() == 0


def test_hung_daemon_is_replaced(keep, monkeypatch):
    monkeypatch.setattr(keeper, "PING_SECONDS", 0.2)
    monkeypatch.setattr(keeper, "STARTING_PINGS", 300)
    hung, call = [], client.call

    def hang_after_first_ping(method, *args, **options):
        result = call(method, *args, **options)
        if method == "Status" and not hung:
            hung.append(call("ProcessId"))
            tell("hang")
        return result

    monkeypatch.setattr(client, "call", hang_after_first_ping)
    keep("-c", FRAGILE)
    wait_for(lambda: hung and daemon() != hung[0])


def test_daemon_that_cannot_start_is_given_up(keep):
    assert keep("-c", "import sys; sys.exit('bad settings')").result() == 1
    assert log().count("bad settings") == keeper.FAILED_STARTS


def test_quit_lets_the_daemon_end_by_itself_and_a_second_keeper_starts_none(keep):
    script = "import atexit, runpy; atexit.register(print, 'saved')"
    kept = keep("-c", f"{script}; runpy.run_path({toy_daemon.__file__!r}, run_name='__main__')")
    daemon()
    assert keep("-c", "raise SystemExit(1)").result() == 0
    assert stop_daemon()
    assert (kept.result(), log().split()) == (0, ["listening", "saved"])
    assert not stop_daemon()


def test_quit_ends_a_daemon_that_does_not_answer(keep, monkeypatch):
    kept, first = keep("-c", FRAGILE), daemon()
    tell("hang")
    monkeypatch.setattr(keeper, "PING_SECONDS", 0.2)
    assert stop_daemon()
    assert kept.result() == 0
    assert not client._is_alive(first)
