"""Shared files: what goes into them, and what importing one does."""

import json
import random
from dataclasses import replace
from hashlib import sha256

import pytest

import lexreader
from lexreader.app import annotate
from lexreader.app.brief import brief_of
from lexreader.app.export import content_of, render
from lexreader.app.library import collections, metadata, privacy
from lexreader.app.library.library import Library
from lexreader.app.segment import segment
from lexreader.app.sharing import file
from lexreader.app.sharing.receiving import receive
from lexreader.app.sharing.sending import Included, send
from lexreader.app.training.examples import from_library
from lexreader.cli.main import run_command
from lexreader.core.annotations import (
    Annotations,
    BriefEdit,
    Choice,
    Correction,
    Highlight,
    Mending,
    OpinionCorrection,
    ResultCorrection,
    SectionEdit,
    VoiceCorrection,
)
from lexreader.core.document import FileHighlight, Span
from lexreader.core.errors import ExportError, StoreError, UnreadableFile
from lexreader.core.labels import Label, Part
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import OpinionKind
from lexreader.core.result import ResultKind
from lexreader.core.voice import Voice
from lexreader.export.pdf.highlights import page_marks
from lexreader.gui.samples import SAMPLES
from lexreader.ingest.formats import read_bytes, read_file
from lexreader.ingest.prose.plain import read_text
from lexreader.model.storage import shipped_model
from tests.ingest.pdf.writer import LEFT, TOP, Sheet, pdf
from tests.ingest.revised_judgment import DOCX
from tests.store.test_safety import files_in
from tests.stress.originals import DECISIONS

EVERYTHING = Included(True, True, True, True)
TEXT = """Marsh v Heron Ferries (fictional)

1. Mrs Marsh bought a ticket for the evening crossing, and slipped on the gangway in the rain.

2. The company says that a notice on the quay excluded all liability for injury to passengers.

3. A notice binds a passenger only if it was fairly brought to her attention before she paid.

4. This notice hung behind a stack of lobster pots, where nobody in the queue could have read it.

5. The judge below thought that regular travellers must have known of it, but she had never sailed before.

6. The appeal is allowed, and the company must pay the costs of both hearings."""


def span(text, words):
    return text.index(words), text.index(words) + len(words)


def work_on(text):
    """Something of every kind."""
    return Annotations(
        corrections=(
            Correction(*span(text, "The company says that a notice"), Label.BACKGROUND, Part.SUBMISSIONS),
        ),
        highlights=(
            Highlight("a", *span(text, "fairly brought to her attention"), "Rule", "Ana doubts this"),
            Highlight("b", *span(text, "lobster pots"), "Colour"),
        ),
        opinions=(OpinionCorrection(*span(text, "1. Mrs Marsh bought"), OpinionKind.MAJORITY, "Lady Ash"),),
        voices=(VoiceCorrection(*span(text, "regular travellers must have known"), Voice.LOWER_COURT),),
        results=(ResultCorrection(*span(text, "The appeal is allowed"), ResultKind.ALLOWED),),
        brief_edits=(
            BriefEdit(*span(text, "slipped on the gangway"), "facts", Choice.ADDED, "what it was chosen by"),
            BriefEdit(*span(text, "she had never sailed"), "facts", Choice.REMOVED),
        ),
        mendings=(Mending(*span(text, "gangway"), "gang way"),),
        sections=(SectionEdit("issue", text="Was the notice fair?"),),
    )


def worked(library, text=TEXT, work=None, path="/home/ana/secret folder/exam cheat.txt"):
    decision = library.open(
        replace(read_text(text), source=path, file_digest=sha256(text.encode()).hexdigest())
    )
    return library.edit(decision, "Edit", lambda _: work or work_on(decision.document.text))


@pytest.fixture
def ana(tmp_path):
    with Library(tmp_path / "ana") as library:
        yield library


@pytest.fixture
def ben(home):
    with Library() as library:
        yield library


@pytest.fixture
def sent(ana, tmp_path):
    send(ana, [worked(ana).id], path := tmp_path / "marsh.lexshare", EVERYTHING, "Ana", "Torts")
    return path


