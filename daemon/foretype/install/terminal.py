"""Asking the user, and running commands in front of them."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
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


def as_root(command: Sequence[str]) -> list[str]:
    is_root = sys.platform != "win32" and os.geteuid() == 0
    return [*command] if is_root else ["sudo", *command]


def offer(command: Sequence[str], *, agreed: bool) -> bool:
    """Show a command that needs root, and run it if the user agrees. Whether it was done."""
    command = as_root(command)
    say(f"    {shlex.join(command)}")
    return (agreed or ask("Run that now?")) and succeeds(*command)
