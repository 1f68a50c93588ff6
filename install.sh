#!/bin/sh
# Installs Foretype for the current user. `./install.sh --help` lists the options.
set -eu
here=$(cd "$(dirname "$0")" && pwd)

run_installer() {
    for python in "${PYTHON:-}" /usr/bin/python3 python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            exec "$python" -B "$here/daemon/foretype/install" "$@"
        fi
    done
}

run_installer "$@"
echo "Foretype needs Python 3.11 or newer, and none was found." >&2
if ! command -v python3 >/dev/null && command -v apt-get >/dev/null && [ -t 0 ]; then
    script='apt-get update; apt-get install -y python3 python3-venv'
    as_root='su -l -c'
    if command -v sudo >/dev/null; then as_root='sudo sh -c'; fi
    printf "    %s '%s'\nRun that now? [y/N] " "$as_root" "$script"
    read -r answer
    case $answer in [yY]*) $as_root "$script" && run_installer "$@" ;; esac
fi
echo "Install it with your package manager, or name one: PYTHON=/path/to/python3 ./install.sh" >&2
exit 1