def only_decision(library):
    (entry,) = library.entries()
    return library.load(entry.id)


def quotes(decision, items):
    return [decision.document.text[one.start : one.end] for one in items]


def test_all_the_work_arrives_under_its_senders_name_as_one_step(sent, ben):
    assert receive(ben, sent).summary == "Imported from Ana. 1 decision is new."
    got = only_decision(ben)
    work = got.annotations
    assert (got.title, got.source) == ("Marsh v Heron Ferries (fictional)", None)
    assert [(h.author, h.note) for h in work.highlights] == [("Ana", "Ana doubts this"), ("Ana", "")]
    assert [one.sender for one in got.corrections] == ["Ana"] * 4
    assert [one.evidence for one in work.brief_edits] == ["", ""] and len(work.mendings) == 1
    assert work.sections == (SectionEdit("issue", text="Ana: Was the notice fair?"),)
    assert metadata.library_rows(ben)[0].collections == ("Torts",)
    assert ben.undo(got).annotations == Annotations()


def test_importing_again_changes_nothing(sent, ben):
    receive(ben, sent)
    first = only_decision(ben)
    assert receive(ben, sent).summary == "You already have all that is in this file."
    assert only_decision(ben) == first and not ben.undo(first).can_undo


@pytest.mark.parametrize("ticked", [None, *Included._fields])
def test_only_what_is_ticked_is_sent_and_no_trace_of_the_file(ana, tmp_path, ticked):
    decision = worked(ana, TEXT.split("\n\n", 1)[1])  # its title is the file's name
    document = replace(
        decision.document, highlights=(FileHighlight(0, 9, None, "Ana's laptop", "In the PDF"),)
    )
    ana.transaction(lambda db: db.execute("UPDATE decisions SET court = 'Typed', edited = 'court'"))
    ana.undo(ana.open(document))
    send(ana, [decision.id], tmp_path / "out", Included(**{ticked: True} if ticked else {}), "Ana Lis")
    content = (tmp_path / "out").read_text("utf-8")
    signs = {"corrections": "Typed", "highlights": "Colour", "notes": "doubts", "briefs": "notice fair"}
    assert [name for name, sign in signs.items() if sign in content] == ([ticked] if ticked else [])
    assert ("Lady Ash" in content, "Ana Lis" in content) == (ticked == "corrections", bool(ticked))
    traces = ("secret", "cheat", "laptop", "In the PDF", "chosen by", decision.id, document.file_digest)
    assert not [trace for trace in traces if trace in content]


def test_work_needs_a_name_and_never_replaces_an_original(ana, tmp_path):
    (original := tmp_path / "marsh.txt").write_text(TEXT, "utf-8")
    id = ana.open(read_file(original)).id
    with pytest.raises(ExportError, match="your name"):
        send(ana, [id], tmp_path / "out", EVERYTHING, " ")
    with pytest.raises(ExportError, match="original"):
        send(ana, [id], original, Included())


def test_the_receivers_work_and_details_stand(ana, ben, tmp_path):
    theirs = worked(ana)
    metadata.change_details(ana, theirs.id, Metadata("Hers", "Her Court", "2031-05-20"))
    send(ana, [theirs.id], tmp_path / "out", EVERYTHING, "Ana")
    text = theirs.document.text
    own = Annotations(
        corrections=(Correction(*span(text, "that a notice on the quay"), Label.ANALYSIS),),
        highlights=(Highlight("c", *span(text, "fairly brought to her attention"), "Rule", "Ben agrees"),),
        results=(ResultCorrection(*span(text, "must pay the costs"), ResultKind.OTHER),),
        sections=(SectionEdit("issue", text="Is she bound?", place=3),),
    )
    metadata.change_details(ben, worked(ben, work=own).id, Metadata("His", "His Court"))
    receive(ben, tmp_path / "out")
    got = only_decision(ben)
    work = got.annotations
    assert got.details[:3] == ("His", "His Court", "2031-05-20")
    assert quotes(got, work.corrections) == ["The company says", "that a notice on the quay"]
    assert (work.corrections[1:], work.results) == (own.corrections, own.results)
    assert {h.signed_note for h in work.highlights} == {"Ben agrees", "Ana: Ana doubts this", ""}
    assert work.sections == (SectionEdit("issue", "", "Is she bound?\n\nAna: Was the notice fair?", 3),)
    assert [edit.choice for edit in work.brief_edits] == [Choice.ADDED]
    assert ben.undo(got).annotations == own


