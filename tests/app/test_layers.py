"""Opinions, voices and the result, as they are labelled, corrected and stored. The cases are fictional."""

import pytest

from lexreader.app import annotate
from lexreader.app.library.library import Library
from lexreader.app.models.store import load_model
from lexreader.app.segment import segment
from lexreader.core.annotations import OpinionCorrection, ResultCorrection, VoiceCorrection
from lexreader.core.document import Span
from lexreader.core.labels import Label, Part
from lexreader.core.opinion import OpinionKind
from lexreader.core.result import ResultKind
from lexreader.core.voice import Voice
from lexreader.ingest.prose.plain import read_text

FACTS = "The appellant hired a barge from the respondent in March, and it sank at its mooring in June."
REASONS = (
    "In my judgment the owner was bound to supply a seaworthy vessel, and that duty cannot be delegated."
)
DOUBTS = "In my opinion the hirer took the barge as he found it, and the law implies no warranty."
SPEECHES = f"""HOUSE OF LORDS

Harlow v Brightwater Barges Ltd

LORD PELL

My Lords,

{FACTS} The judge dismissed the claim.

{DOUBTS} I would dismiss the appeal.

LORD VALE

My Lords,

{REASONS} It follows that the judge was wrong. I would allow the appeal.

LORD ORRIN

My Lords,

I agree with my noble and learned friend Lord Vale. For the reasons he gives I would allow the appeal.
"""
ONE_VOICE = f"""COURT OF APPEAL

Harlow v Brightwater Barges Ltd

JUDGMENT

{FACTS}

{REASONS}

The appeal is allowed.

{DOUBTS}

The parties should have known better.
"""


def span_of(document, words):
    start = document.text.index(words)
    return Span(start, start + len(words))


def part_of(decision, words):
    return decision.sentences[decision.sentence_index_at(decision.text.index(words))].part


@pytest.fixture
def library():
    with Library() as library:
        yield library


def shown(saved):
    return segment(saved.document, load_model(), saved.corrections)


def test_among_speeches_only_the_dissent_is_set_apart_and_it_is_never_the_ruling():
    decision = segment(read_text(SPEECHES), load_model())
    assert [opinion.kind is OpinionKind.DISSENTING for opinion in decision.opinions] == [True, False, False]
    assert part_of(decision, DOUBTS) is part_of(decision, "I would dismiss") is Part.DISSENT
    assert Part.DISSENT not in (part_of(decision, REASONS), part_of(decision, "I agree with"))
    assert decision.result.kind is ResultKind.ALLOWED
    assert all("dismiss" not in decision.text[start:end] for start, end in decision.rulings)


def test_a_start_holds_to_the_end_and_one_undo_takes_it_back(library):
    saved = library.open(read_text(ONE_VOICE))
    start = span_of(saved.document, DOUBTS).start
    saved = annotate.start_opinion(library, saved, shown(saved), start + 9, OpinionKind.DISSENTING, "Pell LJ")
    decision = shown(saved)
    assert decision.opinions[-1][:4] == (start, len(decision.text), "Pell LJ", OpinionKind.DISSENTING)
    assert decision.opinions[0].end < start
    assert part_of(decision, DOUBTS) is part_of(decision, "known better") is Part.DISSENT
    assert len(shown(library.undo(saved)).opinions) == 1


def test_a_change_of_side_relabels_that_opinion_and_a_false_start_joins_the_one_before(library):
    saved = library.open(read_text(SPEECHES))
    first, second, third = shown(saved).opinions
    saved = annotate.start_opinion(library, saved, shown(saved), first.start, OpinionKind.CONCURRING, "Pell")
    saved = annotate.start_opinion(library, saved, shown(saved), third.start, None)
    decision = shown(saved)
    assert [opinion[:2] for opinion in decision.opinions] == [first[:2], (second.start, third.end)]
    assert decision.opinions[0].author == "Pell" and part_of(decision, DOUBTS) is not Part.DISSENT


def test_the_users_result_is_quoted_to_the_word(library):
    saved = library.open(read_text(ONE_VOICE))
    words = span_of(saved.document, "should have known")
    decision = shown(annotate.set_result(library, saved, words, ResultKind.IN_PART, remitted=True))
    assert decision.ruling == words and decision.result[0] is ResultKind.IN_PART and decision.result.remitted
    assert [one.label for one in decision.sentences if one[:2] == words] == [Label.OUTCOME]


def test_every_layer_is_stored_cleared_and_carried_into_a_revised_text(library, tmp_path):
    saved = library.open(read_text(ONE_VOICE), tmp_path / "draft.txt")
    doubts, order = span_of(saved.document, DOUBTS), span_of(saved.document, "The appeal is allowed.")
    saved = annotate.start_opinion(library, saved, shown(saved), doubts.start, OpinionKind.SEPARATE)
    saved = annotate.set_voice(library, saved, shown(saved), doubts, Voice.PARTY)
    saved = annotate.set_result(library, saved, order, ResultKind.ALLOWED)

    revised = library.open(read_text(ONE_VOICE.replace("in March", "early in March")), tmp_path / "draft.txt")
    doubts, order = span_of(revised.document, DOUBTS), span_of(revised.document, "The appeal is allowed.")
    assert revised.corrections == (
        OpinionCorrection(*doubts, OpinionKind.SEPARATE),
        VoiceCorrection(*doubts, Voice.PARTY),
        ResultCorrection(*order, ResultKind.ALLOWED),
    )
    cleared = annotate.clear_corrections(library, revised, shown(revised), doubts)
    assert cleared.corrections == revised.corrections[2:]


def test_a_result_does_not_follow_words_that_now_say_the_opposite(library, tmp_path):
    saved = library.open(read_text(ONE_VOICE), tmp_path / "draft.txt")
    annotate.set_result(library, saved, span_of(saved.document, "The appeal is allowed."), ResultKind.ALLOWED)
    revised = library.open(read_text(ONE_VOICE.replace("is allowed", "is dismissed")), tmp_path / "draft.txt")
    assert not revised.annotations.results and len(revised.unplaced) == 1
    assert shown(revised).result.kind is ResultKind.DISMISSED
