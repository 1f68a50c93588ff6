"""The evdev key process. It holds every grab, so typing goes on whatever befalls the daemon."""

import asyncio
import contextlib
from pathlib import Path

from foretype_platform import logind
from foretype_platform.backend import BackendError
from foretype_platform.evdev.compositor import Compositor
from foretype_platform.evdev.devices import Abilities, open_device
from foretype_platform.evdev.groups import watch_group
from foretype_platform.evdev.hotplug import Hotplug
from foretype_platform.evdev.messages import ActiveWindow
from foretype_platform.evdev.router import Router
from foretype_platform.evdev.source import Source
from foretype_platform.evdev.twin import Twin
from foretype_platform.events import Reply
from foretype_platform.keyloop import obey, serve_async
from foretype_platform.link.child import Daemon
from foretype_platform.tasks import until_one_ends

KEYMAP_SECONDS = 10
FAREWELL_SECONDS = 1


class Process:
    def __init__(self, daemon: Daemon) -> None:
        self._daemon = daemon
        self._compositor = Compositor(self._keymap_came, self._window_changed)
        self._keymap = ""
        self._window: ActiveWindow | None = None
        self._has_keymap, self._knows_session = asyncio.Event(), asyncio.Event()
        self._router: Router | None = None

    async def run(self) -> None:
        await until_one_ends(self._compositor.listen(), self._route())

    async def _route(self) -> None:
        spare = await Twin.spare()
        if spare is None:
            raise BackendError("No virtual keyboard could be made. `foretype doctor` may say why.")
        try:
            await asyncio.wait_for(self._has_keymap.wait(), KEYMAP_SECONDS)
        except TimeoutError:
            raise BackendError("The compositor has not told the keyboard layout.") from None
        self._router = router = Router(self._keymap, self._compositor, spare, self._daemon.send)
        router.tidy()
        groups = asyncio.create_task(watch_group(router.set_group))
        try:
            await until_one_ends(
                obey(self._daemon, self._message),
                logind.watch_session(self._session_changed),
                self._follow_devices(router),
            )
        finally:  # a held key and the rest of a word still go out
            groups.cancel()
            router.set_away("Foretype is stopping")
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(router.outbox.delivered(), FAREWELL_SECONDS)

    async def _follow_devices(self, router: Router) -> None:
        await self._knows_session.wait()
        hotplug = Hotplug()
        sources: dict[Path, Source] = {}
        await _update(sources, await hotplug.nodes(), router)
        for source in sources.values():
            await source.settled()
        self._daemon.ready()
        while True:
            await _update(sources, await hotplug.nodes(), router)

    def _message(self, message: object) -> None:
        if self._router and isinstance(message, Reply):
            self._router.reply(message)

    def _keymap_came(self, text: str) -> None:
        self._keymap = text
        self._has_keymap.set()
        if self._router:
            self._router.set_keymap(text)

    def _window_changed(self, window: ActiveWindow) -> None:
        if window == self._window:  # only its title has changed
            return
        self._window = window
        self._daemon.send(window)
        if self._router:
            self._router.focus_moved()

    def _session_changed(self, reason: str) -> None:
        self._knows_session.set()
        if self._router:
            self._router.set_away(reason)


async def _update(sources: dict[Path, Source], nodes: list[Path], router: Router) -> None:
    """Opening and closing devices is slow, so threads do it while keys go on."""
    for node, source in list(sources.items()):
        source.read()
        if node not in nodes:  # the node goes a moment before reads begin to fail
            source.unplugged()
        if source.gone:
            router.sources.remove(sources.pop(node))
            await router.outbox.delivered()
            await asyncio.to_thread(source.close)
    for node in nodes:
        if node not in sources and (found := await asyncio.to_thread(open_device, node, _matters)):
            sources[node] = Source(*found, router)
            router.add(sources[node])


def _matters(abilities: Abilities) -> bool:
    return abilities.types or abilities.clicks or abilities.touches


if __name__ == "__main__":
    serve_async(lambda daemon: Process(daemon).run())
