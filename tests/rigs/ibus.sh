#!/bin/sh
# Installs IBus and GNOME Shell, which the tests run nested in Xvfb.
set -eu

packages="ibus ibus-gtk3 gnome-shell gnome-settings-daemon-common dconf-service dconf-gsettings-backend
libglib2.0-bin libgl1-mesa-dri xvfb xdotool dbus at-spi2-core python3-gi gir1.2-gtk-3.0 mousepad
fonts-dejavu-core"

# shellcheck disable=SC2086
if [ "$(dpkg-query -W -f '${db:Status-Status}\n' $packages 2>&1 | sort -u)" != installed ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq \
        --no-install-recommends $packages
fi
