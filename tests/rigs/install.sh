#!/bin/sh
# What the installer's tests need: the system's own Python, a screen and systemd's user manager.
set -eu
packages="python3-venv git xvfb systemd dbus-user-session desktop-file-utils util-linux"

# shellcheck disable=SC2086
"$(dirname "$0")/packages" $packages
