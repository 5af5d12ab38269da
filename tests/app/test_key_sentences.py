"""The decisions here are fictional."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

import lexreader
from lexreader.app.key_passages import passage_at, statement_at
from lexreader.app.key_sentences import find_key_sentences
from lexreader.core.key_sentences import Feedback, KeyRole
from lexreader.core.labels import Part
from lexreader.core.voice import Voice
from lexreader.model.briefs.cues import CUES, cue_pattern
from lexreader.model.briefs.scorer import shipped_role_weights
from lexreader.model.briefs.teaching import taught
from lexreader.paths import RESOURCES

ISSUE = "The question before us is whether a notice printed on a ticket can exclude liability for injury."
HOLDING = (
    "We therefore hold that the notice on the ticket did not exclude the carrier's liability for injury."
)
TEXT = f"""SUPREME COURT OF WESTMARK
Harlow v. Brightwater Ferries
Syllabus
The question presented is whether a ferry owner may hide behind the small print of its tickets.
Held: A ferry owner may not do so, since a passenger who signs nothing agrees to nothing.
JUSTICE PELL delivered the opinion of the Court.
Background
1. In March 2029 Ms. Harlow bought a ticket for a ferry owned by Brightwater. She slipped on its wet deck \
and broke her wrist. A notice on the back of the ticket excluded liability for injury.
2. Ms. Harlow sued Brightwater in the District Court, which awarded her damages. The Court of Appeals \
affirmed that judgment, and Brightwater appealed.
Discussion
3. {ISSUE}
4. Brightwater argues that the notice was part of the contract and that any passenger would have seen it.
5. It is well settled that a carrier may exclude liability for injury only if the passenger has agreed in \
writing. Ms. Harlow signed nothing, and we see no reason to strain the words of the Act.
6. {HOLDING}
7. The judgment of the Court of Appeals is affirmed.
JUSTICE VALE, dissenting.
The real question is whether a passenger can be bound without reading. \
In my view a passenger who accepts a ticket accepts the terms printed on it. I respectfully dissent."""


def segmented(text):
    return lexreader.segment_text(text, library=False, voices=True)


@pytest.fixture(scope="module")
def decision():
    return segmented(TEXT)


def words(decision, sentences):
    return " ".join(decision.text[one.start : one.end] for one in sentences)


def test_each_section_has_the_courts_own_sentence(decision):
    brief = find_key_sentences(decision)
    said = {role: words(decision, chosen) for role, chosen in brief.chosen.items()}
    assert said[KeyRole.ISSUE] == ISSUE
    assert HOLDING in said[KeyRole.HOLDING]
    assert said[KeyRole.RULE].startswith("It is well settled")
    assert "slipped on its wet deck" in said[KeyRole.FACTS]
    assert "The Court of Appeals affirmed" in said[KeyRole.HISTORY]
    assert said[KeyRole.RULING] == "The judgment of the Court of Appeals is affirmed."
    (line,) = brief.separate_opinions
    assert words(decision, [line.sentence]).startswith("In my view a passenger")


def test_nothing_is_offered_from_the_headnote_or_the_dissent(decision):
    brief = find_key_sentences(decision)
    majority = decision.opinions[0]
    assert decision.headnote.end <= majority.start
    for role in KeyRole:
        for one in brief.chosen[role] + brief.further[role]:
            assert majority.start <= one.start < one.end <= majority.end


def test_a_sentence_given_to_a_party_leaves_the_brief(decision):
    at = decision.text.index(HOLDING)
    sentences = (
        one._replace(voice=Voice.PARTY) if one.start <= at < one.end else one for one in decision.sentences
    )
    brief = find_key_sentences(replace(decision, sentences=tuple(sentences)))
    for role in (KeyRole.ISSUE, KeyRole.RULE, KeyRole.HOLDING):
        assert HOLDING not in words(decision, brief.chosen[role] + brief.further[role])


def test_with_no_issue_stated_the_section_is_empty():
    assert find_key_sentences(segmented(TEXT.replace(f"3. {ISSUE}\n", ""))).chosen[KeyRole.ISSUE] == ()


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        (
            "12. The notice was printed in very small type. This made it unreadable to most passengers.",
            "The notice was printed in very small type. This made it unreadable to most passengers.",
        ),
        ("12. This appeal concerns a notice on a ticket.", "This appeal concerns a notice on a ticket."),
        (
            "[1] Pell J. — This appeal concerns a notice on a ticket.",
            "This appeal concerns a notice on a ticket.",
        ),
        ("Nothing printed on a ticket can alter that rule,” as the Act has it.", None),
        ("Oakes v. Pell, 123 F.3d 456, 459-460 (9th Cir. 2029).", None),
    ],
)
def test_a_passage_stands_on_its_own(paragraph, expected):
    decision = segmented(f"The passenger fell on the deck of the ferry.\n\n{paragraph}")
    passage = passage_at(decision, len(decision.sentences) - 1)
    quoted = passage and words(decision, [passage.span])
    assert quoted == expected


def test_an_announced_list_of_questions_is_kept_whole():
    questions = (
        "We must decide two questions:\n(1) Was the notice legible?\n(2) Did the passenger agree to it?"
    )
    decision = segmented(f"{questions}\nThe first is easily answered.".replace("\n", "\n\n"))
    assert words(decision, [passage_at(decision, 0).span]) == questions


def relabelled(decision, sentence, **changes):
    at = decision.text.index(sentence)
    sentences = (one._replace(**changes) if one.start <= at < one.end else one for one in decision.sentences)
    return replace(decision, sentences=tuple(sentences))


def issue_of(decision):
    return words(decision, find_key_sentences(decision).chosen[KeyRole.ISSUE])


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"voice": Voice.PARTY, "voice_confidence": 0.75}, ISSUE),
        ({"part": Part.HEADER}, ISSUE),
        ({"voice": Voice.PARTY, "voice_confidence": 1}, ""),
        ({"part": Part.HEADER, "by": "user"}, ""),
    ],
)
def test_a_sure_statement_outweighs_a_models_label_but_not_the_users(decision, changes, expected):
    assert issue_of(relabelled(decision, ISSUE, **changes)) == expected


@pytest.mark.parametrize(
    "statement",
    [
        "The issues on appeal are:\na. whether the notice was legible;\nb. whether she agreed to it; and\n"
        "c. whether the award was too high.",
        "This appeal raises two questions. Was the notice legible? Did the passenger agree to it?",
    ],
)
def test_the_issue_takes_in_the_questions_that_it_lists(statement):
    assert issue_of(segmented(TEXT.replace(ISSUE, statement))) == statement


@pytest.mark.parametrize(
    "sentence",
    [
        "We need not decide the question whether a notice on the quay would have been enough.",
        "Brightwater contends that the real question is whether the deck was wet at all.",
    ],
)
def test_a_question_left_open_or_put_by_a_party_is_not_the_issue(sentence):
    assert issue_of(segmented(TEXT.replace(ISSUE, sentence))) == ""


def test_a_statement_cut_at_a_citation_is_made_whole():
    statement = "Il Tribunale di Valmora ha sollevato questione di legittimità costituzionale della legge n."
    rest = "12 del 2029, nella parte in cui esclude la responsabilità del vettore."
    decision = segmented(f"{statement} {rest}")
    (whole,) = decision.sentences
    pieces = whole._replace(end=len(statement)), whole._replace(start=len(statement) + 1)
    assert statement_at(replace(decision, sentences=pieces), 0).span == (0, whole.end)


@pytest.mark.parametrize("seed", range(12))
def test_any_text_gives_disjoint_trimmed_passages(seed):
    generator = random.Random(seed)
    lines = generator.choices(
        [*TEXT.split("\n"), "?", "1.", "“", "第一。", "x:"], k=generator.choice([1, 2, 5, 40])
    )
    decision = segmented("\n\n".join([*lines, "End"]))
    chosen = sorted(one for role in find_key_sentences(decision).chosen.values() for one in role)
    assert all(one.end <= other.start for one, other in pairwise(chosen))
    assert all(words(decision, [one]) == words(decision, [one]).strip() != "" for one in chosen)


@pytest.mark.parametrize("path", sorted((RESOURCES / "samples").glob("*.html")), ids=lambda path: path.stem)
def test_each_sample_gets_facts_a_holding_and_a_ruling(path):
    chosen = find_key_sentences(lexreader.segment(path, library=False, voices=True)).chosen
    assert chosen[KeyRole.FACTS] and chosen[KeyRole.HOLDING] and chosen[KeyRole.RULING]


def test_every_language_with_cues_has_phrases_for_the_issue():
    for path in (RESOURCES / "cues").glob("*.toml"):
        assert all(cue_pattern(name, path.stem).pattern != "(?!)" for name in CUES[:6]), path.stem


def test_feedback_moves_only_its_own_roles_weights_and_not_far():
    shipped = shipped_role_weights()
    answers = [Feedback(KeyRole.RULE, False, "bias=1 cites=1"), Feedback(KeyRole.RULE, True, "bias=1")] * 500
    weights = taught(shipped, answers)
    assert weights[KeyRole.RULE]["cites"] == pytest.approx(shipped[KeyRole.RULE]["cites"] - 2)
    assert weights[KeyRole.HOLDING] == shipped[KeyRole.HOLDING]


def test_rejecting_everything_does_not_empty_the_brief(decision):
    before = find_key_sentences(decision).chosen
    answers = [Feedback(role, False, one.evidence) for role in KeyRole for one in before[role]] * 30
    after = find_key_sentences(decision, answers).chosen
    assert all(after[role] for role in KeyRole)


def test_damaged_evidence_teaches_nothing(decision):
    answers = [Feedback(KeyRole.ISSUE, True, "worth=nan cites=1e99 short=x = unknown=1")]
    assert find_key_sentences(decision, answers) == find_key_sentences(decision)
