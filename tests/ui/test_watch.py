import shutil

import pytest

from foretype.ui.watch import SETTLE_MS, FileWatch
from ui_tools import idle, until


def watch(path):
    seen = []
    watcher = FileWatch(path)
    watcher.changed.connect(lambda: seen.append(path.read_text()))
    return watcher, seen


def in_place(path, text):
    path.write_text(text)


def by_replacing(path, text):
    draft = path.resolve().with_name("draft")
    draft.write_text(text)
    draft.replace(path.resolve())


def with_its_folder(path, text):
    folder = path.resolve().parent
    shutil.rmtree(folder)
    folder.mkdir()
    path.write_text(text)


@pytest.mark.parametrize("linked", [False, True])
@pytest.mark.parametrize("save", [in_place, by_replacing, with_its_folder])
def test_every_save_is_seen(app, tmp_path, save, linked):
    path = tmp_path / "new" / "config.toml"
    if linked:
        path.parent.mkdir()
        (tmp_path / "link.toml").symlink_to(path)
        path = tmp_path / "link.toml"
    _watcher, seen = watch(path)
    for text in ("one", "three"):
        save(path, text)
        until(lambda text=text: seen[-1:] == [text])


def test_a_file_that_goes_or_is_emptied_and_other_files_are_no_change(app, tmp_path):
    path = tmp_path / "config.toml"
    path.write_text("one")
    watcher, seen = watch(path)
    watcher.changed.connect(lambda: seen.append("told"))
    for stir in ((tmp_path / "other").touch, path.unlink, path.touch):
        stir()
        idle(SETTLE_MS / 500)
    assert seen == []
