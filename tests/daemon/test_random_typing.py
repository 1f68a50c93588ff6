"""Whatever the user does, the field holds what they typed and picked.

The oracle is a second text box that gets the user's keys, with the rules for picks restated here.
"""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from foretype.composer.messages import Picked
from foretype.scripts.session import Session
from foretype.scripts.textbox import TextBox
from foretype_engine.text import current_word
from foretype_platform.keys import parse_key, typed
from word_list import WordList

EDITS = ["BackSpace", "Ctrl+BackSpace", "Delete", "Left", "Right", "Home", "End", "Shift+Left"]
EDITS += ["Up", "Down", "Ctrl+a", "Ctrl+Left", "Shift+Right"]
FIELDS = ["prose", "prose", "prose", "line", "secret"]


class Typing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.session = Session(WordList())
        self.kind = "prose"
        self.expected = TextBox(multiline=True)
        self.loose_space = False
        self.before_pick = None
        self.seen = set()
        self.is_calm = False

    def moved_on(self):
        self.loose_space, self.before_pick, self.is_calm = False, None, False
        if self.kind == "prose":
            self.seen.update(self.expected.text.split())
            # Punctuation finishes a word, even one that is typed in front of other text.
            before = self.expected.text[: self.expected.caret]
            self.seen.update(before.split()[-1:] * before.endswith((".", ",")))

    @rule(text=st.text("helowrmuc  .,3ü\n", min_size=1, max_size=6) | st.just("👩‍👧 e\u0301 h"))
    def type(self, text):
        for character in text:
            self.session.type(character)
            if self.loose_space and character == " ":
                self.loose_space = False
                continue
            if self.loose_space and character in ".,\n":
                self.expected.press(parse_key("BackSpace"))
            self.expected.press(parse_key("Return") if character == "\n" else typed(character))
            self.moved_on()

    @rule(chord=st.sampled_from(EDITS))
    def edit(self, chord):
        self.session.key(chord)
        self.expected.press(parse_key(chord))
        self.moved_on()

    @rule(offset=st.integers(0, 30))
    def click(self, offset):
        self.session.click(offset)
        self.expected.move_to(offset)
        self.moved_on()

    @rule(text=st.sampled_from(["zz wor", " zz ", "zz " * 1500]))
    def paste(self, text):
        self.session.key("Ctrl+v")
        for box in (self.session.backend.box, self.expected):
            box.insert(text)
        self.session.changed()
        self.moved_on()

    @rule(kind=st.sampled_from(FIELDS))
    def focus(self, kind):
        self.session.focus(kind)
        self.kind, self.expected = kind, TextBox(multiline=kind == "prose")
        self.moved_on()

    @rule(milliseconds=st.sampled_from([1, 30, 60, 500]))
    def wait(self, milliseconds):
        self.session.wait(milliseconds)

    @rule()
    def stop_typing(self):
        self.session.wait(5000)
        self.is_calm = True
        assert self.session.composer.deadline is None
        if self.session.suggestions:
            asked = self.session.composer.suggester.lists.current.answer.request.text
            assert asked == self.expected.surrounding(0).before

    @rule(field=st.sampled_from([0, 5, 40]), engine=st.sampled_from([0, 5, 40, 400]))
    def slow_down(self, field, engine):
        self.session.wait(500)
        self.session.backend.lag, self.session.engine_lag = field, engine

    @precondition(lambda self: self.session.suggestions)
    @rule(slot=st.integers(0, 4))
    def pick(self, slot):
        listed, box = self.session.suggestions, self.expected
        word, old = listed[slot % len(listed)], (box.text, box.caret)
        picks = len(self.session.effects)
        self.session.key(f"F{slot % len(listed) + 1}")
        assert not self.session.passed(f"F{slot % len(listed) + 1}")
        if not any(isinstance(each, Picked) for each in self.session.effects[picks:]):
            assert not self.is_calm
            return  # tremor, or a list for a word that is already finished: nothing may change
        before = box.text[: box.caret]
        stem = before.rstrip("3") if before.endswith("3") else before
        typed_part = len(current_word(stem)) + len(before) - len(stem)
        box.anchor = box.caret - typed_part
        gap = " " if before[-1:] in (".", ",", "👩", "👧") else ""
        box.insert(gap + word + (" " if self.kind == "prose" else ""))
        self.moved_on()
        self.loose_space, self.before_pick = self.kind == "prose", old

    @precondition(lambda self: self.before_pick)
    @rule()
    def undo(self):
        self.session.key("F6")
        assert not self.session.passed("F6")
        self.expected.text = self.before_pick[0]
        self.expected.move_to(self.before_pick[1])
        self.moved_on()

    @invariant()
    def field_holds_what_was_typed_and_picked(self):
        assert self.session.text == self.expected.text

    @invariant()
    def only_words_that_stood_in_prose_and_were_not_pasted_are_learned(self):
        assert set(self.session.predictor.learned) <= self.seen - {"zz"}

    @invariant()
    def no_key_is_held_up_or_left_down(self):
        gate = self.session.backend.gate
        assert not gate.holding
        assert not gate.swallowed

    @invariant()
    def secret_field_shows_and_claims_nothing(self):
        if self.kind == "secret":
            assert self.session.popup is None
            assert not self.session.backend.gate.claim.chords


TestTyping = Typing.TestCase
TestTyping.settings = settings(max_examples=150, stateful_step_count=40)
