"""The converted network and its cache, on a tiny model with random weights."""

from contextlib import closing

import numpy as np
import pytest

import tiny_llama
from foretype_engine.neural import cache, reference
from foretype_engine.neural.cache import Cache
from foretype_engine.neural.convert import convert, divergence
from foretype_engine.neural.network import Network
from foretype_engine.neural.source import Source

TOKENS = np.random.default_rng(1).integers(256, size=90).tolist()


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return Source(tiny_llama.publish(tmp_path_factory.mktemp("tiny") / "source"))


@pytest.fixture(scope="module")
def converted(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("converted")
    convert(source.folder, folder)
    return folder


class CountingNetwork(Network):
    tokens = passes = 0

    def run(self, tokens, sees):
        self.tokens += len(tokens)
        self.passes += 1
        return super().run(tokens, sees)


@pytest.fixture
def network(converted):
    with closing(CountingNetwork(converted, 100)) as network:
        yield network


def test_conversion_stays_close_to_the_float_reference(source, converted):
    assert divergence(source, converted, TOKENS) < 0.005


def test_divergence_tells_another_model_apart(converted, tmp_path):
    other = Source(tiny_llama.publish(tmp_path / "other", rope_theta=10))
    assert divergence(other, converted, TOKENS) > 0.05


def test_branches_of_one_pass_do_not_see_each_other(source, network):
    branches = [[1, 2, 3], [1, 4], [5], []]
    found = Cache(network).predict(TOKENS[:10], branches)
    assert network.passes == 1
    for branch, probabilities in zip(branches, found, strict=True):
        expected = reference.predict(source, TOKENS[:10] + branch)[-1]
        assert np.abs(probabilities - expected).sum() < 0.06


def test_cache_never_changes_a_bit_of_the_answer(converted, network, monkeypatch):
    monkeypatch.setattr(cache, "KEPT_TOKENS", 150)
    random = np.random.default_rng(2)
    used = Cache(network)
    with closing(Network(converted, 100)) as other:
        for _ in range(150):
            start = random.integers(3)
            context = TOKENS[start : random.integers(start + 1, 90)]
            branches = [random.integers(3, size=random.integers(4)).tolist() for _ in range(3)]
            found = used.predict(context, branches)[-1]
            assert np.array_equal(found, Cache(other).predict(context + branches[-1], [[]])[0])


def test_cache_runs_nothing_after_backspace_or_a_guess_that_came_true(network):
    memo = Cache(network)
    memo.predict(TOKENS[:50], [[7, 8]])
    memo.predict(TOKENS[:40], [[]])
    memo.predict([*TOKENS[:50], 7, 8], [[]])
    assert network.tokens == 52


def test_cache_runs_nothing_on_coming_back_to_a_window(network):
    memo = Cache(network)
    memo.predict(TOKENS, [[]])
    memo.predict(TOKENS[::-1], [[]])
    memo.predict(TOKENS, [[9]])
    assert network.tokens == 2 * len(TOKENS) + 1
