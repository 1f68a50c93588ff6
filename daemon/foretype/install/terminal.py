"""Asking the user, and running commands in front of them."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def say(message: str) -> None:
    print(message, flush=True)


def ask(question: str) -> bool:
    """No, unless someone at a terminal says yes."""
    try:
        return sys.stdin.isatty() and input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    sink = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.run(command, stdout=sink, stderr=sink).returncode == 0
    except OSError:
        return False


def as_root(script: str) -> list[str]:
    """Debian has no sudo where root was given a password."""
    if sys.platform != "win32" and os.geteuid() == 0:
        return ["sh", "-c", script]
    return ["sudo", "sh", "-c", script] if shutil.which("sudo") else ["su", "-l", "-c", script]


def offer(script: str, *, agreed: bool) -> bool:
    """Show a shell command that needs root, and run it if the user agrees. Whether it was done."""
    command = as_root(script)
    say(f"    {shlex.join(command)}")
    return (agreed or ask("Run that now?")) and succeeds(*command)
