"""`suggest`, `serve` and `train`: the engine with no desktop."""

from __future__ import annotations

import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from foretype.cli.options import engine_options
from foretype.cli.telling import progress_bar, tell

if TYPE_CHECKING:
    from foretype_engine import Predictor


@click.command()
@click.argument("text")
@click.option("--count", type=click.IntRange(1, 50), default=5, help="How many to list.")
@engine_options
def suggest(
    text: str, count: int, model: Path | None, language: str | None, engine: str | None
) -> None:
    """List what may come next, one suggestion a line.

    TEXT is what stands before the caret: foretype suggest "A cup of cof"
    """
    with _open(model, language, engine) as predictor:
        for suggestion in predictor.suggest(text, count, multiline=False):
            click.echo(suggestion.text)


@click.command("serve")
@engine_options
def serve_command(model: Path | None, language: str | None, engine: str | None) -> None:
    """Answer JSON lines on standard input and output.

    \b
    {"text": "A cup of cof", "count": 5}  ->  {"suggestions": [{"text": ..., "replaces": 3}, ...]}
    {"learn": "A cup of coffee."}         ->  {"ok": true}
    """
    from foretype.serve import serve

    with _open(model, language, engine) as predictor:
        gc.freeze()  # so that no collection stops a reply to walk through the vocabulary
        serve(predictor, sys.stdin.buffer, sys.stdout.buffer)


@click.command()
@click.argument("texts", nargs=-1, required=True, type=Path, metavar="TEXT...")
@click.option("--output", "-o", required=True, type=Path, metavar="MODEL", help="File to write.")
@click.option("--language", default="", metavar="CODE", help="The text's language, such as ru.")
@click.option(
    "--weight",
    "weights",
    type=float,
    multiple=True,
    help="How much a TEXT counts. Give one for each, in order. Default: 1.",
)
@click.option("--order", type=click.IntRange(2, 5), default=5, help="The longest n-gram.")
@click.option("--dimensions", type=click.IntRange(1, 4096), default=48, help="Of the LSA space.")
@click.option(
    "--max-size",
    type=click.IntRange(1, 4000),
    default=100,
    show_default=True,
    metavar="MB",
    help="The least useful n-grams are dropped to fit.",
)
def train(
    texts: tuple[Path, ...],
    output: Path,
    language: str,
    weights: tuple[float, ...],
    order: int,
    dimensions: int,
    max_size: int,
) -> None:
    """Build a model from text files: plain, .gz, .bz2 or .xz, with a paragraph a line."""
    from foretype_engine import training
    from foretype_engine.model import LANGUAGE_CODE

    if not LANGUAGE_CODE.fullmatch(language):
        raise click.UsageError("--language takes one code, such as ru or pt-BR")
    if weights and len(weights) != len(texts):
        raise click.UsageError("give one --weight for each TEXT, or none")
    sources = list(map(training.Source, texts, weights or [1.0] * len(texts)))
    options = training.Options(language, order, dimensions, max_bytes=max_size * 10**6)
    layout = "{desc:<12}{percentage:3.0f}% |{bar}| {elapsed}"
    with progress_bar(total=1.001, bar_format=layout, miniters=0) as bar:

        def progress(step: str, share: float) -> None:
            bar.set_description_str(step, refresh=False)
            bar.update(share)

        words = training.train(sources, output, options, progress)
    click.echo(f"Wrote {output}: {output.stat().st_size / 1e6:.1f} MB, from {words:,} words.")


def _open(model: Path | None, language: str | None, engine: str | None) -> Predictor:
    from foretype import config, paths
    from foretype.engines import open_predictor

    return open_predictor(
        config.load(paths.config_file()),
        model=model,
        language=language,
        engine=engine,
        personal=paths.data_folder(),
        notify=tell,
    )


COMMANDS: list[click.Command] = [suggest, serve_command, train]
