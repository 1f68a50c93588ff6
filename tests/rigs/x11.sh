#!/bin/sh
# An X server, a window manager, the buses, and real applications to type into.
set -eu
packages="xvfb xauth openbox xdotool xinput xclip x11-xkb-utils x11-utils x11-xserver-utils
    libx11-data dbus dbus-x11 at-spi2-core fonts-dejavu-core trayer imagemagick i3lock
    libxcb-cursor0 libxkbcommon-x11-0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libegl1
    libgtk-4-1 mousepad featherpad xterm chromium libreoffice-writer libreoffice-gtk3"

# shellcheck disable=SC2086
"$(dirname "$0")/packages" $packages
