"""Tokens and vectors against laser_encoders, torch and transformers."""

import json
import sys
from importlib import import_module
from unittest.mock import MagicMock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import save_file

from lexreader.app.models.encoders import add_encoder
from lexreader.model.arrays import unit_rows
from lexreader.model.encoders.base import GRAPH_FILE
from lexreader.model.encoders.convert import transformer
from lexreader.model.encoders.convert.checkpoint import read_checkpoint
from lexreader.model.encoders.laser_text import normalise
from lexreader.model.encoders.registry import find_encoder, load_encoder
from tests.model.encoders import sources
from tests.model.encoders.sources import SENTENCES

pytestmark = sources.needs_references

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MARKS = [*"aB1 ()%:;.,!?`'\"„“”‘‚’´–—…«»\xa0\t\n\u200b\u2003İΣ", "nº", "ºC", "cm", "''", "  ", "\xa0"]


@pytest.fixture(scope="module")
def torch():
    return import_module("torch")


@pytest.fixture(scope="module")
def laser_encoders(torch):
    """fairseq no longer installs. Only LASER3's classes use it, so empty modules do."""
    with pytest.MonkeyPatch.context() as patch:
        for module in ("", ".data", ".data.dictionary", ".models", ".models.transformer", ".modules"):
            patch.setitem(sys.modules, f"fairseq{module}", MagicMock(TransformerEncoder=object))
        return import_module("laser_encoders.models")


@pytest.fixture(scope="module")
def pieces(tmp_path_factory):
    path = tmp_path_factory.mktemp("laser") / "laser2.spm"
    path.write_bytes(sources.train_pieces([sentence.lower() for sentence in SENTENCES[:-2]], 300))
    return path


@pytest.mark.parametrize("zipped", [True, False])
def test_laser_of_the_real_layout(laser_encoders, torch, pieces, zipped):
    checkpoint = sources.laser_checkpoint(pieces.read_bytes())
    network = laser_encoders.LaserLstmEncoder(**checkpoint["params"])
    network.load_state_dict({name: torch.from_numpy(array) for name, array in checkpoint["model"].items()})
    path = pieces.with_suffix(".pt")
    torch.save(checkpoint | {"model": network.state_dict()}, path, _use_new_zipfile_serialization=zipped)
    reference = laser_encoders.SentenceEncoder(path, max_sentences=4, spm_model=pieces)
    add_encoder("laser", pieces.parent)
    laser = load_encoder("laser")

    tokenised = reference.tokenizer(SENTENCES)
    ids = [reference._tokenize(line).tolist() for line in tokenised]
    assert list(map(laser.tokenise, SENTENCES)) == ids
    assert reference.unk_index in ids[-2]
    expected = reference.encode_sentences(tokenised, normalize_embeddings=True)
    assert expected.shape == (len(SENTENCES), 1024)
    assert np.abs(np.diff(expected, axis=0)).max(axis=1).min() > 0.01  # the sentences can be told apart
    assert np.abs(laser.encode(SENTENCES) - expected).max() < 1e-6


@pytest.fixture(scope="module")
def reference_normalise(laser_encoders, pieces):
    tokenizer = laser_encoders.LaserTokenizer(pieces)
    tokenizer.spm_encoder = MagicMock(encode=lambda text, out_type: [text])
    return tokenizer.tokenize


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(MARKS), min_size=3, max_size=40).map("".join) | st.text())
def test_laser_normalises_any_text_alike(reference_normalise, text):
    assert normalise(text) == reference_normalise(text)


@pytest.mark.parametrize("zipped", [True, False])
def test_tensors_that_share_a_storage_as_on_a_gpu(torch, tmp_path, zipped):
    flat = torch.arange(24.0)
    saved = {
        "turned": flat[4:16].view(3, 4).T,
        "parameter": torch.nn.Parameter(flat[16:]),
        "half": flat.half(),
        "count": torch.tensor(7),
    }
    torch.save(saved, tmp_path / "a.pt", _use_new_zipfile_serialization=zipped)
    read = read_checkpoint(tmp_path / "a.pt")
    assert {name: array.tolist() for name, array in read.items()} == {n: t.tolist() for n, t in saved.items()}


def token_vectors(torch, network, sentences):
    with torch.no_grad():
        return [network(torch.tensor([ids])).last_hidden_state[0].numpy() for ids in sentences]


def test_minilm_by_its_name(torch):
    from transformers import AutoModel, AutoTokenizer

    add_encoder(MINILM)
    ids = AutoTokenizer.from_pretrained(MINILM)(SENTENCES, truncation=True, max_length=128)["input_ids"]
    tokens = token_vectors(torch, AutoModel.from_pretrained(MINILM), ids)
    expected = unit_rows(np.stack([vectors.mean(axis=0) for vectors in tokens]))
    assert (load_encoder(MINILM).encode(SENTENCES) * expected).sum(axis=1).min() > 0.995
    assert (find_encoder(MINILM) / GRAPH_FILE).stat().st_size < 130e6  # it runs in integers


@pytest.mark.parametrize("family", ["bert", "roberta", "xlm-roberta", "camembert"])
def test_each_family_in_floats_with_first_token_pooling_and_a_dense_layer(
    torch, tmp_path, monkeypatch, family
):
    from transformers import AutoConfig, AutoModelForMaskedLM

    monkeypatch.setattr(transformer, "_LEAST_COSINE", 2)
    torch.manual_seed(0)
    tokenizer = sources.write_tokenizer(tmp_path)
    sizes = {"hidden_size": 32, "intermediate_size": 48, "num_hidden_layers": 2, "num_attention_heads": 4}
    config = AutoConfig.for_model(family, vocab_size=tokenizer.get_vocab_size(), **sizes)
    network = AutoModelForMaskedLM.from_config(config).eval()
    for parameter in network.parameters():
        parameter.data += torch.randn_like(parameter) / 5
    # Whole steps, so that the table's eight bits lose nothing.
    words = network.get_input_embeddings().weight.data
    words.copy_(torch.randint_like(words, -127, 128) / 500)[:, 0] = 127 / 500
    config.save_pretrained(tmp_path)
    torch.save(network.state_dict(), tmp_path / "pytorch_model.bin")
    modules = {"Pooling": {"pooling_mode_cls_token": True}, "Dense": {"activation_function": "torch.nn.Tanh"}}
    for kind, module in modules.items():
        (tmp_path / kind).mkdir()
        (tmp_path / kind / "config.json").write_text(json.dumps(module))
    (tmp_path / "modules.json").write_text(json.dumps([{"type": f"st.{m}", "path": m} for m in modules]))
    matrix, bias = (torch.randn(shape).numpy() / 5 for shape in ((8, 32), 8))
    save_file({"linear.weight": matrix, "linear.bias": bias}, tmp_path / "Dense" / "model.safetensors")

    add_encoder("tiny", tmp_path)
    tokens = token_vectors(torch, network.base_model, [tokenizer.encode(s).ids for s in SENTENCES])
    expected = unit_rows(np.tanh(np.stack([vectors[0] for vectors in tokens]) @ matrix.T + bias))
    assert np.abs(load_encoder("tiny").encode(SENTENCES) - expected).max() < 1e-5
