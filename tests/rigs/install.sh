#!/bin/sh
# What the installer's tests need: the system's own Python, a screen and systemd's user manager.
set -eu
packages="python3-venv git xvfb systemd dbus-user-session desktop-file-utils util-linux"

# shellcheck disable=SC2086
if ! dpkg -s $packages >/dev/null 2>&1; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update
    $sudo apt-get -o DPkg::Lock::Timeout=600 install -y --no-install-recommends $packages
fi
