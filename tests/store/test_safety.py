"""Backups, damage, formats, a full disk, locks and forgetting."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from lexreader.app import annotate
from lexreader.app.library.library import Library
from lexreader.core.errors import StoreError
from lexreader.ingest.prose.plain import read_text
from lexreader.store import backups, connections, database, schema
from tests.store.cases import OTHER_TEXT, PARAGRAPHS, TEXT, highlight, notes


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def overwrite_header(path):
    path.write_bytes(b"x" * 100 + path.read_bytes()[100:])


def overwrite_a_page(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * 4096 + content[8192:])


def test_edits_are_backed_up_unasked(library, decision):
    assert library.backups() == []
    highlight(library, decision, "bees", "one")
    highlight(library, decision, "honey", "two")
    assert len(library.backups()) == 1
    library.close()
    assert len(library.backups()) == 2


def test_a_restore_can_itself_be_taken_back(library, decision):
    highlight(library, decision, "bees", "one")
    highlight(library, decision, "honey", "two")
    library.restore(library.backups()[0])
    assert notes(library.load(decision.id)) == ["one"]
    library.restore(library.backups()[0])
    assert notes(library.load(decision.id)) == ["one", "two"]


@pytest.mark.parametrize(
    "spoil", [overwrite_header, overwrite_a_page, lambda path: path.write_bytes(b""), os.remove]
)
def test_a_spoilt_backup_is_not_restored(library, decision, spoil):
    highlight(library, decision, "bees", "one")
    (backup,) = library.backups()
    spoil(backup.path)
    with pytest.raises(StoreError, match="not restored"):
        library.restore(backup)
    assert notes(library.load(decision.id)) == ["one"]


def test_the_newest_backups_and_one_a_day_are_kept(tmp_path):
    noon = datetime(2031, 5, 20, 12).astimezone()
    times = [noon - timedelta(days=day, minutes=minute) for day in range(10) for minute in range(5)]
    for time in times:
        (tmp_path / time.astimezone(UTC).strftime("%Y-%m-%dT%H-%M-%S.%fZ.sqlite")).touch()
    backups.prune(tmp_path)
    assert [backup.made for backup in backups.list_backups(tmp_path)] == times[:3] + times[5:35:5]


@pytest.mark.parametrize("spoil", [overwrite_header, overwrite_a_page, lambda path: path.write_bytes(b"")])
def test_a_damaged_store_is_set_aside_and_the_last_sound_backup_used(library, decision, store, spoil):
    highlight(library, decision, "bees", "one")
    library.close()
    overwrite_a_page(library.backups()[0].path)
    spoil(store)
    damaged = store.read_bytes()
    recovered = Library()
    assert "set aside" in recovered.take_notices()[0]
    assert notes(recovered.load(decision.id)) == ["one"]
    assert list(files_in(store.with_name("damaged")).values()) == [damaged]


def test_damage_in_mid_session_is_reported_and_work_goes_on(library, decision, store):
    overwrite_header(store)
    with pytest.raises(StoreError, match="no sound backup"):
        highlight(library, decision, "bees")
    assert notes(highlight(library, library.open(decision.document), "bees", "again")) == ["again"]


def test_a_damaged_store_is_never_backed_up(library, decision, store):
    highlight(library, decision, "bees")
    before = files_in(store.with_name("backups"))
    overwrite_a_page(store)
    with pytest.raises(StoreError, match="damaged"):
        library.back_up()
    assert files_in(store.with_name("backups")) == before


def test_a_newer_store_is_refused_and_left_alone(library, decision, store, home):
    with closing(sqlite3.connect(store)) as db:
        db.execute("PRAGMA user_version = 999")
    before = files_in(home)
    for attempt in (Library, lambda: highlight(library, decision, "bees")):
        with pytest.raises(StoreError, match="newer"):
            attempt()
    assert files_in(home) == before


def test_an_older_store_is_backed_up_and_migrated(decision, store, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("CREATE TABLE shelves (name)",)])
    upgraded = Library()
    assert upgraded.load(decision.id).document.text == decision.document.text
    assert [b"shelves" in path.read_bytes() for path in (store, upgraded.backups()[0].path)] == [True, False]


def test_a_failed_migration_leaves_the_old_format(decision, store, monkeypatch):
    before = store.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("DROP TABLE marks", "nonsense")])
    with pytest.raises(StoreError):
        Library()
    assert store.read_bytes() == before


def test_a_full_disk_is_reported_and_nothing_is_saved(library, decision, monkeypatch):
    def connect_without_room(path):
        db = connections.connect(path)
        db.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size
        return db

    monkeypatch.setattr(database, "connect", connect_without_room)
    with pytest.raises(StoreError, match="disk is full"):
        highlight(library, decision, "bees", "long " * 10_000)
    assert library.refresh(decision) == decision


def test_a_failed_backup_does_not_fail_the_edit(library, decision, store):
    store.with_name("backups").write_text("in the way")
    assert notes(highlight(library, decision, "bees", "one")) == ["one"]
    assert "backup could not be made" in library.take_notices()[0]


@pytest.mark.parametrize("name", ["library.sqlite", "lock"])
def test_a_lock_is_reported_and_nothing_is_saved(library, decision, store, monkeypatch, name):
    monkeypatch.setattr(connections, "TIMEOUT", 0.01)
    with closing(sqlite3.connect(store.with_name(name))) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="locked"):
            highlight(library, decision, "bees")
    assert library.refresh(decision) == decision


@pytest.mark.skipif(os.name == "nt", reason="Windows has no mode bits")
def test_the_files_are_private_to_the_user(tmp_path):
    with Library(tmp_path / "new") as library:
        highlight(library, library.open(read_text(TEXT)), "bees")
    assert {path.stat().st_mode & 0o777 for path in tmp_path.rglob("*")} == {0o700, 0o600}


def test_forgetting_leaves_no_bytes(library, store, home, source):
    long = TEXT + "".join(f"\n\nSchedule entry {n} lists a quillwort hive." for n in range(2000))
    kept = highlight(library, library.open(read_text(OTHER_TEXT)), "ferry", "kept")
    decision = highlight(library, library.open(read_text(long), source), "chimney", "a confidential note")
    annotate.remove_highlight(library, decision, decision.highlights[0].id)
    library.back_up()
    decision = library.open(read_text(long.replace("ladder", "stepstool")), source)
    library.back_up()
    overwrite_header(store)
    library = Library()
    overwrite_a_page(library.backups()[1].path)
    store.with_name("backups").joinpath("crashed.partial").write_bytes(store.read_bytes())
    words = ["quillwort", "stepstool", "confidential", "oakes.txt", *(text for text, _ in PARAGRAPHS)]

    def left():
        return [
            word for word in words if any(word.encode() in content for content in files_in(home).values())
        ]

    assert left() == words
    library.forget(decision.id)
    assert left() == []
    with pytest.raises(StoreError, match="no longer"):
        highlight(library, decision, "bees")
    library.restore(library.backups()[0])
    assert [notes(library.load(entry.id)) for entry in library.entries()] == [notes(kept)]


def test_forgetting_spares_a_damaged_copy_that_does_not_hold_the_decision(library, decision, store):
    overwrite_header(store)
    library = Library()
    library.forget(library.open(read_text(OTHER_TEXT)).id)
    assert len(files_in(store.with_name("damaged"))) == 1


def test_private_mode_edits_and_undoes_but_writes_nothing(library, decision, home):
    highlight(library, decision, "bees", "public")
    library.save_setting("theme", "dark")
    before = files_in(home)
    with Library(private=True) as private:
        assert (private.setting("theme"), private.recent()) == ("dark", [])
        edited = highlight(private, private.open(read_text(TEXT)), "honey", "private")
        assert (notes(edited), notes(private.undo(edited))) == (["private"], [])
        private.save_setting("theme", "light")
    assert files_in(home) == before


def test_private_mode_makes_no_folder(tmp_path):
    with Library(tmp_path / "new", private=True) as private:
        highlight(private, private.open(read_text(TEXT)), "bees")
    assert list(tmp_path.iterdir()) == []
