"""`foretype doctor`."""

import contextlib
import sys

import click

MARKS = {"ok": ("ok", "green"), "note": ("note", "yellow"), "broken": ("BROKEN", "red")}


@click.command()
@click.option(
    "--fields",
    is_flag=True,
    hidden=sys.platform != "win32",
    help="Show how each field that you click is seen, and each controller button, until Ctrl+C.",
)
def doctor(fields: bool) -> None:
    """Check all that Foretype needs, and say how to fix what is wrong. Exits 1 if any is broken."""
    if fields:
        _watch_fields()
        return
    from foretype.doctor.checks import examine

    broken = 0
    for topic, finding in examine():
        mark, colour = MARKS[finding.level]
        click.echo(f"{click.style(f'{mark:<7}', fg=colour)}{topic}: {finding.text}")
        if finding.fix:
            click.echo(f"{'':<7}Fix: {finding.fix}")
        broken += finding.level == "broken"
    click.echo(f"\n{broken} to fix." if broken else "\nNothing is broken.")
    sys.exit(1 if broken else 0)


def _watch_fields() -> None:
    if sys.platform == "win32":
        from foretype.doctor.windows import watch_fields

        click.echo("Click and type in your programs. No text is shown. Ctrl+C here stops.")
        with contextlib.suppress(KeyboardInterrupt):
            watch_fields(click.echo)
    else:
        raise click.UsageError("--fields is for Windows. Here, use: sleep 3; foretype status")


COMMANDS: list[click.Command] = [doctor]
