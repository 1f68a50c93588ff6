import pytest

from foretype_engine import Predictor
from foretype_engine.suggestion import Suggestion

HABIT = "Please ring Zorblatt about my wheelchair. Then we can go."


@pytest.fixture
def predictor():
    with Predictor(engine="embedded") as predictor:
        for _ in range(8):
            predictor.learn(HABIT)
        yield predictor


def test_habit_is_one_pick_below_its_first_word_and_ends_with_its_sentence(predictor):
    listed = predictor.suggest("Please ri")
    assert listed[0] == Suggestion("ring", 2)
    assert Suggestion("ring Zorblatt about my wheelchair", 2) in listed


def test_text_written_once_is_no_habit(start):
    personal = start(None)
    personal.learn(HABIT)
    assert personal.phrase(["please"], "ring") is None


def test_phrase_ends_where_the_user_varies(start):
    personal = start(None)
    for thing in ["tea", "coat", "book", "phone", "pills", "hat"]:
        personal.learn(f"Please bring me my {thing} now")
    assert personal.phrase(["please"], "bring")[0] == ["me", "my"]


def test_phrase_stops_before_a_forgotten_word(predictor):
    predictor.forget("wheelchair")
    assert "ring Zorblatt about my" in [found.text for found in predictor.suggest("Please ri")]


def test_forgetting_a_phrase_keeps_its_words(predictor):
    predictor.forget("ring Zorblatt about my wheelchair")
    assert not [found for found in predictor.suggest("Please ri") if "Zorblatt" in found.text]
    assert predictor.suggest("Please ring Z")[0].text == "Zorblatt"
