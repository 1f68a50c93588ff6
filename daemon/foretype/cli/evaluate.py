"""`evaluate`: a simulated typist copies texts, and counts the keys."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from foretype.cli.options import engine_options
from foretype.cli.telling import progress_bar
from foretype.errors import UserError, printable

if TYPE_CHECKING:
    from foretype.settings import Settings
    from foretype_engine import Predictor
    from foretype_engine.evaluation.measures import Tally

Texts = Sequence[tuple[str, list[str]]]
"""Each file's name and documents."""


@click.command()
@click.argument("paths", nargs=-1, required=True, type=Path, metavar="TEXT...")
@engine_options
@click.option(
    "--protocol",
    type=click.Choice(["everyday", "papers"]),
    default="everyday",
    help="everyday (the default): every character, in its own case. papers: content words only, "
    "with a list after each letter.",
)
@click.option("--count", type=click.IntRange(1, 50), default=5, help="List length. Default: 5.")
@click.option(
    "--learn/--no-learn",
    default=None,
    help="Learn each finished document. Default: yes for everyday, no for papers.",
)
@click.option(
    "--max-chars",
    type=click.IntRange(0),
    default=50_000,
    help="Stop with the document that passes this; 0 reads all. Default: 50000.",
)
@click.option("--context-length", type=click.IntRange(1), help="For the LSA engines, in words.")
@click.option("--dimensions", type=click.IntRange(1), help="For the LSA engines: those retained.")
@click.option(
    "--weighting",
    type=click.Choice(["constant", "linear", "hyperbolic", "step"]),
    help="For lsa-sos.",
)
@click.option("--switch", is_flag=True, help="Simulate a person who scans with one switch.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, and no table.")
@click.option("--plot", type=Path, metavar="FILE", help="Also draw a .png, .svg or .pdf.")
def evaluate(
    paths: tuple[Path, ...],
    model: Path | None,
    language: str | None,
    engine: str | None,
    protocol: str,
    count: int,
    learn: bool | None,
    max_chars: int,
    switch: bool,
    as_json: bool,
    plot: Path | None,
    **lsa: Any,
) -> None:
    """Measure how many keys the suggestions save on some texts.

    Blank lines separate documents; in a file with none, each line is one. Each TEXT starts with
    nothing learned, and your own words are neither read nor changed.
    """
    from foretype.engines import open_predictor
    from foretype_engine.evaluation import plots, report
    from foretype_engine.evaluation.documents import read_documents
    from foretype_engine.evaluation.measures import Tally

    if switch and (plot or protocol == "papers" or learn is not None):
        raise click.UsageError("--switch can't go with --plot, --[no-]learn or --protocol papers")
    figure = plots.new_figure(plot) if plot else None
    texts = [(printable(path.name), read_documents(path, max_chars or None)) for path in paths]
    settings = _settings(count, lsa)
    fresh = partial(open_predictor, settings, model=model, language=language, engine=engine)
    if switch:
        _show_switch_user(_scan(fresh, texts, settings), as_json=as_json)
        return

    learn = protocol == "everyday" if learn is None else learn
    typed = _type(fresh, texts, protocol, count, learn=learn)
    totals = [(name, sum(tallies, Tally())) for name, tallies in typed]
    if as_json:
        facts = {"protocol": protocol, "count": count, "learn": learn}
        click.echo(json.dumps(facts | report.summary(totals), indent=2))
    else:
        click.echo(report.measures_table(totals))
    if figure and plot:
        plots.draw(figure, typed)
        figure.savefig(plot)


def _settings(count: int, lsa: dict[str, Any]) -> Settings:
    """The user's settings under the options, and without their abbreviations."""
    from foretype import config, paths

    settings = config.load(paths.config_file())
    return replace(
        settings,
        suggestions=replace(settings.suggestions, count=count),
        lsa=replace(settings.lsa, **{name: value for name, value in lsa.items() if value}),
        abbreviations={},
    )


def _progress(texts: Texts, passes: int = 1) -> Any:
    total = passes * sum(len(document) + 1 for _, documents in texts for document in documents)
    return progress_bar(total=total, unit="char")


def _type(
    fresh: Callable[[], Predictor], texts: Texts, protocol: str, count: int, *, learn: bool
) -> list[tuple[str, list[Tally]]]:
    from foretype_engine.evaluation import typist

    copy = typist.papers if protocol == "papers" else typist.everyday
    typed = []
    with _progress(texts) as bar:
        for name, documents in texts:
            with fresh() as predictor:
                tallies = list(copy(predictor, documents, count, learn=learn, advance=bar.update))
            if not any(tally.words for tally in tallies):
                raise UserError(f"{name}: the part that was read has no words to predict")
            typed.append((name, tallies))
    return typed


def _scan(fresh: Callable[[], Predictor], texts: Texts, settings: Settings) -> list[dict[str, Any]]:
    from foretype.scripts import switch_user

    users = [(predicts, mistimed) for predicts in (True, False) for mistimed in (0.0, 0.1)]
    rows = []
    with _progress(texts, len(users)) as bar:
        measure = partial(switch_user.measure, settings=settings, progress=bar.update)
        for name, documents in texts:
            for predicts, mistimed in users:
                with fresh() as predictor:
                    effort = measure(predictor, documents, mistimed=mistimed, predicts=predicts)
                rows.append(
                    {
                        "text": name,
                        "prediction": predicts,
                        "mistimed": mistimed,
                        "characters": effort.characters,
                        "steps": effort.steps,
                        "presses": effort.presses,
                        "steps_a_character": round(effort.steps / effort.characters, 3),
                        "presses_a_character": round(effort.presses / effort.characters, 3),
                        "words_a_minute": round(effort.words_a_minute, 3),
                    }
                )
    return rows


def _show_switch_user(rows: list[dict[str, Any]], *, as_json: bool) -> None:
    from foretype_engine.evaluation.report import table

    if as_json:
        click.echo(json.dumps({"protocol": "switch", "texts": rows}, indent=2))
        return
    header = ["Text", "Prediction", "Mistimed", "Steps", "a char", "Presses", "a char", "Words/min"]
    cells = [
        [
            row["text"],
            "yes" if row["prediction"] else "no",
            f"{row['mistimed']:.0%}",
            f"{row['steps']:,}",
            f"{row['steps_a_character']:.2f}",
            f"{row['presses']:,}",
            f"{row['presses_a_character']:.2f}",
            f"{row['words_a_minute']:.2f}",
        ]
        for row in rows
    ]
    click.echo(table(header, cells))


COMMANDS: list[click.Command] = [evaluate]
