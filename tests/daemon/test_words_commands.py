import os

import pytest
from click.testing import CliRunner

from foretype import config, paths
from foretype.cli import main


def run(*arguments, answers=None, fails=False):
    result = CliRunner().invoke(main, list(map(str, arguments)), answers, catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result.stderr if fails else result.stdout


def listed(*options):
    return run("words", "list", *options).split("\n")[:-1]


@pytest.fixture
def letter(tmp_path):
    path = tmp_path / "letter.txt"
    path.write_text("Ask Zorblatt, becuase Zorblatt knows teh way.")
    return path


def test_learned_word_is_suggested_until_it_is_forgotten(letter):
    assert run("learn", letter) == "Learned from 7 words.\n"
    assert listed("--counts")[0] == "Zorblatt\t2"
    assert "Zorblatt" in run("suggest", "--engine", "embedded", "Ask Zorb")
    run("forget", "zorblatt")
    assert "Zorblatt" not in run("suggest", "--engine", "embedded", "Ask Zorb")
    assert "Zorblatt" not in listed()


def test_one_unreadable_file_learns_nothing(letter, tmp_path):
    assert "missing.txt" in run("learn", letter, tmp_path / "missing.txt", fails=True)
    assert not listed()


def test_empty_name_is_not_the_current_folder(letter, monkeypatch):
    monkeypatch.chdir(letter.parent)
    assert "empty" in run("learn", "", fails=True)


def test_notice_passes_no_escape_sequence_to_the_terminal(tmp_path):
    (tmp_path / "\x1b[2J.yml").write_text("matches: [{trigger: a}]")
    result = CliRunner().invoke(main, ["abbreviations", "import", str(tmp_path)], color=True)
    assert "\\x1b[2J.yml, line 1" in result.stderr


def test_review_keeps_and_forgets(letter):
    run("learn", letter)
    assert listed("--waiting") == ["becuase", "teh"]
    run("words", "review", answers="f\nk\n")
    assert not listed("--waiting")
    assert "teh" in listed()
    assert "becuase" not in listed()


def test_export_erase_import_restores_the_words(letter, tmp_path):
    run("learn", letter)
    before, file = listed("--counts"), tmp_path / "backup.jsonl"
    run("words", "export", file)
    assert file.read_text() == run("words", "export")
    assert os.name != "posix" or not file.stat().st_mode & 0o077
    run("words", "erase", answers="n\n", fails=True)
    assert listed()
    run("words", "erase", "--yes")
    assert not listed()
    run("words", "import", file)
    assert listed("--counts") == before


def test_forgetting_what_is_no_word_says_why():
    assert "digits or symbols" in run("forget", "hunter2", fails=True)


def test_imported_abbreviations_keep_the_users_own_and_are_suggested(tmp_path):
    paths.config_file().write_text('# mine\n[abbreviations]\nbrb = "back soon"\n')
    matches = "matches: [{trigger: brb, replace: other}, {trigger: ':ty', replace: thank you}]"
    (tmp_path / "base.yml").write_text(matches)
    assert run("abbreviations", "import", tmp_path / "base.yml") == "Imported 1 abbreviation.\n"
    saved = config.load(paths.config_file()).abbreviations
    assert saved == {"brb": "back soon", ":ty": "thank you"}
    assert run("suggest", "--engine", "embedded", "Well :ty").startswith("thank you\n")
