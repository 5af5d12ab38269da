"""The index follows edits, models, restores and damage, and forgets."""

import shutil
from dataclasses import replace

import pytest

from lexreader.app import annotate
from lexreader.app.library import importing, indexing, metadata
from lexreader.app.library.library import Library
from lexreader.app.models.store import load_model
from lexreader.app.segment import segment
from lexreader.core.annotations import VoiceCorrection
from lexreader.core.errors import Cancelled
from lexreader.core.labels import Label, Part
from lexreader.core.voice import Voice
from lexreader.ingest.prose.plain import read_text
from lexreader.store import catalogue
from lexreader.store.search import index
from tests.store.cases import OTHER_TEXT, TEXT, highlight, notes, shown, span_of
from tests.store.filled_library import found, labelled, shelve
from tests.store.test_safety import files_in, overwrite_a_page, overwrite_header


def as_dissent(library, decision, words):
    return annotate.relabel(library, decision, shown(), span_of(decision, words), Part.DISSENT)


def test_an_opened_decision_is_searchable(library, decision):
    assert found(library, "chimney") == [decision.id]


def test_the_index_follows_a_correction_its_undo_and_its_redo(library, decision):
    assert found(library, "ladder", Part.DISSENT) == []
    decision = as_dissent(library, decision, "Oakes followed hers with a ladder and never lost sight of it.")
    assert found(library, "ladder", Part.DISSENT) == [decision.id]
    assert found(library, "ladder", *set(Part) - {Part.DISSENT}) == []
    decision = library.undo(decision)
    assert found(library, "ladder", Part.DISSENT) == []
    library.redo(decision)
    assert found(library, "ladder", Part.DISSENT) == [decision.id]


def test_a_readers_labels_are_kept_unless_an_edit_has_overtaken_them(library, decision):
    indexing.keep_labels(library, decision, shown(), "test")
    assert metadata.library_rows(library)[0].segments[-1].label is Label.OUTCOME
    as_dissent(library, decision, "Larch shall bear the costs of the proceedings.")
    indexing.keep_labels(library, decision, shown(), "test")
    assert found(library, "costs", Part.DISSENT) == [decision.id]


def test_a_changed_file_is_found_by_its_new_words(library, decision, source):
    assert found(library, "ladder")
    library.open(read_text(TEXT.replace("ladder", "stepstool")), source)
    assert (found(library, "ladder"), found(library, "stepstool")) == ([], [decision.id])


def test_a_restore_takes_the_index_back_and_forth(library, decision):
    library.back_up()
    as_dissent(library, decision, "Oakes followed hers with a ladder and never lost sight of it.")
    added = shelve(library, labelled(ruling="The quillwort is protected."))
    assert found(library, "ladder", Part.DISSENT)
    library.restore(library.backups()[-1])
    assert found(library, "ladder", Part.DISSENT) == []
    library.restore(library.backups()[0])
    assert (found(library, "ladder", Part.DISSENT), found(library, "quillwort")) == ([decision.id], [added])


def test_relabelling_takes_what_another_model_labelled_and_keeps_corrections(library, decision):
    added = shelve(library, labelled(annex=OTHER_TEXT.replace("\n\n", " ")))
    as_dissent(library, decision, "Oakes followed hers with a ladder and never lost sight of it.")
    assert found(library, "ferry", Part.ANNEX) == [added]
    model = load_model()
    assert indexing.relabel_all(library, model) == 1
    expected = segment(library.load(added).document, model)
    part = expected.sentences[expected.sentence_index_at(expected.text.index("ferry"))].part
    assert part is not Part.ANNEX
    assert (found(library, "ferry", Part.ANNEX), found(library, "ferry", part)) == ([], [added])
    assert indexing.relabel_all(library, model) == 0
    mine = replace(model, name="mine")
    assert indexing.relabel_all(library, mine) == 2
    assert found(library, "ladder", Part.DISSENT) == [decision.id]


def test_a_cancelled_relabelling_keeps_what_it_did(library):
    for number in range(3):
        shelve(library, labelled(annex=f"Appeal {number} is dismissed."))

    def stop_at_the_third(activity, done, total):
        if (done, total) == (2, 3):
            raise Cancelled

    with pytest.raises(Cancelled):
        indexing.relabel_all(library, None, stop_at_the_third)
    assert indexing.relabel_all(library) == 1


