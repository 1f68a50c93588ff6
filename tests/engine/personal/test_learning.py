"""What may be learned, as the predictor and the files show it."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foretype_engine import Predictor
from foretype_engine.lsa import Topics
from foretype_engine.personal import Personal, memory
from foretype_engine.personal.counts import MAX_FOLLOWERS


@pytest.fixture
def predictor(folder):
    with Predictor(engine="embedded", personal=folder) as predictor:
        yield predictor


def offered(predictor, text):
    return [suggestion.text for suggestion in predictor.suggest(text)]


def test_new_name_is_offered_with_its_capitals_in_the_next_document(predictor):
    predictor.learn("We had lunch with McZorblatt today.")
    assert "McZorblatt" in offered(predictor, "Please ask mcz")


def test_new_name_is_offered_in_the_same_document_unlearned(predictor):
    assert "Quenwick" in offered(predictor, "I met Quenwick there. Later on Que")


def test_new_term_is_offered_after_a_restart(predictor, folder):
    predictor.learn("Please check the flibbertron again.")
    predictor.close()
    with Predictor(engine="embedded", personal=folder) as later:
        assert "flibbertron" in offered(later, "the flib")


def test_habit_comes_first_after_its_context(predictor):
    for _ in range(3):
        predictor.learn("Could you bring my harmonica?")
    assert offered(predictor, "Could you bring my ")[0] == "harmonica"


@pytest.mark.parametrize("typo", ["pasword", "Pasword", "passwrod", "pasowrd"])
def test_one_typo_never_outranks_the_word(predictor, typo):
    predictor.learn(f"I forgot my {typo} again.")
    listed = [text.lower() for text in offered(predictor, "I forgot my pas")]
    assert "password" in listed
    assert typo.lower() not in listed


def test_habitual_typo_waits_until_it_is_approved(predictor, words, wait_until):
    for _ in range(10):
        predictor.learn("I left becuase it rained. Becuase of that I was late.")
    assert "becuase" not in offered(predictor, "I left becu")
    wait_until(lambda: [entry for entry in words.entries() if entry.waiting and entry.uses == 20])
    assert [entry.word for entry in words.entries() if entry.waiting] == ["becuase"]
    words.approve(["becuase"])
    assert "becuase" in offered(predictor, "I left becu")


def test_word_two_slips_from_another_is_offered_once_they_part(predictor):
    predictor.learn("We use the calindor for that.")
    assert "calindor" not in offered(predictor, "We use the cal")
    assert "calindor" in offered(predictor, "We use the calind")
    predictor.learn("We use the calindor for that.")
    assert "calindor" in offered(predictor, "We use the cal")


def test_short_name_inside_a_sentence_is_no_typo(predictor):
    predictor.learn("I asked Thenn about the QZX report.")
    assert "Thenn" in offered(predictor, "I asked Then")
    assert "QZX" in offered(predictor, "the qz")


@pytest.mark.parametrize(
    "text",
    [
        "xkqjvbz",
        "Log in with this:\nxkqjvbz\nand tell me.",
        "  Xkqjvbz!  ",
        "blue-xkqjvbz-horse",
        "My password is Xkqjvbz by the way.",
        "the code is xkqjvbz42 now",
        "the code is 42xkqjvbz now",
        "the code is xkqjvbz$ now",
        "the code is !xkqjvbz now",
        "the code is blue&xkqjvbz now",
        "the code is xKqJvBz now",
        "write to xkqjvbz@example.org today",
        "see https://example.org/xkqjvbz today",
        "see /home/xkqjvbz today",
        "the word " + "xkqjvbz" * 10 + " is too long",
    ],
)
def test_likely_secret_never_reaches_the_disk(start, on_disk, text):
    personal = start()
    personal.learn("Something harmless first.")
    for _ in range(3):
        personal.learn(text)
    personal.close()
    assert b"harmless" in on_disk()
    assert b"xkqjvbz" not in on_disk()


def test_secret_is_judged_where_it_stands_and_not_by_a_longer_word_before_it(start):
    personal = start(None)
    personal.learn("at the flibbertron type flibber$ now")
    assert {"flibbertron", "flibber"} & personal.last_seen.keys() == {"flibbertron"}


def test_card_number_never_reaches_the_disk(start, on_disk):
    personal = start()
    personal.learn("My card is 4929 1234 5678 9015 thanks.")
    personal.close()
    assert b"thanks" in on_disk()
    assert b"4929" not in on_disk()


def test_text_before_is_context_and_is_not_learned(start):
    personal = start()
    personal.learn("tomorrow", before="Ask Zorblatt to come ")
    unigrams, _, after_two, _ = personal.followers(["to", "come"])
    assert unigrams.counts == {"tomorrow": 1}
    assert after_two.counts == {"tomorrow": 1}
    assert not personal.followers(["ask"])[1].counts


def test_word_that_began_in_the_text_before_is_not_learned(start):
    personal = start()
    personal.learn("blatt came", before="and then Zor")
    assert personal.followers([])[0].counts == {"came": 1}


def test_learning_in_pieces_counts_what_learning_at_once_does(start):
    whole, pieces = start(None), start(None)
    whole.learn("Please send the report.\nThank you")
    pieces.learn("Please send ")
    pieces.learn("the report.\n", before="Please send ")
    pieces.learn("Thank you", before="Please send the report.\n")
    for context in ([], ["send"], ["please", "send", "the"], ["report", ".", "\n"]):
        assert [f.counts for f in pieces.followers(context)[1:]] == [
            pytest.approx(f.counts, rel=0.01) for f in whole.followers(context)[1:]
        ]


def test_recent_follower_overtakes_an_older_one(start):
    personal = start(None)
    for word in ["tea"] * 50 + ["coffee"] * 45:
        personal.learn(f"I drink {word}")
    assert personal.followers(["drink"])[1].top("", 2) == ["coffee", "tea"]
    assert personal.recent("", 1) == ["coffee"]


def test_full_context_makes_room_for_a_new_follower(start, english):
    personal = start(None)
    nouns = [word for word in english.vocabulary.words[5000::200] if word.isalpha()][:150]
    for noun in nouns:
        personal.learn(f"the {noun}")
    counts = personal.followers(["the"])[1].counts
    assert len(counts) == MAX_FOLLOWERS
    assert nouns[-1] in counts


def test_one_shout_does_not_replace_a_spelling(start):
    personal = start(None)
    for name in ["Zorblatt", "Zorblatt", "ZORBLATT"]:
        personal.learn(f"ask {name} now")
    assert personal.spellings["zorblatt"][0] == "Zorblatt"


def test_decomposed_accents_and_curly_apostrophes_are_the_same_word(start):
    personal = start(None)
    personal.learn("ask Zoëlle's team")
    personal.learn(unicodedata.normalize("NFD", "ask Zoëlle’s team"))
    assert personal.followers([])[0].counts["zoëlle's"] == 2


def test_new_word_is_folded_into_the_topic_of_its_company(start, english):
    personal, topics, ids = start(None), Topics(english.arrays), english.vocabulary.ids
    personal.learn("The doctor prescribed Zorblax tablets for the pain and the infection.")
    vector = personal.vector("zorblax", topics, ids)
    medicine, guitar = topics.cosines([ids["medication"], ids["guitar"]], vector)
    assert medicine > guitar + 0.2
    assert personal.vector("doctor", topics, ids) is None


def test_word_that_is_not_at_hand_is_found_on_disk(start, words, english, monkeypatch):
    words.learn(["I saw Zorblatt once."] + ["We often write these other words."] * 3, [english])
    monkeypatch.setattr(memory, "_WORDS_AT_HAND", 4)
    personal = start()
    assert "zorblatt" not in personal.last_seen
    assert personal.followers([])[0].top("zor", 5) == ["zorblatt"]
    assert personal.spellings["zorblatt"][0] == "Zorblatt"


def test_leading_words_under_a_prefix_follow_learning(start, english):
    personal = start(None)
    low, high = english.vocabulary.span("s")
    some = english.vocabulary.words[low:high:100]
    personal.learn(" ".join(some))
    assert personal.followers([])[0].top("s", 1) == some[:1]
    personal.learn(f"{some[40]} and {some[40]}")
    assert personal.followers([])[0].top("s", 1) == personal.recent("s", 1) == [some[40]]


@settings(max_examples=60)
@given(
    st.text("ab Zİß'’-.\n1@\u0301\ud800\0", max_size=30) | st.text(max_size=30), st.text(max_size=9)
)
def test_any_text_can_be_learned_and_forgotten(english, text, before):
    notices = []
    personal = Personal(None, [english], notices.append)
    personal.learn(text, before)
    personal.forget(text)
    assert not any(map(str.isdecimal, "".join(personal.followers([])[0].counts)))
    assert not notices
