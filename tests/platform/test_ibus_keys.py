import asyncio

import pytest

from foretype_platform.events import Claim, Edit, Reply
from foretype_platform.ibus.keys import Keys


@pytest.mark.parametrize(
    ("copy", "signal"),
    [("a londo", "DeleteSurroundingText"), ("a lo", "ForwardKeyEvent"), (None, "ForwardKeyEvent")],
)
def test_gnome_is_asked_to_delete_only_what_its_own_copy_of_the_text_holds(copy, signal):
    async def main():
        sent = []
        keys = Keys(lambda name, *_: sent.append(name), lambda _: None)
        keys.focused = keys.in_compositor = True
        keys.shell_copy = copy
        keys.pacer.text_seen("a londo")
        assert keys.type([Edit(5, "London ")])
        return sent[0]

    assert asyncio.run(main()) == signal


def test_key_held_when_the_engine_is_switched_goes_on_as_a_key():
    async def main():
        sent, kept = [], []
        keys = Keys(lambda name, *_: sent.append(name), lambda _: None)
        keys.focused = keys.in_compositor = True
        keys.reply(Reply(0, Claim(chords=frozenset({"."}))))
        keys.key(ord("."), 52, 0, kept.append)
        assert kept == []
        keys.leave()
        assert (kept, sent) == ([False], [])

    asyncio.run(main())
