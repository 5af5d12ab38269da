import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from lexreader.app.models import downloads, encoders
from lexreader.app.models.encoders import add_encoder, list_encoders
from lexreader.cli.main import run_command
from lexreader.core.errors import Cancelled, ModelError
from lexreader.model.encoders.registry import load_encoder
from tests.model.encoders.sources import SENTENCES, train_pieces, write_tiny_bert, write_tiny_laser


@pytest.fixture
def source(tmp_path):
    return write_tiny_laser(tmp_path / "source")


@pytest.fixture(autouse=True)
def host(source, monkeypatch):
    """Takes the place of Meta's host in every test. `faults` change its answer for the checkpoint."""

    class Files(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            whole = (source / self.path[1:]).read_bytes()
            faults = server.faults if self.path.endswith(".pt") else {}
            body = faults.get("body", whole)
            self.send_response(faults.get("status", 200))
            self.send_header("Content-Type", faults.get("type", "application/octet-stream"))
            if length := faults.get("length", len(body)):
                self.send_header("Content-Length", length)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Files) as server:
        server.asked, server.faults = [], {}
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(encoders, "LASER_ADDRESS", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def assert_refused(home, message, name="laser", source=None):
    with pytest.raises(ModelError, match=message):
        add_encoder(name, source)
    assert not list(home.glob("encoders/*"))


def test_add_list_and_remove_on_the_command_line(host, home, capsys):
    assert run_command(["encoder", "add", "LASER"]) == 0
    assert "Downloading laser2.pt: 100%" in capsys.readouterr().err
    assert host.asked == ["/laser2.spm", "/laser2.pt"]
    assert [path.name for path in home.glob("encoders/*")] == ["laser"]

    assert run_command(["encoder", "add", "laser"]) == 1
    assert "already installed" in capsys.readouterr().err
    assert run_command(["encoder", "list"]) == 0
    assert "| laser        | added " in capsys.readouterr().out

    assert run_command(["encoder", "remove", "laser"]) == 0
    assert not list(home.glob("encoders/*"))
    assert run_command(["encoder", "remove", "laser"]) == 1
    assert len(host.asked) == 2


def test_a_folder_gives_the_same_encoder_with_no_download_and_is_left_as_it_was(host, source):
    before = {path: path.read_bytes() for path in source.iterdir()}
    assert run_command(["encoder", "add", "laser", "--from", str(source)]) == 0
    assert not host.asked
    assert {path: path.read_bytes() for path in source.iterdir()} == before
    from_folder = load_encoder("laser").encode(SENTENCES)
    encoders.remove_encoder("laser")
    host.faults = {"length": None}
    add_encoder("laser")
    assert np.array_equal(load_encoder("laser").encode(SENTENCES), from_folder)


def test_a_missing_encoder_is_never_fetched_unasked(host):
    with pytest.raises(ModelError, match="not installed"):
        load_encoder("laser")
    assert not host.asked


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ({"status": 403}, "status 403"),
        ({"status": 206}, "status 206"),
        ({"type": "text/html; charset=utf-8"}, "a web page"),
        ({"body": b"<Error>AccessDenied</Error>"}, "not a PyTorch checkpoint"),
        ({"body": b"PK\x03\x04", "length": 5000}, "broke off"),
        ({"length": downloads.LARGEST + 1}, "far larger"),
    ],
)
def test_a_bad_download_installs_nothing(host, home, faults, message):
    host.faults = faults
    assert_refused(home, message)


def test_a_host_that_does_not_answer(host, home, monkeypatch):
    host.shutdown()
    monkeypatch.setattr(downloads, "_PATIENCE", 0.05)
    assert_refused(home, r"laser2\.spm could not be downloaded from 127\.0\.0\.1: timed out")


@pytest.mark.parametrize("stage", ["Downloading laser2.pt", "Converting", "Checking"])
def test_cancelling_leaves_nothing(home, stage):
    def cancel(activity, done, total):
        if activity == stage:
            raise Cancelled

    with pytest.raises(Cancelled):
        add_encoder("laser", progress=cancel)
    assert not list(home.glob("encoders/*"))


def test_what_a_crash_left_is_not_listed_and_is_cleared_later(home, source):
    left = home / "encoders" / ".partial-0"
    (left / "converted").mkdir(parents=True)
    os.utime(left, (0, 0))
    assert [entry.origin for entry in list_encoders()] == ["default"]
    add_encoder("laser", source)
    assert not left.exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda saved: saved.pop("dictionary"), "not a LASER2 encoder"),
        (lambda saved: saved["model"].pop("lstm.weight_hh_l1_reverse"), "not a LASER2 encoder"),
        (lambda saved: saved["model"]["lstm.bias_ih_l0"].fill(np.nan), "not a LASER2 encoder"),
        (lambda saved: saved["dictionary"].clear(), "do not belong together"),
        (lambda saved: saved["model"].update({"embed_tokens.weight": np.ones((204, 5), "f4")}), "do not fit"),
    ],
)
def test_a_checkpoint_of_another_kind(home, source, change, message):
    assert_refused(home, message, source=write_tiny_laser(source, change))


def test_wrong_or_missing_pieces(home, source):
    pieces = source / "laser2.spm"
    pieces.write_bytes(train_pieces(["το δικαστήριο απορρίπτει την έφεση"], 60))
    assert_refused(home, "do not belong together", source=source)
    for content in (b"", b"Not Found"):
        pieces.write_bytes(content)
        assert_refused(home, "not a SentencePiece model", source=source)
    pieces.unlink()
    assert_refused(home, r"has no laser2\.spm", source=source)
    assert_refused(home, "not a folder", source=source / "laser2.pt")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"model_type": "gpt2"}, "its type is gpt2"),
        ({"hidden_act": "relu"}, "hidden_act is relu"),
        ({"num_hidden_layers": 2}, "damaged"),
    ],
)
def test_a_transformer_of_another_kind(home, tmp_path, config, message):
    assert_refused(home, message, "tiny", write_tiny_bert(tmp_path / "bert", **config))


def test_a_pooling_that_would_give_other_vectors_is_refused(home, tmp_path):
    folder = write_tiny_bert(tmp_path / "bert")
    (folder / "pool").mkdir()
    (folder / "pool" / "config.json").write_text(json.dumps({"pooling_mode_max_tokens": True}))
    (folder / "modules.json").write_text(json.dumps([{"type": "models.Pooling", "path": "pool"}]))
    assert_refused(home, "pools by max_tokens", "tiny", folder)
