"""The key process: `python -m foretype_platform.x11.process DAEMON_PID`."""

import contextlib
import select
import sys

from Xlib.error import ConnectionClosedError

from foretype_platform.backend import BackendError
from foretype_platform.events import Reply, now
from foretype_platform.link import watchdog
from foretype_platform.link.child import Daemon, serve
from foretype_platform.x11.listener import Listener
from foretype_platform.x11.messages import ActiveWindow
from foretype_platform.x11.server import Server


def main(daemon: Daemon) -> None:
    server = Server()
    listener = Listener(server, daemon.send, int(sys.argv[1]))
    daemon.ready()
    try:
        while True:
            watchdog.feed()
            for message in daemon.receive():
                if isinstance(message, Reply):
                    listener.reply(message)
                elif isinstance(message, ActiveWindow):
                    listener.acknowledged(message)
            listener.catch_up()
            listener.tick()
            server.display.flush()
            if not server.read():
                watchdog.rest()
                deadline = listener.deadline
                wait = None if deadline is None else max(0, deadline - now()) / 1000
                select.select([server.display, daemon], [], [], wait)
    except ConnectionClosedError:
        raise BackendError("The X server has gone.") from None
    finally:
        with contextlib.suppress(ConnectionClosedError):
            listener.close()


if __name__ == "__main__":
    serve(main)
