import pytest

from foretype_engine import Predictor
from foretype_engine.abbreviations import Abbreviations
from foretype_engine.suggestion import Suggestion

SHORT_FORMS = {
    "brb": "be right back",
    "ty": "thank you",
    "ll": "lots of love",
    "US": "United States",
    ":sig": "Yours,\nZoë",
    "addr2": "2 Harbour Road",
    "àb": "à bientôt",
    "go": "run this\r",
}


@pytest.mark.parametrize(
    ("text", "expansion", "replaces"),
    [
        ("brb", "be right back", 3),
        ("OK (brb", "be right back", 3),
        ("Brb", "Be right back", 3),
        ("in the US", "United States", 2),
        ("Bye.:sig", "Yours,\nZoë", 4),
        ("to addr2", "2 Harbour Road", 5),
        ("a\u0300b", "à bientôt", 3),
    ],
)
def test_short_form_at_the_caret_expands(text, expansion, replaces):
    found = Abbreviations(SHORT_FORMS).expand(text, multiline=True)
    assert found == Suggestion(expansion, replaces)


@pytest.mark.parametrize("text", ["", "br", "brb ", "party", "we'll", "tell us", "x" * 99 + "brb"])
def test_other_text_does_not_expand(text):
    assert Abbreviations(SHORT_FORMS).expand(text, multiline=True) is None


@pytest.mark.parametrize("text", [":sig", "go"])
def test_line_breaks_are_offered_only_where_lines_are_safe(text):
    assert Abbreviations(SHORT_FORMS).expand(text, multiline=False) is None


def test_expansion_is_the_first_suggestion_among_ten_thousand():
    many = {f"x{number}": f"text {number}" for number in range(10_000)}
    with Predictor(engine="embedded", abbreviations=many | SHORT_FORMS) as predictor:
        listed = predictor.suggest("I said ty")
        assert listed[0] == Suggestion("thank you", 2)
        assert len(listed) == 5
        assert predictor.suggest("see x9999")[0].text == "text 9999"


@pytest.mark.parametrize("expansion", ["a\tb", "\x1b[2J", "a\rb", "a\x9b", "\ud800"])
def test_expansion_that_is_not_text_is_never_offered(expansion):
    assert Abbreviations({"x": expansion}).expand("x", multiline=True) is None
