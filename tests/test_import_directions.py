import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
OURS = {"foretype", "foretype_engine", "foretype_platform"}
IO = {"asyncio", "datetime", "logging", "os", "socket", "subprocess", "threading", "time"}


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.split(".")[0]


def importers(folder, modules):
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    return [file.name for file in files if modules.intersection(imports(file))]


@pytest.mark.parametrize("name", ["engine", "platform"])
def test_package_imports_nothing_else_of_ours(name):
    assert importers(name, OURS - {f"foretype_{name}"}) == []


@pytest.mark.parametrize("name", ["composer", "scanning"])
def test_core_has_no_io_and_no_clock(name):
    assert importers(f"daemon/foretype/{name}", IO | {"PySide6"}) == []


def test_one_module_imports_the_dbus_library():
    assert importers("platform", {"dbus_next"}) + importers("daemon", {"dbus_next"}) == ["dbus.py"]


def test_platform_folders_do_not_hide_the_standard_library():
    assert not (ROOT / "platform/__init__.py").exists()
    assert not (ROOT / "tests/platform/__init__.py").exists()


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import foretype.cli", {"numpy", "PySide6", "asyncio"}),
        (
            "import foretype.daemon, foretype_engine as e; e.Predictor().suggest('a cup of c')",
            {"scipy", "sklearn"},
        ),
    ],
)
def test_heavy_libraries_load_only_where_needed(code, unwanted):
    program = f"{code}; import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert unwanted.isdisjoint(loaded.stdout.decode().split())
