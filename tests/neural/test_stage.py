"""The stage inside the Predictor, on a tiny model with random weights."""

import shutil
import subprocess
import sys
import threading

import numpy as np
import pytest

import tiny_llama
from foretype_engine import Predictor, training
from foretype_engine.neural import layout, stage
from foretype_engine.neural.cache import Cache
from foretype_engine.neural.install import install
from foretype_engine.personal.manage import LearnedWords

TEXT = "the cat sat on the mat. the dog ate the meat. a cat and a dog met the man. " * 20
ASKED = "a dog sat on the "


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    root = tmp_path_factory.mktemp("stage")
    install(tiny_llama.publish(root / "source"), root / "neural", print)
    (root / "text.txt").write_text(TEXT)
    training.train(
        [training.Source(root / "text.txt")], root / "tiny.model", training.Options(language="en")
    )
    return {"model": root / "tiny.model", "neural": root / "neural"}


@pytest.fixture
def embedded(files):
    with Predictor(**files, engine="embedded") as predictor:
        return predictor.suggest(ASKED, 10)


@pytest.fixture
def contexts(monkeypatch):
    """What the network is asked about."""
    seen, predict = [], Cache.predict

    def watched(self, context, branches):
        seen.append(context)
        return predict(self, context, branches)

    monkeypatch.setattr(Cache, "predict", watched)
    return seen


@pytest.mark.parametrize(("owner", "name"), [(stage, "_load"), (Cache, "predict")])
def test_embedded_list_shows_while_the_stage_is_busy(files, embedded, monkeypatch, owner, name):
    release, original = threading.Event(), getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: release.wait() and original(*given))
    with Predictor(**files) as predictor:
        if owner is Cache:
            predictor._stages[0]._loading.result()
        late = [predictor.suggest(ASKED, 10, wait=0.01) for _ in range(3)]
        release.set()
        assert late == [embedded] * 3
        assert predictor.suggest(ASKED, 10) != embedded


def test_processor_without_8_bit_kernels_gets_the_stage_only_by_name(files, embedded, monkeypatch):
    found = np.show_config("dicts")["SIMD Extensions"]
    assert "baseline" in found  # numpy still reports in the form that is imitated here
    monkeypatch.setitem(found, "not found", ["X86_V3", "X86_V4"])
    with Predictor(**files) as auto, Predictor(**files, engine="neural") as named:
        assert auto.suggest(ASKED, 10) == embedded != named.suggest(ASKED, 10)


def test_passes_that_nobody_waits_for_do_not_pile_up(files, contexts):
    release = threading.Event()
    with Predictor(**files) as predictor:
        predictor._stages[0]._loading.result()
        predictor._stages[0]._thread.submit(release.wait)
        for end in range(len(ASKED)):
            predictor.suggest(ASKED[:end], wait=0)
        release.set()
        predictor.suggest("the last ")
    assert len(set(map(tuple, contexts))) <= 2


def test_text_of_one_application_is_never_context_in_another(files, contexts):
    with Predictor(**files) as predictor:
        predictor.suggest(ASKED, app="mail")
        untouched = contexts[-1]
        predictor.suggest("the man met ", app="chat")
        predictor.learn("the man met a cat", app="chat")
        predictor.suggest(ASKED, app="mail")
        assert contexts[-1] == untouched
        predictor.suggest(ASKED, app="chat")
        assert contexts[-1] != untouched


@pytest.mark.parametrize("how", ["forget", "erase"])
def test_erased_text_leaves_the_prompt_and_the_cache(files, contexts, tmp_path, how):
    with Predictor(**files, personal=tmp_path) as earlier:
        earlier.learn("the dog ate")
    with Predictor(**files, personal=tmp_path) as predictor:
        cache = predictor._stages[0]._loading.result().cache
        predictor.suggest(ASKED)
        untouched = contexts[-1]
        predictor.learn("the man met Zorblat")
        predictor.suggest(ASKED)
        assert contexts[-1] != untouched
        held = set(cache._nodes.values())
        if how == "forget":
            predictor.forget("Zorblat")
        else:
            LearnedWords(tmp_path, print).erase()
        predictor.suggest(ASKED)
        assert contexts[-1] == untouched
        assert held.isdisjoint(cache._nodes.values())


@pytest.mark.parametrize(
    "name", [layout.MANIFEST, layout.BODY, "body.bin", layout.EMBEDDINGS, layout.TOKENIZER]
)
def test_damaged_install_is_reported_once_and_the_embedded_list_shows(
    files, embedded, tmp_path, name
):
    folder = shutil.copytree(files["neural"], tmp_path / "neural")
    data = (folder / name).read_bytes()
    (folder / name).write_bytes(data[: len(data) // 2])
    notices = []
    with Predictor(model=files["model"], neural=folder, notify=notices.append) as predictor:
        assert predictor.suggest(ASKED, 10) == predictor.suggest(ASKED, 10) == embedded
    assert len(notices) == 1
    assert "foretype neural install" in notices[0]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\n\n",
        "\ud83d ",
        "<s>",
        "\0",
        "x" * 60,
        "日本語" * 2000,
        "a " * 9000,
        "(the",
        "a\tc",
        "İ",
    ],
    ids=lambda text: ascii(text[:6]),
)
def test_odd_text_gets_a_list_without_repeats(files, text):
    with Predictor(**files) as predictor:
        suggestions = predictor.suggest(text, 50)
    assert len(set(suggestions)) == len(suggestions) <= 50


def test_closing_ends_the_thread(files):
    Predictor(**files).close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("neural")]


@pytest.mark.skipif(sys.platform != "linux", reason="knows where Linux keeps the identifier")
def test_runtime_starts_no_telemetry(files, tmp_path):
    """Left alone, it writes a device identifier and a queue of events into the home folder."""
    program = "import foretype_engine.neural.network as n, sys; n.Network(n.Path(sys.argv[1]), 8)"
    # With nothing inherited, as the runtime holds back by itself where it sees signs of CI.
    bare = {"HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", program, files["neural"]], env=bare, check=True)
    assert list(tmp_path.iterdir()) == []
