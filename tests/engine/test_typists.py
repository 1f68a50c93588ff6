"""Key counts are worked out on paper."""

import pytest
from pytest import approx

from foretype_engine import EngineError, Suggestion
from foretype_engine.evaluation.documents import content_words, read_documents
from foretype_engine.evaluation.measures import Tally
from foretype_engine.evaluation.typist import everyday, papers
from foretype_engine.text import current_word


class Listed:
    """Offers its entries in order, where they fit the prefix in any case."""

    def __init__(self, *entries):
        self.entries, self.asked = list(entries), []

    def suggest(self, text, count):
        self.asked.append(text)
        prefix = current_word(text).lower()
        return [Suggestion(e, len(prefix)) for e in self.entries if e.lower().startswith(prefix)]

    def learn(self, text):
        self.entries += text.split()


def keys(document, *entries, count=5, **options):
    return next(everyday(Listed(*entries), [document], count, **options)).keys


@pytest.mark.parametrize(
    ("document", "entries", "expected"),
    [
        ("good tea", [], 9),  # with Enter
        ("good tea", ["good", "tea"], 3),  # a pick brings its space
        ("good, tea.", ["good", "tea"], 6),  # closing punctuation removes it for free
        ("good-tea", ["good", "tea"], 5),  # before a hyphen, removing it costs a key
        ("a-b", ["a"], 4),  # so that pick isn't worth taking
        ("Good", ["good"], 5),
        ("goods", ["good"], 6),  # only whole words are taken
        ("good tea now", ["good", "good tea"], 5),  # the one that gets furthest
        ("don't 42", ["don't"], 4),
    ],
)
def test_everyday_typist_counts_keys(document, entries, expected):
    assert keys(document, *entries) == expected


def test_everyday_typist_reads_no_further_than_the_list_length():
    assert keys("tea", "one", "ten", "tea", count=3) == 2
    assert keys("tea", "one", "ten", "tea", count=2) == 3


def test_everyday_typist_can_ignore_case():
    assert keys("Good", "good", ignore_case=True) == 2


def test_everyday_typist_asks_once_before_each_letter():
    assistant = Listed()
    next(everyday(assistant, ["Hi, 2 u"]))
    assert assistant.asked == ["", "H", "Hi, 2 "]


@pytest.mark.parametrize(("learn", "expected"), [(True, [6, 2]), (False, [6, 6])])
def test_document_is_learned_only_once_finished(learn, expected):
    assert [tally.keys for tally in everyday(Listed(), ["zebra"] * 2, learn=learn)] == expected


def test_everyday_measures():
    # "good" is taken at once, "tea" after "t", and "now" is typed. 1 + 2 + 3 lists are read.
    tally = next(everyday(Listed("good", "tea"), ["good tea now"], 1))
    assert tally.measures() == approx(
        {
            "savings": 100 - 100 * 7 / 13,
            "word_savings": 100 - 100 * (1 / 4 + 2 / 3 + 4 / 3) / 3,
            "hit_rate": 100 * 2 / 6,
            "keystrokes_until_prediction": 4 / 3,
            "keystrokes_required": 40,
            "keystrokes_saved": 60,
            "accuracy": 100 * 2 / 3,
        }
    )


def test_papers_measures():
    # With a list of one: cocoa after 1 letter, coffee after 3, cod only after all 3, rice never.
    assistant = Listed("cocoa", "coffee", "cod")
    tally = next(papers(assistant, ["The cocoa, and Coffee; 2 cod or rice."], 1))
    assert assistant.asked[:3] == ["c", "cocoa c", "cocoa co"]
    assert tally.measures() == approx(
        {
            "savings": 100 - 100 * (2 + 4 + 4 + 5) / 22,
            "word_savings": 100 - 100 * (2 / 5 + 4 / 6 + 4 / 3 + 5 / 4) / 4,
            "hit_rate": 100 * 3 / 11,
            "keystrokes_until_prediction": 11 / 4,
            "keystrokes_required": 100 * 11 / 18,
            "keystrokes_saved": 100 * 7 / 18,
            "accuracy": 50,
        }
    )


@pytest.mark.parametrize("typist", [everyday, papers])
def test_progress_covers_every_character(typist):
    done = []
    sum(typist(Listed("cocoa"), ["The cocoa, 12.", "rice"], advance=done.append), Tally())
    assert sum(done) == 15 + 5


def test_content_words_lose_stop_words_numbers_and_initials():
    assert content_words("The U.S. sold 5 mln of Brazil’s cocoa.") == [
        "sold",
        "mln",
        "brazil's",
        "cocoa",
    ]


@pytest.mark.parametrize(
    ("text", "limit", "expected"),
    [
        ("one\ntwo\n", None, ["one", "two"]),
        ("one\ntwo\n\nthree\n\n", None, ["one\ntwo", "three"]),
        ("one\r\ntwo\r\n\r\nit’s", None, ["one\ntwo", "it's"]),
        ("one \ntwo\n \nthree", None, ["one\ntwo", "three"]),
        ("one\ntwo\nthree", 4, ["one"]),
        ("one\ntwo\nthree", 5, ["one", "two"]),
    ],
)
def test_file_splits_into_documents(tmp_path, text, limit, expected):
    (tmp_path / "text").write_bytes(text.encode())
    assert read_documents(tmp_path / "text", limit) == expected


def test_file_without_words_is_refused(tmp_path):
    (tmp_path / "text").write_text("12 + 3\n")
    with pytest.raises(EngineError, match="holds no words"):
        read_documents(tmp_path / "text")
