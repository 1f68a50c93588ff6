"""What the evdev key process tells its back end, besides the gate's events."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    """All that decides which characters can be typed."""

    keymap: str
    group: int = 0
    locked: int = 0


@dataclass(frozen=True)
class ActiveWindow:
    """Sent only by compositors that tell. An `id` of 0 means that no window has the keyboard."""

    id: int = 0
    app: str = ""
    full_screen: bool = False


@dataclass(frozen=True)
class Away:
    """Why the keyboards have been let go of, in words for the tray. Empty once they are back."""

    reason: str
