from pathlib import Path

import pytest

from word_list import run

SCRIPTS = sorted(Path(__file__).with_name("scripts").glob("*.keys"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_script(script):
    run(script.read_text(encoding="utf-8"))
