#!/bin/sh
# What the windows' tests need: Qt's libraries, a tray, theme services and a speech service.
set -eu
packages="libegl1 libgl1 libfontconfig1 libxkbcommon0 libdbus-1-3 fonts-dejavu-core trayer x11-utils
    xsettingsd libglib2.0-bin dconf-service dconf-gsettings-backend gsettings-desktop-schemas
    speech-dispatcher libspeechd2"

# shellcheck disable=SC2086
"$(dirname "$0")/packages" $packages
