"""How other processes talk to the daemon: over D-Bus, or a private channel where there is none.

`foretype status` imports this package, so the daemon's side loads only when `listen` is called.
"""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from foretype.control.service import Controlled


def listen(daemon: "Controlled") -> AbstractAsyncContextManager[Callable[[], None]]:
    """Become this desktop's one daemon, or raise UserError. Yields what to call when ready."""
    from foretype.control.server import serving

    return serving(daemon)
