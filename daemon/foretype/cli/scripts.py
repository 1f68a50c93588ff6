"""`foretype replay`."""

import json
from pathlib import Path

import click

from foretype.cli.options import engine_options
from foretype.cli.telling import tell


@click.command()
@click.argument("scripts", nargs=-1, required=True, metavar="SCRIPT...", type=Path)
@click.option("--json", "as_json", is_flag=True, help="Print each script's end state.")
@click.option("--no-learn", is_flag=True, help="Learn nothing from the scripts.")
@engine_options
def replay(
    scripts: tuple[Path, ...],
    as_json: bool,
    no_learn: bool,
    model: Path | None,
    language: str | None,
    engine: str | None,
) -> None:
    """Run key scripts, with no display."""
    from dataclasses import replace

    from foretype import config, paths
    from foretype.engines import open_predictor
    from foretype.scripts import steps
    from foretype.scripts.session import Session
    from foretype.settings import Privacy, Settings

    parsed = [steps.read(script) for script in scripts]
    home = paths.home()
    settings = config.load(paths.config_file()) if home else Settings()
    if no_learn:
        settings = replace(settings, privacy=Privacy(learn=False))
    with open_predictor(
        settings,
        model=model,
        language=language,
        engine=engine or "embedded",
        personal=home,
        notify=tell,
    ) as predictor:
        for script in parsed:
            with Session(predictor, settings) as session:
                script.run(session)
                if as_json:
                    state = {"text": session.text, "suggestions": session.suggestions}
                    click.echo(json.dumps(state))


COMMANDS: list[click.Command] = [replay]
