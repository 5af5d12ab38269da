"""Adding files, collections, details and duplicates, also from the command line."""

import json
from dataclasses import replace

import pytest

from lexreader.__main__ import main
from lexreader.app import segment
from lexreader.app.library import collections, importing, indexing, metadata
from lexreader.app.library.library import Library
from lexreader.core.errors import Cancelled, StoreError
from lexreader.core.metadata import Metadata
from lexreader.ingest.prose.plain import read_text
from tests.store.cases import OTHER_TEXT, TEXT
from tests.store.filled_library import labelled, shelve


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "week 2").mkdir()
    (tmp_path / "bees.txt").write_text(TEXT)
    (tmp_path / "empty.pdf").touch()
    (tmp_path / "week 2" / "bees again.txt").write_text(TEXT, "utf-16")
    (tmp_path / "week 2" / "ferry.txt").write_text(OTHER_TEXT)
    return tmp_path


def test_a_folder_is_added_with_its_failures_and_repeats_counted(folder):
    library, imported = Library(), importing.ImportResult()
    importing.add(library, [str(folder)], imported, " Torts ")
    assert (imported.added, imported.known, imported.failures) == (
        2,
        1,
        [(str(folder / "empty.pdf"), "The file is empty.")],
    )
    cards = metadata.library_rows(library)
    assert [(card.details.court, card.collections) for card in cards] == [
        ("Eastmere County Court", ("Torts",))
    ] * 2
    assert all(card.segments[-1].end == card.length for card in cards)
    assert library.recent() == []
    assert library.open(read_text(TEXT)).id == cards[1].id


def test_a_fault_on_one_file_does_not_end_the_folder(folder, monkeypatch):
    original, imported = segment.score, importing.ImportResult()
    monkeypatch.setattr(
        segment,
        "score",
        lambda document, model: original(document, model) if "Rowan" in document.text else 1 / 0,
    )
    importing.add(Library(), [str(folder)], imported)
    assert imported.added == 1 and "ZeroDivisionError" in imported.failures[0][1]


@pytest.mark.parametrize("chosen", ["default", "another"])
def test_workers_label_a_folder_unless_another_model_is_chosen(folder, monkeypatch, chosen):
    model, here, original = replace(indexing.chosen_or_in_use(None), name=chosen), [], segment.score
    alone, shared = Library(private=True), Library(private=True)
    importing.add(alone, [str(folder)], importing.ImportResult(), model=model)
    monkeypatch.setattr(importing, "BYTES_WORTH_A_WORKER", 0)
    monkeypatch.setattr("lexreader.app.segment.score", lambda *given: here.append(given) or original(*given))
    importing.add(shared, [str(folder)], importing.ImportResult(), model=model)
    assert len(here) == (0 if chosen == "default" else 2)
    assert [card[1:] for card in metadata.library_rows(shared)] == [
        card[1:] for card in metadata.library_rows(alone)
    ]


def test_a_cancel_keeps_what_was_added_and_a_second_run_goes_on(folder):
    def stop(activity, done, total):
        if done == 2:
            raise Cancelled

    library, first, second = Library(), importing.ImportResult(), importing.ImportResult()
    with pytest.raises(Cancelled):
        importing.add(library, [str(folder)], first, progress=stop)
    assert first.added == len(metadata.library_rows(library)) == 1
    importing.add(library, [str(folder)], second)
    assert (second.added, len(metadata.library_rows(library))) == (1, 2)


def test_another_copy_of_a_decision_is_flagged_and_its_twin_from_one_template_is_not():
    library, body = Library(), " ".join(f"Hive {n} stood by the gate of field {n * 7}." for n in range(200))
    first = shelve(library, labelled(header="Case 4 C 12/31", history=body))
    copy = shelve(library, labelled(header="Case 4 C 12/31", history=body, footer="Printed from a website."))
    shelve(library, labelled(header="Case 4 C 13/31", history=body))
    assert {card.id for card in metadata.library_rows(library) if card.duplicate_group} == {first, copy}
    library.forget(first)
    assert not any(card.duplicate_group for card in metadata.library_rows(library))


def test_typed_details_outlast_reading_and_relabelling(tmp_path):
    library, source = Library(), tmp_path / "bees.txt"
    decision = library.open(read_text(TEXT), source)
    indexing.update_index(library)
    read = library.load(decision.id).details
    metadata.change_details(
        library, decision.id, read._replace(title="Oakes v\nLarch", date="20 May 2031", court="")
    )
    library.open(read_text(TEXT.replace("ladder", "stool")), source)
    indexing.update_index(library)
    assert library.load(decision.id).details == Metadata("Oakes v Larch", None, "2031-05-20", read.number)


@pytest.mark.parametrize(
    "typed", [Metadata(" "), Metadata("A", date="05/06/2031"), Metadata("A", date="2031-02-30")]
)
def test_details_that_make_no_sense_are_refused(typed):
    library = Library()
    decision = library.open(read_text(TEXT))
    with pytest.raises(StoreError):
        metadata.change_details(library, decision.id, typed)
    assert library.load(decision.id).details == decision.details


def test_collections_are_renamed_and_deleted_without_their_decisions():
    library = Library()
    decision = library.open(read_text(TEXT)).id
    for name in ("Torts", "exam", "Property"):
        collections.add_to_collection(library, name, [decision])
    with pytest.raises(StoreError, match="already"):
        collections.rename_collection(library, "Torts", "exam")
    collections.rename_collection(library, "Torts", "Delict")
    collections.remove_from_collection(library, "exam", [decision])
    collections.delete_collection(library, "Property")
    assert (collections.list_collections(library), metadata.library_rows(library)[0].collections) == (
        ["Delict", "exam"],
        ("Delict",),
    )


def test_the_commands_add_and_search(folder, capfd):
    assert main(["add", str(folder), "--collection", "Torts"]) == 1
    out, err = capfd.readouterr()
    assert (out, "empty.pdf: The file is empty." in err) == (
        "2 added, 1 already in the library, 1 could not be read.\n",
        True,
    )
    assert main(["search", "harbour board", "LICENCE", "--collection", "Torts"]) == 0
    assert "the **harbour board** withdrew his **licence**" in capfd.readouterr().out
    assert main(["search", "estuary", "--json"]) == 0
    result = json.loads(capfd.readouterr().out)
    assert read_text(OTHER_TEXT).text[result["hit"]["start"] : result["hit"]["end"]] == "estuary"
    assert main(["search", "estuary", "--in", result["hit"]["label"]]) == 0
    assert main(["search", "estuary", "--in", "annex"]) == main(["search", 'v. "(']) == 1
    assert main(["search", "estuary", "--collection", "Tort"]) == 1
    assert "no collection" in capfd.readouterr().err


def test_the_commands_store_nothing_in_private_mode(folder, capfd):
    Library().save_setting("private", True)
    assert main(["add", str(folder)]) == 1
    assert ("Private mode" in capfd.readouterr().err, Library().entries()) == (True, [])
