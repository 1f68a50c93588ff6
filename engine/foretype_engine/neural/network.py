"""The converted network on ONNX Runtime: one thread, and nothing running between calls."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnxruntime.capi import onnxruntime_pybind11_state as native

from foretype_engine.errors import EngineError
from foretype_engine.neural import layout

UNSEEN = -1e30
RUNTIME_ERRORS = (
    native.Fail,
    native.InvalidArgument,
    native.InvalidGraph,
    native.InvalidProtobuf,
    native.NoSuchFile,
    native.NotImplemented,
    native.RuntimeException,
)


class Network:
    """Runs new tokens against a fixed number of slots, each holding one earlier token."""

    def __init__(self, folder: Path, slots: int) -> None:
        self.shape = shape = layout.read_manifest(folder)
        self.slots = slots
        self._body = _session(folder / layout.BODY, arena=True)
        # An arena never shrinks, and would keep room for the most rows that were ever asked for.
        self._head = _session(folder / layout.HEAD, arena=False)
        if (folder / layout.EMBEDDINGS).stat().st_size != 2 * shape.hidden_size * shape.vocab_size:
            raise EngineError(f"{folder / layout.EMBEDDINGS} is damaged")
        # Read a row at a time: mapped, the whole table would end up resident.
        self._embeddings = (folder / layout.EMBEDDINGS).open("rb", buffering=0)
        layers, groups, size = shape.num_hidden_layers, shape.num_key_value_heads, shape.head_size
        self._keys = np.zeros((layers, groups, size, slots), np.float16)
        self._values = np.zeros((layers, groups, slots, size), np.float16)
        self._past: dict[str, NDArray[np.float16]] = {}
        for layer in range(layers):
            self._past |= {f"keys{layer}": self._keys[layer], f"values{layer}": self._values[layer]}
        angles = np.outer(np.arange(slots), shape.rope_theta ** (-np.arange(0, size, 2) / size))
        self._cos, self._sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)

    def close(self) -> None:
        self._embeddings.close()

    def fill(self, slots: Sequence[int], memories: Sequence[NDArray[np.float16]]) -> None:
        """Puts tokens into slots, given what `run` returned for them."""
        layers, groups, size, _ = self._keys.shape
        both = np.array(memories).reshape(len(slots), 2, layers, groups, size)
        self._keys[:, :, :, slots] = both[:, 0].transpose(1, 2, 3, 0)
        self._values[:, :, slots] = both[:, 1].transpose(1, 2, 0, 3)

    def memory(self, slot: int) -> NDArray[np.float16]:
        """What a slot was filled with."""
        both = np.array([self._keys[:, :, :, slot], self._values[:, :, slot]])
        return both.reshape(-1, self.shape.head_size)

    def wipe(self) -> None:
        self._keys[:] = self._values[:] = 0

    def run(
        self, tokens: Sequence[int], sees: NDArray[np.bool_]
    ) -> tuple[NDArray[np.float32], NDArray[np.float16]]:
        """Each token's hidden state and memory. `sees` is [token, slots and then tokens]."""
        count = len(tokens)
        if count == 1:  # matrix-vector kernels round differently
            tokens, sees = [*tokens, *tokens], np.pad(sees, ((0, 0), (0, 1))).repeat(2, axis=0)
        positions = sees.sum(axis=1) - 1
        sharing = self.shape.num_attention_heads // self.shape.num_key_value_heads
        inputs = {
            "embedded": np.array([self._embed(token) for token in tokens], np.float32),
            "cos": self._cos[positions],
            "sin": self._sin[positions],
            "rows": np.arange(len(tokens), dtype=np.int64)[None],
            "mask": np.where(sees, np.float32(0), np.float32(UNSEEN)).repeat(sharing, axis=0),
            "parts": np.array([self.slots, len(tokens)], np.int64),
        }
        hidden, memory = self._body.run(None, inputs | self._past)
        return hidden[:count], memory[:count]

    def predict(self, hidden: Sequence[NDArray[np.float32]]) -> NDArray[np.float32]:
        """For each hidden state, the probability of every token coming next."""
        return np.asarray(self._head.run(None, {"hidden": np.array(hidden)})[0])

    def _embed(self, token: int) -> NDArray[np.float16]:
        row = 2 * self.shape.hidden_size
        self._embeddings.seek(token * row)
        return np.frombuffer(self._embeddings.read(row), np.float16)


def _session(path: Path, *, arena: bool) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # for the Windows builds that trace through the system
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = arena
    options.enable_mem_pattern = False  # it would keep a plan for every batch size
    options.log_severity_level = 4  # errors come as exceptions
    # The graph is written as it should run, and optimising it only delays the start.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except RUNTIME_ERRORS:
        raise EngineError(f"{path} is damaged, or needs a newer onnxruntime") from None
