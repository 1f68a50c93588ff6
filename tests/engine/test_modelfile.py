import os
import random

import numpy as np
import pytest

from foretype_engine import EngineError, modelfile
from foretype_engine.model import Model

ARRAYS = {"square": np.arange(6, dtype=np.float32).reshape(2, 3), "none": np.zeros(0, np.uint8)}


@pytest.fixture
def path(tmp_path):
    modelfile.write(tmp_path / "a.model", {"language": "xx"}, ARRAYS)
    return tmp_path / "a.model"


def test_file_gives_back_what_was_written_read_only(path):
    facts, arrays = modelfile.read(path)
    assert facts == {"language": "xx"}
    assert arrays["square"].tolist() == ARRAYS["square"].tolist()
    assert len(arrays["none"]) == 0
    assert not arrays["square"].flags.writeable


def test_any_damage_is_a_clear_error(path, tmp_path):
    whole, chance = path.read_bytes(), random.Random(0)
    for attempt in range(200):
        data, place = bytearray(whole), chance.randrange(len(whole))
        if attempt % 2:
            data[place] ^= chance.randrange(1, 256)
        else:
            del data[place:]
        (tmp_path / f"{attempt}.model").write_bytes(data)
        with pytest.raises(EngineError, match=f"{attempt}.model"):
            modelfile.read(tmp_path / f"{attempt}.model")


def test_newer_format_is_named(path):
    data = bytearray(path.read_bytes())
    data[8] = 9
    path.write_bytes(data)
    with pytest.raises(EngineError, match="format 9"):
        modelfile.read(path)


def test_file_without_a_models_parts_is_refused(path):
    with pytest.raises(EngineError, match="missing"):
        Model.open(path)


def test_interrupted_write_leaves_the_old_file_and_no_other(path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        modelfile.write(path, {}, {})
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]
