"""Where Foretype keeps its files."""

import os
from pathlib import Path

import platformdirs


def home() -> Path | None:
    """The one folder for settings and personal data, if the user chose one."""
    folder = os.environ.get("FORETYPE_HOME")
    return Path(folder) if folder else None


def config_file() -> Path:
    return (home() or platformdirs.user_config_path("foretype", appauthor=False)) / "config.toml"


def data_folder() -> Path:
    return home() or platformdirs.user_data_path("foretype", appauthor=False)


def cache_folder() -> Path:
    """Downloaded models. They are large and not personal, so FORETYPE_HOME doesn't move them."""
    return platformdirs.user_cache_path("foretype", appauthor=False)


def neural_folder() -> Path:
    return cache_folder() / "neural"
