"""What is on the X11 rig's screen, as a user would see and point at it."""

import re

import numpy as np
from Xlib import X
from Xlib.display import Display

from waiting import wait_for


class Screen:
    def __init__(self, rig):
        self._rig = rig
        self._display = Display(rig.env["DISPLAY"])

    def close(self):
        self._display.close()

    def find(self, title):
        return self._rig.run("xdotool", "search", "--onlyvisible", "--name", f"^{title}$")

    def box(self, title):
        """Left, top, width and height in real pixels, once the window is there."""
        return self.box_of(wait_for(lambda: self.find(title)))

    def box_of(self, window):
        text = self._rig.run("xwininfo", "-id", window)
        names = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
        return tuple(int(re.search(rf"{name}: +(-?\d+)", text)[1]) for name in names)

    def click(self, x, y, button=1):
        self._rig.run("xdotool", "mousemove", int(x), int(y), "click", button)

    def main_colour(self, title):
        x, y, width, height = self.box(title)
        colours, counts = np.unique(
            self.pixels()[y : y + height, x : x + width], return_counts=True
        )
        return f"#{colours[counts.argmax()]:06x}"

    def pixels(self):
        screen = self._display.screen()
        size = screen.width_in_pixels, screen.height_in_pixels
        data = screen.root.get_image(0, 0, *size, X.ZPixmap, 0xFFFFFF).data
        return np.frombuffer(data, np.uint32).reshape(size[::-1]) & 0xFFFFFF

    def watch_focus(self, window):
        """Returns a function that tells whether the window has lost the focus since."""
        watched = self._display.create_resource_object("window", int(window))
        watched.change_attributes(event_mask=X.FocusChangeMask)

        def lost():
            self._display.sync()
            events = [self._display.next_event() for _ in range(self._display.pending_events())]
            return any(event.type == X.FocusOut for event in events)

        lost()
        return lost
