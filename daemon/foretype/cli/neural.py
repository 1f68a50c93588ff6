"""`foretype neural`: add or remove the language model."""

from pathlib import Path

import click

from foretype.errors import UserError

_TOO_SLOW = (
    "This processor lacks the instructions to run it as fast as you type, so Foretype uses it "
    "only with `--engine neural`."
)


@click.group()
def neural() -> None:
    """Add or remove the local language model, which saves more keystrokes."""


@neural.command()
@click.argument("folder", required=False, type=click.Path(True, file_okay=False, path_type=Path))
@click.option(
    "--size",
    type=click.Choice(["small", "large"]),
    help="small (the default) is SmolLM2-135M, a 271 MB download. large is SmolLM2-360M, 726 MB: "
    "it saves a little more, and takes over twice the memory and processor time.",
)
def install(folder: Path | None, size: str | None) -> None:
    """Download the model, or take it from FOLDER, and prepare it for this computer.

    FOLDER holds config.json, tokenizer.json and model.safetensors. If anything goes wrong,
    what was installed before stays as it was.
    """
    from foretype import paths
    from foretype_engine.neural import download, install, processor

    if folder and size:
        raise click.UsageError("give either FOLDER or --size")
    try:
        origin = folder or download.RELEASES[size or "small"]
        install.install(origin, paths.neural_folder(), click.echo)
    except ImportError as error:
        raise UserError(
            f"the neural stage needs the package {error.name}. Run the installer again without "
            '--no-neural, or `pip install ".[neural]"` in Foretype\'s source folder'
        ) from None
    use = "Foretype uses it from its next start." if processor.is_quick() else _TOO_SLOW
    click.echo(f"Installed in {paths.neural_folder()}. {use}")


@neural.command()
def remove() -> None:
    """Delete the model. The embedded engine goes on making suggestions."""
    from foretype import paths
    from foretype_engine.neural import install

    removed = install.remove(paths.neural_folder())
    click.echo("Removed the language model." if removed else "No language model is installed.")


COMMANDS: list[click.Command] = [neural]
