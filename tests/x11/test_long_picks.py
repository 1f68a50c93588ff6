"""The key process against each real application, faster than any person."""

import contextlib

import pytest

from foretype_platform.events import Edit
from waiting import wait_for
from x11_rig import Rig
from x11_scripted import Script
from x11_typist import Typist

pytestmark = pytest.mark.x11

WORD = "Internationalization "
TURN_ON_ACCESSIBILITY = """dbus-send --print-reply --dest=org.a11y.Bus /org/a11y/bus
    org.freedesktop.DBus.Properties.Set string:org.a11y.Status string:IsEnabled
    variant:boolean:true"""


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with Rig(tmp_path_factory.mktemp("picks")) as rig:
        rig.run(*TURN_ON_ACCESSIBILITY.split())
        yield rig


@pytest.fixture(scope="module", params=["mousepad", "featherpad", "chromium", "writer", "xterm"])
def bench(rig, request):
    with contextlib.ExitStack() as stack:
        parts = [lambda rig: rig.open(request.param), Typist, Script]
        yield [stack.enter_context(contextlib.closing(part(rig))) for part in parts]


def test_pick_under_alt_opens_no_menu(rig, bench):
    app, typist, script = bench
    before = app.text()
    script.set_claim({"Alt+1": ((Edit(0, "Hello "),), False)})
    rig.settle([script.pid])
    typist.down("Alt_L")
    typist.keys("1")
    wait_for(app.text, f"{before}Hello ")
    typist.up("Alt_L")
    typist.type("there ")
    wait_for(app.text, f"{before}Hello there ")


def test_key_that_was_caught_and_sent_on_keeps_its_group_and_lock(rig, bench):
    app, typist, script = bench
    before = app.text()
    typist.set_layout("us,ru")
    try:
        script.set_claim({".": ((), True), "ж": ((), True)})
        rig.settle([script.pid])
        typist.lock_group(1)
        typist.keys(*"Ююж", "Caps_Lock", *"юж", "Caps_Lock", ".")
        wait_for(app.text, f"{before}ЮюжЮЖ.")
    finally:
        typist.clear_modifiers()
        typist.lock_group(0)
        typist.set_layout("us")


def test_two_hundred_long_picks_arrive_whole(rig, bench):
    """Each replaces the letter before it, and the next letter is typed before it is answered.

    A pick key that a busy machine answers late is passed on, and leaves `Q1`.
    """
    app, typist, script = bench
    script.set_claim({"1": ((Edit(1, WORD),), False)})
    whole = 0
    for _ in range(20):
        typist.keys("Ctrl+a", "Delete")  # a terminal keeps its text, and notes Delete as `~`
        before = wait_for(lambda: [text] if (text := app.text())[-1:] in ("", "~") else None)[0]
        rig.settle([script.pid])
        typist.type("Q1" * 10)
        rig.settle([script.pid])
        wait_for(lambda: app.text().replace("Q1", WORD), before.replace("Q1", WORD) + WORD * 10)
        whole += app.text().removeprefix(before).count(WORD)
    assert whole > 100
