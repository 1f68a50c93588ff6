"""A GTK 4 window with a text view, a masked entry that has no other mark, and a plain entry."""

import ctypes

gtk, glib = ctypes.CDLL("libgtk-4.so.1"), ctypes.CDLL("libglib-2.0.so.0")


def new(name, *arguments):
    make = getattr(gtk, f"gtk_{name}_new")
    make.restype = ctypes.c_void_p
    return ctypes.c_void_p(make(*arguments))


gtk.gtk_init()
window, column = new("window"), new("box", 1, 0)
view, masked, plain = new("text_view"), new("entry"), new("entry")
gtk.gtk_text_view_set_accepts_tab(view, 0)
gtk.gtk_widget_set_size_request(view, 400, 200)
gtk.gtk_entry_set_visibility(masked, 0)
for field in (view, masked, plain):
    gtk.gtk_box_append(column, field)
gtk.gtk_window_set_title(window, b"Fields")
gtk.gtk_window_set_child(window, column)
gtk.gtk_window_present(window)
while True:
    glib.g_main_context_iteration(None, 1)
