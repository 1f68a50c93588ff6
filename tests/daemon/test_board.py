from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foretype.composer.messages import Play, Speak, Tick
from foretype.errors import UserError
from foretype.scanning import layout
from foretype.scripts.switch_user import highlighted, measure
from foretype.settings import Board, Settings
from foretype_engine import Predictor
from word_list import WordList, run

ALPHABETS = {"en": "", "de": "äöüß", "fr": "àâæçéèêëîïôœùû", "es": "áéíñóúü¿¡"}


@pytest.mark.parametrize("language", ALPHABETS)
def test_shipped_layout_has_each_letter_once(language):
    cells = [cell for row in layout.load()(language)["letters"] for cell in row]
    for letter in "abcdefghijklmnopqrstuvwxyz" + ALPHABETS[language]:
        assert cells.count(letter) == 1


def test_own_layout_replaces_the_pages_it_names(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('version = 1\r\n[pages]\r\nletters = ["ä b page:keys"]', encoding="utf-16")
    session = run(
        "board Ä\nboard Keys\nboard Enter", settings=Settings(board=Board(True, str(file)))
    )
    assert session.text == "Ä\n"


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ('letters = ["a nosuchkey"]', "page letters, row 1: no key is called"),
        ('letters = ["a suggestions"]', "row of its own"),
        ('letters = ["page:x"]', "leads to x"),
        ('x = ["a"]', "the way back"),
        ("letters = [1]", "row 1"),
        ("letters = [", "mine.toml"),
    ],
)
def test_bad_layout_names_the_cause(tmp_path, pages, cause):
    (tmp_path / "mine.toml").write_text(f"version = 1\n[pages]\n{pages}")
    with pytest.raises(UserError, match=cause):
        layout.load(str(tmp_path / "mine.toml"))


@given(st.text('ab +"[],=\n\\Ctrl:', max_size=30))
def test_any_layout_is_read_or_refused_clearly(text):
    for page in (text, f'["{text}"]'):
        with suppress(UserError):
            assert layout.parse(f"version = 1\n[pages]\nletters = {page}", "x")["letters"]


def test_likely_letters_change_while_the_grid_stays():
    session = run("set board.show true\nboard W")
    grid = session.board.rows[2:]
    assert session.board.rows[1][0].label == "o"
    session.type("or")
    assert [cell.label for cell in session.board.rows[1]][:3] == ["d", "l", "k"]
    assert session.board.rows[2:] == grid


def test_scanned_words_make_way_for_new_ones():
    session = run('set switches.select Pad1\ntype "he"\nwait 0')
    passed = session.suggestions
    assert "hello" in passed
    for stop in ("row 2", "l"):
        while highlighted(session) != stop:
            session.wait(250)
        session.key("Pad1")
        session.wait(250)
    assert session.text == "hel"
    assert set(passed).isdisjoint(session.suggestions)


def test_words_typed_past_on_a_keyboard_stay():
    assert "hello" in run('set switches.select Pad1\ntype "hel"').suggestions


@pytest.mark.parametrize("kind", ["secret", "unknown"])
def test_board_shows_and_speaks_nothing_of_a_possible_password(kind):
    setup = "set switches.select Pad1\nset speech.highlight speak\nset speech.finished word"
    session = run(f"{setup}\nset speech.suggestions true\nfocus {kind}")
    before, session.effects = session.board.rows, []
    session.type("one two hel")
    session.wait(10_000)
    assert session.board.rows == before
    spoken = {effect.text for effect in session.effects if isinstance(effect, Speak)}
    assert spoken == {row[0].label for row in before[2:]}


def test_help_sounds_and_scanning_can_be_paused_and_resumed():
    session = run('set switches.select Pad1\nboard "Call for help"\nboard "Pause scan"')
    assert Play("help") in session.effects
    assert highlighted(session) == "none"
    assert session.composer.deadline is None
    session.key("Pad1")
    assert highlighted(session) == "row 1"


def test_board_still_types_while_suggestions_are_paused():
    assert run("set switches.select Pad1\nkey Ctrl+Alt+p\nboard h").text == "h"


def test_clock_jump_moves_the_scan_one_step():
    session = run("set switches.select Pad1")
    session.backend.time += 8 * 3600 * 1000
    session.post(Tick(session.time))
    session.wait(999)
    assert highlighted(session) == "row 2"


def test_board_works_on_while_the_engine_is_stalled():
    session = run('set board.show true\nlag engine 60000\nboard H\nboard i\nboard "123 #"\nboard 5')
    assert session.text == "Hi5"


def test_late_list_does_not_throw_the_scan_out_of_a_row():
    session = run('set switches.select Pad1\nlag engine 8000\ntype "he"')
    while highlighted(session) != "row 4":
        session.wait(250)
    session.key("Pad1")
    while not session.suggestions:
        session.wait(250)
    assert session.board.row == 3


def test_simulated_user_counts_each_stop_and_press():
    effort = measure(WordList(), ["The"], Settings())
    # "the" is row 1, cell 1, but needs its capital: T, then the list's first, then Enter.
    assert (effort.characters, effort.presses) == (4, 6)


def test_prediction_halves_the_work_and_mistakes_are_put_right():
    texts = ["Thank you very much for your help.", "Can you please open the window for me?"]
    plain = measure(Predictor(engine="embedded"), texts, Settings(), predicts=False)
    perfect = measure(Predictor(engine="embedded"), texts, Settings())
    clumsy = measure(Predictor(engine="embedded"), texts, Settings(), mistimed=0.3)
    assert perfect.steps < plain.steps / 2
    assert perfect.presses < plain.presses / 2
    assert clumsy.presses > perfect.presses
