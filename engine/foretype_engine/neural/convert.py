"""From a published model to the files that the stage runs, and the check that they agree."""

import shutil
from contextlib import closing
from pathlib import Path

import numpy as np

from foretype_engine.errors import EngineError
from foretype_engine.neural import graph, layout, reference
from foretype_engine.neural.cache import Cache
from foretype_engine.neural.network import RUNTIME_ERRORS, Network
from foretype_engine.neural.source import CONFIG, EMBEDDINGS, WEIGHTS, Source
from foretype_engine.neural.tokenizer import Tokenizer

SAMPLE = "Thank you for your letter. I hope to see you next week, if the weather isn't too bad."
# Nats a token. SmolLM2 comes to 0.03 on this sample, and a wrongly wired graph to more than 1.
MAX_DIVERGENCE = 0.2


def convert(folder: Path, target: Path) -> None:
    source = Source(folder)
    tokens = [source.shape.bos_token_id, *Tokenizer(folder).encode(SAMPLE)]
    try:
        _write(source, target)
        distance = divergence(source, target, tokens)
    except (ValueError, IndexError, *RUNTIME_ERRORS):
        raise EngineError(f"{folder}: {WEIGHTS} doesn't match {CONFIG} and the tokenizer") from None
    if not distance <= MAX_DIVERGENCE:
        raise EngineError(f"the converted model strays from the original by {distance:.2f} nats")


def divergence(source: Source, converted: Path, tokens: list[int]) -> float:
    """The mean Kullback-Leibler divergence of the converted model's next-token distributions."""
    expected = reference.predict(source, tokens)
    with closing(Network(converted, len(tokens))) as network:
        ends = range(1, len(tokens) + 1)
        found = np.array(Cache(network).predict(tokens[:1], [tokens[1:end] for end in ends]))
    return float(np.sum(expected * np.log((expected + 1e-30) / (found + 1e-30))) / len(tokens))


def _write(source: Source, target: Path) -> None:
    embeddings = source.weights(EMBEDDINGS).astype(np.float16)
    if embeddings.shape != (source.shape.vocab_size, source.shape.hidden_size):
        raise ValueError("embeddings of another shape")
    embeddings.tofile(target / layout.EMBEDDINGS)
    graph.write_head(target / layout.HEAD, source.shape, source.output_weights())
    graph.write_body(target / layout.BODY, source.shape, source.weights)
    shutil.copyfile(source.folder / layout.TOKENIZER, target / layout.TOKENIZER)
    layout.write_manifest(target, source.shape)
