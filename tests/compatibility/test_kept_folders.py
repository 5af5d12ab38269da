"""What earlier versions saved must open whole. If one of these fails, write a migration: keep the files."""

import shutil
from dataclasses import replace

import pytest

from lexreader.app.brief import brief_of
from lexreader.app.library import collections, indexing, metadata, search
from lexreader.app.library.library import Library
from lexreader.app.library.readonly import read_saved
from lexreader.app.models.store import ModelStore, load_model
from lexreader.app.segment import segment
from lexreader.app.sharing.receiving import receive
from lexreader.app.training.provenance import models_trained_on
from lexreader.app.training.share import import_model
from lexreader.app.training.train import TrainOptions, train
from lexreader.app.voices import score_voices
from lexreader.core.annotations import Annotations, ResultCorrection
from lexreader.core.labels import Label, Part
from lexreader.core.result import ResultKind
from lexreader.core.voice import VOICES, Voice
from lexreader.gui.state.preferences import Preferences
from lexreader.ingest.formats import read_bytes
from lexreader.ingest.prose.plain import read_text
from lexreader.store import catalogue
from tests.app.training.courts import accuracy, decision, examples
from tests.app.training.test_voices import pleas
from tests.compatibility import layers
from tests.compatibility.make_fixture import KEPT, TODAY, TODAYS_LAYERS, TODAYS_SHARE
from tests.ingest.revised_judgment import DOCX
from tests.store.test_safety import files_in


@pytest.fixture(params=sorted(KEPT.glob("library-*")), ids=lambda folder: folder.name)
def library(request, home):
    shutil.copytree(request.param, home, dirs_exist_ok=True)
    with Library() as library:
        yield library
        assert library.take_notices() == []


def called(library, title):
    return library.load(
        next(card.id for card in metadata.library_rows(library) if card.details.title == title)
    )


def quoted(decision, marks):
    return [decision.document.text[mark.start : mark.end] for mark in marks]


def test_todays_formats_have_a_kept_folder():
    kept = TODAY, TODAYS_LAYERS, TODAYS_SHARE
    assert all(path.exists() for path in kept), "run python -m tests.compatibility.make_fixture"


@pytest.mark.parametrize("kept", sorted(KEPT.glob("layers-*")), ids=lambda folder: folder.name)
def test_work_in_every_layer_opens_whole_from_the_library_and_from_a_shared_file(kept, home):
    shutil.copytree(kept, home, dirs_exist_ok=True)
    with Library() as library:
        assert library.open(layers.DOCUMENT).annotations == layers.WORK
    with Library(private=True) as library:
        work = library.load(*receive(library, kept / "wren.lexshare", own=True).ids).annotations
    assert [(one.note, one.author) for one in work.highlights] == [("See Ash.", "Ben")]
    assert replace(work, highlights=layers.WORK.highlights) == layers.WORK


def test_corrections_notes_and_details_are_found_from_the_file(library):
    ferry = library.open(read_bytes(DOCX))
    assert (ferry.details, ferry.position) == (("Ferry", "Fictional Court", "2031-05-20", "A 1/31", None), 70)
    assert quoted(ferry, ferry.corrections) == ["2. Two points", "4. The appeal is allowed."]
    assert [(c.label, c.part, c.starts_here) for c in ferry.corrections] == [
        (Label.BACKGROUND, Part.SUBMISSIONS, False),
        (Label.OUTCOME, None, True),
    ]
    assert quoted(ferry, ferry.highlights) == ["𠮷田", "Gazette"]
    assert [(h.category, h.note) for h in ferry.highlights] == [("Doubt", "Proč?\n<b>§ 5"), ("Rule", "")]


def test_the_stored_copy_keeps_its_layout_and_its_brief(library):
    ferry = called(library, "Ferry")
    document = ferry.document
    assert ferry.source.name == "ferry.docx" and quoted(ferry, document.emphases) == ["Quay v Pier"]
    assert quoted(ferry, [marker.note for marker in document.note_references])[1] == "i To be assessed."
    assert [block.number for block in document.blocks if block.number] == ["1", "2", "3", "4", "1", "i"]
    brief = brief_of(segment(document, load_model(), ferry.corrections), ferry.annotations)
    excerpts = {section.title: [excerpt.words for excerpt in section.excerpts] for section in brief.sections}
    assert (excerpts["Reasoning"], excerpts["Rule"]) == (["Costs follow."], ["Gazette"])


def test_the_undo_history_runs_both_ways(library):
    ferry = library.redo(called(library, "Ferry"))
    assert "Undone" in [highlight.note for highlight in ferry.highlights] and not ferry.can_redo
    undone = []
    while ferry.can_undo:
        undone.append(ferry.undo_name)
        ferry = library.undo(ferry)
    assert undone == ["Highlight", "Add to Brief", "Highlight", "Highlight", "Start Part", "Relabel"]
    assert ferry.annotations == Annotations()


def test_a_review_and_an_unplaced_note(library):
    harbour = called(library, "harbour 0")
    parts = [Part.HEADER, Part.HISTORY, Part.RULING, Part.ARGUMENTATION, Part.FOOTER]
    labels = harbour.annotations.own.labels
    assert harbour.reviewed and [correction.part for correction in labels] == parts
    assert "\n".join(quoted(harbour, labels)) == harbour.document.text
    assert [(u.quote, u.item.note) for u in called(library, "Draft").unplaced] == [
        ("in secret", "Since redrafted")
    ]


