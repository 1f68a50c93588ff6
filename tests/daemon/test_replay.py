import json
import sys

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from foretype.cli import main
from foretype.scripts.actions import STEPS
from foretype.testing import ScriptError, Session, replay
from word_list import WordList, run

THANKS = (
    'focus prose notes\ntype "Thank you very muc"\nexpect list much\npick much\ntype ". Café"\n'
)


def foretype(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments])


@pytest.fixture
def script(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "a.keys").write_bytes(text.encode(encoding))
        return tmp_path / "a.keys"

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_gives_the_end_state_however_the_script_was_saved(script, encoding):
    result = foretype("replay", script(THANKS.replace("\n", "\r\n"), encoding), "--json")
    assert json.loads(result.stdout)["text"] == "Thank you very much. Café"


def test_list_is_the_one_that_suggest_gives(script):
    state = json.loads(foretype("replay", script('type "A cup of co"'), "--json").stdout)
    suggested = foretype("suggest", "--engine", "embedded", "A cup of co").stdout.splitlines()
    assert state["suggestions"] == suggested


def test_failed_expectation_exits_1_with_its_line(script):
    result = foretype("replay", script('# note\ntype "a"\n\nexpect text "b"\n'))
    assert result.exit_code == 1
    assert 'line 4: expected "b", but found "a"' in result.stderr


@pytest.mark.parametrize(("options", "learns"), [((), True), (("--no-learn",), False)])
def test_replay_learns_into_foretype_home(script, options, learns):
    foretype("replay", script('type "We met Zorblat there. "'), *options)
    assert ("Zorblat" in foretype("suggest", "We met Zorb").stdout) == learns


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("tipe x", "not a step"),
        ('type "open', "whole JSON string"),
        ("type “curly text”", "straight quotes"),
        ("type two words", 'type "TEXT"'),
        ("key F99", "no key is called"),
        ("wait soon", "whole number"),
        ("focus document", "prose|line"),
        ("pick absent", '"absent" in the list'),
        ("expect passed Tab", "never pressed"),
        ("set keys.tremor_ms x", "keys.tremor_ms"),
    ],
)
def test_bad_step_names_its_line_and_cause(step, cause):
    with pytest.raises(ScriptError, match="line 2") as raised:
        run(f"\n{step}")
    assert cause in str(raised.value)


WORDS = ["prose", "F1", "Shift", "space", "Button1", "5", '"a b"', "switches.select", "field", "+"]


@hypothesis_settings(max_examples=400)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(sorted(STEPS)), st.lists(st.sampled_from(WORDS) | st.text(max_size=4))
        ),
        max_size=4,
    )
)
def test_any_script_runs_or_is_refused_with_its_line(steps):
    try:
        run("\n".join(" ".join([name, *arguments]) for name, arguments in steps))
    except ScriptError as error:
        assert ", line " in str(error)


def test_session_is_usable_from_an_applications_tests():
    session = Session()
    session.type("Thank you very muc")
    session.key(f"F{session.suggestions.index('much') + 1}")
    assert session.text == replay('type "Thank you very muc"\npick much').text
    assert session.text == "Thank you very much "


def test_french_keeps_the_space_before_high_punctuation_and_adds_none_after_elision():
    script = 'type "l"\npick l\'\nexpect text "l\'"\ntype " ho"\npick homme\ntype "?"'
    assert run(script, WordList(language="fr")).text == "l' homme ?"


def test_french_pick_stands_apart_from_an_opening_guillemet():
    assert run('type "«"\npick the\ntype "»"', WordList(language="fr")).text == "« the »"


@pytest.mark.parametrize(("apart", "text"), [(399, "help "), (401, "help you ")])
def test_double_click_picks_once(apart, text):
    assert run(f'set keys.pick F1\ntype "hel"\npick help\nwait {apart}\npick you').text == text


@pytest.mark.parametrize(("kind", "offered"), [("prose", True), ("line", False)])
def test_expansion_of_several_lines_is_offered_only_in_prose(kind, offered):
    session = run(f'focus {kind}\ntype "sig"', WordList({"sig": "Yours,\nA"}))
    assert bool(session.suggestions) == offered


def test_suggestion_that_would_press_tab_is_not_offered():
    assert run('type "sig"', WordList({"sig": "a\tb"})).suggestions == []


@pytest.mark.skipif(sys.platform != "linux", reason="needs libxkbcommon")
def test_raw_codes_go_through_altgr_and_dead_keys():
    script = """
        layout de
        # AltGr+q, space, c a f, then the dead acute and e
        code +108 24 -108 65 54 38 41
        expect list café
        code 21
        expect hidden
        code 26
        pick café
        expect text "@ café "
    """
    assert run(script).text == "@ café "
