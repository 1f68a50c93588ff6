#!/bin/sh
# Windows CPython and Foretype's Windows libraries, under Wine.
set -eu
rig=${XDG_CACHE_HOME:-$HOME/.cache}/foretype-tests/windows
packages="wine wine64 xvfb xdotool openbox trayer x11-xkb-utils fonts-dejavu-core binutils-mingw-w64-x86-64"
needed=$(python3 - "$(dirname "$0")/../../pyproject.toml" <<'END'
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
for line in project["dependencies"] + project["optional-dependencies"]["neural"]:
    if "linux" not in line:
        print(line.partition(";")[0])
END
)
# Later Qt does not start under Wine 8.
wheels="$needed PySide6-Essentials==6.4.3 colorama pillow six hatchling hypothesis pytest pytest-timeout"

# shellcheck disable=SC2086
"$(dirname "$0")/packages" $packages

if [ ! -e "$rig/python/python.exe" ]; then
    command -v micromamba >/dev/null || { echo "The Wine rig needs micromamba." >&2; exit 1; }
    micromamba create -y -q -p "$rig/python" --platform win-64 -c conda-forge python=3.11
fi

if [ "$(cat "$rig/wheels.txt" 2>/dev/null)" != "$wheels" ]; then
    rm -rf "$rig/site"
    pip="python3 -m pip install -q --no-compile --target $rig/site --only-binary=:all:
        --platform win_amd64 --python-version 3.11"
    # pip reads dependency markers as for Linux, so the two that differ come without theirs.
    # shellcheck disable=SC2046,SC2086
    $pip $(printf '%s\n' $wheels | grep -vE '^(pynput|pystray)')
    $pip --no-deps pynput pystray
    echo "$wheels" >"$rig/wheels.txt"
fi

# Libraries written in Rust take random bytes from a DLL that Wine 8 lacks. This one passes the call on.
shim="$rig/python/bcryptprimitives"
if [ ! -e "$shim.dll" ]; then
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$shim.def"
    x86_64-w64-mingw32-as -o "$shim.o" </dev/null
    x86_64-w64-mingw32-ld --shared --entry 0 -o "$shim.dll" "$shim.o" "$shim.def"
fi

if [ ! -e "$rig/prefix/ready" ]; then
    export WINEPREFIX="$rig/prefix" WINEDEBUG=-all DISPLAY=
    export WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d"
    { wineboot -i && winecfg -v win10 && wineserver -w; } >/dev/null 2>&1
    touch "$rig/prefix/ready"
fi
