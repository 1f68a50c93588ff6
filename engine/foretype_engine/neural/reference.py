"""The published network in plain floating point: slow, and the standard for the converted one."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foretype_engine.neural.layout import Shape
from foretype_engine.neural.source import EMBEDDINGS, Source


def predict(source: Source, tokens: Sequence[int]) -> NDArray[Any]:
    """For each token, the probability of every token coming next."""
    shape = source.shape

    def normal(value: NDArray[Any], name: str) -> NDArray[Any]:
        size = np.sqrt(np.mean(value**2, axis=1, keepdims=True) + shape.rms_norm_eps)
        return np.asarray(value / size * source.weights(f"{name}.weight"))

    def linear(value: NDArray[Any], name: str) -> NDArray[Any]:
        return np.asarray(value @ source.weights(f"{name}.weight").T)

    hidden = source.weights(EMBEDDINGS)[list(tokens)]
    for number in range(shape.num_hidden_layers):
        layer = f"model.layers.{number}"
        value = normal(hidden, f"{layer}.input_layernorm")
        mixed = _attend(shape, *(linear(value, f"{layer}.self_attn.{x}_proj") for x in "qkv"))
        hidden = hidden + linear(mixed, f"{layer}.self_attn.o_proj")
        value = normal(hidden, f"{layer}.post_attention_layernorm")
        gate, up = (linear(value, f"{layer}.mlp.{x}_proj") for x in ("gate", "up"))
        hidden = hidden + linear(up * gate * (1 + np.tanh(gate / 2)) / 2, f"{layer}.mlp.down_proj")
    return _softmax(normal(hidden, "model.norm") @ source.output_weights().T)


def _attend(shape: Shape, *projected: NDArray[Any]) -> NDArray[Any]:
    count, size = len(projected[0]), shape.head_size
    queries, keys, values = (
        heads.repeat(shape.num_attention_heads // len(heads), axis=0)
        for heads in (x.reshape(count, -1, size).swapaxes(0, 1) for x in projected)
    )
    turns = np.exp(1j * np.outer(range(count), shape.rope_theta ** (-np.arange(0, size, 2) / size)))
    queries, keys = (
        (x[..., : size // 2] + 1j * x[..., size // 2 :]) * turns for x in (queries, keys)
    )
    scores = (queries @ keys.conj().swapaxes(1, 2)).real / np.sqrt(size)
    mixed = _softmax(np.where(np.tri(count, dtype=bool), scores, -np.inf)) @ values
    return np.asarray(mixed.swapaxes(0, 1).reshape(count, -1), np.float32)


def _softmax(scores: NDArray[Any]) -> NDArray[Any]:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))
