import csv
import json
import random

import pytest

from foretype_engine.errors import EngineError
from foretype_engine.personal import transfer
from foretype_engine.personal.manage import Entry, LearnedWords


@pytest.fixture
def exported(words, english, tmp_path):
    text = '=SUM(A1) We asked Zoë and Quenwick -- "becuase" İzmir, +yes @home.\nAsk Zoë again.'
    words.learn([text, text], [english])
    words.forget(["Quenwick"])
    words.approve(["iFlibber"])
    file = tmp_path / "words.jsonl"
    file.write_text("\n".join(words.export()), encoding="utf-8")
    return file


@pytest.fixture
def other(tmp_path, notices):
    return LearnedWords(tmp_path / "other", notices.append)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_export_then_import_loses_nothing(exported, words, other, encoding, newline):
    exported.write_text(exported.read_text("utf-8"), encoding=encoding, newline=newline)
    for _ in range(2):
        other.import_file(exported)
        assert list(other.export()) == list(words.export())


def test_export_spells_no_forgotten_word_and_no_formula(exported):
    text = exported.read_text("utf-8")
    assert "quenwick" not in text.lower()
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(text.split("\n"), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_import_keeps_what_was_there_and_honours_both_block_lists(exported, other, english):
    other.learn(["We asked Brandolix and Quenwick."], [english])
    other.forget(["Zoë"])
    other.import_file(exported)
    kept = {entry.word for entry in other.entries()}
    assert kept >= {"Brandolix", "iFlibber"}
    everything = "".join(other.export())
    assert "zoë" not in everything
    assert "quenwick" not in everything


def test_plain_list_of_words_is_approved(words, tmp_path):
    (tmp_path / "list.txt").write_bytes("# mine\r\nZoë\r\n\r\nO’Teh\r\nteh\r\n".encode("cp1252"))
    assert words.import_file(tmp_path / "list.txt") == 3
    assert set(words.entries()) == {Entry(word, 1, False) for word in ["Zoë", "O'Teh", "teh"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fine\n=cmd|x\n", "line 2: expected a word"),
        ("", "empty"),
        ("x" * 65, "line 1: expected a word"),
        ('{"foretype-words": 2}', "line 1: this export is from another version"),
        ('{"foretype-words": 1, "clock": 0}\n{"word": "a b"}', "line 2: "),
        ('{"after": "a", "followers": {"b": NaN}}', 'line 1: "followers"'),
        ('{"a":' + "[" * 100_000, "line 1: not a line"),
        ("\n".join(f'{{"forgotten": "{n:032}", "salt": "{n:032}"}}' for n in range(101)), "salt"),
    ],
    ids=range(8),
)
def test_bad_file_is_refused_whole_with_its_line(words, tmp_path, text, message):
    (tmp_path / "bad").write_text(text)
    with pytest.raises(EngineError, match=message):
        words.import_file(tmp_path / "bad")
    assert not words.entries()


def test_mistake_late_in_a_long_file_undoes_all_before_it(words, tmp_path):
    (tmp_path / "list").write_text("Zorblatt\n" + f"# {'x' * 1000}\n" * 2000 + "4 5\n")
    with pytest.raises(EngineError, match="line 2002"):
        words.import_file(tmp_path / "list")
    assert not words.entries()


def test_list_that_would_crowd_out_all_else_is_refused(words, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "MAX_LISTED", 2)
    (tmp_path / "list").write_text("one\ntwo\nthree")
    with pytest.raises(EngineError, match="line 3: a list may have 2 words"):
        words.import_file(tmp_path / "list")


def test_mangled_export_is_refused_or_leaves_a_usable_store(exported, words, start, notices):
    chance = random.Random(1)
    records = [json.loads(line) for line in exported.read_text("utf-8").split("\n")]
    values = [None, -1, 0, 1.5, 10**30, "", " ", "a b", "\ud800", "zoë", [], {}, {"": 1}, {".": 0}]
    refused = 0
    for _ in range(150):
        record = dict(chance.choice(records))
        record[chance.choice(list(record))] = chance.choice(values)
        exported.write_text(json.dumps(record))
        try:
            words.import_file(exported)
        except EngineError as error:
            assert "line 1" in str(error)
            refused += 1
    start().learn("We asked Zoë again")
    assert 50 < refused < 150
    assert not notices
