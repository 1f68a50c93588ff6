"""The real windows in a process of their own, worked through a pipe in place of the daemon."""

import contextlib
import socket
import sys
import threading
from multiprocessing.connection import Connection

from waiting import wait_for


class Puppet:
    """Has the methods of `Desktop`. `told` is all that the windows have said to the daemon."""

    def __init__(self, rig, **env):
        address = rig.folder / "puppet"
        address.unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX) as server:
            server.bind(str(address))
            server.listen()
            server.settimeout(60)
            self.process = rig.start(sys.executable, __file__, address, **env)
            self._pipe = Connection(server.accept()[0].detach())
        self._told = []
        wait_for(lambda: self.told)

    def __getattr__(self, method):
        return lambda *arguments: self._pipe.send((method, arguments))

    @property
    def told(self):
        while self._pipe.poll():
            self._told.append(self._pipe.recv())
        return self._told

    def posted(self, kind):
        return [given[0] for name, given in self.told if name == "post" and type(given[0]) is kind]


class _Reporter:
    def __init__(self, pipe):
        self._pipe = pipe

    def __getattr__(self, method):
        return lambda *arguments: self._pipe.send((method, arguments))


def _serve(address):
    from foretype.settings import Settings
    from foretype.ui.app import QtDesktop

    client = socket.socket(socket.AF_UNIX)
    client.connect(address)
    pipe = Connection(client.detach())
    controls = _Reporter(pipe)
    desktop = QtDesktop(controls, Settings())
    controls.started(desktop.can_float)

    def obey():
        with contextlib.suppress(EOFError, ConnectionError):
            while True:
                method, arguments = pipe.recv()
                getattr(desktop, method)(*arguments)

    threading.Thread(target=obey, daemon=True).start()
    desktop.run()


if __name__ == "__main__":
    _serve(sys.argv[1])
