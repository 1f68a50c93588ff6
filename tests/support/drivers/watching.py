import signal


class Driver:
    """The part of a driver that runs a watched daemon.

    A subclass can `launch` and `end` one, and `settle`: wait until a list's keys are claimed.
    """

    seconds = 20
    daemon = _config = None

    def begin(self, config):
        if config != self._config:
            self.kill()
            self.daemon, self._config = self.launch(config), config

    @property
    def listed(self):
        return self._settled(self.daemon.listed)

    @property
    def typed(self):
        return self._settled(self.daemon.typed)

    def _settled(self, shown):
        if shown:
            self.settle()
        return shown

    def stall(self):
        self.daemon.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.daemon.process.send_signal(signal.SIGCONT)

    def kill(self):
        if self.daemon:
            self.end(self.daemon.process)
        self.daemon = self._config = None
