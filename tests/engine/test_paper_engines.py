import pytest

from foretype_engine import EngineError, Predictor, paper_engines
from foretype_engine.training import Source, train

MUSIC = "Orchestra played Mendelssohn. Violin orchestra Mendelssohn. Violin played symphony.\n"
PEAS = "Genetics peas Mendel. Peas heredity Mendel. Mendel genetics heredity.\n"
SHARED = "water bread milk salt rice"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    # "buy" and "sell" have the same successors at like rates, but only "buy" has "chalk".
    pairs = [
        f"{verb} {noun}.\n" * (2 * times + 1)
        for verb in ("buy", "sell")
        for times, noun in enumerate(SHARED.split())
    ]
    text = (MUSIC + PEAS) * 3 + "".join(pairs) + "buy chalk.\n" * 4 + "chairs.\n" * 9
    (folder / "text").write_text(text)
    train([Source(folder / "text")], folder / "model")
    return folder / "model"


def listed(model, engine, text, **settings):
    with Predictor(model=model, engine=engine, **settings) as predictor:
        return [suggestion.text for suggestion in predictor.suggest(text)]


@pytest.mark.parametrize("engine", ["lsa-sos", "lsa-cap"])
def test_lsa_follows_the_topic(model, engine):
    assert listed(model, engine, "violin orchestra Mend") == ["Mendelssohn", "Mendel"]
    assert listed(model, engine, "peas genetics Mend") == ["Mendel", "Mendelssohn"]


@pytest.mark.parametrize("engine", ["lsa-sos", "lsa-cap"])
def test_lsa_looks_back_no_further_than_the_context_length(model, engine):
    text = "peas genetics heredity peas genetics violin Mend"
    assert listed(model, engine, text)[0] == "Mendel"
    assert listed(model, engine, text, context_length=1)[0] == "Mendelssohn"


def test_weighting_favours_the_nearest_words(model):
    text = "peas genetics heredity violin orchestra Mend"
    assert listed(model, "lsa-sos", text, weighting="constant")[0] == "Mendel"
    assert listed(model, "lsa-sos", text, weighting="hyperbolic")[0] == "Mendelssohn"


def test_one_dimension_cannot_tell_topics_apart(model):
    texts = ["violin orchestra Mend", "peas genetics Mend"]
    assert len({listed(model, "lsa-sos", text, dimensions=1)[0] for text in texts}) == 1


def test_bigram_offers_only_pairs_it_has_seen_by_their_frequency(model):
    assert listed(model, "bigram", "sell ") == SHARED.split()[::-1]
    assert listed(model, "bigram", "sell cha") == []


def test_cf_puts_a_neighbours_successor_before_a_commoner_word(model):
    assert listed(model, "cf", "sell cha") == ["chalk", "chairs"]
    assert listed(model, "cf", "violin cha") == ["chairs", "chalk"]


@pytest.mark.parametrize("engine", paper_engines.NAMES)
def test_with_no_context_words_go_by_frequency(model, engine):
    assert listed(model, engine, "Cha") == ["Chairs", "Chalk"]


@pytest.mark.parametrize("bad", [{"weighting": "cubic"}, {"context_length": 0}, {"dimensions": 0}])
def test_bad_setting_is_refused(model, bad):
    with pytest.raises(EngineError):
        listed(model, "lsa-sos", "", **bad)
