import numpy as np

from foretype_engine.neural import prompt
from foretype_engine.neural.prompt import LEAST_TOKENS, MOST_TOKENS, PRIMER, Messages, window

LETTER = "Dear Ann, the parcel came on Monday and the children have played with it ever since. "


def test_messages_come_before_the_text_in_their_own_application_only():
    messages = Messages()
    messages.add("See you at six.", "", "chat")
    messages.add("Bring cake", "", "chat")
    messages.add("The invoice is late.", "", "mail")
    assert messages.prompt("And ", "chat") == f"{PRIMER}See you at six.\nBring cake\nAnd "
    assert messages.prompt("And ", "notes") == f"{PRIMER}And "


def test_message_learned_word_by_word_is_read_once():
    messages, text = Messages(), ""
    for word in (LETTER * 2).split():
        messages.add(f"{word} ", text, "mail")
        text += f"{word} "
        assert messages.prompt(text, "mail") == PRIMER + text
    assert messages.prompt("", "mail") == f"{PRIMER}{text.strip()}\n"


def test_messages_are_bounded():
    messages = Messages()
    for number in range(200):
        messages.add(f"{number} {LETTER}", "", "mail")
    assert len(messages.prompt("", "mail")) == prompt.KEPT_CHARACTERS
    for number in range(prompt.KEPT_APPLICATIONS):
        messages.add("Hello", "", f"app{number}")
    assert messages.prompt("", "mail") == PRIMER


def test_prompt_is_the_same_with_curly_apostrophes_and_decomposed_accents():
    assert Messages().prompt("It’s a cafe\u0301 ", "") == Messages().prompt("It's a café ", "")


def test_window_moves_seldom_and_ignores_what_was_cut_off():
    tokens = np.random.default_rng(0).integers(5000, size=6000).tolist()
    starts = set()
    for end in range(1000, len(tokens)):
        kept = window(tokens[:end])
        assert LEAST_TOKENS <= len(kept) <= MOST_TOKENS
        assert kept == tokens[end - len(kept) : end] == window(tokens[end - 900 : end])
        starts.add(end - len(kept))
    assert len(starts) < 50
