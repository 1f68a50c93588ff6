import locale
import subprocess
import sys

import pytest

from foretype_engine import languages


@pytest.mark.parametrize(
    ("environment", "system", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, None, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "fr_CA@euro"}, None, "fr"),
        ({"LANG": "ca_ES.UTF-8", "LANGUAGE": "ca:es:en"}, None, "es"),
        ({"LANG": "ja_JP.UTF-8"}, None, "en"),
        ({"LANG": "C"}, None, "en"),
        ({}, "Spanish_Mexico", "es"),
        ({}, None, "en"),
    ],
)
def test_locale_picks_a_shipped_language(monkeypatch, environment, system, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(locale, "getlocale", lambda: (system, None))
    assert languages.from_locale() == code


def test_french_elided_forms_join_the_next_word():
    french = languages.rules("fr")
    assert all(map(french.joins_next, ["l'", "L’", "qu'", "Jusqu'"]))
    assert not any(map(french.joins_next, ["l", "l'eau", "aujourd'", "'", ""]))
    assert not languages.rules("en").joins_next("l'")


def test_french_alone_keeps_a_space_before_high_punctuation():
    assert set(";:!?") <= set(languages.rules("fr").space_before)
    assert not any(languages.rules(code).space_before for code in ("en", "de", "es"))


def test_unknown_code_gets_the_english_rules():
    assert languages.rules("tlh") == languages.rules("en")


def test_module_imports_without_numpy():
    code = "import sys, foretype_engine.languages; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