def test_backups_hold_no_text_of_what_was_only_added(library):
    added = shelve(library, labelled(header="A caption", ruling="The quillwort is protected."))
    library.back_up()
    assert b"quillwort" not in library.backups()[0].path.read_bytes()
    highlight(library, library.load(added), "quillwort", "mine")
    library.close()
    assert b"The quillwort is protected" in library.backups()[0].path.read_bytes()


@pytest.mark.parametrize("spoil", [overwrite_header, overwrite_a_page, lambda path: path.unlink()])
@pytest.mark.parametrize("spares_too", [False, True])
def test_a_lost_index_costs_no_work_and_is_made_again(library, decision, store, tmp_path, spoil, spares_too):
    highlight(library, decision, "bees", "one")
    (tmp_path / "rowan.txt").write_text(OTHER_TEXT)
    importing.add(library, [str(tmp_path / "rowan.txt")], importing.ImportResult(), "Ferries")
    spoil(store.with_name("search.sqlite"))
    if spares_too:
        shutil.rmtree(store.with_name("texts"))
    assert notes(library.open(decision.document)) == ["one"]
    assert found(library, "chimney") == [decision.id]
    if spares_too:
        assert importing.repair(library)
    assert len(found(library, "estuary", collection="Ferries")) == 1
    assert spares_too or not store.with_name("damaged").exists()


def test_an_index_made_by_other_rules_is_made_again(library, monkeypatch):
    added = shelve(library, labelled(ruling="The quillwort is protected."))
    monkeypatch.setattr(index, "RULES", index.RULES + 1)
    assert library.transaction(index.stale) == [added]
    assert found(library, "quillwort", Part.RULING) == [added]


def test_forgetting_leaves_no_word_in_the_index(library, home, source):
    kept = [shelve(library, labelled(history=f"Ferry {n} sailed. " * 50)) for n in range(20)]
    secret = TEXT + "\n\nThe informant Zyxwvut lives at Qqqhamlet."
    opened = library.open(read_text(secret), source)
    added = shelve(library, labelled(history="The witness Xxxjoubert is a minor."), "Course")
    assert found(library, "zyxwvut") == [opened.id]
    library.open(read_text(secret.replace("Qqqhamlet", "Jjjvillage")), source)
    assert found(library, "jjjvillage") == [opened.id]
    library.back_up()

    def left():
        # The index drops the letters that a word shares with the one before it.
        everything = b"".join(files_in(home).values()).lower()
        return [word for word in (b"xwvut", b"qhamlet", b"jvillage", b"xjoubert") if word in everything]

    assert len(left()) >= 3
    library.forget(opened.id, added)
    assert left() == []
    assert set(found(library, "ferry")) == set(kept)


def test_private_mode_adds_searches_and_forgets_in_memory(library, decision, home, tmp_path):
    (tmp_path / "rowan.txt").write_text(OTHER_TEXT)
    before = files_in(home)
    with Library(private=True) as private:
        importing.add(private, [str(tmp_path / "rowan.txt")], importing.ImportResult(), "Secret")
        assert found(private, "chimney") == []
        private.forget(*found(private, "estuary"))
        assert metadata.library_rows(private) == []
    assert files_in(home) == before


def test_voices_are_stored_later_than_labels_and_follow_a_correction(library, decision):
    def stored():
        return library.transaction(lambda db: catalogue.labels_of(db, decision.id)).voices

    indexing.update_index(library)
    assert stored() is None
    assert [indexing.update_voices(library) for _ in range(2)] == [1, 0]
    assert stored()[0].voice is Voice.COURT and stored()[-1].end == len(decision.document.text)
    quoted = VoiceCorrection(*span_of(decision, "The law"), Voice.AUTHORITY)
    library.edit(decision, "Voice", lambda annotations: replace(annotations, voices=(quoted,)))
    indexing.update_index(library)
    assert stored() is None and indexing.update_voices(library) == 1
    assert any(start <= quoted.start < end and voice is quoted.voice for start, end, voice in stored())
