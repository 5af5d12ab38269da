import json
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import load, save

from lexreader.app import annotate
from lexreader.app.library.library import Library
from lexreader.app.models.info import History
from lexreader.app.models.store import ModelStore, load_model
from lexreader.app.segment import segment
from lexreader.app.training import share
from lexreader.app.training.corrections_io import export_corrections, import_corrections
from lexreader.app.training.examples import correction_stats, from_library
from lexreader.app.training.provenance import models_trained_on
from lexreader.app.training.suggest import what_to_correct
from lexreader.core.document import Span
from lexreader.core.errors import ModelError, UnreadableFile
from lexreader.core.labels import Label
from lexreader.ingest.prose.plain import read_text
from lexreader.model.training.finetune import FinetuneOptions
from tests.app.training.courts import decision, examples, labelled_file


@pytest.fixture
def model_file(store, harbour_model, tmp_path):
    history = History("Harbour", 2, library_ids={"digest": "library-id"})
    share.export_model(store, store.save(harbour_model, history), tmp_path / "h.lexmodel")
    return tmp_path / "h.lexmodel"


@pytest.fixture
def library():
    with Library() as library:
        yield library


def corrected(library, text, words, label):
    opened = library.open(read_text(text))
    start = opened.document.text.index(words)
    return annotate.relabel(
        library, opened, segment(opened.document, load_model()), Span(start, start), label
    )


def test_a_colleague_gets_the_same_labels_and_no_text(model_file, harbour_model, tmp_path, monkeypatch):
    assert not any(word in model_file.read_bytes() for word in (b"pennant", b"harbour 0", b"library-id"))
    monkeypatch.setenv("LEXREADER_HOME", str(tmp_path / "colleague"))
    assert share.import_model(ModelStore(), model_file).name == "Harbour"
    assert load_model().name == "default"
    for court in ("harbour", "orchard"):
        document = read_text(decision(court, 50).text)
        assert segment(document, load_model("Harbour")) == segment(document, harbour_model)


def test_a_model_with_its_own_base_travels_too(store, train, tmp_path):
    own = train(examples("harbour", [0]), "Own", finetuning=FinetuneOptions(effort=0.1, everywhere=True)).info
    share.export_model(store, own, tmp_path / "own")
    copy = store.load(share.import_model(store, tmp_path / "own", "Copy"))
    document = read_text(decision("orchard", 0).text)
    assert replace(segment(document, copy), model="Own") == segment(document, store.load(own))


def with_facts(**changed):
    def change(arrays):
        facts = json.loads(arrays["model.facts"].tobytes()) | changed
        return {"model.facts": np.frombuffer(json.dumps(facts).encode(), np.uint8)}

    return change


@pytest.mark.parametrize(
    "change",
    [
        lambda arrays: {"weights0.output": arrays["weights0.output"] * np.float32("nan")},
        lambda arrays: {"weights0.output": arrays["weights0.output"][:-1]},
        lambda arrays: {"weights0.gru_state": np.zeros((2, 0, 10**6), np.float32)},
        lambda arrays: {"weights0.extra": np.zeros(1, np.float32)},
        lambda arrays: {"graph.onnx": np.zeros(9, np.uint8)},
        lambda arrays: {"courts0.counts": arrays["courts0.counts"] * 0},
        lambda arrays: {"courts0.styles": arrays["courts0.styles"] * np.float32("nan")},
        lambda arrays: {"habits0-0.decisions": arrays["habits0-0.decisions"] * 0},
        lambda arrays: {"habits0-0.keys": arrays["habits0-0.keys"][::-1].copy()},
        lambda arrays: {"habits0-0.uses": arrays["habits0-0.uses"] * 0 - 1},
        lambda arrays: {"habits0-0.opened": arrays["habits0-0.opened"][1:]},
        lambda arrays: {"habits0-0.meanings": arrays["habits0-0.meanings"] * 1000},
        lambda arrays: {"habits0-0.moves": arrays["habits0-0.moves"] * np.float32("nan")},
        lambda arrays: {"habits0-1.moves": arrays["habits0-0.moves"]},
        with_facts(format=99),
        with_facts(name="default"),
        with_facts(name=7),
        with_facts(encoder="../elsewhere"),
        with_facts(probe=[1.0] * 48),
        with_facts(probe=[10**400] * 48),
        with_facts(figures=[1, "<b>", 2]),
        with_facts(learned_from=[[], ["some words"]]),
        with_facts(learned_from=[[]]),
    ],
)
def test_a_file_that_is_not_as_it_should_be_is_refused(model_file, store, change):
    arrays = load(model_file.read_bytes())
    model_file.write_bytes(save(arrays | change(arrays)))
    with pytest.raises(ModelError):
        share.import_model(store, model_file)
    assert len(store.infos()) == 2


