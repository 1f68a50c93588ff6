import json
import sys

import pytest
from click.testing import CliRunner

from foretype import paths
from foretype.cli import main
from foretype_engine.training import Source, train

LINE = "The kettle boiled while Quillon buttered toast."


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluate")
    (folder / "text").write_text("The kettle boiled. Rain fell on the garden. We buttered toast.\n")
    train([Source(folder / "text")], folder / "model")
    return folder / "model"


@pytest.fixture
def text(tmp_path):
    (tmp_path / "notes.txt").write_text(f"{LINE}\n" * 4)
    return tmp_path / "notes.txt"


def run(model, *arguments):
    return CliRunner().invoke(main, ["evaluate", "--model", str(model), *map(str, arguments)])


def report(model, *arguments):
    result = run(model, "--json", *arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_table_and_json_give_the_same_savings(model, text):
    (found,) = report(model, text)["texts"]
    assert (found["text"], found["characters"], found["words"]) == ("notes.txt", 192, 28)
    assert found["savings"] == pytest.approx(100 - 100 * found["keys"] / 192, abs=0.001)
    row = next(line for line in run(model, text).stdout.splitlines() if "Keystroke savings" in line)
    assert f"{found['savings']:.1f}" in row


def test_learning_helps_and_does_not_carry_over_to_the_next_text(model, text):
    first, second = report(model, text, text)["texts"]
    assert first == second
    assert first["savings"] > report(model, text, "--no-learn")["mean"]["savings"]


def test_personal_store_is_neither_read_nor_written(model, text):
    def files():
        return {
            path: path.read_bytes() for path in paths.data_folder().rglob("*") if path.is_file()
        }

    fresh = report(model, text)
    assert not files()
    assert CliRunner().invoke(main, ["learn", str(text)]).exit_code == 0
    learned = files()
    assert learned
    assert report(model, text) == fresh
    assert files() == learned


@pytest.mark.parametrize("engine", ["embedded", "lsa-sos", "lsa-cap", "cf", "bigram"])
def test_papers_protocol_types_content_words_without_learning(model, text, engine):
    found = report(model, text, "--protocol", "papers", "--engine", engine, "--context-length", 5)
    assert not found["learn"]
    assert found["texts"][0]["words"] == 20
    assert 0 < found["mean"]["accuracy"] <= 80  # Quillon is unknown


def test_longer_list_saves_more(model, text):
    short, long = (report(model, text, "--no-learn", "--count", n)["mean"] for n in (1, 20))
    assert long["savings"] > short["savings"]


def test_switch_user_needs_fewer_presses_with_prediction(model, text):
    rows = report(model, text, "--switch", "--max-chars", 1)["texts"]
    presses = {(row["prediction"], row["mistimed"]): row["presses"] for row in rows}
    assert presses[True, 0] < presses[False, 0] < presses[False, 0.1]


def test_plot_takes_file_names_as_plain_text(model, text, tmp_path):
    odd = text.rename(tmp_path / "_$x^$.txt")
    assert run(model, odd, "--plot", tmp_path / "plot.svg").exit_code == 0
    assert odd.name in (tmp_path / "plot.svg").read_text()


def test_plot_without_matplotlib_says_what_to_install(model, text, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    assert "foretype[plot]" in run(model, text, "--plot", tmp_path / "plot.png").stderr


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (b"", [], "holds no words"),
        (b"\x00\x01\xff\x00\x81", [], "not text"),
        (b"the and of", ["--protocol", "papers"], "no words to predict"),
        (b"tea", ["--plot", "plot.doc"], "must end in"),
        (b"tea", ["--switch", "--protocol", "papers"], "can't go with"),
    ],
)
def test_bad_input_gets_a_clear_error(model, text, content, arguments, message):
    text.write_bytes(content)
    result = run(model, text, *arguments)
    assert result.exit_code != 0
    assert message in result.stderr
