import random
from collections import Counter

import numpy as np
import pytest

from foretype_engine import EngineError, Predictor
from foretype_engine.model import Model
from foretype_engine.training import Lexicon, Options, Source, train


@pytest.fixture
def build(tmp_path):
    def build(*texts, weights=None, name="a", **options):
        paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        sources = list(map(Source, paths, weights or [1.0] * len(paths)))
        train(sources, tmp_path / f"{name}.model", Options(**options))
        return Model.open(tmp_path / f"{name}.model")

    return build


def probability(model, context, word):
    return model.ngrams.distribution(model.ngrams.context(context))[model.vocabulary.ids[word]]


def first(model, text):
    with Predictor(model=model.path) as predictor:
        return predictor.suggest(text)[0].text


def babble(lines, words=300):
    chance = random.Random(0)
    names = ["".join(chance.choices("abcdefgh", k=6)) for _ in range(words)]
    weights = [1 / rank for rank in range(1, words + 1)]
    return "\n".join(" ".join(chance.choices(names, weights, k=12)) for _ in range(lines))


def kneser_ney(lines, order):
    """The textbook recursion, with the discounts and extra backoff mass of a small text."""
    padded = [("\n", "<s>", *line.split()) for line in lines]
    raw = Counter(
        line[at : at + n]
        for line in padded
        for n in range(1, order + 1)
        for at in range(len(line) - n + 1)
    )
    counts = {
        gram: uses
        if len(gram) == order or gram[0] == "\n"
        else sum(other[1:] == gram for other in raw)
        for gram, uses in raw.items()
    }

    def estimate(context, word):
        after = {gram[-1]: n for gram, n in counts.items() if gram[:-1] == context}
        if not context:
            return after[word] / sum(after.values())
        kept = {w: n - (0.7, 1.1, 1.4)[min(n, 3) - 1] for w, n in after.items()}
        total = sum(after.values()) + 0.5
        backoff = 1 - sum(kept.values()) / total
        return kept.get(word, 0) / total + backoff * estimate(context[1:], word)

    return estimate


@pytest.mark.parametrize("context", ["the cat", "a cat", "on the", "dog dog", "mat the"])
def test_probabilities_match_the_textbook_recursion(build, context):
    lines = ["the cat sat on the mat"] * 3 + ["a cat ran", "the dog sat on a cat", "the cat ran"]
    model, expected = build("\n".join(lines), order=3), kneser_ney(lines, 3)
    words = sorted(set(" ".join(lines).split()))
    wanted = np.array([expected(tuple(context.split()), word) for word in words])
    found = [probability(model, context.split(), word) for word in words]
    assert found == pytest.approx(wanted / wanted.sum(), rel=0.08)  # a byte holds each to 3%


def test_word_with_one_predecessor_gets_little_elsewhere(build):
    model = build("san francisco\n" * 9 + "my glasses\nhis glasses\nreading glasses\nsee new")
    assert probability(model, ["new"], "glasses") > probability(model, ["new"], "francisco")


def test_single_look_ups_agree_with_the_full_distribution(build):
    model = build(text := babble(300))
    context = model.ngrams.context(text.split()[:5])
    ids = np.arange(model.vocabulary.first_word, len(model.vocabulary))
    own = model.ngrams.own(context, ids)[0]
    found = own[0]
    for run, level in zip(context, own[1:], strict=True):
        found = found * run[2] + level
    assert found / found.sum() == pytest.approx(model.ngrams.distribution(context)[ids], rel=1e-4)


@pytest.mark.parametrize(("weights", "word"), [((5, 1), "tea"), ((1, 5), "soup")])
def test_heavier_source_wins(build, weights, word):
    model = build("I like tea\n" * 5, "I like soup\n" * 5, weights=weights)
    assert first(model, "I like ") == word


def test_pruned_model_fits_and_keeps_what_is_common(build):
    text = babble(2000) + "\nonce upon a time" * 30
    whole = build(text, name="whole").path.stat().st_size
    pruned = build(text, max_bytes=whole // 2)
    assert whole // 3 < pruned.path.stat().st_size <= whole // 2
    assert probability(pruned, ["once", "upon", "a"], "time") > 0.8


def test_casing_is_learned_from_inside_sentences(build):
    vocabulary = build(
        "Then we met Anna. Then Anna took an iPhone to NASA, and then left."
    ).vocabulary
    forms = [vocabulary.form(vocabulary.ids[word]) for word in ("then", "anna", "iphone", "nasa")]
    assert forms == ["then", "Anna", "iPhone", "NASA"]


def test_lexicon_decides_the_words_and_mends_typos(build):
    frequencies = dict.fromkeys(["i", "receive", "mail", "colour"], 0.25)
    model = build(
        "i recieve mail xqz", lexicon=Lexicon(frequencies, {"i": "I"}, {"recieve": "receive"})
    )
    assert model.vocabulary.words[model.vocabulary.first_word :] == sorted(frequencies)
    assert model.vocabulary.counts[model.vocabulary.ids["receive"]] == 1


@pytest.mark.parametrize(
    ("text", "typed", "word"),
    [
        ("word", "w", "word"),
        ("The quick brown fox jumps over the lazy dog.", "The quick brown ", "fox"),
        ("Мы идём домой. Мы идём домой.", "Мы идём д", "домой"),
        ("אני הולך הביתה עכשיו", "אני הולך ", "הביתה"),
        ("मैं घर जा रहा हूँ।", "मैं घर जा र", "रहा"),
        ("Ο κόσμος είναι μικρός", "Ο ΚΌΣ", "ΚΌΣΜΟΣ"),
    ],
)
def test_one_paragraph_in_any_script_makes_a_usable_model(build, text, typed, word):
    assert first(build(text), typed) == word


def test_training_twice_gives_the_same_file(build):
    assert build(babble(200)).path.read_bytes() == build(babble(200), name="b").path.read_bytes()


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "no words"),
        ("12 + 34 = 46", {}, "no words"),
        ("a b", {"max_bytes": 100}, "larger size"),
        ("a b", {"weights": [float("nan")]}, "weight"),
    ],
)
def test_impossible_request_is_refused_and_writes_nothing(build, tmp_path, text, options, message):
    with pytest.raises(EngineError, match=message):
        build(text, **options)
    assert [path.name for path in tmp_path.iterdir()] == ["0.txt"]


def test_model_never_overwrites_its_text(tmp_path):
    (text := tmp_path / "novel.txt").write_text("My only copy")
    with pytest.raises(EngineError, match="overwrite"):
        train([Source(text)], text)
    assert text.read_text() == "My only copy"
