import random

import pytest

from foretype import espanso
from foretype.errors import UserError
from foretype_engine import EngineError

FILE = """\
matches:
  - trigger: ":hi"
    replace: "Hi there!"
  - triggers: [no, 007]
    replace: yes
  - trigger: ":sig"
    replace: |
      Yours,
      Zoë
  - trigger: ":date"
    replace: "{{now}}"
    vars: [{name: now, type: shell, params: {cmd: date}}]
  - regex: ":x(.*)"
    replace: "x"
  - trigger: "two words"
    replace: "x"
  - trigger: ":esc"
    replace: "\\e[2J"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_plain_matches_are_read_and_the_rest_named(tmp_path, encoding):
    (tmp_path / "base.yml").write_text(FILE, encoding=encoding, newline="\r\n")
    matches = espanso.read([tmp_path / "base.yml"])
    assert matches.plain == {":hi": "Hi there!", "no": "yes", "007": "yes", ":sig": "Yours,\nZoë"}
    lines = [reason.split(", line ")[1].split(":")[0] for reason in matches.skipped]
    assert lines == ["10", "13", "15", "17"]


def test_folder_is_read_past_its_other_files(tmp_path):
    (tmp_path / "match").mkdir()
    (tmp_path / "match" / "base.yml").write_text(FILE, encoding="utf-8")
    (tmp_path / "default.yml").write_text("toggle_key: ALT")
    assert ":hi" in espanso.read([tmp_path]).plain


@pytest.mark.parametrize(
    ("text", "message"), [("matches:\n - a: [\n}", "line 3: not valid"), ("a: b", "no list")]
)
def test_bad_file_is_refused_with_the_cause(tmp_path, text, message):
    (tmp_path / "bad.yml").write_text(text)
    with pytest.raises(UserError, match=message):
        espanso.read([tmp_path / "bad.yml"])


def test_aliases_cannot_make_a_small_file_enormous(tmp_path):
    triggers = ", ".join(f"t{number}" for number in range(1000))
    aliases = f"a: &a {{triggers: [{triggers}], replace: x}}\nmatches: [{'*a, ' * 1000}]"
    (tmp_path / "a.yml").write_text(aliases)
    with pytest.raises(EngineError, match="4 MiB at most"):
        espanso.read([tmp_path / "a.yml"])


def test_mangled_file_is_read_or_refused_by_name(tmp_path):
    chance, path = random.Random(3), tmp_path / "a.yml"
    for _ in range(150):
        text = list(FILE)
        text[chance.randrange(len(text))] = chance.choice("[]{}:-&*!|\"'\\\n\t\x01")
        path.write_text("".join(text), encoding="utf-8")
        try:
            assert all(espanso.read([path]).plain.values())
        except UserError as error:
            assert "a.yml" in str(error)
