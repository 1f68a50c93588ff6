import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from foretype_engine import Predictor, training
from foretype_engine.corpus import Source
from foretype_engine.model import Model, shipped
from foretype_engine.spelling import Corrector
from foretype_engine.suggestion import Suggestion


@pytest.fixture(scope="module")
def predictor():
    with Predictor(engine="embedded") as predictor:
        yield predictor


@pytest.fixture(scope="module")
def english():
    model = shipped("en")
    return model, Corrector(model)


def corrections(model, corrector, prefix):
    ids, odds = corrector.candidates(prefix)
    return {model.vocabulary.words[i]: chance for i, chance in zip(ids, odds, strict=True)}


@pytest.mark.parametrize(
    ("before", "typed", "meant"),
    [
        ("I left ", "becsu", "because"),
        ("I left ", "bcau", "because"),
        ("I left ", "beccau", "because"),
        ("I left ", "becua", "because"),
        ("I left ", "vecau", "because"),
        ("I left ", "ebcau", "because"),
        ("It is in ", "teh", "the"),
        ("See you ", "tomoro", "tomorrow"),
        ("It is not ", "nesesary", "necessary"),
        ("Call me on the ", "fone", "phone"),
        ("I have had ", "enuf", "enough"),
        ("She studies ", "sykol", "psychology"),
        ("They go to ", "skool", "school"),
        ("It is my ", "responsibiltiy", "responsibility"),
        ("This is ", "unbeleivabel", "unbelievable"),
        ("I ", "dont", "don't"),
        ("Sorry, I ", "cant", "can't"),
        ("I think ", "im", "I'm"),
        ("", "Becua", "Because"),
        ("We meet on ", "wensday", "Wednesday"),
    ],
)
def test_misspelled_prefix_is_replaced_by_the_word(predictor, before, typed, meant):
    assert Suggestion(meant, len(typed)) in predictor.suggest(before + typed)


def test_context_chooses_among_corrections(predictor):
    assert predictor.suggest("I will give you a phone czll")[0].text == "call"
    assert predictor.suggest("a red blood czll")[0].text.startswith("cell")


def test_common_prefix_is_only_completed(predictor):
    assert all(found.text.lower().startswith("con") for found in predictor.suggest("We con"))


def test_forgotten_word_is_no_correction():
    with Predictor(engine="embedded") as predictor:
        predictor.forget("enough")
        assert "enough" not in [found.text for found in predictor.suggest("I have had enuf")]


@pytest.mark.parametrize("typed", ["Quetrazien", "quetarz", "Qetra", "Quettra", "Quwtr"])
def test_slip_in_a_learned_word_finds_it_until_it_is_forgotten(typed):
    meant = Suggestion("Quetrazine", len(typed))
    with Predictor(engine="embedded") as predictor:
        predictor.learn("He takes his Quetrazine at night.")
        assert meant in predictor.suggest(f"We are out of {typed}")
        assert meant not in predictor.suggest("We are out of Qwxtra", 50)
        predictor.forget("Quetrazine")
        assert meant not in predictor.suggest(f"We are out of {typed}", 50)


def test_neighbouring_key_is_likelier_than_a_far_one(english):
    assert corrections(*english, "houae")["house"] > corrections(*english, "houme")["house"]


@pytest.mark.parametrize(
    ("language", "text", "typed", "meant"),
    [
        ("fr", "un bel été au château", "ete", "été"),
        ("fr", "un bel été au château", "chato", "château"),
        ("fr", "un bel été au château", "ètè", "été"),
        ("de", "die größe für dich", "grosse", "größe"),
        ("de", "die größe für dich", "fuer", "für"),
        ("es", "vamos a hacer algo", "aser", "hacer"),
        ("ru", "большое спасибо тебе", "спосиб", "спасибо"),
    ],
)
def test_other_languages_are_helped(tmp_path, language, text, typed, meant):
    (tmp_path / "text").write_text(f"{text}\n" * 20, encoding="utf-8")
    options = training.Options(language=language)
    training.train([Source(tmp_path / "text")], tmp_path / "model", options)
    model = Model.open(tmp_path / "model")
    assert meant in corrections(model, Corrector(model), typed)


@settings(max_examples=200)
@example("factors")  # has the letters of `factor's`
@given(st.text("aehst'é\u0301ß", max_size=16) | st.text(st.characters(categories="L"), max_size=70))
def test_any_prefix_gives_a_few_other_words(english, prefix):
    found = corrections(*english, prefix)
    assert len(found) <= 20
    assert all(word[0].isalpha() and not word.startswith(prefix) for word in found)
    assert all(0 < chance < 1 for chance in found.values())
