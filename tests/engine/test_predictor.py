"""The Predictor with the English model that ships."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foretype_engine import EngineError, Predictor, Suggestion, model, obscenities


@pytest.fixture(scope="module")
def english():
    with Predictor() as predictor:
        yield predictor


@pytest.fixture
def learner():
    with Predictor() as predictor:
        yield predictor


def texts(predictor, text, count=5, **options):
    return [suggestion.text for suggestion in predictor.suggest(text, count, **options)]


@pytest.mark.parametrize(
    ("text", "word", "replaces"),
    [
        ("A cup of cof", "coffee", 3),
        ("Thank you very ", "much", 0),
        ("I live in londo", "London", 5),
        ("I live in New ", "York", 0),
        ("Yes. Becau", "Because", 5),
        ("becau", "because", 5),
        ("THIS IS VE", "VERY", 2),
        ("THANK YOU VERY ", "MUCH", 0),
        ("my new iph", "iPhone", 3),
        ("lunch at McDon", "McDonald's", 5),
        ("I don'", "don't", 4),
        ("I don’", "don’t", 4),
        ("It’s fine, I didn", "didn’t", 4),
        ("my fiance\u0301", "fiance\u0301e", 7),
    ],
)
def test_first_suggestion_follows_context_and_case(english, text, word, replaces):
    assert english.suggest(text)[0] == Suggestion(word, replaces)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("(wor", "word"),
        ("a/wor", "word"),
        ("", "I"),
        ("A cup.", "I"),
        ("OK ", "I"),
        ("and then i", "I"),
        ("my favourite colo", "colour"),
        ("my favorite colo", "color"),
        ("I didn't reali", "realise"),
        ("I didn't reali", "realize"),
    ],
)
def test_list_holds(english, text, word):
    assert word in texts(english, text)


@pytest.mark.parametrize(
    ("text", "word"), [("in londo", "london"), ("in New ", "york"), ("OK ", "i")]
)
def test_name_is_not_also_offered_in_lower_case(english, text, word):
    assert word not in texts(english, text, 50)


@pytest.mark.parametrize("text", ["an mp3", "room 12", "an mp3p"])
def test_nothing_is_offered_straight_after_a_digit(english, text):
    assert english.suggest(text) == []


def test_word_already_typed_is_not_offered(english):
    assert "the" not in texts(english, "I saw the", 50)


@pytest.mark.parametrize("typo", ["teh", "becuase", "recieve", "definately", "alot", "dont", "im"])
def test_dictionary_has_no_typos(english, typo):
    assert not english.is_word(typo)


def test_dictionary_holds_words_in_any_case_and_no_marks(english):
    assert all(map(english.is_word, ["hello", "LONDON", "don’t"]))
    assert not any(map(english.is_word, ["", ".", "<unk>", "0"]))


def test_name_typed_once_is_offered_in_that_text_only(english):
    assert texts(english, "We met Zorblatt today. I hope Zo")[0] == "Zorblatt"
    assert "Zorblatt" not in texts(english, "I hope Zo", 50)


@pytest.mark.parametrize("run", ["zorbl4tt", "zorblatt@example.com", "zorblatt_key"])
def test_run_with_digits_or_symbols_is_never_offered_back(english, run):
    assert not any("zorbl" in text for text in texts(english, f"Use {run} and zorb", 50))


@pytest.mark.parametrize(("text", "word"), [("what the fuc", "fuck"), ("you bitc", "bitch")])
def test_obscenity_is_offered_only_once_it_was_used(learner, text, word):
    assert not any(word in offer for offer in texts(learner, text, 50))
    assert word in texts(learner, f"Oh {word}. And {text}")
    learner.learn(f"That was a {word} of a day.")
    assert word in texts(learner, text)


@pytest.mark.parametrize(
    ("language", "blocked", "innocent"),
    [
        ("en", "shitty niggers faggot asshole's", "class cocktail scunthorpe snigger assess title"),
        ("de", "scheiße arschloch fuck", "dick spazieren sandwichs kraut"),
        ("fr", "merde t'emmerde l'enculé", "tard retard douche concert"),
        ("es", "mierda puta", "negro disputa computadora"),
    ],
)
def test_block_list_spares_innocent_words(language, blocked, innocent):
    words = f"{blocked} {innocent}".split()
    assert list(filter(obscenities.matcher(language), words)) == blocked.split()


def test_skipped_suggestions_make_way_for_others(english):
    seen = []
    for _ in range(8):
        seen += texts(english, "I want a c", skip=seen)
    assert len(set(seen)) == 40


@pytest.mark.parametrize("count", [0, 1, 3, 50])
def test_list_has_the_length_asked_for(english, count):
    assert len(set(texts(english, "I want to ", count))) == count


def test_list_past_the_limit_is_refused(english):
    with pytest.raises(EngineError, match="50"):
        english.suggest("a", 51)


def test_long_text_gives_the_list_of_its_end(english):
    text = "We walked along the river and talked about the garden. " * 2000 + "We ta"
    assert english.suggest(text) == english.suggest(text[-5000:])


def test_list_does_not_depend_on_earlier_requests(english, learner):
    text = "Dear Maureen,\nAndre will send the curves. Andre said that the cu"
    for end in range(len(text)):
        english.suggest(text[:end])
    assert english.suggest(text) == learner.suggest(text)


@given(st.text(st.characters() | st.sampled_from(" '’-.\nAa\u0301\ud800İß")), st.integers(1, 9))
def test_any_text_gets_a_well_formed_list(english, text, count):
    suggestions = english.suggest(text, count)
    assert len({suggestion.text for suggestion in suggestions}) == len(suggestions) <= count
    for suggestion in suggestions:
        assert suggestion.text == suggestion.text.strip() != ""
        assert 0 <= suggestion.replaces <= len(text)
    assert 0 <= sum(english.next_letters(text).values()) <= 1.0001


def test_habitual_phrase_is_offered_whole(learner):
    for _ in range(5):
        learner.learn("Please feed the purple dragon.")
    assert "feed the purple dragon" in texts(learner, "Please fe")


def test_sentence_written_three_times_comes_back(learner):
    for _ in range(3):
        learner.learn("Please give Zorblat his evening medicine.")
    assert "Zorblat" in texts(learner, "Please give ")
    assert texts(learner, "Please give Zorblat his ")[0] == "evening"


def test_forgotten_word_is_in_no_suggestion(learner):
    learner.forget("much")
    assert not any("much" in text.split() for text in texts(learner, "Thank you ver", 50))
    assert "much" not in texts(learner, "Thank you very ")


def test_next_letters_follow_the_context_and_the_words_passed_over(english):
    letters = english.next_letters("Thank you very ")
    assert max(letters, key=letters.get) == "m"
    assert sum(letters.values()) == pytest.approx(1)
    assert english.next_letters("Thank you very ", skip=["Much"])["m"] < letters["m"] / 2
    assert english.next_letters("I don")["'"] > 0.5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "magic"}, "magic"),
        ({"languages": ["xx"]}, "xx"),
        ({"engine": "neural"}, "install"),
    ],
)
def test_impossible_choice_is_refused(options, message):
    with pytest.raises(EngineError, match=message):
        Predictor(**options)


def test_english_model_is_within_its_size():
    assert model.shipped("en").path.stat().st_size <= 30_000_000
