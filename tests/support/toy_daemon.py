"""The real control interface in front of a daemon that does next to nothing. Run it as a script."""

import asyncio
import sys

from foretype.control import listen
from foretype.errors import UserError
from foretype.views import Status


class Toy:
    def __init__(self):
        self.paused, self.file, self.learned, self.ended = False, None, [], asyncio.Event()

    def status(self):
        return Status("paused" if self.paused else "on", recording=bool(self.file), backend="toy")

    def set_paused(self, paused):
        self.paused = paused

    def open_settings(self):
        print("settings", flush=True)

    def start_recording(self, file):
        file.write_text("")
        self.file = file
        print("recording", flush=True)

    def stop_recording(self):
        self.file.write_text("complete")
        self.file = None
        print("stopped", flush=True)

    async def suggest(self, text, count):
        if text.startswith("crash"):
            raise ValueError(text)
        return [(word, len(text)) for word in self.learned if word.startswith(text)][:count]

    async def learn(self, text):
        self.learned += text.split()

    def quit(self):
        self.ended.set()


async def main():
    toy = Toy()
    async with listen(toy) as ready:
        if "--never-ready" not in sys.argv:
            ready()
        print("listening", flush=True)
        await toy.ended.wait()


if __name__ == "__main__":
    try:
        asyncio.run(main())
    except UserError as error:
        sys.exit(str(error))
