#!/usr/bin/env bash
# Sets up .venv, then runs ruff, mypy and pytest. Other arguments go to pytest.
# With --all it also installs and runs the real rigs (Debian or Ubuntu), and a skip is a failure.
set -euo pipefail
cd "$(dirname "$0")/.."

[ -x .venv/bin/pip ] || python3 -m venv .venv
if ! cmp -s pyproject.toml .venv/installed-from.toml; then
    .venv/bin/python -m pip install --quiet --editable '.[neural,plot,test]'
    cp pyproject.toml .venv/installed-from.toml
fi
export PATH="$PWD/.venv/bin:$PATH"

ruff check .
ruff format --check .
mypy
mypy --platform win32

if [[ " $* " == *" --all "* ]]; then
    for rig in tests/rigs/*.sh; do
        bash "$rig"
    done
elif ! python -c 'import PySide6.QtWidgets' 2>/dev/null; then
    bash tests/rigs/qt.sh
fi

# Xvfb 21.1 can crash, rarely, as a killed program's window is unmapped, and all the tests that
# share it then fail. Only after such a crash do failed tests get a second run.
export X_SERVER_CRASHED=$PWD/.venv/x-server-crashed
rm -f "$X_SERVER_CRASHED"
pytest "$@" && exit || status=$?
[ -e "$X_SERVER_CRASHED" ] || exit "$status"
echo "The X server crashed. Running the failed tests again." >&2
exec pytest --last-failed "$@"
