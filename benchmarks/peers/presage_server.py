"""Presage through its C interface, with the settings that Debian ships.

It hides words that it has already offered, so it must be asked once a key, in order.
"""

import ctypes
from itertools import takewhile
from pathlib import Path
from xml.etree import ElementTree

from protocol import serve

Callback = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)


class Presage:
    def __init__(self, home: Path) -> None:
        self.library = ctypes.CDLL("libpresage.so.1")
        self.past, self.future = ctypes.create_string_buffer(b""), ctypes.create_string_buffer(b"")
        self.read_past = Callback(lambda _: ctypes.addressof(self.past))
        self.read_future = Callback(lambda _: ctypes.addressof(self.future))
        self.handle = ctypes.c_void_p()
        self.count = 0
        arguments = self.read_past, None, self.read_future, None, bytes(write_config(home))
        check(self.library.presage_new_with_config(*arguments, ctypes.byref(self.handle)))

    def predict(self, context: str, prefix: str, count: int) -> list[str]:
        if count != self.count:
            self.count = count
            setting = b"Presage.Selector.SUGGESTIONS"
            check(self.library.presage_config_set(self.handle, setting, b"%d" % count))
        self.past = ctypes.create_string_buffer((context + prefix).encode())
        found = ctypes.POINTER(ctypes.c_char_p)()
        check(self.library.presage_predict(self.handle, ctypes.byref(found)))
        words = [word.decode(errors="replace") for word in takewhile(bool, found)]
        self.library.presage_free_string_array(found)
        # Presage splits words at ' and -, and a pick appends only the rest of its own last token.
        own = self.own_prefix()
        return [prefix + word[len(own) :] if word.startswith(own) else word for word in words]

    def own_prefix(self) -> str:
        token = ctypes.c_char_p()
        check(self.library.presage_prefix(self.handle, ctypes.byref(token)))
        prefix = (token.value or b"").decode(errors="replace")
        self.library.presage_free_string(token)
        return prefix

    def learn(self, text: str) -> None:
        check(self.library.presage_learn(self.handle, text.encode()))


def write_config(home: Path) -> Path:
    """The shipped settings, but it learns when told to, as the others do, and into `home`."""
    config = ElementTree.parse("/etc/presage.xml")
    changes = {
        "Predictors/UserSmoothedNgramPredictor/DBFILENAME": str(home / "lm.db"),
        "ContextTracker/ONLINE_LEARNING": "no",
    }
    for name, value in changes.items():
        next(config.iterfind(name)).text = value
    config.write(home / "presage.xml")
    return home / "presage.xml"


def check(status: int) -> None:
    if status:
        raise RuntimeError(f"Presage failed with status {status}")


if __name__ == "__main__":
    serve(Presage)
