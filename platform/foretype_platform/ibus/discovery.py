"""Whether IBus is here, and where."""

import shutil
import subprocess


def is_ibus_installed() -> bool:
    return shutil.which("ibus") is not None


def bus_address() -> str | None:
    """The address of this desktop's IBus, if it is running."""
    if not is_ibus_installed():
        return None
    found = subprocess.run(["ibus", "address"], capture_output=True, text=True, check=False)
    return found.stdout.strip() if ":" in found.stdout else None
