"""The files of an installed language model."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from foretype_engine.errors import EngineError

VERSION = 1
MANIFEST = "manifest.json"
BODY = "body.onnx"  # embedded tokens -> hidden states
HEAD = "head.onnx"  # hidden states -> probabilities of the next token
EMBEDDINGS = "embeddings.bin"  # float16, a row a token
TOKENIZER = "tokenizer.json"
BLOCK = 64  # 8-bit weights that share one scale


@dataclass(frozen=True)
class Shape:
    """What the runtime must know of the network, under the names in its `config.json`."""

    hidden_size: int
    num_hidden_layers: int
    num_attention_heads: int
    num_key_value_heads: int
    vocab_size: int
    rms_norm_eps: float
    rope_theta: float
    bos_token_id: int
    tie_word_embeddings: bool

    @property
    def head_size(self) -> int:
        return self.hidden_size // self.num_attention_heads


def is_installed(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def write_manifest(folder: Path, shape: Shape) -> None:
    manifest = {"version": VERSION, "shape": asdict(shape)}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")


def read_manifest(folder: Path) -> Shape:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["version"] != VERSION:
            raise EngineError(f"{folder} was made by another version of Foretype")
        return Shape(**manifest["shape"])
    except (ValueError, KeyError, TypeError):
        raise EngineError(f"{folder / MANIFEST} is damaged") from None
