import asyncio
import os

from foretype_platform.evdev import outbox
from foretype_platform.evdev.devices import SYN, read_events
from foretype_platform.evdev.outbox import WINDOW, Outbox


class Device:
    def __init__(self):
        self._out, self.fd = os.pipe2(os.O_NONBLOCK)

    def codes(self):
        return [event[1] for event in read_events(self._out) if event != SYN]


def test_stalled_compositor_is_never_sent_more_than_its_buffer_holds():
    async def main():
        questions, device, got = [], Device(), []
        box = Outbox(questions.append)
        for code in range(100):
            box.put(device.fd, code, 1)
        while questions:
            unread = device.codes()
            assert len(unread) <= WINDOW
            got += unread
            questions.pop()()
        assert got + device.codes() == list(range(100))

    asyncio.run(main())


def test_key_for_another_device_waits_for_those_before_it():
    async def main():
        questions, first, second = [], Device(), Device()
        box = Outbox(questions.append)
        box.put(first.fd, 1, 1)
        box.put(second.fd, 2, 1)
        assert (first.codes(), second.codes()) == ([1], [])
        questions.pop()()
        assert second.codes() == [2]

    asyncio.run(main())


def test_compositor_that_never_answers_does_not_hold_keys_for_ever(monkeypatch):
    monkeypatch.setattr(outbox, "STALL_SECONDS", 0.001)

    async def main():
        device, box = Device(), Outbox(lambda _: None)
        for code in range(3 * WINDOW):
            box.put(device.fd, code, 1)
        await box.delivered()
        assert device.codes() == list(range(3 * WINDOW))

    asyncio.run(main())
