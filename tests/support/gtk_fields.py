"""A GTK window with one field of each sort, for the system's Python. It prints its state as JSON.

Each line on the FIFO that is its argument names a field to empty and focus.
"""

import json
import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402

commands = Path(sys.argv[1]).open("r+b", buffering=0)  # noqa: SIM115
state = {"text": "", "focus": "", "active": False, "pressed": [], "down": [], "clicks": []}
prose = Gtk.TextView(accepts_tab=False, vexpand=True)
fields = {
    "prose": prose,
    "line": Gtk.Entry(),
    "secret": Gtk.Entry(visibility=False, input_purpose=Gtk.InputPurpose.PASSWORD),
    "masked": Gtk.Entry(visibility=False),
    "button": Gtk.Button(label="No text here"),
}
buffers = {name: field.get_buffer() for name, field in fields.items() if name != "button"}


def tell(**change):
    state.update(change)
    print(json.dumps(state), flush=True)


def on_key(_, event, down):
    code = event.hardware_keycode - 8
    others = [each for each in state["down"] if each != code]
    tell(pressed=state["pressed"] + [code] * down, down=others + [code] * down)


def on_command(*_):
    name = commands.readline().decode().strip()
    if name in buffers:
        buffers[name].props.text = ""
    fields[name].grab_focus()
    tell(focus=name, text="", pressed=[], clicks=[])
    return True


GLib.set_prgname("fields")
Gtk.Settings.get_default().set_properties(gtk_cursor_blink=False, gtk_enable_animations=False)
window, box = Gtk.Window(decorated=False), Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
window.add(box)
for field in fields.values():
    box.add(field)
for buffer in buffers.values():
    buffer.connect("notify::text", lambda buffer, _: tell(text=buffer.props.text))
window.connect("key-press-event", on_key, True)
window.connect("key-release-event", on_key, False)
window.connect("notify::is-active", lambda *_: tell(active=window.is_active()))
prose.connect("button-press-event", lambda _, e: tell(clicks=[*state["clicks"], e.button]))
GLib.io_add_watch(commands, GLib.PRIORITY_DEFAULT, GLib.IO_IN, on_command)
window.maximize()
window.show_all()
Gtk.main()
