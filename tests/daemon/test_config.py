import os
import re
import subprocess
import sys
import unicodedata
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from foretype import chords, config, paths
from foretype.cli import main
from foretype.errors import UserError
from foretype.settings import AppRule, Settings
from foretype_platform.keys import parse_key

SAMPLE = """\
# Zoë's settings
[privacy]
learn = false  # for now

[apps.XTerm]
suggest = true

[abbreviations]
mfg = "Mit freundlichen Grüßen, Zoë – €5"
"""
posix = pytest.mark.skipif(os.name != "posix", reason="modes and links")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.toml"


def loaded(path, text):
    path.write_text(text, "utf-8")
    return config.load(path)


def test_a_missing_or_empty_file_gives_the_defaults(path):
    assert config.load(path) == Settings()
    assert loaded(path, "") == Settings()


def test_settings_are_read_and_applications_named_in_lower_case(path):
    settings = loaded(path, SAMPLE)
    assert settings.privacy.learn is False
    assert settings.apps == {"xterm": AppRule(suggest=True)}
    assert settings.abbreviations == {"mfg": "Mit freundlichen Grüßen, Zoë – €5"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252", "decomposed"])
def test_a_file_saved_by_notepad_reads_and_updates_the_same(path, encoding):
    clean = loaded(path, SAMPLE)
    text = SAMPLE.replace("\n", "\r\n")
    if encoding == "decomposed":
        text, encoding = unicodedata.normalize("NFD", text), "utf-8"
    path.write_bytes(text.encode(encoding))
    assert config.load(path) == clean
    assert config.update(path, {("privacy", "learn"): False}) == clean == config.load(path)


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ('[privacy]\nlearn = "false"', 2, "privacy.learn: must be true or false"),
        ("[privacy]\nlearn = False", 2, "learn: write true, false"),
        ("[privacy]\nlearn = 0", 2, "privacy.learn: must be true or false"),
        (
            "[privacy]\n\nlaern = false",
            3,
            "privacy.laern: there is no such setting; did you mean learn?",
        ),
        (
            "# a\n[privasy]\nlearn = false",
            2,
            "privasy: there is no such setting; did you mean privacy?",
        ),
        ("learn = false", 1, "it belongs under [privacy]"),
        ("privacy = false", 1, "privacy: must be a table"),
        ("[privacy]\nlearn = false\nlearn = true\n", 3, "learn: is set twice"),
        ("[privacy\nlearn = false", 1, "expected ']'"),
        ("[suggestions]\ncount = 13", 2, "suggestions.count: must be from 1 to 12"),
        ("[suggestions]\ncount = true", 2, "must be a whole number"),
        ('[suggestions]\nlanguages = ["xx"]', 2, '"xx" is not one of en'),
        ('[suggestions]\nlanguages = "en"', 2, "must be a list"),
        ("[board]\ndwell_ms = 5", 2, "must be 0, or from 200 to 10000"),
        ('[appearance]\ntheme = "blue"', 2, 'must be one of "system", "light"'),
        ('[keys]\npick = [\n "F1",\n "F99",\n]\nundo = ""', 2, 'keys.pick: no key is called "F99"'),
        ('[keys]\nundo = "Hyper+z"', 2, '"Hyper" is not one of Ctrl'),
        ('[keys]\nundo = "f1"', 2, "keys.undo: F1 is both keys.pick and keys.undo"),
        ('[keys]\npick = ["F6"]', 2, "keys.pick: F6 is both keys.pick and keys.undo"),
        ('[keys]\npick = ["F1", "f1"]', 2, "F1 is listed twice"),
        ('[switches]\nselect = "Ctrl+a"', 2, "a switch is one key or button"),
        ('[switches]\nselect = "space"\nstep = " "', 3, "must be another switch"),
        ('[switches]\nmethod = "step"\nselect = "a"', 2, "needs a second switch"),
        ('[apps.a]\nlearn = true\n[apps.b]\nlearn = "no"', 4, "apps.b.learn: must be true"),
        ('[abbreviations]\na = """\nlearn = 1\n"""\n"b c" = "d"', 5, "must be one word"),
    ],
)
def test_a_mistake_names_the_file_the_line_and_the_setting(path, text, line, said):
    with pytest.raises(UserError) as error:
        loaded(path, text)
    assert str(error.value).startswith(f"{path}, line {line}: ")
    assert said in str(error.value)


@pytest.mark.parametrize(
    ("written", "chord"),
    [
        ("f7", "F7"),
        ("esc", "Escape"),
        ("alt + control + P", "Ctrl+Alt+p"),
        ("Ctrl+,", "Ctrl+comma"),
        ("Ctrl++", "Ctrl+plus"),
        ("comma", ","),
        ("+", "+"),
        ("1", "1"),
        ("Space", "space"),
        ("shift+a", "A"),
        ("Shift+PageDown", "Shift+Next"),
        ("XF86AudioMute", "XF86AudioMute"),
    ],
)
def test_a_chord_is_spelled_as_back_ends_report_it(written, chord):
    assert chords.chord(written) == chord == parse_key(chord).chord
    assert chords.chord(chords.shown(chord)) == chord


@pytest.mark.parametrize(
    ("written", "switch"),
    [
        ("Enter", "Return"),
        ("A", "a"),
        (",", "comma"),
        ("button 2", "Button2"),
        ("shift_r", "Shift_R"),
    ],
)
def test_a_switch_is_spelled_as_back_ends_report_it(written, switch):
    assert chords.switch(written) == switch == chords.switch(chords.shown(switch))


def test_digits_may_be_pick_keys(path):
    assert loaded(path, '[keys]\npick = ["1", "2"]').keys.pick == ("1", "2")


