#!/bin/sh
# Installs IBus and GNOME Shell, which the tests run on the X11 rig.
set -eu
rigs=$(dirname "$0")
sh "$rigs/x11.sh"
"$rigs/packages" ibus ibus-gtk3 gnome-shell libglib2.0-bin libgl1-mesa-dri python3-gi gir1.2-gtk-3.0
