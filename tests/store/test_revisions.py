"""A file that changes: a revision or another decision, changed words, and redactions."""

import os
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from lexreader.app import annotate
from lexreader.app.library import collections, files, importing, metadata
from lexreader.app.library.library import Library
from lexreader.app.library.readonly import read_saved
from lexreader.core.labels import Label
from lexreader.core.metadata import Metadata
from lexreader.ingest.formats import read_file
from lexreader.ingest.prose.plain import read_text
from tests.store.cases import OTHER_TEXT, TEXT, highlight, notes, quotes, shown, span_of
from tests.store.filled_library import found
from tests.store.test_safety import files_in, overwrite_header

RULE = "A swarm belongs to its keeper for as long as she pursues it."
TWIN = TEXT.replace("12/31", "13/31").replace("Larch", "Birch")
NAMED = TEXT + "\n\nThe witness Zyxwvut Qqqell saw the swarm leave on a Sunday."
REDACTED = NAMED.replace("Zyxwvut Qqqell", "[redacted]")


def as_pdf(text):
    return replace(read_text(text), format="pdf")


def test_twins_whose_numbers_have_a_full_stop_and_follow_a_cover_sheet_do_not_mix(library, source):
    first = "Headnote: bees. " * 8 + "\n\n" + TEXT.replace("4 C 12/31", "7 C 27.31")
    highlight(library, library.open(as_pdf(first), source), RULE, "first")
    second = library.open(as_pdf(TEXT.replace("4 C 12/31", "7 C 28.31")), source)
    assert not second.highlights and len(library.entries()) == 2


def test_mending_a_drafts_case_number_keeps_its_notes(library, decision, source):
    highlight(library, decision, RULE, "mine")
    mended = library.open(read_text(TEXT.replace("12/31", "21/31")), source)
    assert (mended.id, notes(mended), mended.predecessor) == (decision.id, ["mine"], None)


@pytest.mark.parametrize(
    "document",
    [read_text(TWIN), as_pdf(TEXT.replace("12/31", "21/31")), read_text(TEXT[: TEXT.index("never lost")])],
    ids=["twin", "renumbered PDF", "cut short"],
)
def test_where_it_is_unclear_both_are_kept_and_the_user_is_asked(library, decision, source, document):
    highlight(library, decision, RULE, "mine")
    later = library.open(document, source)
    assert (later.predecessor.id, notes(later)) == (decision.id, [])
    assert library.open(document, source).predecessor
    assert files.keep_apart(library, later).predecessor is None
    assert notes(library.load(decision.id)) == ["mine"]
    assert library.load(decision.id).document.text == decision.document.text


def test_nothing_is_asked_about_a_plainly_different_decision_or_one_without_work(library, decision, source):
    twin = library.open(read_text(TWIN), source)
    assert twin.predecessor is None
    highlight(library, twin, RULE)
    assert library.open(read_text(OTHER_TEXT), source).predecessor is None


def test_an_unanswered_question_outlasts_another_change(library, decision, source):
    highlight(library, decision, RULE)
    library.open(read_text(TWIN), source)
    third = library.open(read_text(TWIN.replace("13/31", "14/31").replace("Birch", "Elm")), source)
    assert third.predecessor.id == decision.id


def test_joining_makes_one_decision_with_the_work_of_both(library, decision, source):
    highlight(library, decision, RULE, "before")
    annotate.relabel(library, decision, shown(), span_of(decision, RULE), Label.BACKGROUND)
    metadata.change_details(library, decision.id, decision.details._replace(title="Bees"))
    collections.add_to_collection(library, "Drafts", [decision.id])
    assert found(library, "chimney")
    later = highlight(library, library.open(read_text(TWIN), source), "ladder", "after")
    annotate.relabel(library, later, shown(later.document), span_of(later, RULE), Label.OUTCOME)
    joined = files.join_predecessor(library, later)
    assert (notes(joined), joined.title, joined.predecessor) == (["after", "before"], "Bees", None)
    assert [one.label for one in joined.corrections] == [Label.OUTCOME]
    assert [entry.item.label for entry in joined.unplaced] == [Label.BACKGROUND]
    assert (
        found(library, "chimney", collection="Drafts") == [row.id for row in library.entries()] == [later.id]
    )


def test_the_same_file_read_quite_differently_is_the_same_decision(library, source):
    garbled = library.open(replace(read_text(OTHER_TEXT), file_digest="same"), source)
    assert library.open(replace(read_text(TEXT), file_digest="same"), source).id == garbled.id


@pytest.mark.parametrize(("opened_after", "same"), [(60, True), (-60, False)])
def test_without_a_digest_a_file_older_than_its_last_opening_is_the_same(
    library, source, store, opened_after, same
):
    source.write_text(TEXT)
    garbled = library.open(read_text(OTHER_TEXT), source)
    with closing(sqlite3.connect(store)) as db, db:
        db.execute("UPDATE decisions SET opened = ?", (time.time() + opened_after,))
    os.utime(source, (0, 0))
    if not source.stat().st_ctime:
        pytest.skip("Wine gives a file's last change as its creation")
    assert (library.open(read_file(source)).id == garbled.id) is same