def test_an_update_keeps_comments_and_the_users_spelling(path):
    loaded(path, SAMPLE)
    config.update(path, {("privacy", "learn"): True, ("apps", "xterm", "suggest"): False})
    expected = SAMPLE.replace("= true", "= false").replace("learn = false", "learn = true")
    assert path.read_text("utf-8") == expected


@pytest.mark.parametrize(
    "text",
    [
        "apps.a.learn = false",
        "apps = { a = { learn = false } }",
        "[apps]\na.learn = false",
        "[apps.a]\nlearn = false\n[keys]\n[apps.c]",
    ],
)
def test_an_update_works_on_every_way_of_writing_a_table(path, text):
    loaded(path, text)
    changes = {("apps", "a", "suggest"): True, ("apps", "org.b", "learn"): True}
    config.update(path, changes | {("privacy", "learn"): False})
    settings = config.load(path)
    assert settings.apps["a"] == AppRule(True, False)
    assert settings.apps["org.b"] == AppRule(learn=True)
    assert not settings.privacy.learn


@pytest.mark.parametrize(
    "text",
    [
        "",
        '[abbreviations]\nb = "c"',
        'abbreviations.b = "c"',
        'abbreviations = { b = "c" }',
        '[abbreviations]\nb = "c"\n\n# keys\n[keys]',
    ],
)
def test_many_abbreviations_are_added_at_once(path, text):
    before = loaded(path, text).abbreviations
    new = {f":a{number}": "€" for number in range(config.MANY_CHANGES + 5)}
    config.update(path, {("abbreviations", short): long for short, long in new.items()})
    assert config.load(path).abbreviations == before | new


def test_none_removes_a_setting_or_a_table(path):
    loaded(path, SAMPLE)
    gone = [("privacy", "learn"), ("apps", "xterm"), ("abbreviations", "mfg"), ("keys", "undo")]
    assert config.update(path, dict.fromkeys(gone)) == Settings()


@pytest.mark.parametrize("text", [SAMPLE, "[privacy]\nlearn = flase\n"])
def test_a_refused_update_writes_nothing(path, text):
    path.write_text(text, "utf-8")
    with pytest.raises(UserError):
        config.update(path, {("suggestions", "count"): 0})
    assert path.read_text("utf-8") == text
    assert list(path.parent.iterdir()) == [path]


@posix
def test_an_update_is_private_and_goes_through_a_link(path, tmp_path):
    target = tmp_path / "dotfiles.toml"
    target.write_text(SAMPLE, "utf-8")
    path.symlink_to(target)
    config.update(path, {("privacy", "off_the_record"): True})
    assert path.is_symlink()
    assert config.load(target).privacy.off_the_record
    assert target.stat().st_mode & 0o777 == 0o600


@posix
def test_a_broken_link_is_an_error_and_not_the_defaults(path, tmp_path):
    path.symlink_to(tmp_path / "unmounted" / "config.toml")
    with pytest.raises(UserError, match="No such file"):
        config.load(path)


def test_a_huge_file_is_refused(path):
    with pytest.raises(UserError, match="4 MiB"):
        loaded(path, "#" * (config.MAX_BYTES + 1))


def test_change_that_would_pass_the_size_limit_is_not_saved(path):
    loaded(path, text := "#" * (config.MAX_BYTES - 10) + "\n")
    with pytest.raises(UserError, match="4 MiB"):
        config.update(path, {("abbreviations", "kr"): "Kind regards"})
    assert path.read_text() == text


def test_expansion_that_would_press_a_key_is_refused(path):
    with pytest.raises(UserError, match=r"line 2: abbreviations\.go: holds a tab"):
        loaded(path, '[abbreviations]\ngo = "name\\tpassword"\n')


def test_escape_sequence_in_a_mistake_does_not_reach_the_terminal():
    paths.config_file().write_text('"\\u001b]0;title" = 1\n')
    output = CliRunner().invoke(main, ["suggest", "a"], color=True).output
    assert "\\x1b]0;title" in output and "\x1b" not in output


@hypothesis_settings(max_examples=60)
@given(
    st.text(
        st.characters(exclude_categories=["Cs", "Cc", "M"]) | st.sampled_from('\n"\\'), min_size=1
    )
)
def test_any_expansion_survives_being_saved(tmp_path_factory, text):
    path = tmp_path_factory.mktemp("config") / "config.toml"
    text = unicodedata.normalize("NFC", f"a{text}")
    config.update(path, {("abbreviations", "e.g"): text})
    assert config.load(path).abbreviations == {"e.g": text}


PIECES = [
    *("[keys]", "[apps]", "[apps.a]", "[switches]", "[[keys]]", "[abbreviations]", "[appearance]"),
    *(f"\n{name} = " for name in ("pick", "undo", "select", "theme", "a", "learn", "a.b")),
    *("\n", '"', '""', '"+"', '"Ctrl+"', '" "', "[", "]", "[]", "{}", "1", "true", "2020-01-01"),
]


@hypothesis_settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=8))
def test_any_file_gives_settings_or_a_line_number(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    try:
        assert isinstance(loaded(path, "".join(pieces)), Settings)
    except UserError as error:
        assert re.search(r", line \d+: ", str(error))


def test_reading_imports_neither_qt_nor_numpy(path):
    loaded(path, SAMPLE)
    code = (
        "import sys, pathlib; from foretype import config; config.load(pathlib.Path(sys.argv[1]));"
        "sys.exit(bool({'PySide6', 'numpy', 'tomlkit'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code, path], check=True)


def test_the_manual_has_every_setting():
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text("utf-8")
    for table in fields(Settings):
        section = manual.partition(f"### `[{table.name}")[2].partition("\n#")[0]
        assert section, table.name
        for setting in fields(table.default) if is_dataclass(table.default) else ():
            assert f"| `{setting.name}` |" in section, setting.name
