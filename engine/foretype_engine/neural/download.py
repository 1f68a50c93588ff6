"""Fetching a published model. The only part of the engine that uses the network."""

import hashlib
import logging
from dataclasses import dataclass
from pathlib import Path

from foretype_engine.errors import EngineError


@dataclass(frozen=True)
class Release:
    repository: str
    revision: str
    megabytes: int
    digests: dict[str, str]  # file name -> SHA-256


_TOKENIZER = "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"
RELEASES = {
    "small": Release(
        "HuggingFaceTB/SmolLM2-135M",
        "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
        271,
        {
            "config.json": "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
            "tokenizer.json": _TOKENIZER,
            "model.safetensors": "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
        },
    ),
    "large": Release(
        "HuggingFaceTB/SmolLM2-360M",
        "f8027fd0eaeea54caa13c31d31b9fdc459c38b49",
        726,
        {
            "config.json": "34f7801487078de7e434e19162c497e5cc6ff397080e40e8586627cb68a5168a",
            "tokenizer.json": _TOKENIZER,
            "model.safetensors": "7aaff6661428bed033abba9522bec81938678642cca3181fe752b6ca9e1e540f",
        },
    ),
}


def download(release: Release, folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it warns for developers
    for name, digest in release.digests.items():
        try:
            hf_hub_download(
                release.repository, name, revision=release.revision, local_dir=folder, token=False
            )
        except Exception as error:  # the types differ with the HTTP library under the client
            cause = str(error.__cause__ or error).strip().partition("\n")[0]
            raise EngineError(
                f"couldn't download {name} of {release.repository}: {cause}"
            ) from None
        with (folder / name).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != digest:
                raise EngineError(f"{name} of {release.repository} arrived damaged; try again")
