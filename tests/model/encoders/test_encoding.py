"""What every added encoder owes the rest of the program."""

import shutil
import subprocess
import sys

import numpy as np
import pytest

from lexreader.app.models.encoders import add_encoder, list_encoders, remove_encoder
from lexreader.app.models.store import load_model
from lexreader.app.segment import segment
from lexreader.app.training.examples import prepare
from lexreader.core.errors import ModelError
from lexreader.core.labelled import LabelledDecision, LabelledSpan
from lexreader.core.labels import Part
from lexreader.model.decoding import Decoding
from lexreader.model.encoders import base, registry
from lexreader.model.encoders.laser_text import normalise
from lexreader.model.encoders.registry import load_encoder
from lexreader.model.model import Model
from lexreader.model.onnx_graph import write_graph
from lexreader.model.storage import write_model
from lexreader.model.training.network import initial_weights
from lexreader.model.training.trainer import Schedule, train
from tests.model.encoders.sources import SENTENCES, write_tiny_bert, write_tiny_laser

PARAGRAPHS = {
    Part.HISTORY: "The tenant rented the orchard for nine years.",
    Part.ARGUMENTATION: "We find that the notice came too late.",
    Part.RULING: "The appeal is dismissed.",
}


@pytest.fixture(params=["laser", "larch/tiny-bert"])
def name(request, tmp_path):
    write = write_tiny_laser if request.param == "laser" else write_tiny_bert
    add_encoder(request.param, write(tmp_path / "source"))
    return request.param


def test_a_vector_depends_on_its_own_sentence_alone(name):
    encoder, sentences = load_encoder(name), [*SENTENCES, ""]
    together = encoder.encode(sentences)
    assert together.dtype == np.float32
    assert np.allclose(np.linalg.norm(together, axis=1), 1, atol=1e-4)
    assert np.allclose(together, np.vstack([encoder.encode([one]) for one in sentences]), atol=1e-3)
    assert np.abs(together[0] - together[1]).max() > 0.02
    assert encoder.encode([]).shape == (0, together.shape[1])


def test_a_model_trained_on_it_labels_a_decision_and_misses_it_once_removed(name, tmp_path):
    text = "\n\n".join(PARAGRAPHS.values())
    spans = [
        LabelledSpan(start := text.index(paragraph), start + len(paragraph), frozenset([part]))
        for part, paragraph in PARAGRAPHS.items()
    ]
    known = prepare(LabelledDecision("orchard", text, tuple(spans)), load_encoder(name))
    random = np.random.default_rng(0)
    start = initial_weights(known.sequence.example().inputs.shape[1], 16, 8, random)
    *_, last = train(start, lambda _: [known.sequence.example], Schedule(epochs=60, rate=0.03), random)
    write_model(Model("mine", load_encoder(name), write_graph(last.weights), Decoding()), tmp_path / "mine")

    model = load_model(str(tmp_path / "mine"))
    assert model.encoder.name == name
    assert [sentence.part for sentence in segment(known.prepared.document, model).sentences] == [*PARAGRAPHS]

    remove_encoder(name)
    with pytest.raises(ModelError, match=f"lexreader encoder add {name}"):
        load_encoder(name)


def test_one_bundled_beside_the_shipped_model_is_found_and_stays(name, home, tmp_path, monkeypatch):
    expected = load_encoder(name).encode(SENTENCES)
    monkeypatch.setattr(registry, "BUNDLED_ENCODERS", shutil.move(home / "encoders", tmp_path / "bundled"))
    assert np.array_equal(load_encoder(name).encode(SENTENCES), expected)
    assert list_encoders()[1][:2] == (name, "bundled")
    with pytest.raises(ModelError, match="part of LexReader"):
        remove_encoder(name)


def test_a_damaged_copy_is_named(name):
    (registry.find_encoder(name) / base.GRAPH_FILE).write_bytes(b"half")
    with pytest.raises(ModelError, match=f"{name} is damaged"):
        load_encoder(name)


@pytest.mark.parametrize("wrong", ["", "..", "../laser", "/laser", "a/b/c", "a--b", "C:\\laser", "a" * 300])
def test_a_name_is_never_a_path(wrong):
    for action in (load_encoder, add_encoder, remove_encoder):
        with pytest.raises(ModelError, match="not an encoder's name"):
            action(wrong)


def test_laser_reads_punctuation_as_in_its_training():
    sentence = "The Tenant’s “notice” ( § 4 ) ; 5 % —\tof 12\xa0500 «\xa0euros»."
    assert normalise(sentence) == 'the tenant\'s "notice" (§ 4); 5% - of 12.500 "euros."'


def imported_by(program):
    program += "; import sys; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", program], text=True).split())


def test_the_default_imports_nothing_for_the_others():
    modules = imported_by("import lexreader; lexreader.segment_text('The appeal is dismissed.')")
    assert not modules & {"sentencepiece", "onnx", "huggingface_hub", "urllib.request", "spacy", "ufal"}


def test_neither_adding_nor_encoding_imports_torch(tmp_path):
    modules = imported_by(
        "from pathlib import Path; from lexreader.app.models.encoders import add_encoder; "
        f"add_encoder('laser', Path({str(write_tiny_laser(tmp_path / 'laser'))!r})); "
        f"add_encoder('tiny', Path({str(write_tiny_bert(tmp_path / 'bert'))!r}))"
    )
    assert "lexreader.model.encoders.laser" in modules
    assert not modules & {"torch", "fairseq", "transformers", "huggingface_hub"}
