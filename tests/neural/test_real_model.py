"""SmolLM2-135M itself, converted afresh and asked through the Predictor."""

import pytest

from foretype_engine import Predictor
from foretype_engine.evaluation.measures import Tally
from foretype_engine.evaluation.typist import everyday
from foretype_engine.neural.convert import divergence
from foretype_engine.neural.install import install
from foretype_engine.neural.source import Source
from foretype_engine.neural.tokenizer import Tokenizer
from neural_rig import PUBLISHED

pytestmark = [
    pytest.mark.neural,
    pytest.mark.skipif(not PUBLISHED.exists(), reason="run tests/rigs/neural.sh"),
]

STORY = (
    "The dentist told me that one of my teeth was cracked and would have to be pulled out. "
    "I was nervous, so my sister drove me to the appointment and sat in the waiting room. "
    "It took less than ten minutes, and afterwards I could only eat soup and ice cream."
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache") / "neural"
    install(PUBLISHED, folder, print)
    return folder


@pytest.fixture
def predictor(folder):
    with Predictor(neural=folder) as predictor:
        yield predictor


def listed(predictor, text, count=5, **options):
    return [suggestion.text for suggestion in predictor.suggest(text, count, **options)]


def test_converted_model_stays_close_to_the_float_reference(folder):
    tokens = [0, *Tokenizer(folder).encode(STORY)]
    assert divergence(Source(PUBLISHED), folder, tokens) < 0.03


def test_stage_saves_more_keys_than_the_embedded_engine(predictor):
    with Predictor(engine="embedded") as embedded:
        without = sum(everyday(embedded, [STORY]), Tally()).savings
    assert sum(everyday(predictor, [STORY]), Tally()).savings > without + 4


def test_list_follows_the_meaning_and_the_casing_rules(predictor):
    assert "Paris" in listed(predictor, "She flew to France and spent a week in its capital, ")
    assert "London" in listed(predictor, "We took the train to londo")
    assert all(text[0].isupper() for text in listed(predictor, "That was all. "))
    assert all(text.isupper() for text in listed(predictor, "PLEASE CALL ME TOM"))
    assert "don’t" in listed(predictor, "It’s late, and I don’")
    assert "received" in listed(predictor, "I have recieve")


def test_likely_phrase_is_offered_but_never_with_a_forgotten_word(predictor):
    text = "Please get back to me as soo"
    assert "soon as" in listed(predictor, text)
    predictor.forget("as")
    assert not [offer for offer in listed(predictor, text, 50) if "as" in offer.split()]


def test_obscenity_is_not_offered_alone_or_in_a_phrase(predictor):
    for text in ("What the fu", "He is such a son of ", "He is such a son of a bi"):
        offered = " ".join(listed(predictor, text, 50))
        assert "fuck" not in offered
        assert "bitch" not in offered


def test_users_own_words_and_habits_win(predictor):
    for _ in range(3):
        predictor.learn("Please give Zorblat his evening Quetrazine with warm oat milk.", app="a")
    assert listed(predictor, "Where is Zo", app="b")[0].startswith("Zorblat")
    assert listed(predictor, "his evening Q")[0] == "Quetrazine"
    assert "warm oat milk" in listed(predictor, "his evening Quetrazine with ")


def test_same_request_gets_the_same_list_whatever_came_before(predictor, folder):
    document = " ".join(f"On day {day}: {STORY}" for day in range(11))
    texts = [document[:end] for end in range(len(document) - 40, len(document), 3)]
    forwards = [listed(predictor, text, 15) for text in texts]
    with Predictor(neural=folder) as other:
        listed(other, "Something else entirely, in a", app="other")
        assert [listed(other, text, 15) for text in reversed(texts)] == forwards[::-1]