def test_a_cut_empty_or_oversized_file_is_refused(model_file, store, monkeypatch):
    whole = model_file.read_bytes()
    for content in (whole[:-9], b"", b"%PDF-1.7 and so on"):
        model_file.write_bytes(content)
        with pytest.raises(ModelError, match="not a LexReader model"):
            share.import_model(store, model_file)
    monkeypatch.setattr(share, "LARGEST_FILE", 5)
    with pytest.raises(ModelError, match="larger than"):
        share.import_model(store, model_file)


def test_colleagues_pool_their_corrections_and_keep_their_own(library, tmp_path):
    text = decision("harbour", 0).text
    corrected(library, text, "A green", Label.OUTCOME)
    sent = [
        corrected(library, text, "Sealed", Label.HEADING),
        corrected(library, decision("orchard", 0).text, "Blossom", Label.OUTCOME),
    ]
    export_corrections(library, [one.id for one in sent], tmp_path / "pool.jsonl")
    with Library(tmp_path / "colleague") as theirs:
        own = corrected(theirs, text, "Sealed", Label.OTHER)
        pooled = import_corrections(theirs, tmp_path / "pool.jsonl")
        assert (pooled.imported, pooled.disputed, len(theirs.entries())) == (2, 1, 2)
        assert theirs.load(own.id).corrections == (sent[0].corrections[0], *own.corrections)
        assert import_corrections(theirs, tmp_path / "pool.jsonl").unchanged == 2
        assert theirs.undo(theirs.load(own.id)).corrections == own.corrections


def test_a_decision_labelled_throughout_arrives_reviewed_and_a_bad_file_not_at_all(library, tmp_path):
    path = labelled_file(tmp_path / "l.jsonl", [decision("harbour", 0)])
    (tmp_path / "bad.jsonl").write_bytes(path.read_bytes() + b"{")
    with pytest.raises(UnreadableFile, match="Line 2"):
        import_corrections(library, tmp_path / "bad.jsonl")
    assert not library.entries()
    import_corrections(library, path)
    assert [(one.title, one.reviewed) for one in correction_stats(library)] == [("harbour 0", True)]


def test_forgetting_names_the_models_that_learned_from_a_decision(library, store, train):
    taught, other = (
        corrected(library, decision("harbour", n).text, "A green", Label.OUTCOME) for n in (0, 1)
    )
    train(from_library(library, [taught.id], load_model().encoder), "First", activate=True)
    train(examples("orchard", [0]), "Heir")
    assert models_trained_on(library, store, [taught.id]) == ["Heir", "First"]
    assert models_trained_on(library, store, [other.id]) == []


def test_the_ranking_puts_the_untaught_court_first_and_leaves_out_what_is_reviewed(
    library, harbour_model, tmp_path
):
    import_corrections(library, labelled_file(tmp_path / "l.jsonl", [decision("orchard", 9)]))
    ids = {library.open(read_text(decision(c, n).text)).id: c for c in ("harbour", "orchard") for n in (5, 6)}
    ranked = what_to_correct(library, harbour_model)
    assert sorted(one.id for one in ranked) == sorted(ids) and ids[ranked[0].id] == "orchard"
    span, _, quote = ranked[0].passages[0]
    assert library.load(ranked[0].id).document.text.startswith(quote, span.start)
