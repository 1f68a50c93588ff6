"""Tell systemd that the daemon is ready and alive, as sd_notify(3) describes."""

import asyncio
import os
import socket
import sys
from contextlib import suppress

PINGS_PER_PERIOD = 3


def notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if address and sys.platform == "linux":
        if address.startswith("@"):
            address = "\0" + address[1:]
        # Typing matters more than being supervised, so this neither waits nor fails.
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender, suppress(OSError):
            sender.sendto(message.encode(), socket.MSG_DONTWAIT, address)


async def keep_alive() -> None:
    """Ping from the loop that answers keys, so that a hang there is what stops the pings."""
    microseconds = int(os.environ.get("WATCHDOG_USEC", "0"))
    if os.environ.get("WATCHDOG_PID", str(os.getpid())) != str(os.getpid()):
        return
    while microseconds:
        notify("WATCHDOG=1")
        await asyncio.sleep(microseconds / 1e6 / PINGS_PER_PERIOD)
