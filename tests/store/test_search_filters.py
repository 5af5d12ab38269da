"""Narrowing a search, the user's notes, and searching by meaning. All the decisions are fictional."""

import json
from dataclasses import replace

import pytest

from lexreader.__main__ import main
from lexreader.app import annotate
from lexreader.app.library import importing, indexing, search
from lexreader.app.library.library import Library
from lexreader.app.library.search import Search, Side
from lexreader.core.document import Span
from lexreader.core.labels import Part
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.result import ResultKind
from lexreader.core.voice import Voice
from lexreader.store.search import index, vectors
from tests.store.filled_library import found, labelled, shelve

TOPICS = {
    "dog": "Der Halter haftet, weil sein Hund das Kind auf der Straße gebissen und schwer verletzt hat.",
    "rent": "Der Vermieter durfte die Wohnung kündigen, weil die Mieterin seit Monaten keine Miete zahlte.",
    "tax": "The company must pay value added tax on the goods that it imported from abroad last year.",
    "lease": "The landlord could end the lease of the apartment, as the tenant paid no rent for months.",
}


@pytest.fixture
def library():
    return Library(private=True)


def decided(library, pleaded, reasoned, dissented, kind, **details):
    """The party, the court and a dissenter each say one thing."""
    plain = labelled(submissions=pleaded, argumentation=reasoned, ruling="So ordered.", dissent=dissented)
    voices = Voice.PARTY, Voice.COURT, Voice.COURT, Voice.COURT
    sentences = tuple(one._replace(voice=voice) for one, voice in zip(plain.sentences, voices, strict=True))
    opinions = (
        Opinion(0, sentences[2].end, None, OpinionKind.MAJORITY, of_court=True),
        Opinion(sentences[3].start, sentences[3].end, None, OpinionKind.DISSENTING),
    )
    layers = {"sentences": sentences, "opinions": opinions, "result": plain.result._replace(kind=kind)}
    return shelve(library, replace(plain, details=Metadata(**details), **layers))


@pytest.mark.parametrize(
    ("sought", "names"),
    [
        (Search("secrecy"), "abc"),
        (Search("secrecy", voice=Voice.PARTY), "a"),
        (Search("secrecy", voice=Voice.COURT), "bc"),
        (Search("secrecy", voice=Voice.COURT, side=Side.MAJORITY), "b"),
        (Search("secrecy", side=Side.DISSENT), "c"),
        (Search("secrecy", court="cour d appel"), "b"),
        (Search("secrecy", since="2031"), "b"),
        (Search("secrecy", until="2030-05"), "a"),
        (Search("", results=[ResultKind.DISMISSED, ResultKind.VIOLATION]), "ab"),
        (Search("", cites="§ 6 IFG"), "ab"),
        (Search("", cites="§ 6 IFG", voice=Voice.COURT, results=[ResultKind.DISMISSED]), "b"),
    ],
)
def test_filters(library, sought, names):
    said, other, failed = "Secrecy follows from § 6 IFG.", "The gate was open.", ResultKind.DISMISSED
    ids = {
        "a": decided(library, said, other, other, failed, court="High Court", date="2030-05-31"),
        "b": decided(library, other, said, other, failed, court="Cour d’appel", date="2031-01-01"),
        "c": decided(library, other, other, "Secrecy is no answer.", ResultKind.NO_VIOLATION),
    }
    assert set(search.search(library, sought)) == {ids[name] for name in names}


def test_a_decision_opens_out_to_all_its_hits(library):
    id = shelve(library, labelled(history="A notice came.", argumentation="Notices bind.", ruling="Done."))
    results = search.look_up(library, Search("notice"))
    hits = search.every_hit(library, Search("notice"), id, results)
    assert [(hit.part, hit.text) for hit in hits] == [
        (Part.HISTORY, "A notice came."),
        (Part.ARGUMENTATION, "Notices bind."),
    ]


def test_notes_and_highlights_are_searched_and_follow_undo(library):
    decision = library.open(labelled(history="The swarm left the hive.").document)
    decision = annotate.add_highlight(library, decision, Span(4, 9), "Rule", "Compare wild animals")
    assert found(library, "animal hive") == [decision.id] and found(library, "animal", Part.HISTORY) == []
    (note,) = search.snippets(library, Search("animal"), [decision.id])
    assert (note.is_note, note.hit, note.text) == (True, Span(4, 9), "Compare wild animals")
    assert [len(search.search(library, Search(word, own=True))) for word in ("swarm", "hive")] == [1, 0]
    library.undo(decision)
    assert found(library, "animal") == []


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "topics").mkdir()
    for name, text in TOPICS.items():
        (tmp_path / "topics" / f"{name}.txt").write_text(text, "utf-8")
    return str(tmp_path / "topics")


@pytest.fixture
def topics(library, folder):
    importing.add(library, [folder], importing.ImportResult())
    return {entry.source.stem: entry.id for entry in library.entries()}


def test_a_question_finds_a_passage_in_another_language(library, topics):
    assert indexing.update_vectors(library) == 0  # adding has made them
    sought = Search("Who is liable when a dog bites a child?", meaning=True)
    results = search.look_up(library, sought)
    assert results.ids[0] == topics["dog"]
    assert search.snippets(library, sought, results.ids, results)[0].text == TOPICS["dog"]


def test_more_like_a_passage_or_a_decision_leaves_that_one_out(library, topics):
    for passage in ("", TOPICS["lease"]):
        ids = search.search(library, Search(passage, meaning=True, like=topics["lease"]))
        assert ids[0] == topics["rent"] and topics["lease"] not in ids


def test_meaning_follows_only_where_plain_words_find_little(library, topics):
    assert search.look_up(library, Search("dog bites child"), 3)[:2] == ([topics["dog"]], {topics["dog"]})
    assert search.look_up(library, Search('"dog bites child"'), 3).ids == []
    assert search.look_up(library, Search("dog bites child")).ids == []


def test_vectors_are_forgotten_and_are_made_again_with_the_index(tmp_path, folder, monkeypatch):
    library = Library(tmp_path / "home")
    importing.add(library, [folder], importing.ImportResult())
    sought, file = Search("dog bites child", meaning=True), tmp_path / "home" / "library" / "search.sqlite"
    monkeypatch.setattr(index, "RULES", index.RULES + 1)
    assert search.look_up(library, sought).ids == []
    dog = search.search(library, sought)[0]
    held = library.transaction(lambda db: [signs for *_, signs, _ in vectors.read_all(db)])
    assert sum(signs in file.read_bytes() for signs in held) == len(TOPICS)
    library.forget(dog)
    assert sum(signs in file.read_bytes() for signs in held) == len(TOPICS) - 1


def test_the_command_searches_by_meaning_and_by_voice(folder, capfd):
    assert main(["add", folder]) == 0
    capfd.readouterr()
    assert main(["search", "a dog bit a child", "--meaning", "--json", "--limit", "1"]) == 0
    record = json.loads(capfd.readouterr().out)
    assert record["source"].endswith("dog.txt")
    assert record["hit"].keys() == {"start", "end", "label", "part", "snippet"}
    assert 0 in [main(["search", "tax", "--voice", voice]) for voice in Voice]
    assert main(["search", "tax", "--since", "2040"]) == main(["search"]) == 1
