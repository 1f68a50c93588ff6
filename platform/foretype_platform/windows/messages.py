"""What the back end and its key process tell each other, besides events and replies."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Target:
    """The window with the focus.

    From the key process it comes ahead of the first key that a window gets, so that no key is
    taken for one in the field before. To the key process, it names the window that the daemon is
    writing for.
    """

    window: int


@dataclass(frozen=True, slots=True)
class HooksWork:
    """A new key process has heard its own test events."""
