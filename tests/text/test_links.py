"""Whether a citation means a decision. All cases are fictional."""

import pytest

from lexreader.core.document import Block, Document, PageStretch, ReportPage
from lexreader.core.link import CitedPlace
from lexreader.core.metadata import Metadata
from lexreader.ingest.prose.plain import read_text
from lexreader.text.citations.finder import find_citations
from lexreader.text.links import keys
from lexreader.text.links.matching import identity_of, keys_held, keys_sought, means
from lexreader.text.links.places import offset_of_place
from lexreader.text.links.references import case_citations


def held(caption, *details, language="en"):
    document = read_text(caption)
    return identity_of(document, Metadata(*details), find_citations(document, language), language)


def cited(words, language="en"):
    document = read_text(words)
    return case_citations(document.text, find_citations(document, language), language)


UNION = held(
    "JUDGMENT OF THE COURT\n\nIn Joined Cases C-912/30 and C-913/30,\n\nLarch BV",
    "Larch",
    "",
    "2031-05-20",
    "C-912/30",
)
STRASBOURG = held(
    "CASE OF PELL v. NORLAND\n\n(Application no. 91234/29)", "Pell v. Norland", "", "2031-05-20", "91234/29"
)
CANADA = held(
    "Citation: R. v. Alder, 2031 SCC 4, [2031] 1 S.C.R. 77",
    "R. v. Alder",
    "",
    "2031-05-20",
    "90001",
    "2031 SCC 4",
)
APPEAL = held(
    "On appeal from:\n\n[2030] EWCA Civ 12\n\nAsh v Elm", "Ash v Elm", "Supreme Court", "2031-05-20"
)
REPORT = held("912 F.3d 100\n\nYew v. Oak Corp.", "Yew v. Oak Corp.")
SLIP = held("Cite as: 581 U. S. ____ (2031)\n\nYew v. Weir", "Yew v. Weir")
GERMAN = held("Urteil", "Urteil", "Verwaltungsgericht Lindenau", "2031-05-20", "7 K 12/30", language="de")
FEDERAL = held(
    "Urteil", "Urteil", "Bundesverwaltungsgericht", "2031-05-20", "BVerwG 7 C 12.30", language="de"
)


@pytest.mark.parametrize(
    ("decision", "words", "linked"),
    [
        (UNION, "(judgment of 20 May 2031, Larch, C‑912/30, EU:C:2031:5, paragraph 4)", True),
        (UNION, "see Case C-913/30 Larch [2031] ECR I-1", True),
        (UNION, "(order of 2 February 2031, Larch, C-912/30, EU:C:2031:1)", False),
        (UNION, "Opinion of Advocate General Moor in Larch (C-912/30, EU:C:2031:2, point 9)", False),
        (STRASBOURG, "see Pell v. Norland, no. 91234/29, § 5, ECHR 2031-II", True),
        (STRASBOURG, "see Pell v. Norland (dec.), no. 91234/29, ECHR 2031-I", False),
        (STRASBOURG, "see Pell v. Norland [GC], no. 91234/29, ECHR 2031-X", False),
        (STRASBOURG, "see Pell v. Norland, 20 May 2031, § 5, Series A no. 999", True),
        (STRASBOURG, "see Pell v. Norland, 21 May 2030, § 5, Series A no. 998", False),
        (CANADA, "R. v. Alder, [2031] 1 SCR 77", True),
        (CANADA, "R. c. Alder, 2031 CSC 4", True),
        (CANADA, "R. v. Alder, 2030 ONCA 4", False),
        (CANADA, "Birch v. Quay, 2031 SCC 4", False),
        (APPEAL, "Ash v Elm [2030] EWCA Civ 12", False),
        (REPORT, "Yew v. Oak Corp., 912 F. 3d 100, 104 (2d Cir. 2031)", True),
        (REPORT, "Yew v. Oak Corp., 912 F.2d 100 (2d Cir. 1990)", False),
        (SLIP, "Yew v. Weir, 581 U.S. 20, 24 (2031)", True),
        (SLIP, "Yew v. Weir, 580 U.S. 901 (2030)", False),
        (GERMAN, "vgl. Urteil vom 20. Mai 2031 - 7 K 12/30 -", True),
        (GERMAN, "vgl. VG Lindenau, 7 K 12/30", True),
        (GERMAN, "vgl. VG Erlbach, 7 K 12/30", False),
        (GERMAN, "vgl. VG Lindenau, Beschluss vom 3.2.2031 - 7 K 12/30", False),
        (GERMAN, "im Verfahren 7 K 12/30", False),
        (FEDERAL, "vgl. BVerwG, U. v. 20.05.2031 – 7 C 12/30 –, juris", True),
    ],
)
def test_a_citation_means_a_decision_only_beyond_doubt(decision, words, linked):
    (one,) = cited(words, "de" if decision in (GERMAN, FEDERAL) else "en")
    assert bool(keys_sought(one.reference) & keys_held(decision) and means(one.reference, decision)) is linked


