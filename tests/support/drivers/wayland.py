from drivers import x11
from waiting import wait_for
from wayland_rig import FieldsApp


class Driver(x11.Driver):
    """Types into a GTK window that is native to Wayland.

    `outside` is the application that the back end reports while no text field has the focus.
    """

    def __init__(self, rig, typist, backend, outside):
        super().__init__(rig, typist, backend)
        self.typist = typist
        self.app, self._outside = FieldsApp(rig), outside

    def open(self, kind):
        """By way of a button, so that nothing is left of the field before."""
        self.app.open("button")
        wait_for(self._where, (self._outside, "unknown"), self.seconds)
        self.app.open(kind)
        wait_for(self._where, ("fields", kind), self.seconds)

    def text(self):
        return self.app.text

    def _where(self):
        return self.daemon.status["app"], self.daemon.field
