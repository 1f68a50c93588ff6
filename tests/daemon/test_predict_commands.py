import json
import lzma
import random
import subprocess
import sys

import pytest
from click.testing import CliRunner

from foretype.cli import main
from foretype.serve import MAX_REQUEST


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


def serve(*requests):
    lines = [r if isinstance(r, bytes) else json.dumps(r).encode() for r in requests]
    result = run("serve", "--engine", "embedded", stdin=b"\n".join(lines) + b"\n")
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_suggest_prints_one_suggestion_a_line():
    lines = run("suggest", "--engine", "embedded", "--count", 3, "A cup of cof").stdout.splitlines()
    assert (lines[0], len(lines)) == ("coffee", 3)


def test_serve_gives_five_unless_told_otherwise():
    five, one = serve({"text": "A cup of cof"}, {"text": "A cup of cof", "count": 1})
    assert len(five["suggestions"]) == 5
    assert one == {"suggestions": [{"text": "coffee", "replaces": 3}]}


def test_serve_keeps_what_it_learned_for_the_next_run():
    assert serve({"learn": "We sailed to Quillhaven with friends."}) == [{"ok": True}]
    assert "Quillhaven" in run("suggest", "--engine", "embedded", "Back to Quil").stdout.split()


def test_serve_answers_each_bad_request_once_and_goes_on():
    bad = [
        b"",
        b"hunter2",
        b"\xff\xfe",
        b"[" * 100_000,
        b'{"text": "a", "count": %s}' % (b"9" * 5000),
        ["text"],
        {},
        {"text": None},
        {"learn": 5},
        {"text": "a", "learn": "b"},
        *[{"text": "a", "count": count} for count in (0, -1, 51, 2.5, "5", True, None)],
        {"text": "a" * (3 * MAX_REQUEST)},
    ]
    *errors, last = serve(*bad, {"text": "A cup of cof"})
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert "hunter2" not in str(errors)
    assert last["suggestions"][0]["text"] == "coffee"


def test_serve_limit_is_one_mebibyte_exactly():
    fits = b'{"text": "cof"}'.ljust(MAX_REQUEST)
    replies = serve(fits, fits + b"\r", fits + b" ", fits + b"  ", b'\xef\xbb\xbf{"text": "a"}')
    assert ["error" in reply for reply in replies] == [False, False, True, True, False]


def test_serve_survives_mangled_requests():
    chance, requests = random.Random(0), []
    for _ in range(500):
        field = chance.choice([b"text", b"learn"])
        line = bytearray(b'{"%s": "caf\\u00e9 \\ud83d don\'t wo", "count": 5}' % field)
        line[chance.randrange(len(line))] = chance.randrange(11, 256)
        requests.append(bytes(line))
    assert len(serve(*requests)) == len(requests)


def test_serve_replies_before_its_input_ends():
    command = [sys.executable, "-m", "foretype", "serve", "--engine", "embedded"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(b'{"text": "A cup of cof"}\n')
        server.stdin.flush()
        assert b"coffee" in server.stdout.readline()
    assert server.returncode == 0


def test_suggestion_that_the_code_page_lacks_is_printed_in_utf8(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1251")
    command = [sys.executable, "-m", "foretype", "suggest", "--language", "de", "die Stra"]
    assert "Straße".encode() in subprocess.check_output(command).split()


def test_closed_input_ends_the_server_quietly():
    command = ["sh", "-c", '"$0" -m foretype serve --engine bigram <&-', sys.executable]
    assert subprocess.check_output(command, stderr=subprocess.STDOUT) == b""


def test_train_makes_a_model_that_suggest_uses(tmp_path):
    text, model = tmp_path / "text.txt.xz", tmp_path / "own.model"
    text.write_bytes(lzma.compress(b"The slithy toves did gyre and gimble in the wabe."))
    assert "10 words" in run("train", text, "--output", model).stdout
    assert run("suggest", "--model", model, "The slithy ").stdout.splitlines()[0] == "toves"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "absent.txt", "--output", "a.model"], "absent.txt"),
        (["train", __file__, "--output", "absent/a.model"], "a.model"),
        (["train", __file__, "--output", "a.model", "--weight", 1, "--weight", 2], "--weight"),
        (["train", __file__, "--output", "a.model", "--language", "a b"], "--language"),
        (["suggest", "--model", "absent.model", "a"], "absent.model"),
        (["suggest", "--model", __file__, "a"], "not a Foretype model"),
        (["serve", "--language", "xx"], "'xx'"),
    ],
)
def test_mistake_gets_an_error_that_names_its_cause(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments)
    assert result.exit_code != 0
    assert cause in result.stderr
