"""Commands that talk to the running daemon."""

import contextlib
import json
import signal
import time
from pathlib import Path
from typing import Any

import click

STATES = {"on": "on", "paused": "paused", "off-the-record": "off the record", "silent": "silent"}
RECORDING_CHECK_SECONDS = 0.25


def call(method: str) -> Any:
    from foretype.control import client

    return client.call(method)


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def status(as_json: bool) -> None:
    """Say what Foretype is doing. Exits 0 only once it is listening."""
    now = call("Status")
    if as_json:
        click.echo(json.dumps(now))
        return
    reason = f": {now['reason']}" if now["reason"] else "."
    click.echo(f"Foretype is {STATES[now['state']]}{reason}")
    details = {
        "Field": f"{now['field']}, in {now['app']}" if now["app"] else now["field"],
        "Language": now["language"],
        "Engine": now["engine"],
        "Back end": now["backend"],
        "Keystrokes saved": f"{now['keystrokes_saved']:,}",
        "Recording": "yes" if now["recording"] else "",
    }
    for name, value in details.items():
        if value:
            click.echo(f"  {name + ':':<18}{value}")


@click.command()
@click.option("--or-settings", is_flag=True, help="Open the settings if it is running already.")
def start(or_settings: bool) -> None:
    """Start Foretype in the background, and wait until it is listening."""
    from foretype.control.start import start_daemon

    if start_daemon():
        click.echo("Foretype is running.")
    elif or_settings:
        call("OpenSettings")
    else:
        click.echo("Foretype was running already.")


@click.command()
def pause() -> None:
    """Stop suggesting and learning until `resume`."""
    call("Pause")
    click.echo("Foretype is paused.")


@click.command()
def resume() -> None:
    """Go on after `pause`."""
    call("Resume")
    click.echo("Foretype has resumed.")


@click.command("quit")
def quit_daemon() -> None:
    """End Foretype, and wait until it has saved and gone."""
    from foretype.control.start import stop_daemon

    click.echo("Foretype has quit." if stop_daemon() else "Foretype was not running.")


@click.command()
def settings() -> None:
    """Open the settings window."""
    from foretype.control.interface import NotRunning

    try:
        call("OpenSettings")
    except NotRunning:
        from foretype.ui.app import run_settings

        run_settings()


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def record(file: Path) -> None:
    """Write what you type in prose fields to FILE, as a key script, until Ctrl+C."""
    from foretype.control import client

    # The handlers only take note, so that no request is cut in half.
    stops: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: stops.append(number))
    with contextlib.closing(client.connect()) as daemon:
        daemon.call("StartRecording", str(file.absolute()))
        click.echo(f"Recording into {file}. Press Ctrl+C here to stop.", err=True)
        while not stops and daemon.call("Status")["recording"]:
            time.sleep(RECORDING_CHECK_SECONDS)
        daemon.call("StopRecording")
    click.echo(f"Wrote {file}. Play it with: foretype replay {file}", err=True)


COMMANDS: list[click.Command] = [status, start, pause, resume, quit_daemon, settings, record]
