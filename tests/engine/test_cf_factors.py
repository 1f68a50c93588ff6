import numpy as np
from pytest import approx

from foretype_engine.cf_factor_training import train_factors
from foretype_engine.cf_factors import Factors

LINE, EAT, COOK, DRIVE, PARK, RICE, SOUP, FISH, CAR, BUS, VAN = range(11)


def train(lines, weights=1.0):
    tokens = np.array([token for line in lines for token in (LINE, *line)])
    weights = np.broadcast_to(weights, tokens.shape)
    return Factors(train_factors(tokens, weights, 11, first_word=1, line=LINE, dimensions=4))


def affinities(factors, history, words):
    return factors.affinities(np.array(words), factors.context(history))


def test_affinity_is_the_word_vector_times_the_mapped_history():
    factors = Factors(
        {
            "cf_factor_rows": np.array([0, 1, 2]),
            "cf_factor_vectors": np.array([[1], [4], [-2]], np.int8),
            "cf_factor_steps": np.array([1, 0.5, 1.5], np.float32),
            "cf_factor_mixing": np.array([[1000], [100], [10], [1]], np.float32),
            "cf_factor_bias": np.array([0.5], np.float32),
        }
    )
    # The vectors are 1, 2 and -3. The start of the line fills the rest of the history.
    taste = 2 * 1000 - 3 * 100 + 1 * 10 + 1 * 1 + 0.5
    assert affinities(factors, [1, 2, 0], [1, 2]) == approx([2 * taste, -3 * taste])


def test_unseen_pair_is_judged_by_words_with_the_same_successors():
    food = [(EAT, RICE), (EAT, SOUP), (EAT, FISH), (COOK, RICE), (COOK, SOUP)]
    traffic = [(DRIVE, CAR), (DRIVE, BUS), (DRIVE, VAN), (PARK, CAR), (PARK, BUS)]
    factors = train((food + traffic) * 4000)
    fish, van = affinities(factors, [COOK, LINE], [FISH, VAN])
    assert fish > van + 1
    fish, van = affinities(factors, [PARK, LINE], [FISH, VAN])
    assert van > fish + 1


def test_affinity_is_the_log_ratio_to_the_weighted_word_frequency():
    # With the weights, RICE is 3/8 of all words and 3/4 of those after EAT; SOUP is 1/8 and 1/4.
    factors = train([(EAT, RICE), (EAT, SOUP)] * 30_000, np.tile([3, 3, 3, 1, 1, 1], 30_000))
    rice, soup, eat = affinities(factors, [EAT, LINE], [RICE, SOUP, EAT])
    assert [rice, soup] == approx([np.log(2), np.log(2)], abs=0.15)
    assert eat < -2


def test_text_shorter_than_a_batch_gives_no_opinion():
    assert affinities(train([(EAT, RICE)]), [EAT, LINE], [RICE, CAR]) == approx([0, 0], abs=0.05)
