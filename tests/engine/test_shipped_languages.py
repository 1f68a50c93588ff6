import pytest

from foretype_engine import Predictor, languages, model
from foretype_engine.training import Options, Source, train

OTHERS = ["de", "fr", "es"]


@pytest.fixture(scope="module")
def predictors():
    return {code: Predictor(languages=[code]) for code in OTHERS}


@pytest.fixture(scope="module")
def all_four():
    with Predictor(languages=list(languages.NAMES)) as predictor:
        yield predictor


def listed(predictor, text, count=5):
    return [suggestion.text for suggestion in predictor.suggest(text, count)]


@pytest.mark.parametrize("code", OTHERS)
def test_model_is_at_most_six_megabytes(code):
    shipped = model.shipped(code)
    assert shipped.language == code
    assert shipped.path.stat().st_size <= 6_000_000


@pytest.mark.parametrize(
    ("code", "text", "word"),
    [
        ("de", "Vielen ", "Dank"),
        ("de", "Ich wohne in dieser stra", "Straße"),  # a noun gets its capital
        ("de", "Wir wollen heute Abend ess", "essen"),
        ("de", "Das Ess", "Essen"),
        ("de", "Wir gehen im Park spaz", "spazieren"),
        ("de", "Mit freundlichen ", "Grüßen"),
        ("fr", "Merci beau", "beaucoup"),
        ("fr", "Bonjour ! ", "Je"),
        ("fr", "Je pense qu", "qu'il"),
        ("fr", "Un verre d’e", "d’eau"),  # with the user's apostrophe
        ("fr", "Je suis en ret", "retard"),
        ("fr", "Nous partons lun", "lundi"),
        ("es", "Muchas gr", "gracias"),
        ("es", "Hola. ¿", "Qué"),
        ("es", "Hasta ma", "mañana"),
        ("es", "Vivo en espa", "España"),
    ],
)
def test_language_has_its_own_words_and_casing(predictors, code, text, word):
    assert word in listed(predictors[code], text)


@pytest.mark.parametrize(("code", "typo"), [("de", "strasse"), ("fr", "etre"), ("es", "tambien")])
def test_common_misspelling_is_no_word(predictors, code, typo):
    assert not predictors[code].is_word(typo)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Il mesure l'azim", "l'azimut"),
        ("L’azim", "L’azimut"),
        ("Il faut qu'Ali", "qu'Alicia"),
    ],
)
def test_any_word_can_follow_an_elision(predictors, text, word):
    assert not predictors["fr"].is_word(word)
    found = {s.text: s.replaces for s in predictors["fr"].suggest(text)}
    assert found[word] == len(text.split()[-1])


def test_no_consonant_follows_an_elision(predictors):
    assert "l'maison" not in listed(predictors["fr"], "Voici l'maiso")


def test_elided_form_is_offered_bare_when_there_is_room(predictors):
    assert "Quoiqu'" in listed(predictors["fr"], "Quoiq", 20)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "en"),
        ("Ich habe ", "de"),
        ("Je voudrais ", "fr"),
        ("Entschuld", "de"),
        ("Thanks for the letter you sent. Nos vemos mañana ", "es"),
        ("Das habe ich gestern gelesen.\nI think that ", "en"),
        ("Wir haben morgen früh ein Meeting ", "de"),  # one borrowed word changes nothing
        ("We met Jean at the café ", "en"),
    ],
)
def test_language_being_written_is_followed(all_four, text, code):
    assert all_four.language(text) == code


def test_suggestions_come_from_the_language_being_written(all_four):
    assert "beaucoup" in listed(all_four, "See you soon. Je vous remercie be")
    assert "because" in listed(all_four, "À bientôt. I am late be")


def test_empty_field_goes_on_in_the_language_last_written():
    with Predictor(languages=["en", "de"]) as predictor:
        predictor.learn("Ich komme heute etwas später.")
        assert predictor.language("") == "de"
        assert predictor.language("What are ") == "en"


@pytest.mark.parametrize(
    ("sentence", "text", "word"),
    [
        ("Завтра мы поедем в Москву.", "Мы поедем в мос", "Москву"),
        ("תודה רבה על המכתב.", "תודה ר", "רבה"),
    ],
)
def test_training_serves_other_scripts(tmp_path, sentence, text, word):
    (tmp_path / "text").write_text(f"{sentence}\n" * 3, "utf-8")
    train([Source(tmp_path / "text")], tmp_path / "model", Options(language="xx"))
    with Predictor(model=tmp_path / "model") as predictor:
        assert listed(predictor, text)[0] == word
