"""Each command reads a file the same, however it was saved."""

import unicodedata

import pytest
from click.testing import CliRunner

from foretype.cli import main

PROSE = "We asked Zoëlle, who didn't mind O'Quenwick's café.\n\nAsk Zoëlle again.\n"
MAIL = f"From: me@example.org\n\n{PROSE}-- \nA signature\n"
EXPORT = ["words", "export"]
# The file's name and text, and the commands that read it and show the result.
CASES = {
    "a.txt": (PROSE, [["learn", "a.txt"], EXPORT]),
    "a.md": (f"---\ntitle: Hidden\n---\n{PROSE}", [["learn", "a.md"], EXPORT]),
    "a.html": (f'<meta charset="utf-8">\n<p>{PROSE}', [["learn", "a.html"], EXPORT]),
    "a.eml": (MAIL, [["learn", "a.eml"], EXPORT]),
    "list": ("Zoëlle\nO'Quenwick\n", [["words", "import", "list"], EXPORT]),
    "a.keys": ('type "Zoëlle"\nexpect text Zoëlle\n', [["replay", "--json", "a.keys"]]),
    "a.yml": (
        "matches:\n  - trigger: l'é\n    replace: Zoëlle\n",
        [["abbreviations", "import", "a.yml"], ["suggest", "--engine", "embedded", "l'é"]],
    ),
    "test": (PROSE, [["evaluate", "--engine", "bigram", "test"]]),
    "train": (PROSE, [["train", "train", "-o", "model"], ["suggest", "--model", "model", "who "]]),
}
SAVED = [
    lambda text: text.replace("\n", " \r\n").encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: text.replace("'", "’").encode("cp1252"),
    lambda text: unicodedata.normalize("NFD", text).rstrip().encode(),
]


@pytest.mark.parametrize("name", CASES)
def test_file_gives_the_same_result_however_it_was_saved(name, tmp_path_factory, monkeypatch):
    text, commands = CASES[name]

    def result(data):
        folder = tmp_path_factory.mktemp("saved")
        (folder / name).write_bytes(data)
        monkeypatch.chdir(folder)
        monkeypatch.setenv("FORETYPE_HOME", str(folder / "home"))
        runs = [CliRunner().invoke(main, command, catch_exceptions=False) for command in commands]
        assert not any(run.exit_code for run in runs), runs[0].output
        return [run.stdout for run in runs]

    clean = result(text.encode())
    assert [result(save(text)) for save in SAVED] == [clean] * len(SAVED)
