#!/bin/sh
# What the windows' tests need: Qt's libraries, a tray, theme services and a speech service.
set -eu
rigs=$(dirname "$0")
sh "$rigs/qt.sh"
"$rigs/packages" trayer x11-utils xsettingsd dconf-service dconf-gsettings-backend \
    gsettings-desktop-schemas speech-dispatcher libspeechd2
