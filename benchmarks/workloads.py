"""The usual and the large inputs that the timings share."""

import json
import os
import shutil
import subprocess
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

from serve_client import FORETYPE

from foretype_engine.textfiles import read_text


def abbreviations(count: int) -> dict[str, str]:
    shorts = ("x" + "".join(letters) for letters in product(ascii_lowercase, repeat=3))
    return {short: f"The long form of {short}" for short in islice(shorts, count)}


def abbreviation_settings(count: int) -> str:
    lines = (f"{short} = {json.dumps(long)}\n" for short, long in abbreviations(count).items())
    return "[abbreviations]\n" + "".join(lines)


def first_words(corpus: list[Path], count: int) -> str:
    """Whole lines of the corpus, until they hold `count` words."""
    lines = []
    for line in (line for path in corpus for line in read_text(path).splitlines(keepends=True)):
        lines.append(line)
        count -= len(line.split())
        if count <= 0:
            return "".join(lines)
    raise SystemExit(f"The corpus is {count:,} words short.")


def store(corpus: list[Path], words: int, keep: Path) -> Path:
    """A home folder that has learned that many words. It is built once, under `keep`."""
    home, draft = keep / f"{words}-words", keep / "draft"
    if not home.exists():
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        text = draft / "text.txt"
        text.write_text(first_words(corpus, words), "utf-8")
        env = {**os.environ, "FORETYPE_HOME": str(draft)}
        subprocess.run([FORETYPE[0], "learn", text], env=env, check=True, stdout=subprocess.DEVNULL)
        text.unlink()
        draft.rename(home)
    return home


def new_home(home: Path, settings: str = "", learned: Path | None = None) -> Path:
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(learned, home) if learned else home.mkdir()
    (home / "config.toml").write_text(settings, "utf-8")
    return home
