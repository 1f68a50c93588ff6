"""Install, upgrade and uninstall: the steps that all systems share."""

import argparse
import shutil
import sys
from pathlib import Path

from foretype.errors import UserError
from foretype.install.terminal import say, succeeds

if sys.platform == "win32":
    from foretype.install import windows as system
else:
    from foretype.install import linux as system

EXAMPLE = "Thank you very mu"
HAS_MODEL = "import sys, foretype.paths as p; sys.exit(not p.neural_folder().exists())"


def main(checkout: Path) -> int:
    parser = argparse.ArgumentParser(
        prog=system.SCRIPT, description="Install or upgrade Foretype for the current user."
    )
    parser.add_argument("--no-neural", action="store_true", help="skip the neural model")
    parser.add_argument("--uninstall", action="store_true", help="remove all but personal data")
    parser.add_argument("--yes", action="store_true", help="install system libraries unasked")
    options = parser.parse_args()
    try:
        if options.uninstall:
            uninstall()
        else:
            install(checkout, neural=not options.no_neural, agreed=options.yes)
    except (UserError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"\nStopped. Run {system.SCRIPT} again to finish.", file=sys.stderr)
        return 130
    return 0


def foretype(*arguments: str, quiet: bool = False) -> bool:
    return succeeds(system.PYTHON, "-P", "-m", "foretype", *arguments, quiet=quiet)


def install(checkout: Path, *, neural: bool, agreed: bool) -> None:
    system.prepare(agreed=agreed)
    say(f"Installing Foretype and its libraries into {system.FOLDER}. This takes a minute or two.")
    _make_environment()
    if sys.platform == "win32":  # where files in use can't be replaced
        foretype("quit", quiet=True)
    try:
        neural = _install_package(checkout, neural=neural)
    except UserError:
        foretype("start", quiet=True)  # some users can't type a command without it
        raise
    system.integrate(checkout)
    if neural and not succeeds(system.PYTHON, "-P", "-c", HAS_MODEL):
        say("Adding the neural model, a download of about 270 MB. --no-neural skips it.")
        if not foretype("neural", "install"):
            say("Going on without it. `foretype neural install` adds it later.")
    _start()


def uninstall() -> None:
    foretype("quit", quiet=True)
    foretype("neural", "remove", quiet=True)
    system.remove()
    if system.FOLDER.exists():
        shutil.rmtree(system.FOLDER)
    say("Foretype is removed. Your settings and learned words are kept.")


def _make_environment() -> None:
    """One that works is kept. An upgrade of the system's Python breaks it, so it is then remade."""
    works = succeeds(system.PYTHON, "-m", "pip", "--version", quiet=True)
    if not works and not succeeds(sys.executable, "-m", "venv", "--clear", system.FOLDER):
        raise UserError(f"Python could not make an environment in {system.FOLDER}.")


def _install_package(checkout: Path, *, neural: bool) -> bool:
    """Whether the neural stage's libraries came too."""
    pip = (system.PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if neural and succeeds(*pip, f"{checkout}[neural]"):
        return True
    if neural:
        say("Trying again without the neural stage's libraries.")
    if not succeeds(*pip, checkout):
        raise UserError("pip could not install Foretype. Check the network, and its message above.")
    return False


def _start() -> None:
    if not system.has_desktop():
        say("Foretype is installed. There is no desktop here, so it was not started.")
        say(f'It suggests without one too:\n\n$ foretype suggest "{EXAMPLE}"')
        if not foretype("suggest", EXAMPLE):
            raise UserError("The installed command does not work.")
        return
    foretype("quit", quiet=True)
    if not foretype("start", quiet=True):
        foretype("doctor")
        raise UserError("Foretype is installed but did not start. Fix that, then `foretype start`.")
    advice = None
    if sys.platform == "linux":
        advice = system.log_in_advice()
    say(f"Foretype is running. {advice or 'It will start when you log in.'}")
    say("Type in any editor, and press F1 to F5 to take a suggestion.")
