"""Building and editing the brief of a fictional decision."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from lexreader.app import annotate
from lexreader.app import brief_editing as editing
from lexreader.app.brief import brief_of, lost_passages
from lexreader.app.library import files
from lexreader.app.library.library import Library
from lexreader.app.library.readonly import read_feedback
from lexreader.app.library.saved import Storing
from lexreader.core.annotations import Annotations
from lexreader.core.brief import Origin
from lexreader.core.document import Span
from lexreader.core.errors import StoreError
from lexreader.core.key_sentences import Feedback, KeyRole, KeySentence, KeySentences, OpinionLine
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.ingest.prose.plain import read_text
from lexreader.store.database import STORE_FILE
from tests.compatibility.make_fixture import KEPT
from tests.store.cases import OTHER_TEXT, PARAGRAPHS, TEXT, highlight, shown, span_of
from tests.store.filled_library import labelled

LINES = [text for text, _ in PARAGRAPHS]
CHOSEN, FURTHER = {"facts": (1, 2), "rule": (5,), "ruling": (8,)}, {"facts": (3,), "rule": (2, 6, 7)}


@pytest.fixture
def library():
    return Library()


@pytest.fixture
def decision(library, tmp_path):
    (tmp_path / "oakes (1).txt").write_text(TEXT)
    return library.open(read_text(TEXT), tmp_path / "oakes (1).txt")


def suggested(decision):
    """The labelled decision, with key sentences that do not depend on the model."""
    blocks = decision.document.blocks

    def by_role(rows):
        return {r: tuple(KeySentence(*blocks[n][:2], f"line {n}") for n in rows.get(r, ())) for r in KeyRole}

    return replace(shown(decision.document), brief=KeySentences(by_role(CHOSEN), by_role(FURTHER)))


def brief(decision, segmentation=None):
    return brief_of(segmentation or suggested(decision), decision.annotations)


def contents(decision, segmentation=None):
    """By heading. A suggestion ends in a question mark."""
    return {
        section.title: [one.words + "?" * (one.origin is Origin.SUGGESTED) for one in section.excerpts]
        for section in brief(decision, segmentation).filled
    }


def do(edit, library, decision, key, index=0, **more):
    return edit(library, decision, brief(decision).section(key).excerpts[index], key, **more)


def test_suggestions_and_highlights_stand_in_a_tutors_order(library, decision):
    decision = highlight(library, decision, "ladder", "the old rule")
    decision = annotate.add_highlight(library, decision, span_of(decision, "honey"), "Doubt")
    assert list(contents(decision).items()) == [
        ("Result", [LINES[8] + "?"]),
        ("Facts", [LINES[1] + "?", LINES[2] + "?"]),
        ("Rule", [LINES[5] + "?", "ladder"]),
        ("Doubt", ["honey"]),
    ]
    rule = brief(decision).section("rule").excerpts[1]
    assert (rule.note, rule.pinpoint) == ("the old rule", "unnumbered para. 7")


def test_a_suggestion_is_accepted_rejected_or_passed_over(library, decision):
    decision = do(editing.accept, library, decision, "facts")
    decision = do(editing.remove, library, decision, "facts", 1)
    assert contents(decision)["Facts"] == [LINES[1]]
    for offered in ([LINES[6] + "?"], [LINES[7] + "?"], None):  # line 2 is offered under Facts
        decision = do(editing.pass_over, library, decision, "rule")
        assert contents(decision).get("Rule") == offered
    assert contents(library.undo(decision))["Rule"] == [LINES[7] + "?"]
    decision = editing.add_passage(library, library.redo(decision), span_of(decision, LINES[5]), "rule")
    assert contents(decision)["Rule"] == [LINES[5]]


def test_choices_teach_other_decisions_until_undone_or_forgotten(library, decision):
    other = library.open(read_text(OTHER_TEXT))
    decision = do(editing.accept, library, decision, "facts")
    decision = do(editing.pass_over, library, decision, "rule")
    decision = editing.accept_all(library, decision, brief(decision))
    taught = Feedback(KeyRole.FACTS, True, "line 1"), Feedback(KeyRole.RULE, False, "line 5")
    assert library.feedback_for(other.id) == read_feedback(other.document) == taught
    assert library.feedback_for(decision.id) == read_feedback(decision.document) == ()
    library.undo(library.undo(decision))
    assert library.feedback_for(other.id) == taught[:1]
    library.forget(decision.id)
    assert library.feedback_for(other.id) == ()


def test_only_the_courts_own_authorities_are_listed_and_each_can_go(library):
    segmentation = labelled(
        submissions="1. Counsel relied on Ash v Elm [2029] EWCA Civ 1.",
        argumentation="2. We follow Yew v Fir [2030] UKSC 2.",
        ruling="3. The appeal is dismissed.",
    )
    decision = library.open(segmentation.document)
    (authority,) = brief(decision, segmentation).section("authorities").excerpts
    assert authority.words == "Yew v Fir, [2030] UKSC 2" and "2" in authority.pinpoint
    decision = editing.remove(library, decision, authority, "authorities")
    assert "Authorities" not in contents(decision, segmentation)


def test_an_authority_is_cited_from_a_paragraph_and_not_from_the_heading_over_it(library):
    segmentation = labelled(
        history="1. The passenger fell on the gangway.",
        submissions="2. She says that the notice was hidden.",
        heading="Yew v Fir [2030] UKSC 2",
        argumentation="3. We follow Yew v Fir [2030] UKSC 2.",
    )
    (authority,) = brief(library.open(segmentation.document), segmentation).section("authorities").excerpts
    assert authority.pinpoint == "cited here: [3]"


def test_each_separate_opinion_has_a_line_and_the_headnote_is_not_cited_as_the_court(library, decision):
    blocks, plain = decision.document.blocks, suggested(decision)
    pell = Opinion(*blocks[6][:2], "Pell J", OpinionKind.DISSENTING)
    wren = Opinion(*blocks[7][:2], "Wren J", OpinionKind.CONCURRING)
    lines = OpinionLine(pell, KeySentence(*blocks[6][:2])), OpinionLine(wren, None)
    keys = replace(plain.brief, separate_opinions=lines)
    split = replace(plain, opinions=(pell, wren), brief=keys, headnote=Span(*blocks[1][:2]))
    assert contents(decision, split)["Separate opinions"] == [LINES[6] + "?", "Wren J, concurring"]
    quotation = brief(decision, split).section("dissent").excerpts[0]
    assert "Pell J" in quotation.pinpoint and "dissenting" in quotation.pinpoint
    decision = editing.remove(library, decision, quotation, "dissent")
    assert contents(decision, split)["Separate opinions"] == ["Pell J, dissenting", "Wren J, concurring"]
    assert brief(decision, split).section("facts").excerpts[0].pinpoint == "headnote"


def test_passages_are_added_removed_and_reset_but_writing_stays(library, decision):
    plain, both = contents(decision), Span(span_of(decision, LINES[6]).start, span_of(decision, LINES[7]).end)
    decision = editing.add_passage(library, decision, both, editing.section_for(shown(), both.start))
    assert contents(Library().load(decision.id)) == plain | {"Reasoning": LINES[6:8]}
    decision = do(editing.remove, library, decision, "reasoning")
    assert contents(decision)["Reasoning"] == [LINES[7]]
    assert (decision.highlights, len(library.categories())) == ((), 3)
    decision = editing.write(library, decision, brief(decision).section("rule"), "Pursuit keeps title.")
    decision = editing.reset(library, decision)
    assert contents(decision) == plain and brief(decision).section("rule").own_words == "Pursuit keeps title."


def test_a_highlight_taken_from_the_brief_stays_in_the_text(library, decision):
    decision = do(editing.remove, library, highlight(library, decision, "ladder"), "rule", 1)
    assert (contents(decision)["Rule"], len(decision.highlights)) == ([LINES[5] + "?"], 1)


def test_a_rejected_sentence_can_still_be_highlighted_into_its_section(library, decision):
    decision = highlight(library, do(editing.remove, library, decision, "rule"), LINES[5])
    assert contents(decision)["Rule"] == [LINES[5]]


def test_sections_are_added_moved_renamed_and_deleted(library, decision):
    section = editing.new_section()._replace(title=" My\nview ")
    decision = editing.write(library, decision, section, "Wrong.\n\nBees are wild. \ud800")
    assert list(contents(decision)) == ["Result", "Facts", "Rule", "My view"]
    assert brief(decision).section(section.key).own_words == "Wrong.\n\nBees are wild. ?"
    keys = [one.key for one in brief(decision).sections]
    decision = editing.reorder(library, decision, [*keys[1:], keys[0]])
    decision = annotate.add_highlight(library, decision, span_of(decision, "honey"), "Doubt")
    decision = editing.write(library, decision, section._replace(title="Critique"), "")
    decision = editing.write(library, decision, editing.new_section(), "Last.")
    titles = [one.title for one in brief(decision).sections if one.is_own or not one.is_empty]
    assert titles == ["Facts", "Rule", "Doubt", "Critique", "Result", "Comment"]
    assert not brief(editing.delete_section(library, decision, section.key)).section(section.key).title


def test_a_slip_is_mended_and_the_words_as_read_stay_known(library, decision):
    mended = LINES[5].replace("swarm", "swann")
    decision = do(editing.mend, library, decision, "rule", text=mended)
    (rule,) = brief(decision).section("rule").excerpts
    assert (rule.words, rule.as_read, rule.origin) == (mended, LINES[5], Origin.CHOSEN)
    for rewording in ("Whoever follows a swarm owns it.", "", LINES[5].replace("belongs", "does not belong")):
        with pytest.raises(StoreError, match="slip"):
            do(editing.mend, library, decision, "rule", text=rewording)
    assert do(editing.mend, library, decision, "rule", text=LINES[5]).annotations.mendings == ()


def test_a_suggestion_of_two_paragraphs_keeps_its_mending(library, decision):
    orders = Span(span_of(decision, LINES[8]).start, span_of(decision, LINES[9]).end)
    words = decision.document.text[orders.start : orders.end]
    suggestion = brief(decision).section("ruling").excerpts[0]._replace(end=orders.end, words=words)
    decision = editing.mend(library, decision, suggestion, "ruling", words.replace("costs", "Costs"))
    assert contents(decision)["Result"] == [words.replace("costs", "Costs")]


def test_work_follows_a_changed_text_or_is_listed_as_lost(library, decision):
    for words in ("never lost sight of it", "not Larch's to sell"):
        decision = editing.add_passage(library, decision, span_of(decision, words), "reasoning")
    decision = do(editing.mend, library, decision, "reasoning", text="never lost sight of It")
    decision = do(editing.mend, library, decision, "ruling", text=LINES[8].replace("crowns", "Crowns"))
    decision = editing.write(library, decision, brief(decision).section("issue"), "Whose bees?")
    changed = TEXT.replace("keeps bees", "has long kept bees").replace("not Larch's to sell", "hers alone")
    decision = library.open(read_text(changed.replace("ninety", "eighty")), decision.source)
    assert contents(decision)["Reasoning"] == ["never lost sight of It"]
    assert "eighty crowns" in contents(decision)["Result"][0]
    assert brief(decision).section("issue").own_words == "Whose bees?" and not decision.unplaced
    assert lost_passages(decision.annotations) == [
        "not Larch's to sell",
        LINES[8].replace("crowns", "Crowns"),
    ]
    assert not lost_passages(editing.dismiss_lost(library, decision).annotations)


def test_a_mending_does_not_keep_what_a_new_text_redacts(library, decision):
    decision = do(editing.mend, library, decision, "facts", text=LINES[1].replace("meadow", "Meadow"))
    decision = library.open(read_text(TEXT.replace("meadow", "[redacted]")), decision.source)
    assert "eadow" not in repr(decision.annotations)


def test_words_written_privately_join_those_in_the_library(library, decision):
    issue = brief(decision).section("issue")
    editing.write(library, decision, issue, "Whose bees?")
    private = editing.write(library, library.open(read_text(TEXT), None, Storing.NEVER), issue, "And honey?")
    kept = files.keep_in_library(library, private)
    assert brief(kept).section("issue").own_words == "Whose bees?\n\nAnd honey?"


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_leave_quotations_verbatim_and_can_be_undone(library, decision, seed):
    chance = random.Random(seed)
    for _ in range(25):
        entries = [(one, section.key) for section in brief(decision).sections for one in section.excerpts]
        assert all(one.words == decision.document.text[one.start : one.end] for one, _ in entries)
        edit = chance.choice((editing.accept, editing.remove, editing.pass_over, None))
        if edit and entries:
            decision = edit(library, decision, *chance.choice(entries))
        else:
            start = chance.randrange(len(TEXT) - 150)
            decision = editing.add_passage(
                library, decision, Span(start, start + 90), chance.choice(list(CHOSEN))
            )
    while decision.can_undo:
        decision = library.undo(decision)
    assert decision.annotations == Annotations()


def test_every_kind_of_edit_in_format_1_is_upgraded(home):
    shutil.copytree(KEPT / "library-1-model-1", home, dirs_exist_ok=True)

    def old(start, end, category, note):
        return {"id": "a", "start": start, "end": end, "category": category, "note": note}

    with closing(sqlite3.connect(home / STORE_FILE)) as db, db:
        (id,) = db.execute("SELECT decision FROM marks WHERE kind = 'brief.highlights'").fetchone()
        records = db.execute("SELECT record FROM marks WHERE decision = ? AND kind = 'highlights'", (id,))
        rule = next(one for (record,) in records if (one := json.loads(record))["category"] == "Rule")
        lost = {"id": "b", "item": old(0, 4, "facts", "added"), "quote": "gone", "before": "", "after": ""}
        marks = {"highlights": old(rule["start"], rule["end"], "category:Rule", "removed"), "unplaced": lost}
        for kind, record in marks.items():
            db.execute("INSERT INTO marks VALUES (?, ?, ?)", (id, f"brief.{kind}", json.dumps(record)))
    with Library() as library:
        ferry = library.load(id)
    unlabelled = replace(shown(), document=ferry.document, sentences=(), result=None)
    upgraded = brief_of(unlabelled, ferry.annotations, citations=())
    assert [one.words for one in upgraded.section("reasoning").excerpts] == ["Costs follow."]
    assert upgraded.section("rule").is_empty and lost_passages(ferry.annotations) == ["gone"]