@pytest.mark.parametrize(
    ("old", "new"),
    [("109", "10⁹"), ("1 500 200", "1 500 | | 200"), ("DENIED", "☒ DENIED"), ("M¨uller", "Müller")],
)
def test_a_note_stays_on_words_that_a_better_reader_gives_differently(library, source, old, new):
    before, after = (read_text(TEXT.replace("ninety", words)) for words in (old, new))
    highlight(library, library.open(before, source), old)
    again = library.open(after, source)
    assert quotes(again, again.highlights) == [new.removeprefix("☒ ")]


def test_a_note_whose_words_changed_is_flagged_until_it_is_checked(library, decision, source):
    ruling = "The claim is allowed in the sum of ninety crowns."
    highlight(library, highlight(library, decision, RULE), ruling)
    for words in ("refused", "denied"):
        edited = library.open(
            read_text(TEXT.replace("allowed", words).replace("belongs", "be- longs")), source
        )
        assert edited.changed_words == {edited.highlights[1].id: ruling}
    assert not library.open(read_text(TEXT), source).changed_words
    edited = library.open(read_text(TEXT.replace("allowed", "refused")), source)
    assert edited.changed_words and not files.accept_changed_words(library, edited).changed_words


def left_in(home):
    # The index drops the letters that a word shares with the one before it.
    return [path.name for path, content in files_in(home).items() if b"xwvut" in content.lower()]


def test_newly_redacted_words_leave_the_store_the_index_and_the_backups(library, source, home):
    decision = library.open(replace(read_text(NAMED), title="Re Zyxwvut"), source)
    for words in ("Zyxwvut Qqqell", "The witness Zyxwvut Qqqell saw", "Qqqell", "on a Sunday"):
        decision = highlight(library, decision, words, "note")
    assert found(library, "zyxwvut")
    library.back_up()
    assert len(left_in(home)) >= 3
    again = library.open(read_text(REDACTED), source)
    assert left_in(home) == []
    assert {"[redacted]", "on a Sunday"} <= set(quotes(again, again.highlights))
    assert len(again.highlights + again.unplaced) == 4
    assert (found(library, "zyxwvut"), found(library, "sunday")) == ([], [decision.id])
    library.restore(library.backups()[0])
    assert notes(library.load(decision.id)) == notes(again)


def test_they_leave_a_copy_that_was_set_aside_as_damaged(library, source, home):
    library.open(read_text(NAMED), source)
    library.back_up()
    overwrite_header(home / "library" / "library.sqlite")
    library = Library()
    assert any(b"Zyxwvut" in path.read_bytes() for path in (home / "library" / "damaged").iterdir())
    library.open(read_text(REDACTED), source)
    assert left_in(home) == []


def test_they_leave_a_decision_that_was_only_added_too(library, source, home):
    for text in (NAMED, REDACTED):
        source.write_text(text)
        importing.add(library, [str(source)], importing.ImportResult())
    assert left_in(home) == [] and len(found(library, "sunday")) == len(library.entries()) == 1
    assert len(list((home / "library" / "texts").iterdir())) == 1


def test_typed_details_reach_a_caller_that_may_not_write(library, decision, home):
    metadata.change_details(library, decision.id, Metadata(decision.title, date="1999-01-02"))
    before = files_in(home)
    assert read_saved(decision.document).edited == {"date": "1999-01-02"}
    assert files_in(home) == before


def test_a_copy_of_a_file_that_format_1_knew_is_found_though_it_reads_differently(library, source):
    source.write_text(TEXT)
    decision = highlight(library, library.open(read_text(TEXT), source), RULE, "mine")
    copy = source.with_name("copy.txt")
    assert notes(library.open(read_text(TEXT.replace("The law", "The | law")), copy)) == ["mine"]
    copy.write_text(TEXT)
    longer = library.open(read_text(TEXT + " Sealed."), source.with_name("third.txt"))
    assert longer.predecessor.id == decision.id


def test_a_file_that_comes_to_read_like_another_entry_brings_its_work_along(library, source):
    highlight(library, library.open(read_text(TEXT.replace("belongs", "be- longs")), source), "ladder", "pdf")
    highlight(library, library.open(read_text(TEXT), source.with_name("original.txt")), "honey", "word")
    source.write_text(TEXT)
    assert notes(library.open(read_file(source))) == ["pdf", "word"] and len(library.entries()) == 1


def test_a_note_keeps_its_place_when_the_words_on_both_sides_change(library, decision, source):
    highlight(library, decision, "the honey")
    edited = library.open(read_text(TEXT.replace("and sold the honey at", "& traded the honey in")), source)
    assert [(one.start, one.end) for one in edited.highlights] == [span_of(edited, "the honey")]