def test_spans_are_found_again_in_the_receivers_own_copy(sent, ben):
    copy = "Downloaded copy\n\n" + TEXT.replace("lobster pots", "[redacted]")
    before = ben.open(read_text(copy))
    for _ in range(2):
        receive(ben, sent)
        got = only_decision(ben)
        assert got.document.text == before.document.text
        assert quotes(got, got.highlights) == ["fairly brought to her attention", "[redacted]"]
        assert quotes(got, got.annotations.results) == ["The appeal is allowed"]


def test_a_note_on_words_that_the_copy_lacks_is_kept_as_unplaced_once(ana, ben, tmp_path):
    longer = TEXT.replace("never sailed before.", "never sailed before. Nor could she swim.")
    note = Highlight("a", *span(read_text(longer).text, "Nor could she swim."), "Issue", "Relevant?")
    send(ana, [worked(ana, longer, Annotations(highlights=(note,))).id], tmp_path / "out", EVERYTHING, "Ana")
    ben.open(read_text(TEXT))
    assert "unplaced" in receive(ben, tmp_path / "out").summary
    receive(ben, tmp_path / "out")
    assert [entry.item.signed_note for entry in only_decision(ben).unplaced] == ["Ana: Relevant?"]


def test_decisions_that_are_alike_stay_apart(ana, ben, tmp_path):
    ids = [
        worked(ana, TEXT.replace("Mrs", title), path=None, work=Annotations()).id for title in ("Mrs", "Dr")
    ]
    send(ana, ids, tmp_path / "out", Included())
    assert receive(ben, tmp_path / "out").added == 2


def test_notes_keep_their_authors_through_replies(sent, ana, ben, tmp_path):
    receive(ben, sent)
    replied = annotate.change_highlight(ben, only_decision(ben), "a", note="Ben does not")
    send(ben, [replied.id], tmp_path / "reply", EVERYTHING, "Ben")
    annotate.change_highlight(ana, only_decision(ana), "a", note="Ana is persuaded")
    receive(ana, tmp_path / "reply")
    got = only_decision(ana)
    assert {h.signed_note for h in got.highlights} == {"Ana is persuaded", "Ben: Ben does not", ""}
    assert got.annotations.own.effective_corrections == got.corrections
    assert got.annotations.sections[0].text == "Was the notice fair?"
    send(ana, [got.id], tmp_path / "again", EVERYTHING, "Ana")
    receive(ben, tmp_path / "again")
    notes = sorted(filter(None, (h.signed_note for h in only_decision(ben).highlights)))
    assert notes == ["Ana: Ana doubts this", "Ana: Ana is persuaded", "Ben does not"]


@pytest.mark.parametrize("format", ["html", "md", "csv", "json", "akn"])
def test_an_export_says_whose_a_note_is(format):
    shown = segment(read_text(TEXT), shipped_model())
    note = Highlight("a", *span(shown.text, "lobster"), "Rule", "Smelly", "Ana <Lis>")
    assert b"Lis" in render(content_of(shown, highlights=[note]), format)


def test_others_corrections_train_nothing_until_they_are_reviewed(sent, ben):
    receive(ben, sent)
    got, model = only_decision(ben), shipped_model()
    assert ben.corrected_ids() == []
    words = "on the quay excluded all liability for injury to passengers."  # it adjoins hers
    shown = segment(got.document, model, got.corrections)
    got = annotate.relabel(ben, got, shown, Span(*span(shown.text, words)), Part.SUBMISSIONS)
    (example,) = from_library(ben, ben.corrected_ids(), model.encoder)
    assert quotes(got, example.corrections) == [words] and not example.voices
    got = annotate.mark_reviewed(ben, got, segment(got.document, model, got.corrections))
    assert "The company says" in " ".join(quotes(got, got.annotations.own.labels))


