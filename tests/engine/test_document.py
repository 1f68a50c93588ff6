from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from foretype_engine.document import Document
from foretype_platform.events import CONTEXT_BEFORE

PIECES = ["the ", "The ", "cat ", "Cat", "sat", ". ", "\n", " ", '"', "a-", "x9 ", "THE "]


def facts(document, text):
    query = document.query(text)
    return (
        query.tokens,
        query.written,
        query.case,
        document.counts,
        {word: document.clock - place for word, place in document.last_seen.items()},
        {word: uses for word, uses in document.inside.items() if uses},
        {word: uses for word, uses in document.capitals.items() if uses},
        {word: document.spelling(word) for word in document.counts},
        [document.recent(prefix, 9) for prefix in ("", "c", "t")],
        document.followers(query.tokens),
    )


@given(st.lists(st.sampled_from(PIECES) | st.integers(-9, 9), min_size=40, max_size=120))
def test_index_depends_only_on_the_text_however_it_was_edited(edits):
    kept, text = Document(window=70), ""
    for edit in edits:
        if isinstance(edit, str):
            text += edit
        else:
            text = text[edit:] if edit >= 0 else text[:edit]
        assert facts(kept, text) == facts(Document(window=70), text)


def test_long_text_is_indexed_once_as_the_daemon_cuts_it():
    text = " ".join("".join(letters) for letters in permutations("abcdef"))
    document = Document()
    for caret in range(CONTEXT_BEFORE + 100, len(text) + 1):
        document.query(text[caret - CONTEXT_BEFORE : caret])
    assert document.clock > len(document) + 100  # indexing afresh would start the clock again


def test_followers_count_by_length_of_context():
    document = Document()
    query = document.query("a big cat, a big dog, one big cat and a big ")
    assert document.followers(query.tokens) == [{"cat": 2, "dog": 1}, {"cat": 1, "dog": 1}, {}]


def test_word_cut_by_the_window_is_not_indexed():
    document = Document(window=12)
    document.query("elephants walk far ")
    assert list(document.counts) == ["walk", "far"]
