from foretype_engine.neural.choice import choose
from foretype_engine.neural.search import Offer


def offers(thank, thank_you):
    word = Offer("thank", (), thank, 1)
    return [word, Offer("thank you", (), thank_you, 2, word), Offer("that", (), 0.1, 1)]


def test_unlikely_phrase_gives_way_to_another_word():
    assert choose(offers(0.5, 0.05), 2, str) == ["thank", "that"]


def test_likely_phrase_is_listed_beside_its_word():
    assert choose(offers(0.5, 0.2), 2, str) == ["thank", "thank you"]


def test_near_certain_phrase_takes_the_place_of_its_word():
    assert choose(offers(0.5, 0.45), 2, str) == ["thank you", "that"]


def test_phrase_that_is_turned_down_leaves_its_word_in_place():
    def written(text):
        return None if text == "thank you" else text

    assert choose(offers(0.5, 0.45), 2, written) == ["thank", "that"]


def test_word_that_is_turned_down_takes_its_phrases_with_it():
    assert choose(offers(0.5, 0.45), 2, lambda text: None if text == "thank" else text) == ["that"]