@pytest.mark.parametrize("opened_first", [False, True])
def test_ones_own_work_from_another_computer_is_ones_own(sent, ana, ben, opened_first):
    if opened_first:
        receive(ben, sent)
    receive(ben, sent, own=True)
    expected = EVERYTHING.of(only_decision(ana).annotations)
    assert only_decision(ben).annotations == expected and ben.corrected_ids()


def test_nothing_is_stored_in_private_mode_or_when_opened_privately(sent, ben, home):
    before = files_in(home)
    with Library(private=True) as private:
        assert private.load(receive(private, sent).ids[0]).highlights
    assert ben.load(receive(ben, sent, privately=True).ids[0]).highlights
    assert files_in(home) == before and not ben.entries()
    privacy.switch_private(None, True).close()
    with pytest.raises(StoreError, match="Private mode"):
        lexreader.import_share(sent)


def test_every_readers_document_arrives_as_it_was(ana, ben, tmp_path):
    documents = [*(read_file(sample.path) for sample in SAMPLES), read_bytes(DOCX)]
    for document in [*documents, *(read_bytes(content) for content, *_ in DECISIONS.values())]:
        send(ana, [ana.open(document).id], tmp_path / "out", Included())
        (arrived,) = file.read_share(tmp_path / "out").decisions
        expected = replace(document, source=None, boxes=(), highlights=(), title=arrived.document.title)
        assert arrived.document == expected


def test_the_command_line_and_python_share_files_and_collections(ben, tmp_path, capsys):
    (source := tmp_path / "marsh.txt").write_text(TEXT, "utf-8")
    out = tmp_path / "one.lexshare"
    lexreader.share(source, out)
    assert not ben.entries()
    collections.add_to_collection(ben, "Torts", [worked(ben).id])
    command = ["share", str(source), "-o", str(out), "--notes", "--name", "Ben"]
    assert run_command(command) == 1 and "exists" in capsys.readouterr().err
    assert run_command([*command, "--overwrite"]) == 0 and "doubts" in out.read_text("utf-8")
    assert run_command(["share", "--collection", "Torts", "-o", str(tmp_path / "all.lexshare")]) == 0
    ben.forget(only_decision(ben).id)
    assert run_command(["import", str(tmp_path / "all.lexshare"), str(source), str(out)]) == 1
    assert "marsh.txt: It is not a file that was shared" in capsys.readouterr().err
    assert only_decision(ben).highlights[0].author == "Ben" and metadata.library_rows(ben)[0].segments


# Bad files


def signed(records):
    lines = [json.dumps(record, separators=(",", ":")).encode() for record in records]
    return b"\n".join([*lines, json.dumps({"sha256": sha256(b"".join(lines)).hexdigest()}).encode()])


def records_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()[:-1]]


def test_a_damaged_newer_or_huge_file_is_refused_with_its_cause(sent, ben, monkeypatch):
    content = sent.read_bytes()
    for bad, cause in (
        (content[:-40], "damaged"),
        (content.replace(b"allowed,", b"refused,"), "damaged"),
        (content.replace(b'"lexshare":1', b'"lexshare":2'), "newer"),
        (b'{"lexshare":' + b"[" * 100_000 + b"\n", "damaged"),
        (b"PK\x03\x04", "not a file"),
        (b"", "not a file"),
    ):
        sent.write_bytes(bad)
        with pytest.raises(UnreadableFile, match=cause):
            receive(ben, sent)
    sent.write_bytes(content.replace(b"\n", b"\r\n"))
    assert file.read_share(sent).decisions
    monkeypatch.setattr(file, "LARGEST_FILE", 100)
    with pytest.raises(UnreadableFile, match="larger"):
        receive(ben, sent)
    assert not ben.entries()


