"""What each step of a key script does. A method's docstring is the step's form."""

import dataclasses
import json
from collections.abc import Callable
from typing import Any

from foretype import config_check
from foretype.composer.messages import Reconfigured, Speak
from foretype.scripts.raw_keys import RawKeys
from foretype.scripts.session import Session
from foretype.scripts.switch_user import highlighted
from foretype.views import CellChosen, EntryClicked
from foretype_engine.text import capitalise
from foretype_platform.events import FieldKind

MOST_WAIT_MS = 24 * 3600 * 1000

_FOCUS_DETAILS = {
    "readable": ("readable", True),
    "unreadable": ("readable", False),
    "table": ("in_table", True),
    "fullscreen": ("full_screen", True),
}


class Failed(Exception):
    pass


class Actions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._raw: RawKeys | None = None

    def focus(self, kind: str, app: str = "editor", *details: str) -> None:
        """focus prose|line|secret|unknown [APP [readable|unreadable|table|fullscreen]...]"""
        if kind not in set(FieldKind) or not _FOCUS_DETAILS.keys() >= set(details):
            raise ValueError(f"write this step as: {self.focus.__doc__}")
        self._session.focus(kind, app.lower(), **dict(_FOCUS_DETAILS[each] for each in details))

    def type(self, text: str) -> None:
        '''type "TEXT"'''
        self._session.type(text)

    def key(self, key: str, *more: str) -> None:
        """key KEY..."""
        for each in (key, *more):
            self._session.key(each)

    def down(self, key: str) -> None:
        """down KEY"""
        self._session.down(key)

    def up(self, key: str) -> None:
        """up KEY"""
        self._session.up(key)

    def layout(self, name: str, variant: str = "") -> None:
        """layout NAME [VARIANT]"""
        self._raw = RawKeys(name, variant)

    def code(self, code: str, *more: str) -> None:
        """code [+|-]NUMBER..."""
        self._raw = self._raw or RawKeys("us")
        for each in (code, *more):
            for down in {"+": [True], "-": [False]}.get(each[:1], [True, False]):
                self._raw.send(self._session, _number(each.lstrip("+-")), down=down)

    def switch(self, name: str = "select") -> None:
        """switch [select|step]"""
        switches = self._session.composer.settings.switches
        bound = {"select": switches.select, "step": switches.step}.get(name)
        if not bound:
            raise ValueError("no such switch is bound; first write: set switches.select space")
        self._session.key(bound)

    def click(self, offset: str | None = None) -> None:
        """click [OFFSET]"""
        self._session.click(None if offset is None else _number(offset))

    def wait(self, milliseconds: str) -> None:
        """wait MILLISECONDS"""
        self._session.wait(_number(milliseconds))

    def pick(self, word: str) -> None:
        """pick WORD"""
        listed = self._session.suggestions
        shifted = word not in listed and word in map(capitalise, listed)
        slot = self._slot(word, [*map(capitalise, listed)] if shifted else listed)
        keys = self._session.composer.settings.keys.pick
        if slot < len(keys) and keys[slot]:
            self._session.key(f"Shift+{keys[slot]}" if shifted else keys[slot])
        else:
            self._click_entry(slot, capital=shifted)

    def forget(self, word: str) -> None:
        """forget WORD"""
        self._click_entry(self._slot(word, self._session.suggestions), forget=True)

    def board(self, label: str) -> None:
        """board LABEL"""
        rows = self._session.board.rows if self._session.board else ()
        for row, cells in reversed(list(enumerate(rows))):  # the grid's "a" before the word "a"
            for column, cell in enumerate(cells):
                if cell.label == label:
                    self._session.post(CellChosen(self._session.time, row, column))
                    return
        raise Failed(f"the board has no {_quoted(label)}")

    def paste(self, text: str) -> None:
        '''paste "TEXT"'''
        self._session.key("Ctrl+v")
        self._session.backend.box.insert(text)
        self._session.changed()

    def autocorrect(self, old: str, new: str) -> None:
        '''autocorrect "OLD" "NEW"'''
        box = self._session.backend.box
        start, caret = box.text.rfind(old, 0, box.caret), box.caret
        if start < 0:
            raise Failed(f"{_quoted(old)} does not stand before the caret")
        box.anchor, box.caret = start, start + len(old)
        box.insert(new)
        box.move_to(caret + len(new) - len(old))
        self._session.changed()

    def lag(self, what: str, milliseconds: str) -> None:
        """lag field|engine MILLISECONDS"""
        if what == "field":
            self._session.backend.lag = _number(milliseconds)
        elif what == "engine":
            self._session.engine_lag = _number(milliseconds)
        else:
            raise ValueError(f"write this step as: {self.lag.__doc__}")

    def set(self, name: str, value: str) -> None:
        """set TABLE.SETTING VALUE"""
        *tables, setting = name.split(".")
        settings = self._session.composer.settings
        document = table = _as_tables(settings)
        for each in tables:
            if not isinstance(table := table.setdefault(each, {}), dict):
                raise ValueError(f"{each} is not a table of settings")
        table[setting] = _value(value, like=table.get(setting))
        try:
            changed = config_check.check(document)
        except config_check.Mistake as mistake:
            raise ValueError(f"{name}: {mistake}") from None
        if any(getattr(changed, each) != getattr(settings, each) for each in _OF_THE_ENGINE):
            raise ValueError(f"{name} is the engine's: put it in $FORETYPE_HOME/config.toml")
        if changed.privacy.learn and not settings.privacy.learn:
            raise ValueError("a script can't turn learning on")
        self._session.post(Reconfigured(self._session.time, changed))

    def expect_text(self, text: str) -> None:
        '''expect text "TEXT"'''
        _expect(self._session.text == text, _quoted(text), _quoted(self._session.text))

    def expect_list(self, word: str, *more: str) -> None:
        """expect list WORD..."""
        for each in (word, *more):
            self._slot(each, self._session.suggestions)

    def expect_unlisted(self, word: str, *more: str) -> None:
        """expect unlisted WORD..."""
        listed = self._session.suggestions
        _expect({word, *more}.isdisjoint(listed), "other words", _quoted(listed))

    def expect_hidden(self) -> None:
        """expect hidden"""
        _expect(not self._session.suggestions, "no list", _quoted(self._session.suggestions))

    def expect_offer(self, shown: str = "shown") -> None:
        """expect offer [shown|hidden]"""
        found = "shown" if self._session.offers else "hidden"
        _expect(found == shown, f"the offer {shown}", f"it {found}")

    def expect_passed(self, key: str) -> None:
        """expect passed KEY"""
        self._expect_fate(key, "passed")

    def expect_swallowed(self, key: str) -> None:
        """expect swallowed KEY"""
        self._expect_fate(key, "swallowed")

    def expect_highlight(self, label: str) -> None:
        """expect highlight LABEL|"row N"|back|none"""
        found = highlighted(self._session)
        _expect(found == label, _quoted(label), _quoted(found))

    def expect_spoken(self, text: str) -> None:
        '''expect spoken "TEXT"'''
        said = [each.text for each in self._session.effects if isinstance(each, Speak)] or [""]
        _expect(said[-1] == text, _quoted(text), _quoted(said[-1]))

    def _expect_fate(self, key: str, fate: str) -> None:
        found = {True: "passed", False: "swallowed", None: "never pressed"}
        actual = found[self._session.passed(key)]
        _expect(actual == fate, f"{key} {fate}", f"it {actual}")

    def _slot(self, word: str, listed: list[str]) -> int:
        _expect(word in listed, f"{_quoted(word)} in the list", _quoted(self._session.suggestions))
        return listed.index(word)

    def _click_entry(self, slot: int, *, forget: bool = False, capital: bool = False) -> None:
        version = self._session.composer.suggester.lists.version
        self._session.post(EntryClicked(self._session.time, version, slot, forget, capital))


STEPS: dict[str, Callable[..., None]] = {
    name.replace("_", " "): action for name, action in vars(Actions).items() if name[0] != "_"
}
_OF_THE_ENGINE = ("lsa", "abbreviations")


def _expect(holds: bool, expected: str, found: str) -> None:
    if not holds:
        raise Failed(f"expected {expected}, but found {found}")


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 12 and int(text) <= MOST_WAIT_MS):
        raise ValueError(f"expected a whole number from 0 to {MOST_WAIT_MS}")
    return int(text)


def _value(text: str, like: object) -> object:
    if isinstance(like, list):
        return text.split(",")
    if isinstance(like, str):
        return text
    return {"true": True, "false": False}.get(text, _number(text) if text.isdigit() else text)


def _as_tables(record: object) -> dict[str, Any]:
    """Settings as config.toml would give them."""
    whole = dataclasses.asdict(  # type: ignore[call-overload]
        record, dict_factory=lambda pairs: {key: value for key, value in pairs if value is not None}
    )
    tables: dict[str, Any] = json.loads(json.dumps(whole))
    return tables
