"""Sharing and importing in the window, and restoring a chosen file."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtWidgets import QFileDialog

from lexreader.app.library.library import Library
from lexreader.app.library.saved import Storing
from lexreader.app.sharing.file import read_share
from lexreader.app.sharing.sending import send
from lexreader.gui.state.locations import describe
from lexreader.ingest.prose.plain import read_text
from tests.app.test_sharing import EVERYTHING, TEXT, worked
from tests.compatibility.make_fixture import KEPT
from tests.gui.judgment import judgment


def shared(folder, *texts):
    with Library(folder / "ana") as ana:
        ids = [worked(ana).id, *(ana.open(read_text(text)).id for text in texts)]
        send(ana, ids, folder / "marsh.lexshare", EVERYTHING, "Ana", "Torts" if texts else "")
    return folder / "marsh.lexshare"


def pick(user, path):
    dialog = user.dialog()
    assert isinstance(dialog, QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.reject()
    user.settle()


@pytest.mark.parametrize("ticked", [False, True])
def test_notes_are_shared_only_when_ticked_and_signed(reader, ticked):
    reader.click_on("Reason 0 ")
    reader.press("N")
    reader.dialog()
    reader.type("Unconvincing")
    reader.answer("Save")
    reader.choose("file.share")
    dialog = reader.dialog()
    if ticked:
        dialog.boxes["notes"].click()
        assert not dialog.main_button.isEnabled()
        dialog.name.setText("Ben")
    reader.answer("Share…")
    reader.answer("Save")
    (path,) = reader.folder.glob("*.lexshare")
    assert ("Unconvincing" in path.read_text("utf-8"), read_share(path).header.sender) == (
        ticked,
        "Ben" * ticked,
    )


def test_opening_a_shared_file_merges_it_into_the_open_decision(user):
    user.open(TEXT)
    user.open_file(shared(user.folder))
    assert len(user.session.decisions) == 1
    assert user.decision.remark_at(user.span_of("fairly").start) == "Rule · Ana\nAna doubts this"
    assert "Imported from Ana." in user.reads(user.status)
    offset = user.span_of("company says").start
    assert "label from Ana" in describe(user.decision.view_model, offset, user.decision.annotations.labels)
    user.click_on("fairly")
    user.press("N")
    assert "Ana: Ana doubts this" in user.reads(user.dialog())
    user.type("I do not")
    user.answer("Save")
    assert {h.signed_note for h in user.decision.annotations.highlights} == {
        "Ana: Ana doubts this",
        "I do not",
        "",
    }
    user.press("Ctrl+Z", "Ctrl+Z")
    assert not user.decision.annotations.highlights and not user.decision.stored.corrections


def test_a_collection_arrives_in_the_library_and_can_be_shared_on(user):
    view = user.window.library.come_forward()
    view.add([str(shared(user.folder, judgment()))])
    user.settle()
    assert [row.collections for row in view.list_model.rows] == [("Torts",)] * 2
    assert all(row.segments for row in view.list_model.rows) and not user.session.decisions
    user.click_entry(view.collections_panel.list, 1)
    assert view.list_model.library_filter.collection == "Torts"
    assert view.selection.share.isEnabled() and view.selection.briefs.isEnabled()
    view.selection.share.trigger()
    user.answer("Share…")
    pick(user, user.folder / "on.lexshare")
    sent = read_share(user.folder / "on.lexshare")
    assert (len(sent.decisions), sent.header.collection) == (2, "Torts")


def test_a_shared_file_that_is_opened_privately_is_not_stored(user):
    user.controllers.documents.open_file(shared(user.folder), storing=Storing.NEVER)
    user.settle()
    assert user.decision.annotations.highlights and user.decision.stored.private
    with Library() as library:
        assert not library.entries()


def test_ones_own_work_is_imported_from_the_menu(user):
    user.choose("file.import")
    pick(user, shared(user.folder))
    assert [h.signed_note for h in user.decision.annotations.highlights] == ["Ana doubts this", ""]


def test_a_bad_shared_file_is_named_with_its_cause(user):
    user.open(shared(user.folder).read_bytes()[:500], "cut.lexshare")
    assert "cut.lexshare: It is damaged" in user.reads(user.window.error_banner)
    assert not user.session.decisions


@pytest.mark.parametrize("fault", [None, "cut short", "not a library", "a strange trigger", "newer"])
def test_a_chosen_file_is_restored_only_if_it_is_sound(reader, fault):
    path = shutil.copy(
        KEPT / "library-1-model-1" / "library" / "library.sqlite", reader.folder / "old.sqlite"
    )
    changes = {
        "not a library": "DROP TABLE marks",
        "a strange trigger": "CREATE TRIGGER odd AFTER INSERT ON marks BEGIN DELETE FROM marks; END",
        "newer": "PRAGMA user_version = 99",
    }
    with closing(sqlite3.connect(path)) as db:
        db.executescript(changes.get(fault, ""))
    content = path.read_bytes()[: 9000 if fault == "cut short" else None]
    path.write_bytes(content)
    reader.choose("storage.restore")
    reader.answer("Choose a File…")
    pick(reader, path)
    if not fault:
        reader.answer("Restore")
    assert reader.window.error_banner.isVisible() == bool(reader.session.decisions) == bool(fault)
    with Library() as library:
        assert ("Ferry" in [entry.title for entry in library.entries()]) == (not fault)
    assert path.read_bytes() == content


@pytest.mark.parametrize("closed", [False, True])
def test_a_private_import_does_not_store_the_file_that_was_opened_privately(user, closed):
    documents, path = user.controllers.documents, user.folder / "draft.txt"
    path.write_text(TEXT, "utf-8")
    documents.open_file(path, storing=Storing.NEVER)
    user.settle()
    if closed:
        documents.close_all()
    documents.open_file(shared(user.folder), storing=Storing.NEVER)
    user.settle()
    with Library() as library:
        assert not library.entries()
    assert len(user.session.decisions) == 1
    assert user.decision.annotations.highlights and user.decision.stored.private


@pytest.mark.parametrize("taken", [False, True])
def test_a_name_with_a_full_stop_gets_the_suffix_but_replaces_nothing_unasked(reader, taken):
    path = reader.folder / "Marsh v. Ferry.lexshare"
    if taken:
        path.write_bytes(b"from Ana")
    reader.choose("file.share")
    reader.answer("Share…")
    pick(reader, reader.folder / "Marsh v. Ferry")
    assert list(reader.folder.glob("Marsh*")) == [path]
    assert (path.read_bytes() == b"from Ana") == reader.window.error_banner.isVisible() == taken
