import pytest

from foretype_platform.events import Claim, Dropped, Edit, Pressed, Reply, Switched
from foretype_platform.gate import PATIENCE_MS, Gate, Stroke
from foretype_platform.keys import parse_key

PICK = Claim(frozenset({"F1"}))


class Rig:
    """The application's view: each stroke that it got, and each edit."""

    def __init__(self, claim=PICK):
        self.got, self.events, self.can_type = [], [], True
        self.gate = Gate(self, self.events.append)
        self.gate.reply(Reply(0, claim), 0)

    def forward(self, raw):
        self.got.append(raw)

    def type(self, outputs):
        self.got += [output.insert for output in outputs if self.can_type]
        return self.can_type

    def stroke(self, name, down=True, time=0):
        raw = ("+" if down else "-") + name
        if self.gate.offer(Stroke(raw, name, name, down, parse_key(name) if down else None), time):
            self.got.append(raw)

    def tap(self, *names):
        for name in names:
            self.stroke(name)
            self.stroke(name, down=False)

    def answer(self, text="", claim=Claim(), forward=False):  # noqa: B008
        held = [event for event in self.events if isinstance(event, Pressed) and event.held]
        outputs = (Edit(0, text),) if text else ()
        self.gate.reply(Reply(held[-1].serial, claim, outputs, forward), 1)

    @property
    def dropped(self):
        return any(isinstance(event, Dropped) for event in self.events)


def test_keys_behind_a_pick_arrive_after_its_text():
    rig = Rig()
    rig.tap("a", "F1", "w")
    assert rig.got == ["+a", "-a"]
    rig.answer("lo ")
    assert rig.got == ["+a", "-a", "lo ", "+w", "-w"]


def test_queued_key_meets_the_new_claim():
    rig = Rig()
    rig.tap("F1", ".", "x")
    rig.answer("lo ", Claim(frozenset(".")))
    assert rig.got == ["lo "]
    rig.answer("<", forward=True)
    assert rig.got == ["lo ", "<", "+.", "-.", "+x", "-x"]


def test_silent_daemon_costs_no_key_and_its_late_edit_is_not_typed():
    rig = Rig()
    rig.tap("F1", "w", "F1")
    rig.gate.tick(PATIENCE_MS - 1)
    assert rig.got == []
    rig.gate.tick(PATIENCE_MS)
    rig.answer("lo ")
    assert rig.got == ["+F1", "-F1", "+w", "-w", "+F1", "-F1"]
    assert rig.dropped


def test_edit_made_before_the_latest_key_is_not_typed():
    rig = Rig()
    rig.tap("a")
    rig.gate.reply(Reply(0, PICK, (Edit(0, "lo "),)), 1)
    assert rig.got == ["+a", "-a"]
    assert rig.dropped


def test_edit_that_cannot_be_typed_is_reported():
    rig = Rig()
    rig.can_type = False
    rig.tap("F1")
    rig.answer("ß")
    assert rig.got == []
    assert rig.dropped


def test_swallowed_key_takes_its_repeats_and_release_with_it():
    rig = Rig()
    rig.stroke("F1")
    rig.answer("lo ")
    rig.stroke("F1")
    rig.stroke("F1", down=False)
    rig.tap("F1")
    assert rig.got == ["lo ", "+F1", "-F1"]


def test_switch_is_swallowed_until_the_daemon_stops_answering():
    rig = Rig(Claim(switches=frozenset({"space"})))
    rig.stroke("space")
    rig.tap("space")
    assert [event.down for event in rig.events if isinstance(event, Switched)] == [True, False]
    rig.gate.tick(PATIENCE_MS)
    rig.tap("space")
    assert rig.got == ["+space", "-space"]


@pytest.mark.parametrize(
    ("written", "chord"),
    [("Shift+F1", "Shift+F1"), ("alt+ctrl+P", "Ctrl+Alt+p"), ("Shift+a", "A"), ("+", "+")],
)
def test_chord_has_one_spelling(written, chord):
    assert parse_key(written).chord == chord