def test_a_mending_cannot_put_words_into_the_courts_mouth(sent, ben):
    records = records_of(sent)
    records[1]["work"]["mendings"][0]["text"] = "gangway, which was entirely her own fault,"
    sent.write_bytes(signed(records))
    receive(ben, sent)
    assert not only_decision(ben).annotations.mendings


ODD = (
    None,
    True,
    -1,
    0,
    1,
    7,
    300,
    10**12,
    0.5,
    "",
    " ",
    "x",
    "../x",
    "\ud800",
    "a\nb\0",
    "y" * 999,
    [],
    [[]],
    {},
)


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def test_a_mutated_file_changes_nothing_or_gives_a_decision_that_works(sent, ana, tmp_path):
    send(ana, [worked(ana).id, ana.open(read_bytes(DOCX)).id], sent, EVERYTHING, "Ana", "Torts")
    chance, path, refused, rounds = random.Random(17), tmp_path / "odd.lexshare", 0, 250
    for _ in range(rounds):
        records = records_of(sent)
        holder, key = chance.choice(list(places_in(records)))
        if chance.random() < 0.15:
            del holder[key]
        elif type(holder[key]) is int and chance.random() < 0.5:
            holder[key] += chance.randint(-40, 40)
        else:
            holder[key] = chance.choice(ODD)
        path.write_bytes(signed(records))
        with Library(private=True) as library:
            try:
                ids = receive(library, path).ids
            except UnreadableFile as error:
                assert not library.entries() and str(error).count(". ") == 0
                refused += 1
                continue
            for got in map(library.load, ids):
                shown = segment(got.document, shipped_model(), got.corrections)
                brief_of(shown, got.annotations, citations=())
                assert render(
                    content_of(shown, highlights=got.highlights, categories=library.categories()), "docx"
                )
    assert rounds / 2 < refused < rounds


# Highlights that a file carries


def test_a_files_highlights_come_in_once_and_stay_removed(ben):
    clean = read_text(TEXT)
    marks = [
        FileHighlight(*span(clean.text, words), "#ffff00", "Cy", "Hm") for words in ("gangway", "lobster")
    ]
    got = ben.open(replace(clean, highlights=tuple(marks[:1])))
    assert [(h.signed_note, h.category) for h in got.highlights] == [("Cy: Hm", "From the file")]
    annotate.remove_highlight(ben, got, got.highlights[0].id)
    ben.open(clean)
    got = ben.open(replace(clean, highlights=tuple(marks)))
    assert quotes(got, got.highlights) == ["lobster"] and ben.reopen(got.id).highlights == got.highlights


def test_a_pdfs_highlight_is_not_doubled_in_a_copy_of_it(ben):
    mark = "/Subtype /Highlight /C [1 1 0] /T (Cy) /Contents (Which toll?)"
    got = ben.open(
        read_bytes(pdf(Sheet().line("The toll was lawful, and was paid.").mark(mark, LEFT, TOP, 48)))
    )
    assert (quotes(got, got.highlights), got.highlights[0].signed_note) == (["The toll"], "Cy: Which toll?")
    got = annotate.add_highlight(ben, got, Span(13, 19), "Rule", "Mine")
    marks = page_marks(content_of(segment(got.document, shipped_model()), highlights=got.highlights))
    assert [one.note for one in marks if one.author != "LexReader"] == ["Mine"]


def test_lexreaders_own_json_opens_as_its_decision_with_its_highlights(ana, ben, tmp_path):
    for document in (read_text(TEXT), read_bytes(DOCX), *(read_file(sample.path) for sample in SAMPLES)):
        theirs = annotate.add_highlight(ana, ana.open(document), Span(20, 60), "Doubt", "Why?")
        content = content_of(segment(document, shipped_model()), highlights=theirs.highlights)
        reread = read_bytes(render(content, "json"))
        assert reread.text == document.text
        assert [replace(h, id="") for h in ben.open(reread).highlights] == [
            replace(theirs.highlights[0], id="")
        ]
        again = ana.open(reread)
        assert (again.id, again.highlights) == (theirs.id, theirs.highlights)
