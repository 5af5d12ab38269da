"""The parties and numbers here are invented."""

from lexreader.app.citations import authorities_of, by_standing
from lexreader.core.citation import Standing
from lexreader.core.labels import Part
from tests.export.fiction import decision, labelled, plain


def authorities(*rows):
    return authorities_of(labelled(plain(*(text for _, text in rows)).document, [part for part, _ in rows]))


def test_authorities_are_grouped_by_who_relies_on_them():
    found = authorities(
        (Part.HEADER, "[2031] EWCA Civ 1"),
        (Part.HISTORY, "The judge followed Ash v Elm [1990] AC 1 and Fir v Yew [1991] AC 2."),
        (Part.SUBMISSIONS, "Counsel cites Box v Bay [1992] AC 3."),
        (Part.ARGUMENTATION, "We apply section 6 of the Weirs Act 1987 and [1991] A.C. 2."),
        (Part.DISSENT, "I prefer Oak v Ivy [1993] AC 4."),
    )
    assert {standing: [a.display_name for a in group] for standing, group in by_standing(found).items()} == {
        Standing.REASONING: ["Fir v Yew, [1991] AC 2", "section 6 of the Weirs Act 1987"],
        Standing.SUBMISSIONS: ["Box v Bay, [1992] AC 3"],
        Standing.HISTORY: ["Ash v Elm, [1990] AC 1"],
        Standing.SEPARATE_OPINION: ["Oak v Ivy, [1993] AC 4"],
    }


def test_a_running_head_that_says_how_to_cite_the_decision_is_no_authority():
    (found,) = authorities(
        (Part.ARGUMENTATION, "We follow Ash v. Elm, 912 U.S. 345 (2029)."),
        (Part.ARGUMENTATION, "Cite as: 915 U. S. ____ (2031) 5"),
    )
    assert found.case_name == "Ash v. Elm"


def test_a_footnote_counts_where_its_marker_stands():
    hazel = next(found for found in authorities_of(decision()) if found.case_name == "Hazel v Rowan")
    assert hazel.mentions[-1].part is Part.ARGUMENTATION
    assert decision().text[hazel.mentions[-1].start : hazel.mentions[-1].end] == "[1990] 1 WLR 12"


def test_parallel_citations_are_one_authority():
    (found,) = authorities(
        (Part.HISTORY, "Ash v. Elm, 912 U.S. 345, 350, 199 S. Ct. 12 (2031)."),
        (Part.ARGUMENTATION, "So held at 199 S. Ct. 12."),
    )
    assert (found.reference, found.standing, len(found.mentions)) == ("912 U.S. 345", Standing.REASONING, 2)


def test_a_short_form_brings_an_authority_into_the_reasoning():
    history = (Part.HISTORY, "Ash v. Elm, 912 U.S. 345, and Article 8 of the Convention were argued.")
    for reasoning, expected in [
        ("See 912 U.S., at 350.", "912 U.S. 345"),
        ("As we said in Ash, the weir must stand.", "912 U.S. 345"),
        ("Article 8 is engaged.", "Article 8 of the Convention"),
    ]:
        found = by_standing(authorities(history, (Part.ARGUMENTATION, reasoning)))
        assert [authority.reference for authority in found[Standing.REASONING]] == [expected]
