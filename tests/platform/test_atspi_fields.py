"""How often a field is read. What is read from real applications is tested on the X11 rig."""

import asyncio
from types import SimpleNamespace

import pytest

from foretype_platform.events import FieldKind, Surrounding

fields = pytest.importorskip("foretype_platform.atspi.fields", reason="needs D-Bus")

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
