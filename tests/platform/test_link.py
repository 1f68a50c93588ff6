import asyncio
import contextlib
import logging

import pytest

from foretype_platform.backend import BackendError
from foretype_platform.events import Claim, Dropped, Pressed, Reply
from foretype_platform.link.parent import KeyProcess

CHILD = """
import select, time
from foretype_platform.backend import BackendError
from foretype_platform.events import Pressed
from foretype_platform.keys import typed
from foretype_platform.link import child, watchdog

child.HANG_SECONDS = 1

def main(daemon):
    print("a library's warning", flush=True)
    daemon.ready()
    daemon.send(Pressed(0, 1, typed("a")))
    while select.select([daemon], [], []):
        for message in daemon.receive():
            if message == "refuse":
                raise BackendError("no keyboard")
            if message == "crash":
                raise KeyError("hunter" + "2")
            if message == "hang":
                watchdog.feed()
                time.sleep(600)
            daemon.send([message])

child.serve(main)
"""


@pytest.fixture(autouse=True)
def child_module(tmp_path, monkeypatch):
    (tmp_path / "toy_keys.py").write_text(CHILD)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


@contextlib.asynccontextmanager
async def running():
    keys, heard = KeyProcess("toy_keys"), asyncio.Queue()
    task = asyncio.create_task(keys.run(heard.put_nowait, lambda: None))

    async def next_of(kind):
        while not isinstance(message := await heard.get(), kind):
            pass
        return message

    try:
        assert (await next_of(Pressed)).serial == 1
        yield keys, next_of, task
    finally:
        task.cancel()
        await asyncio.wait([task])


@pytest.mark.parametrize("fault", ["crash", "hang"])
def test_replacement_carries_on_with_the_serials_and_the_claim(fault, capfd, caplog):
    claim = Claim(switches=frozenset({"space"}))

    async def scenario():
        async with running() as (keys, next_of, _):
            keys.send(Reply(1, claim))
            keys.send(fault)
            await next_of(Dropped)
            assert (await next_of(Pressed)).serial == 2
            assert await next_of(list) == [Reply(0, claim)]

    with caplog.at_level(logging.DEBUG):
        asyncio.run(scenario())
    assert "hunter2" not in capfd.readouterr().err + caplog.text


def test_refusal_ends_the_back_end_with_its_message():
    async def scenario():
        async with running() as (keys, _, task):
            keys.send("refuse")
            await task

    with pytest.raises(BackendError, match="no keyboard"):
        asyncio.run(scenario())


def test_process_that_never_starts_is_given_up():
    with pytest.raises(BackendError, match="does not start"):
        asyncio.run(KeyProcess("no_such_module").run(lambda _: None, lambda: None))
