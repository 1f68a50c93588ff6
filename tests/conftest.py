import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

RIGS = {"x11", "switch", "evdev", "ibus", "windows", "neural", "install"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the rigs too, and fail on any skip")


def pytest_collection_modifyitems(config, items):
    """Tests that need a rig run with --all, or when they are asked for by marker or by path."""
    by_path = config.args_source is pytest.Config.ArgsSource.ARGS
    if config.getoption("--all") or config.getoption("-m") or by_path:
        return
    rigged = [item for item in items if any(item.get_closest_marker(rig) for rig in RIGS)]
    config.hook.pytest_deselected(items=rigged)
    items[:] = [item for item in items if item not in rigged]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--all"):
        report.outcome = "failed"
        report.longrepr = f"With --all, a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def away_from_the_users_files(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("FORETYPE_HOME", str(tmp_path_factory.mktemp("home")))
    if os.name == "posix":
        monkeypatch.setenv("LANGUAGE", "en")
