"""No text or note is lost or hidden by damage or a read-only disk, and none is stored unasked."""

from dataclasses import fields, replace

import pytest

from lexreader.app.annotate import change_highlight
from lexreader.app.library import files, importing, metadata, privacy
from lexreader.app.library.library import Library
from lexreader.app.library.readonly import read_stored_scan
from lexreader.app.library.saved import Storing
from lexreader.core.document import Document, FileHighlight, TextBox
from lexreader.core.errors import StoreError
from lexreader.ingest.formats import read_file
from lexreader.ingest.prose.plain import read_text
from lexreader.store import connections, database
from lexreader.store.serialise import LAYOUT
from tests.store.cases import OTHER_TEXT, TEXT, highlight, notes
from tests.store.filled_library import found, labelled, shelve
from tests.store.test_safety import files_in, overwrite_a_page, overwrite_header


def holding(home, words):
    return [path.name for path, content in files_in(home).items() if words.encode() in content]


def add_and_delete(library, path):
    path.write_text(OTHER_TEXT)
    importing.add(library, [str(path)], importing.ImportResult())
    path.unlink()
    return found(library, "estuary")[0]


@pytest.mark.parametrize("spoil", [overwrite_header, overwrite_a_page, lambda path: path.unlink()])
def test_a_text_whose_file_has_gone_outlives_the_index(library, source, store, spoil):
    added = add_and_delete(library, source)
    spoil(store.with_name("search.sqlite"))
    assert library.load(added).document.text == read_text(OTHER_TEXT).text
    assert found(library, "estuary") == [added]
    library.forget(added)
    assert not any(store.with_name("texts").iterdir())


def test_an_index_that_may_hold_the_only_copy_is_set_aside(library, store):
    shelve(library, labelled(ruling="The quillwort is protected."))
    overwrite_header(store.with_name("search.sqlite"))
    assert found(library, "quillwort") == []
    assert holding(store.with_name("damaged"), "The quillwort is protected.")


def test_what_came_after_a_restored_backup_can_still_be_forgotten(library, decision, source, home):
    library.back_up()
    added = add_and_delete(library, source.with_name("added.txt"))
    opened = highlight(library, library.open(read_text("The quillwort is protected.")), "quillwort", "later")
    library.restore(library.backups()[-1])
    assert {entry.id for entry in library.entries()} == {decision.id, added, opened.id}
    assert notes(library.load(opened.id)) == [] and found(library, "estuary") == [added]
    library.forget(added, opened.id)
    assert holding(home, "estuary") == holding(home, "quillwort") == []


def test_what_only_the_index_holds_after_a_recovery_is_listed_again(library, source, store, home):
    added = add_and_delete(library, source)
    overwrite_header(store)
    library = Library()
    assert found(library, "estuary") == [added]
    library.forget(added)
    assert holding(home, "estuary") == []


@pytest.mark.parametrize("pragma", ["query_only = ON", "max_page_count = 1"], ids=["read-only", "full"])
def test_a_disk_that_takes_no_write_hides_no_note(library, decision, monkeypatch, pragma):
    highlight(library, decision, "bees", "mine")
    assert found(library, "chimney")

    def connect(path):
        db = connections.connect(path)
        if path:
            db.execute(f"PRAGMA {pragma}")
        return db

    monkeypatch.setattr(database, "connect", connect)
    library = privacy.open_library()
    longer = library.open(read_text(TEXT + "\n\nMore." * 20 + " " + "x" * 80), decision.source)
    library.open(read_text(OTHER_TEXT * 200))
    assert notes(longer) == ["mine"] and found(library, "chimney") == [decision.id]
    assert "cannot be saved" in library.take_notices()[0]
    with pytest.raises(StoreError, match="nothing was saved"):
        highlight(library, longer, "honey", "long " * 10_000)


def test_damage_does_not_end_private_mode(library, decision, store):
    privacy.switch_private(library, True)
    overwrite_header(store)
    assert privacy.open_library().private
    with pytest.raises(StoreError, match="Private mode is on"):
        privacy.refuse_private_mode()
    assert not privacy.switch_private(None, False).private and not privacy.is_private()


def test_private_mode_as_format_1_kept_it_is_honoured_and_then_outlasts_damage(library, store):
    library.save_setting("private", True)
    assert privacy.open_library().private
    overwrite_header(store)
    assert privacy.is_private()


@pytest.mark.parametrize("storing", [Storing.NEVER, Storing.IF_KNOWN])
def test_a_decision_opened_privately_is_stored_only_on_request(library, decision, home, storing):
    before = files_in(home)
    private = library.open(read_text(OTHER_TEXT), "/fictional/rowan.txt", storing)
    private = library.redo(library.undo(highlight(library, private, "ferry", "mine")))
    metadata.change_details(library, private.id, private.details._replace(title="Ferry"))
    private = library.refresh(library.save_position(private, 9))
    assert private.private and files_in(home) == before
    assert [entry.id for entry in library.entries()] == [decision.id]
    assert not files.keep_in_library(library, private).private
    kept = Library().open(read_text(OTHER_TEXT), storing=Storing.IF_KNOWN)
    assert (kept.private, kept.title, notes(kept)) == (False, "Ferry", ["mine"])


def test_a_scan_comes_back_whole_but_only_from_the_same_file_and_language(library, source):
    source.write_text(TEXT)
    scan = replace(read_file(source), ocr_pages=(1,), boxes=(TextBox(0, 8, 1, 0.25, 0.5, 0.75, 0.625),))
    files.keep_scan(library, library.open(scan), "eng")
    assert read_stored_scan(source, "eng") == scan
    assert read_stored_scan(source, None) is None
    source.write_text(TEXT.replace("allowed", "refused"))
    assert read_stored_scan(source, "eng") is None


def test_every_field_of_a_document_is_stored_or_known_not_to_be():
    assert {field.name for field in fields(Document)} - {*LAYOUT} == {
        "text",
        "source",
        "boxes",
        "file_digest",
    }


@pytest.mark.parametrize(
    ("in_file", "expected"), [("", ["mine"]), ("mi", ["mine"]), ("old", ["mine", "old"])]
)
def test_a_files_highlight_that_was_edited_privately_is_kept_under_one_id(library, in_file, expected):
    document = replace(read_text(OTHER_TEXT), highlights=(FileHighlight(0, 20, note=in_file),))
    private = library.open(document, storing=Storing.NEVER)
    private = change_highlight(library, private, private.highlights[0].id, note="mine")
    kept = files.keep_in_library(library, private)
    assert sorted(one.note for one in kept.highlights) == expected
    assert len({one.id for one in kept.highlights}) == len(expected)


def test_the_file_of_a_decision_opened_privately_is_known(library, source):
    private = library.open(read_text(OTHER_TEXT), source, Storing.NEVER)
    assert files.sources_of(library, [private.id]) == [source.resolve()]
