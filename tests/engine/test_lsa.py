"""Expected values are worked out on paper, or with a dense SVD that shares no code with ours."""

from math import log, log2, sqrt

import numpy as np
import pytest
from pytest import approx

from foretype_engine import lsa
from foretype_engine.lsa import Topics, context_weights
from foretype_engine.lsa_training import train_space, train_topics, weighted_matrix

CAT, DOG, PET, BANK, LOAN, RATE, UNSEEN = range(7)
SENTENCES = [
    [CAT, PET, CAT],
    [DOG, PET],
    [DOG, PET, BANK],
    [BANK, LOAN],
    [LOAN, RATE, RATE],
    [BANK, RATE],
    [CAT, PET],
]
ROUNDING = 0.02  # vectors are stored in eight bits


def train(sentences, space=lsa.SENTENCES, dimensions=48, max_words=100):
    words = np.array([word for sentence in sentences for word in sentence], np.int32)
    numbers = np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences])
    return Topics(train_space(space, words, numbers, 7, dimensions, max_words), space)


def global_weight(word):
    counts = [sentence.count(word) for sentence in SENTENCES if word in sentence]
    return 1 + sum(n / sum(counts) * log(n / sum(counts)) for n in counts) / log(len(SENTENCES))


def column(sentence):
    return np.array([log2(1 + sentence.count(word)) * global_weight(word) for word in range(6)])


def reference(dimensions):
    u, s, vt = np.linalg.svd(np.array([column(sentence) for sentence in SENTENCES]).T)
    return u[:, :dimensions], s[:dimensions], vt[:dimensions].T


def cosine(a, b):
    return a @ b / sqrt((a @ a) * (b @ b))


def test_cells_have_log_entropy_weights():
    # Of four documents, word 1 is in all, word 2 in two, and word 3 three times in one.
    rows = np.array([1, 2, 3, 3, 3, 1, 2, 1, 1, 0])
    documents = np.array([0, 0, 0, 0, 0, 1, 1, 2, 3, 3])
    matrix, weights = weighted_matrix(rows, documents, 4)
    assert weights[1:] == approx([0, 0.5, 1], abs=1e-6)
    expected = [[0, 0, 0.5, 2], [0, 0, 0.5, 0], [0, 0, 0, 0], [0, 0, 0, 0]]
    assert matrix.toarray() == approx(np.array(expected), abs=1e-6)


@pytest.mark.parametrize("dimensions", [2, 3, 6])
def test_word_similarities_match_a_dense_svd(dimensions):
    u, s, _ = reference(dimensions)
    expected = np.array([[cosine(a, b) for a in u * s] for b in u * s])
    for topics in (train(SENTENCES, dimensions=dimensions), train(SENTENCES).retain(dimensions)):
        vectors = topics.vectors(slice(6))
        assert vectors @ vectors.T == approx(expected, abs=ROUNDING)


def test_words_that_never_meet_are_similar_through_a_third():
    topics = train(SENTENCES, dimensions=2)
    dog, loan = topics.cosines([DOG, LOAN], topics.context([CAT]))
    assert dog > 0.9
    assert loan < 0.1


@pytest.mark.parametrize(
    ("weighting", "oldest_first"),
    [
        ("constant", [1, 1, 1, 1, 1, 1]),
        ("linear", [1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6, 1]),
        ("hyperbolic", [1 / 6, 1 / 5, 1 / 4, 1 / 3, 1 / 2, 1]),
        ("step", [1 / 3, 1 / 3, 2 / 3, 2 / 3, 1, 1]),
    ],
)
def test_sum_of_similarities_weighs_each_cosine(weighting, oldest_first):
    assert context_weights(weighting, 6) == approx(oldest_first)
    u, s, _ = reference(3)
    context = [BANK, RATE, CAT, BANK, DOG, PET]
    expected = [
        sum(cosine(u[k] * s, u[c] * s) * f for c, f in zip(context, oldest_first, strict=True))
        for k in range(6)
    ]
    topics = train(SENTENCES, dimensions=3)
    scores = topics.cosines(slice(6), topics.sum_of_similarities(context, weighting))
    assert scores == approx(expected, abs=ROUNDING)


@pytest.mark.parametrize("space", [lsa.SENTENCES, lsa.PASSAGES])
def test_folding_in_a_training_sentence_gives_its_own_vector(space):
    _, _, v = reference(3)
    for topics in (train(SENTENCES, space, 3), train(SENTENCES, space).retain(3)):
        folded = np.array([topics.fold_document(sentence) for sentence in SENTENCES])
        assert folded @ folded.T == approx(v @ v.T, abs=ROUNDING)  # whatever the axes' signs


def test_pseudo_document_is_compared_half_way():
    u, s, _ = reference(3)
    context = [LOAN, DOG, LOAN]
    document = column(context) @ u / s
    expected = [cosine(word * np.sqrt(s), document * np.sqrt(s)) for word in u]
    topics = train(SENTENCES, dimensions=3)
    scores = topics.document_cosines(slice(6), topics.fold_document(context))
    assert scores == approx(expected, abs=ROUNDING)


@pytest.mark.parametrize("space", [lsa.SENTENCES, lsa.PASSAGES])
def test_folding_in_a_word_gives_the_vector_that_training_gave(space):
    topics = train(SENTENCES, space, 3)
    folded = topics.fold_word((s, s.count(RATE)) for s in SENTENCES if RATE in s)
    assert topics.cosines([RATE], folded) == approx([1], abs=0.001)


def test_new_word_lands_among_the_words_it_was_used_with():
    topics = train(SENTENCES, dimensions=2)
    mortgage = topics.fold_word([([LOAN], 1), ([RATE, BANK], 1)])
    assert mortgage @ topics.context([LOAN]) > 0.9
    assert mortgage @ topics.context([CAT]) < 0.2


def test_passages_relate_words_that_never_share_a_sentence():
    words = np.array([CAT, DOG] * 50 + [BANK, LOAN] * 50)
    arrays = train_topics(words, np.arange(200), 7)
    for space, expected in [(lsa.PASSAGES, [1, 0]), (lsa.SENTENCES, [0, 0])]:
        topics = Topics(arrays, space)
        assert topics.cosines([DOG, LOAN], topics.context([CAT])) == approx(expected, abs=ROUNDING)


def test_word_without_a_vector_is_similar_to_nothing():
    topics = train(SENTENCES, max_words=3)
    assert not topics.cosines([UNSEEN, LOAN], topics.context([CAT, BANK])).any()
    assert not topics.context([UNSEEN]).any()
    assert not topics.fold_word([([UNSEEN], 1)]).any()


@pytest.mark.parametrize("sentences", [[], [[CAT]], [[CAT], [CAT]], [[CAT, DOG]]])
def test_tiny_corpus_trains(sentences):
    topics = train(sentences)
    for context in ([], [CAT]):
        assert np.isfinite(topics.cosines(slice(7), topics.context(context))).all()
        assert np.isfinite(topics.document_cosines(slice(7), topics.fold_document(context))).all()
