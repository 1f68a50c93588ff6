"""A tiny model with random weights, in the files that a published one comes in."""

import json

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file

CONFIG = {
    "model_type": "llama",
    "hidden_size": 128,
    "intermediate_size": 192,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "vocab_size": 257,
    "rms_norm_eps": 1e-5,
    "rope_theta": 1000,
    "bos_token_id": 256,
    "tie_word_embeddings": True,
}
LAYER = {
    "self_attn.q_proj": (128, 128),
    "self_attn.k_proj": (64, 128),
    "self_attn.v_proj": (64, 128),
    "self_attn.o_proj": (128, 128),
    "mlp.gate_proj": (192, 128),
    "mlp.up_proj": (192, 128),
    "mlp.down_proj": (128, 192),
    "input_layernorm": (128,),
    "post_attention_layernorm": (128,),
}


def publish(folder, seed=0, **changes):
    folder.mkdir(parents=True)
    (folder / "config.json").write_text(json.dumps(CONFIG | changes))
    (folder / "tokenizer.json").write_text(json.dumps(byte_tokenizer()))
    shapes = {"model.embed_tokens": (257, 128), "model.norm": (128,)}
    shapes |= {f"model.layers.{n}.{name}": shape for n in (0, 1) for name, shape in LAYER.items()}
    random = np.random.default_rng(seed)
    tensors = {
        f"{name}.weight": random.normal(len(shape) == 1, 0.12, shape).astype(ml_dtypes.bfloat16)
        for name, shape in shapes.items()
    }
    save_file(tensors, folder / "model.safetensors")
    return folder


def byte_tokenizer():
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    symbols = [*printable, *range(256, 512 - len(printable))]
    level = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    return {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": level,
        "decoder": level,
        "model": {
            "type": "BPE",
            "vocab": {chr(symbol): token for token, symbol in enumerate(symbols)} | {"<s>": 256},
            "merges": [],
        },
    }
