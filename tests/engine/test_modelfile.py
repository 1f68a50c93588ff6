import json
import os
import random
import struct
import zlib

import numpy as np
import pytest

from foretype_engine import EngineError, Predictor, modelfile, training
from foretype_engine.model import Model

ARRAYS = {"square": np.arange(6, dtype=np.float32).reshape(2, 3), "none": np.zeros(0, np.uint8)}


@pytest.fixture
def path(tmp_path):
    modelfile.write(tmp_path / "a.model", {"language": "xx"}, ARRAYS)
    return tmp_path / "a.model"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    (folder / "text").write_text("The slithy toves did gyre. All mimsy were the BoroGoves.\n" * 9)
    training.train([training.Source(folder / "text")], folder / "model")
    return (folder / "model").read_bytes()


def forge(path, model, change_header=lambda header: None, change_body=lambda body: body):
    """Writes the model with a change that its checksum agrees with."""
    [length] = struct.unpack_from("<I", model, 16)
    header = json.loads(model[20 : 20 + length])
    change_header(header)
    text = json.dumps(header).encode()
    text += b" " * (-(20 + len(text)) % 64)
    rest = text + change_body(model[20 + length :])
    path.write_bytes(model[:12] + struct.pack("<II", zlib.crc32(rest), len(text)) + rest)
    return path


def test_forged_header_is_refused_by_name_or_works(trained, tmp_path):
    chance, refused = random.Random(0), 0
    values = [
        None,
        -1,
        0,
        64,
        10**30,
        1.5,
        "",
        "<f4",
        "|u1",
        "O",
        "\x1b",
        [],
        [-1],
        [1],
        [1, 1],
        {},
    ]

    def change(header):
        table = chance.choice([header, header["facts"], *header["arrays"].values()])
        table[chance.choice(list(table))] = chance.choice(values)

    for attempt in range(200):
        path = forge(tmp_path / f"{attempt}.model", trained, change)
        try:
            with Predictor(model=path, engine="embedded") as predictor:
                assert predictor.suggest("The slithy ")[0].text == "toves"
        except EngineError as error:
            assert path.name in str(error)
            refused += 1
    assert 150 < refused < 200


@pytest.mark.parametrize(
    ("word", "forged"),
    [(b"toves", b"to\nes"), (b"toves", b"t\xc2\x9bes"), (b"BoroGoves", b"Boro\x1b[2Js")],
)
def test_model_whose_word_holds_a_control_character_is_refused(trained, tmp_path, word, forged):
    path = forge(tmp_path / "a.model", trained, change_body=lambda b: b.replace(word, forged))
    with pytest.raises(EngineError, match="words or language are damaged"):
        Model.open(path)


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
