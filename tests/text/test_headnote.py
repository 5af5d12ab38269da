"""The decisions here are fictional."""

import pytest

from lexreader.ingest.prose.plain import read_text
from lexreader.text.bench import find_bench
from lexreader.text.headnote import find_headnote
from lexreader.text.language import detect_language
from lexreader.text.opinions.finder import find_opinions

POINT = "A carrier cannot rely on a notice that no passenger could have read before boarding the ferry."
REASONS = "The passenger slipped on a wet deck, and we see no reason to strain the words of the Act. " * 8
OPINION = f"JUSTICE PELL delivered the opinion of the Court.\n{REASONS}\nThe judgment is affirmed."


def found(*lines):
    document = read_text("\n\n".join(lines))
    language = detect_language(document.text)
    opinions = find_opinions(document, language)
    span = find_headnote(document, opinions)
    return span and document.text[span.start : span.end], find_bench(document, language, opinions)


@pytest.mark.parametrize(
    ("opens", "closes"),
    [
        ("Leitsatz:", "Tenor"),
        ("L e i t s ä t z e", "Gründe:"),
        ("PRÁVNÍ VĚTA:", "Z odůvodnění:"),
        ("EMENTA", "ACÓRDÃO"),
        ("Teza", "Uzasadnienie"),
        ("Massima", "SENTENZA"),
    ],
)
def test_a_headnote_runs_from_its_heading_to_the_next(opens, closes):
    headnote, _ = found("Harlow v Brightwater", opens, POINT, POINT, closes, REASONS)
    assert headnote == f"{opens}\n{POINT}\n{POINT}"


def test_a_syllabus_runs_to_the_opinion():
    headnote, _ = found("SUPREME COURT OF WESTMARK", "Syllabus", POINT, f"Held: {POINT}", OPINION)
    assert headnote == f"Syllabus\n{POINT}\nHeld: {POINT}"


def test_held_takes_in_the_facts_above_it():
    facts = "The respondent fell on a ferry and sued its owner, who relied on the small print."
    headnote, _ = found(
        "Harlow v Brightwater",
        f"{facts} The owner appealed, and said that the notice bound her.",
        f"Held: {POINT}",
        OPINION,
    )
    assert headnote.startswith(facts) and headnote.endswith(POINT)


def test_with_no_closing_heading_only_the_numbered_points_are_taken():
    headnote, _ = found("Headnote", f"1. {POINT}", f"2. {POINT}", REASONS)
    assert headnote == f"Headnote\n1. {POINT}\n2. {POINT}"


@pytest.mark.parametrize(
    "line", ["Summary", "Summary judgment was refused below.", "The judge held: the notice was too small."]
)
def test_a_judges_own_words_are_no_headnote(line):
    assert found("Harlow v Brightwater", line, POINT, REASONS)[0] is None


def test_the_bench_is_read_from_the_caption_without_the_registrar():
    caption = "The Court, sitting as a Chamber composed of:\nAda Pell, President,\nBo Vale,\nCy Orr, judges,"
    _, bench = found(*caption.split("\n"), "and Di Marsh, Section Registrar,", REASONS)
    assert [name.split()[-1] for name in bench] == ["Pell", "Vale", "Orr"]


def test_one_author_is_not_taken_for_the_bench():
    assert found("SUPREME COURT OF WESTMARK", OPINION)[1] == ()
