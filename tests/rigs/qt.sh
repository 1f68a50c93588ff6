#!/bin/sh
# What Qt needs even with no screen, and a bus.
set -eu
"$(dirname "$0")/packages" libegl1 libgl1 libfontconfig1 libxkbcommon0 libdbus-1-3 libglib2.0-bin \
    fonts-dejavu-core dbus
