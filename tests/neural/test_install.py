"""`foretype neural install|remove`, from a folder and from a model hub on the loopback address."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner
from filelock import FileLock

import tiny_llama
from foretype import paths
from foretype.cli import main
from foretype_engine.neural import layout

# The command as it is, with the tiny model's digests in place of the real one's.
INSTALL = """
import dataclasses
from foretype.cli import main
from foretype_engine.neural.download import RELEASES
RELEASES["small"] = dataclasses.replace(RELEASES["small"], digests={digests})
main(["neural", "install"])
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return paths.neural_folder()


@pytest.fixture
def source(tmp_path):
    return tiny_llama.publish(tmp_path / "source")


def neural(*arguments):
    return CliRunner().invoke(main, ["neural", *map(str, arguments)], catch_exceptions=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def leftovers(folder):
    return [path for path in folder.parent.iterdir() if path != folder and path.suffix != ".lock"]


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        data = (self.server.source / self.path.rpartition("/")[2]).read_bytes()
        self.send_response(404 if self.server.fault == "missing" else 200)
        self.send_header("X-Repo-Commit", self.path.split("/")[-2])
        self.send_header("ETag", hashlib.sha256(data).hexdigest())
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        return data

    def do_GET(self):
        data = self.do_HEAD()
        fault = self.path.endswith("safetensors") and self.server.fault
        if fault == "stall":
            self.wfile.write(data[:1000])
            self.server.stalled.set()
            self.rfile.read()
        else:
            self.wfile.write(data[:-1] + bytes([data[-1] ^ 1]) if fault == "damage" else data)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(source, folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.source, server.fault, server.stalled = source, None, threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        server.shutdown()


def download(hub):
    digests = {
        name: hashlib.sha256(data).hexdigest() for name, data in contents(hub.source).items()
    }
    address = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "no_proxy": "127.0.0.1"}
    return subprocess.Popen(
        [sys.executable, "-c", INSTALL.format(digests=digests)],
        env=os.environ | address,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def test_install_from_a_folder_then_remove(source, folder):
    assert neural("install", source).exit_code == 0
    assert layout.is_installed(folder)
    assert "Removed" in neural("remove").output
    assert not folder.exists()
    assert not leftovers(folder)
    assert "No language model" in neural("remove").output


def test_install_replaces_the_model(source, folder, tmp_path):
    neural("install", source)
    before = contents(folder)
    assert neural("install", tiny_llama.publish(tmp_path / "other", seed=1)).exit_code == 0
    assert contents(folder).keys() == before.keys()
    assert contents(folder) != before


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("config.json", None, "has no config.json"),
        ("config.json", b"[1]", "config.json is not a JSON object"),
        ("config.json", b'{"model_type": "gpt2"}', 'model_type must be "llama"'),
        ("config.json", b"{}", "hidden_size is missing"),
        ("tokenizer.json", b"{", "tokenizer.json is missing or damaged"),
        ("model.safetensors", b"version https://git-lfs", "model.safetensors can't be read"),
    ],
)
def test_bad_file_is_named_and_the_installed_model_kept(source, folder, name, data, message):
    neural("install", source)
    before = contents(folder)
    (source / name).unlink()
    if data:
        (source / name).write_bytes(data)
    result = neural("install", source)
    assert (result.exit_code, message in result.output) == (1, True), result.output
    assert contents(folder) == before
    assert not leftovers(folder)


@pytest.mark.parametrize(
    "change",
    [
        {"num_hidden_layers": 3},
        {"num_attention_heads": 0},
        {"num_key_value_heads": 3},
        {"hidden_size": 64},
        {"bos_token_id": 999},
        {"vocab_size": 300},
        {"rope_theta": "high"},
    ],
    ids=str,
)
def test_configuration_that_misdescribes_the_weights_is_refused(folder, tmp_path, change):
    result = neural("install", tiny_llama.publish(tmp_path / "source", **change))
    assert result.exit_code == 1
    assert not folder.exists()


def test_second_installer_is_refused(source, folder):
    folder.parent.mkdir(parents=True)
    with FileLock(folder.with_suffix(".lock")):
        assert "still running" in neural("install", source).output


def test_missing_library_is_named(source, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "filelock", None)
    assert "needs the package filelock" in neural("install", source).output


@pytest.mark.parametrize(
    ("fault", "message"), [("missing", "couldn't download"), ("damage", "arrived damaged")]
)
def test_failed_download_installs_nothing(hub, folder, fault, message):
    hub.fault = fault
    process = download(hub)
    output, _ = process.communicate()
    assert (process.returncode, message in output, "Traceback" in output) == (1, True, False)
    assert not folder.exists()
    assert not leftovers(folder)


def test_killed_download_installs_nothing_and_the_next_one_tidies_up(hub, folder):
    hub.fault = "stall"
    with download(hub) as process:
        assert hub.stalled.wait(120)
        process.kill()
    assert not folder.exists()
    hub.fault = None
    process = download(hub)
    output, _ = process.communicate()
    assert process.returncode == 0, output
    assert layout.is_installed(folder)
    assert not leftovers(folder)
