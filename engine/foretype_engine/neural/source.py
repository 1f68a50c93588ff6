"""A model as its makers publish it: a configuration, a tokenizer and floating-point weights."""

import json
from dataclasses import fields
from pathlib import Path

import ml_dtypes  # noqa: F401  (teaches numpy the bfloat16 that the weights come in)
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from foretype_engine.errors import EngineError
from foretype_engine.neural.layout import BLOCK, TOKENIZER, Shape

CONFIG, WEIGHTS = "config.json", "model.safetensors"
FILES = (CONFIG, TOKENIZER, WEIGHTS)
EMBEDDINGS = "model.embed_tokens.weight"

# The one architecture that the graph computes.
REQUIRED = {
    "model_type": "llama",
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_interleaved": False,
    "rope_scaling": None,
}


class Source:
    def __init__(self, folder: Path) -> None:
        for name in FILES:
            if not (folder / name).is_file():
                raise EngineError(f"{folder} has no {name}")
        self.folder = folder
        self.shape = _read_config(folder / CONFIG)

    def weights(self, name: str) -> NDArray[np.float32]:
        # Opened for each tensor, so that no mapping keeps Windows from deleting a download.
        try:
            with safe_open(self.folder / WEIGHTS, "numpy") as tensors:
                return np.asarray(tensors.get_tensor(name), np.float32)
        except SafetensorError as error:
            raise EngineError(f"{self.folder / WEIGHTS} can't be read: {error}") from None

    def output_weights(self) -> NDArray[np.float32]:
        return self.weights(EMBEDDINGS if self.shape.tie_word_embeddings else "lm_head.weight")


def _read_config(path: Path) -> Shape:
    try:
        config = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        raise EngineError(f"{path} is not a JSON object") from None
    for name, value in REQUIRED.items():
        if config.get(name, value) != value:
            raise EngineError(f"{path}: {name} must be {json.dumps(value)}, as in SmolLM2")
    for field in fields(Shape):
        number = config.get(field.name)
        least = 1 if field.name.startswith("num_") else 0
        if type(number) not in (int, field.type) or not config[field.name] >= least:
            raise EngineError(f"{path}: {field.name} is missing or out of range")
    shape = Shape(**{field.name: config[field.name] for field in fields(Shape)})
    if shape.hidden_size % BLOCK:
        raise EngineError(f"{path}: hidden_size must be a multiple of {BLOCK}")
    return shape