def test_no_decision_cites_a_later_one():
    (one,) = cited("see Case C-912/30 Larch")
    assert means(one.reference, UNION, "2031-06-01") and not means(one.reference, UNION, "2031-01-01")


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("Larch, C-912/30, EU:C:2031:5, paragraphs 35 and 36", CitedPlace("35")),
        ("Pell v. Norland [GC], no. 91234/29, 9 July 2031, §§ 72-75", CitedPlace("72")),
        ("Ash v Elm [2030] EWCA Civ 12 at [41]", CitedPlace("41")),
        ("R. v. Alder, 2031 SCC 4, [2031] 1 S.C.R. 77, at para. 12", CitedPlace("12")),
        ("Yew v. Oak, 912 U.S. 100, 104, 150 S. Ct. 7 (2031)", CitedPlace(pages=((100, 104),))),
        ("Yew v. Oak, 912 U.S. 100, 150 S. Ct. 7 (2031)", CitedPlace()),
        ("Ash v Elm [2030] EWCA Civ 12, paragraph 3 of the Schedule", CitedPlace()),
    ],
)
def test_the_pinpoint_is_read(words, place):
    assert [one.place for one in cited(words)] == [place]


def test_a_name_alone_is_a_link_only_with_a_sign():
    found = cited(
        "The ECHR has long said so, in many cases and at length. " * 12
        + "See Pell v. Norland, no. 91234/29, 9 July 2031. He lived in Pell. See Pell, cited above, § 8."
    )
    assert [one.place.paragraph for one in found] == ["", "8"]


def test_a_quoted_or_later_paragraph_of_the_same_number_is_passed_over():
    numbers = [1, 2, 5, 3, 4, 5, 6, 7, 1, 2, 3, 4, 5]
    document = Document("x" * 13, tuple(Block(at, at + 1, number=str(n)) for at, n in enumerate(numbers)))
    assert [offset_of_place(document, CitedPlace(n)) for n in ("5", "2", "9")] == [5, 1, None]


def test_a_page_is_found_only_in_the_cited_report():
    starred = Document("x" * 30, (), report_pages=(ReportPage(10, "101"), ReportPage(20, "102")))
    assert offset_of_place(starred, CitedPlace(pages=((7, 101), (100, 102)))) == 20
    printout = Document("x" * 30, (), pages=tuple(PageStretch(n, n, str(n)) for n in range(1, 30)))
    assert offset_of_place(printout, CitedPlace(pages=((20, 24),))) is None


@pytest.mark.parametrize(
    ("reference", "found"),
    [
        ("§ 6 Satz 2 IFG", True),
        ("§§ 5, 6 IFG", True),
        ("§ 3 Nr. 6 IFG", False),
        ("§ 6a IFG", False),
        ("§ 6 UIG", False),
    ],
)
def test_a_provision_covers_its_subsections(reference, found):
    shares_a_key = keys.provision_keys("§ 6 IFG") & keys.provision_keys(reference)
    assert bool(shares_a_key and keys.covers(*map(keys.provision_tokens, ("§6 ifg", reference)))) is found
