"""A small network that weighs the evidence for each candidate word.

It knows no words, only numbers such as counts and probabilities, so one serves every model.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from foretype_engine import modelfile
from foretype_engine.arrays import Array
from foretype_engine.errors import EngineError

_ZERO = np.zeros((), np.float32)


class Ranker:
    def __init__(self, layers: Sequence[tuple[Array, Array]]) -> None:
        """Each layer is a matrix and a bias. All but the last are rectified."""
        self.layers = list(layers)

    def __call__(self, features: Array) -> Array:
        """One row of outputs for each row of features."""
        values = features
        for number, (weights, bias) in enumerate(self.layers):
            if number:
                np.maximum(values, _ZERO, out=values)
            values = values.dot(weights)
            values += bias
        return values

    def save(self, path: Path, features: Sequence[str]) -> None:
        arrays: dict[str, Array] = {}
        for number, (weights, bias) in enumerate(self.layers):
            arrays |= {f"weights{number}": weights, f"bias{number}": bias}
        modelfile.write(path, {"features": list(features)}, arrays)


def load(path: Path, features: Sequence[str]) -> Ranker:
    facts, arrays = modelfile.read(path)
    if facts.get("features") != list(features):
        raise EngineError(f"{path}: the ranker was tuned on other features; tune it again")
    return Ranker([(arrays[f"weights{n}"], arrays[f"bias{n}"]) for n in range(len(arrays) // 2)])