def test_collections_search_and_settings(library):
    cards = metadata.library_rows(library)
    assert len(cards) == 5 and collections.list_collections(library) == ["Empty", "Tolls"]
    assert sorted(card.details.title for card in cards if "Tolls" in card.collections) == ["Added", "Ferry"]
    added = called(library, "Added")
    assert [stretch.page for stretch in added.document.pages] == [1, 2, 1, 2]
    assert search.search(library, search.Search("charter", ())) == [added.id]
    assert ("Doubt", "#123456") in library.categories()
    preferences = Preferences.from_stored(library.setting("preferences"))
    assert (preferences.theme, preferences.zoom) == ("dark", 120)


def test_the_tuned_model_is_in_use_and_still_knows_its_court(library):
    model = load_model()
    assert model.name == "Harbour" and accuracy(model, "harbour") == 1 > accuracy(
        load_model("default"), "harbour"
    )
    assert len(models_trained_on(library, ModelStore(), [called(library, "harbour 0").id])) == 1
    assert ModelStore().roll_back().shipped


def test_the_shared_model_file_is_imported(library, home):
    store = ModelStore()
    assert accuracy(store.load(import_model(store, home / "harbour.lexmodel", "Shared")), "harbour") == 1


@pytest.mark.parametrize("kept", sorted(KEPT.glob("library-*"))[1:], ids=lambda folder: folder.name)
def test_taught_voices_are_still_heard(kept, home):
    """The first format had none."""
    shutil.copytree(kept, home, dirs_exist_ok=True)
    store = ModelStore()
    shared = store.load(import_model(store, home / "harbour.lexmodel", "Shared"))
    shown = segment(read_text(decision("harbour", 90).text), load_model("default"))
    untaught = score_voices(shown, load_model("default"))
    start, end = pleas("harbour", shown.text)
    pleaded = (untaught.starts >= start) & (untaught.starts < end)
    for model in (load_model(), shared):
        moved = (score_voices(shown, model).scores - untaught.scores)[pleaded, 0]
        assert pleaded.any() and (moved.argmax(axis=1) == VOICES.index(Voice.PARTY)).all()


@pytest.mark.parametrize("kept", sorted(KEPT.glob("library-*")), ids=lambda folder: folder.name)
def test_a_kept_model_is_taught_further_with_the_habits_that_it_has(kept, home):
    shutil.copytree(kept, home, dirs_exist_ok=True)
    stored = 2 if load_model().manifest["format"] >= 3 else 0
    train(ModelStore(), load_model(), examples("harbour", [5, 6]), TrainOptions("Further", activate=True))
    (specialist,) = load_model().specialists
    assert specialist.habits[0].decisions == stored + 2 and accuracy(load_model(), "harbour") == 1


def test_results_and_opinions_are_stored_with_the_labels_and_follow_a_correction(library):
    def row():
        indexing.update_index(library)
        return next(row for row in metadata.library_rows(library) if row.id == ferry.id)

    ferry = called(library, "Ferry")
    assert row().result_in_words == "Appeal allowed"
    opinions = segment(ferry.document, load_model(), ferry.corrections).opinions
    assert library.transaction(lambda db: catalogue.labels_of(db, ferry.id)).opinions == opinions
    chosen = ResultCorrection(row().result.start, row().result.end, ResultKind.DISMISSED)
    library.edit(ferry, "Result", lambda annotations: replace(annotations, results=(chosen,)))
    assert row().result.kind is ResultKind.DISMISSED


@pytest.mark.parametrize("kept", sorted(KEPT.glob("library-*")), ids=lambda folder: folder.name)
def test_work_and_typed_details_are_read_without_an_upgrade_or_any_write(kept, home):
    shutil.copytree(kept, home, dirs_exist_ok=True)
    before, document = files_in(home), read_bytes(DOCX)
    revised = replace(read_text(document.text + "\n\nSo ordered."), source="/fictional/ferry.docx")
    for saved in map(read_saved, (document, revised)):
        assert saved.edited == {
            "title": "Ferry",
            "court": "Fictional Court",
            "date": "2031-05-20",
            "number": "A 1/31",
        }
        assert len(saved.annotations.corrections) == len(saved.annotations.highlights) == 2
        assert [(e.section, e.choice) for e in saved.annotations.brief_edits] == [("reasoning", "added")]
    assert files_in(home) == before


@pytest.mark.parametrize("path", sorted(KEPT.glob("*.lexshare")), ids=lambda path: path.name)
def test_a_shared_file_imports_whole(path, home):
    with Library() as library:
        ferry, reviewed = map(library.load, receive(library, path, own=True).ids)
        assert dict(library.categories())["Doubt"] == "#123456"
        assert collections.list_collections(library) == ["Tolls"]
    assert ferry.details[:4] == ("Ferry", "Fictional Court", "2031-05-20", "A 1/31") and reviewed.reviewed
    assert quoted(ferry, ferry.corrections) == ["2. Two points", "4. The appeal is allowed."]
    assert [(h.category, h.note) for h in ferry.highlights] == [("Doubt", "Proč?\n<b>§ 5"), ("Rule", "")]
    assert quoted(ferry, ferry.annotations.brief_edits) == ["Costs follow."]
    assert ferry.document.note_references and ferry.document.tables()


def test_an_edit_rewrites_no_highlight_that_an_earlier_version_stored(library):
    ferry = library.open(read_bytes(DOCX))
    assert [h.author for h in ferry.highlights] == ["", ""]
    assert library.edit(ferry, "Nothing", lambda work: work).undo_name == ferry.undo_name
