import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foretype_engine.text import MARKS, MAX_WORD, WORD, current_word, fold, starts_sentence, tokens


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("(wor", "wor"),
        ("a/wor", "wor"),
        ("well-kn", "kn"),
        ("I don’", "don’"),
        ("he said 'hel", "hel"),
        ("un cafe\u0301", "cafe\u0301"),
        ("Привет, ми", "ми"),
        ("नमस्ते दुनि", "दुनि"),
        ("שלום עול", "עול"),
        ("done ", ""),
        ("done.", ""),
        ("", ""),
    ],
)
def test_current_word_is_the_part_typed(text, word):
    assert current_word(text) == word


def test_fold_joins_cases_accents_and_apostrophes():
    assert fold("L’E\u0301te\u0301") == fold("l'été") == "l'été"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('She said, "don’t go!"', ["She", "said", ",", '"', "don't", "go", "!"]),
        ("and/or well-known", ["and", "/", "or", "well", "-", "known"]),
        ("Ask Mr. Li. Really?!", ["Ask", "Mr", "Li", ".", "Really", "?"]),
        ("one\n\ntwo", ["one", "\n", "\n", "two"]),
        ("wait... (yes)", ["wait", "...", "(", "yes", ")"]),
    ],
)
def test_tokens_are_words_and_marks(text, expected):
    assert tokens(text) == expected


@pytest.mark.parametrize(
    "run",
    ["4111-1111", "hunter2", "pass!word", "bob@example.com", "https://a.org/key", "a_b", "x" * 65],
)
def test_tokens_keep_nothing_of_a_run_with_digits_or_symbols(run):
    assert set(tokens(run)) <= MARKS


@given(st.text())
def test_tokens_of_any_text_are_marks_or_short_words(text):
    for token in tokens(text):
        assert token in MARKS or (WORD.fullmatch(token) and len(token) <= MAX_WORD)


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("", True),
        ("Hi. ", True),
        ('Hi! "', True),
        ("Hi\n", True),
        ("Hi, ", False),
        ("e.g. ", False),
    ],
)
def test_sentence_starts_after_an_end(text, starts):
    assert starts_sentence(tokens(text)) == starts


def test_text_module_imports_no_numpy():
    code = "import sys, foretype_engine.text; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
