"""The run loop between a back end and a desktop that only take notes."""

import asyncio
import logging
import subprocess
import sys
from datetime import date, timedelta

import pytest

from foretype import paths, tally
from foretype.composer.composer import Composer
from foretype.composer.field import Field
from foretype.engine_thread import EngineThread
from foretype.errors import UserError
from foretype.runloop import RunLoop
from foretype.settings import Board, Privacy, Settings
from foretype.views import CellChosen, EntryClicked
from foretype_platform.events import Edit, FieldKind, Focused, Pressed, now
from foretype_platform.keys import typed
from word_list import WordList


class Notes:
    name, can_float, draws_list = "notes", True, False

    def __init__(self):
        self.calls = {}

    def can_type(self, text):
        return text.isascii()

    def __getattr__(self, name):
        return lambda *arguments, **_: self.calls.setdefault(name, []).append(arguments)


class Rig:
    def __init__(self, settings, predictor=WordList):
        self.backend, self.desktop, self.engine = Notes(), Notes(), EngineThread()
        self.engine.open(predictor)
        self.core = RunLoop(settings, self.backend, self.desktop, self.engine, None)
        self.core.handle(Focused(now(), FieldKind.PROSE, "notes"))

    async def type(self, text):
        for serial, character in enumerate(text, 1):
            self.core.handle(Pressed(now(), serial, typed(character)))
        await asyncio.wrap_future(self.engine.call(lambda _: None))
        await asyncio.sleep(0)

    @property
    def listed(self):
        (popup,) = self.desktop.calls.get("show_popup", [(None,)])[-1]
        return [entry.text for entry in popup.entries] if popup else []


def on_a_loop(test):
    def run(caplog):
        asyncio.run(test(caplog))

    return run


@on_a_loop
async def test_word_that_the_back_end_cannot_type_is_not_offered(_):
    rig = Rig(Settings())
    await rig.type("f")
    assert rig.listed == ["four"]


@on_a_loop
async def test_no_key_is_claimed_for_a_list_that_cannot_be_shown(_):
    rig = Rig(Settings())
    rig.desktop.can_float = False
    await rig.type("hel")
    assert not any("F1" in reply.claim.chords for (reply,) in rig.backend.calls["reply"])


@on_a_loop
async def test_mistake_in_the_settings_keeps_the_old_ones(_):
    rig = Rig(Settings(privacy=Privacy(learn=False)))
    paths.config_file().write_text("[privacy]\nlearn = nope\n")
    await rig.core.reload_settings()
    assert "line 2" in rig.desktop.calls["notify"][0][0]
    with pytest.raises(UserError, match="turned off"):
        rig.core.learn("some text")


@on_a_loop
async def test_faults_are_logged_without_the_text_and_typing_goes_on(caplog):
    class Faulty(WordList):
        def suggest(self, text, *arguments, **options):
            if text.endswith("x"):
                raise KeyError(text)
            return super().suggest(text, *arguments, **options)

    rig, secret = Rig(Settings(), Faulty), "hunter"[::-1]
    with caplog.at_level(logging.DEBUG), pytest.MonkeyPatch.context() as patch:
        await rig.type(f"{secret}x")
        patch.setattr(Composer, "_press", lambda *_: {}[secret])
        await rig.type("a")
    await rig.type("hel")
    assert caplog.text.count("report it: KeyError") == 2
    assert secret not in caplog.text
    assert rig.listed[0] == "hello"


@on_a_loop
async def test_board_types_on_after_a_fault(_):
    rig = Rig(Settings(board=Board(show=True)))
    await rig.type("hel")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Composer, "_click_entry", lambda *_: 1 / 0)
        rig.core.handle(EntryClicked(now(), 1, 0))
    rig.core.handle(CellChosen(now(), 3, 0))
    (reply,) = rig.backend.calls["reply"][-1]
    assert (reply.seen, reply.outputs) == (3, (Edit(0, "e"),))


@on_a_loop
async def test_fault_on_the_way_into_a_password_field_leaves_it_secret(_):
    rig = Rig(Settings())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Field, "leave", lambda _: 1 / 0)
        rig.core.handle(Focused(now(), FieldKind.SECRET, "browser"))
    await rig.type("hel")
    assert rig.listed == []


def test_no_uncaught_error_or_library_line_shows_its_text():
    program = """if True:
        import logging, sys, threading
        from foretype import faults
        faults.set_up_logging()
        logging.getLogger("asyncio").error(sys.argv[1])
        logging.getLogger("asyncio").error("in a callback", exc_info=OSError(sys.argv[1]))
        thread = threading.Thread(target=int, args=sys.argv[1:])
        thread.start(), thread.join()
        {}[sys.argv[1]]
    """
    log = subprocess.run([sys.executable, "-c", program, "hunter"], capture_output=True).stderr
    assert all(name in log for name in (b"OSError", b"ValueError", b"KeyError"))
    assert b"hunter" not in log


def test_declined_offer_is_kept_for_the_day(tmp_path, monkeypatch):
    kept = tally.Tally(tmp_path / "tally.json")
    kept.decline("xterm")
    kept.keystrokes_saved = 7
    kept.save()
    again = tally.Tally(tmp_path / "tally.json")
    assert (again.declined, again.keystrokes_saved) == ({"xterm"}, 7)
    tomorrow = date.today() + timedelta(1)
    monkeypatch.setattr(tally, "date", type("date", (), {"today": lambda: tomorrow}))
    assert again.declined == set()
