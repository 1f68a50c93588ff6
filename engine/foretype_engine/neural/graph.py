"""A Llama-style transformer as two ONNX graphs with 8-bit weights.

The body takes any tree of tokens: a mask says which cached slots and which of the new tokens
each new token may see. A token's result is the same to the last bit however the tokens were
batched and wherever its ancestors lie, so the cache can never change a suggestion. That is why
attention is spelled out here and sums in double precision. The fused operator's rounding
depends on the batch, and the 8-bit activations after it blow a last bit up into a different list.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from foretype_engine.neural.layout import BLOCK, Shape

CONTRIB = "com.microsoft"

Weights = Callable[[str], NDArray[np.float32]]


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, kind: int, shape: Sequence[int | str]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def constant(self, array: NDArray[Any]) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"v{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def split(self, value: str, axis: int, sizes: str, parts: int) -> list[str]:
        names = [f"v{len(self._nodes)}.{part}" for part in range(parts)]
        self._nodes.append(helper.make_node("Split", [value, sizes], names, axis=axis))
        return names

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.integers(*shape))

    def linear(self, value: str, weights: NDArray[np.float32]) -> str:
        rows, columns = weights.shape
        blocks = weights.reshape(rows, columns // BLOCK, BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2, keepdims=True), 1e-12) / 127
        levels = (np.rint(blocks / scales) + 128).astype(np.uint8)
        inputs = value, self.constant(levels), self.constant(scales.ravel())
        sizes = {"K": columns, "N": rows, "bits": 8, "block_size": BLOCK}
        return self.op("MatMulNBits", *inputs, domain=CONTRIB, accuracy_level=4, **sizes)

    def normalise(self, value: str, gain: NDArray[np.float32], epsilon: float) -> str:
        return self.op("SimplifiedLayerNormalization", value, self.constant(gain), epsilon=epsilon)

    def save(self, path: Path, outputs: Sequence[tuple[str, int]]) -> None:
        results = [helper.make_tensor_value_info(name, kind, None) for name, kind in outputs]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, results, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=9)
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.bin")


def write_head(path: Path, shape: Shape, weights: NDArray[np.float32]) -> None:
    graph = Graph()
    hidden = graph.input("hidden", TensorProto.FLOAT, ["new", shape.hidden_size])
    graph.save(path, [(graph.op("Softmax", graph.linear(hidden, weights)), TensorProto.FLOAT)])


def write_body(path: Path, shape: Shape, weights: Weights) -> None:
    graph = Graph()
    hidden = graph.input("embedded", TensorProto.FLOAT, ["new", shape.hidden_size])
    attention = Attention(graph, shape)
    for layer in range(shape.num_hidden_layers):

        def part(name: str, layer: int = layer) -> NDArray[np.float32]:
            return weights(f"model.layers.{layer}.{name}.weight")

        normal = graph.normalise(hidden, part("input_layernorm"), shape.rms_norm_eps)
        hidden = graph.op("Add", hidden, attention.add(normal, layer, part))
        normal = graph.normalise(hidden, part("post_attention_layernorm"), shape.rms_norm_eps)
        hidden = graph.op("Add", hidden, _feed_forward(graph, normal, part))
    hidden = graph.normalise(hidden, weights("model.norm.weight"), shape.rms_norm_eps)
    memory = graph.op("Concat", *attention.keys, *attention.values, axis=1)
    graph.save(path, [(hidden, TensorProto.FLOAT), (memory, TensorProto.FLOAT16)])


def _feed_forward(graph: Graph, value: str, part: Weights) -> str:
    gate = graph.linear(value, part("mlp.gate_proj"))
    gate = graph.op("Mul", gate, graph.op("Sigmoid", gate))
    inner = graph.op("Mul", gate, graph.linear(value, part("mlp.up_proj")))
    return graph.linear(inner, part("mlp.down_proj"))


class Attention:
    """Adds each layer's attention, and collects the new tokens' keys and values."""

    def __init__(self, graph: Graph, shape: Shape) -> None:
        self._graph = graph
        self._size, self._groups = shape.head_size, shape.num_key_value_heads
        self._heads = shape.num_attention_heads
        self._cos = graph.input("cos", TensorProto.FLOAT, ["new", self._size // 2])
        self._sin = graph.input("sin", TensorProto.FLOAT, ["new", self._size // 2])
        self._rows = graph.input("rows", TensorProto.INT64, [1, "new"])
        self._mask = graph.input("mask", TensorProto.FLOAT, ["queries", "seen"])
        self._parts = graph.input("parts", TensorProto.INT64, [2])  # slots, new tokens
        self.keys: list[str] = []
        self.values: list[str] = []

    def add(self, value: str, layer: int, part: Weights) -> str:
        graph, size, groups = self._graph, self._size, self._groups
        queries = self._rotate(graph.linear(value, part("self_attn.q_proj") * size**-0.5))
        keys = self._rotate(graph.linear(value, part("self_attn.k_proj")))
        keys = self._keep(keys, self.keys)
        values = self._keep(graph.linear(value, part("self_attn.v_proj")), self.values)
        queries = graph.reshape(queries, -1, groups, self._heads // groups, size)
        queries = graph.reshape(graph.op("Transpose", queries, perm=[1, 0, 2, 3]), groups, -1, size)
        mixed = self._mix(self._weigh(queries, keys, layer), values, layer)
        mixed = graph.reshape(mixed, groups, -1, self._heads // groups, size)
        mixed = graph.op("Transpose", mixed, perm=[1, 0, 2, 3])
        return graph.linear(graph.reshape(mixed, -1, self._heads * size), part("self_attn.o_proj"))

    def _rotate(self, value: str) -> str:
        graph = self._graph
        batch = graph.op("Unsqueeze", value, graph.integers(0))
        return graph.op("RotaryEmbedding", batch, self._rows, self._cos, self._sin, domain=CONTRIB)

    def _keep(self, value: str, kept: list[str]) -> str:
        """The cache holds half precision, so a new token must be seen in half precision too."""
        graph = self._graph
        heads = graph.reshape(value, -1, self._groups, self._size)
        kept.append(graph.op("Cast", heads, to=TensorProto.FLOAT16))
        return graph.op("Cast", kept[-1], to=TensorProto.FLOAT)

    def _past(self, name: str, *shape: int | str) -> str:
        graph = self._graph
        return graph.op("Cast", graph.input(name, TensorProto.FLOAT16, shape), to=TensorProto.FLOAT)

    def _weigh(self, queries: str, keys: str, layer: int) -> str:
        graph = self._graph
        past = self._past(f"keys{layer}", self._groups, self._size, "slots")
        new = graph.op("Transpose", keys, perm=[1, 2, 0])
        scores = [graph.op("MatMul", queries, seen) for seen in (past, new)]
        masked = graph.op("Add", graph.op("Concat", *scores, axis=2), self._mask)
        shifted = graph.op("Sub", masked, graph.op("ReduceMax", masked, axes=[2]))
        return graph.op("Cast", graph.op("Exp", shifted), to=TensorProto.DOUBLE)

    def _mix(self, weights: str, values: str, layer: int) -> str:
        graph = self._graph
        past = self._past(f"values{layer}", self._groups, "slots", self._size)
        new = graph.op("Transpose", values, perm=[1, 0, 2])
        past, new = (graph.op("Cast", seen, to=TensorProto.DOUBLE) for seen in (past, new))
        of_past, of_new = graph.split(weights, 2, self._parts, 2)
        total = graph.op("Add", graph.op("MatMul", of_past, past), graph.op("MatMul", of_new, new))
        mean = graph.op("Div", total, graph.op("ReduceSum", weights, graph.integers(2)))
        return graph.op("Cast", mean, to=TensorProto.FLOAT)
