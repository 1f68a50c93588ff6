"""How often a field is read. What is read from real applications is tested on the X11 rig."""

import asyncio
from types import SimpleNamespace

import pytest

from foretype_platform.events import FieldKind, Surrounding

fields = pytest.importorskip("foretype_platform.atspi.fields", reason="needs D-Bus")
State = pytest.importorskip("foretype_platform.atspi.accessible").State

CHANGE = SimpleNamespace(sender=":1.1", path="/text", member="TextChanged", body=[])


async def readings_of_a_busy_field(kind, changes):
    """How many readings the changes lead to, and how many more when one is asked for."""

    async def read():
        return Surrounding(0, "output")

    async def let_it_read():
        for _ in range(3):
            await asyncio.sleep(0)

    reported = []
    watcher = fields.Fields(reported.append, screen_coordinates=False)
    watcher._target = fields.Accessible(None, CHANGE.sender, CHANGE.path)
    watcher._found = SimpleNamespace(kind=kind)
    watcher._reader = SimpleNamespace(read=read, holder=None)
    answering = asyncio.create_task(watcher._answer(None))
    for _ in range(changes):
        watcher._heard(None, CHANGE)
        await let_it_read()
    unasked = len(reported)
    watcher.reread()
    await let_it_read()
    answering.cancel()
    return unasked, len(reported) - unasked


@pytest.mark.parametrize(("kind", "unasked"), [(FieldKind.UNKNOWN, 500), (FieldKind.PROSE, 800)])
def test_terminal_that_prints_without_end_is_read_only_when_asked(kind, unasked):
    assert asyncio.run(readings_of_a_busy_field(kind, 800)) == (unasked, 1)


def test_document_with_no_paragraph_is_looked_at_again_when_one_gets_the_caret():
    watcher = fields.Fields(lambda event: None, screen_coordinates=False)
    watcher._target = fields.Accessible(None, ":1.1", "/document")
    watcher._found = SimpleNamespace(kind=FieldKind.UNKNOWN)
    watcher._heard(None, SimpleNamespace(**vars(CHANGE) | {"member": "TextCaretMoved"}))
    assert watcher._focus_changed


class Firefox:
    """A bus with one text area, which answers as Firefox does."""

    def __init__(self, text):
        self.text, self.places = text, iter([[-1] * 4])

    async def call(self, owner, path, interface, member, signature="", *body):
        if member == "GetExtents":
            return [next(self.places, [8, 8, 400, 100])]
        if member == "GetText":
            return [self.text[slice(*body)]]
        states = [sum(1 << s for s in (State.EDITABLE, State.FOCUSED, State.MULTI_LINE)), 0]
        answers = {"GetRole": 79, "GetState": states, "GetAttributes": {}, "GetNSelections": 0}
        return [(answers | {"GetInterfaces": ["Text", "Component"]})[member]]

    async def get(self, owner, path, interface, name):
        answers = {"Name": "", "Parent": [owner, fields.ROOT]}
        return answers.get(name, len(self.text))


def test_firefoxs_first_field_becomes_prose_and_its_emoji_have_no_padding(monkeypatch):
    monkeypatch.setattr(fields, "SECOND_LOOKS_SECONDS", (0,))

    async def scenario():
        bus, reported = Firefox("Hi 😀\ufeff th"), asyncio.Queue()
        watcher = fields.Fields(reported.put_nowait, screen_coordinates=False)
        following = asyncio.create_task(watcher._follow(bus))
        focus = {"member": "StateChanged", "body": ["focused", 1]}
        watcher._heard(bus, SimpleNamespace(**vars(CHANGE) | focus))
        events = [await asyncio.wait_for(reported.get(), 30) for _ in range(3)]
        following.cancel()
        return events

    first, second, text = asyncio.run(scenario())
    assert (first.kind, second.kind, text.before) == (
        FieldKind.UNKNOWN,
        FieldKind.PROSE,
        "Hi 😀 th",
    )
