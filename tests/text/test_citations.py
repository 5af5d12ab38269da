"""The parties and numbers here are invented."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.core.document import NoteReference, Span
from lexreader.text.citations.finder import find_citations
from tests.export.fiction import plain

CASES = {
    "en": ["912 U. S. 345", "12 F. Supp. 3d 45", "7 N.W.2d 88", "2031 WL 123456", "[2031] EWCA Civ 7",
           "[2031] EWHC 12 (Admin)", "[1990] 1 WLR 12", "(2031) 55 EHRR 2", "2031 SCC 4", "[2031] HCA 9",
           "ECLI:NL:HR:2031:1", "C-999/31 P", "Series A no. 999-B", "(2031) 126 ALR 1", "[2031] ECR II-9",
           "[2031] 3 SLR(R) 5", "2031 (4) SA 199 (SCA)", "2031 IL App (1st) 319999"],
    "de": ["1 BvR 9999/31", "VIII ZR 999/31", "7 C 99.31", "BVerfGE 199, 247", "NJW 2031, 12",
           "B 6 KA 99/31 R", "L 6 AS 999/31", "SozR 4-2500 § 999 Nr 7"],
    "fr": ["Civ. 1re, 3 mai 2031", "C.31.9999.N", "Bull. 2031, I, n° 95"],
    "cs": ["II. ÚS 9999/31", "Pl. ÚS 99/31", "21 Cdo 9999/2031", "N 99/199 SbNU 5"],
    "pl": ["III CZP 999/31", "I SA/Łd 999/31", "SK 99/31", "U. 9/31", "OSNC 2031 nr 12, poz. 144"],
    "it": ["Rv. 999999", "Rv. 99999901"],
    "fi": ["ECLI:EU:C:2031:9"],
}  # fmt: skip
STATUTES = {
    "en": ["42 U.S.C. § 1983", "29 C.F.R. § 5.1(a)", "Fed. R. Civ. P. 56(c)",
           "section 6(1) of the Weirs Act 1987", "Article 6 § 1 of the Convention",
           "Article 267 TFEU", "Regulation (EU) 2031/9", "Article 13 EEA", "s129(2) of the WA 1987",
           "Weirs Act 1987 (Cth) s 36(2)(aa)", "Article 17, second paragraph, of the Statute",
           "Article 6 para. 1 (art. 6-1) of the Convention"],
    "de": ["§ 536 Abs. 1 Satz 2 BGB", "Art. 3 Abs. 1 GG", "§§ 12, 13 SGB IX",
           "§ 6 Abs. 4 i.V.m. Abs. 2 VwGO", "Art. 83 Bst. d BGG", "§ 90 Abs 2 S 2 BVerfGG"],
    "cs": ["§ 103 odst. 1 písm. a) s. ř. s.", "zákon č. 999/2031 Sb.", "čl. 36 odst. 1 Listiny",
           "§ 2 odst. 3 ve spojení s § 7 odst. 2 o. s. ř."],
    "pl": ["art. 5 § 2 k.p.k.", "art. 2 Konstytucji RP", "art. 9 ust. 1 ustawy o TK",
           "rozporządzenie Rady Ministrów z dnia 3 maja 2031 r."],
    "fr": ["article L. 121-1 du code de la consommation", "loi n° 2031-99 du 1er mars 2031",
           "article 6bis, § 1er, de la loi spéciale du 3 mai 2031", "article L.O. 128 du code électoral"],
    "it": ["art. 612-bis, comma 2, cod. pen.", "d.lgs. n. 99 del 2031",
           "artt. 10 e 14 del regio decreto 3 maggio 2031, n. 9"],
}  # fmt: skip


def find(text, language="en"):
    return find_citations(plain(*text.split("\n")).document, language)


@pytest.mark.parametrize(
    ("kind", "language", "written"),
    [
        (kind, language, written)
        for kind, table in (("case", CASES), ("statute", STATUTES))
        for language, examples in table.items()
        for written in examples
    ],
)
def test_each_form_is_found_whole_even_over_two_lines(kind, language, written):
    for broken in (written, written.replace(" ", "\n", 1)):
        (found,) = find(f"xx ({broken}; xx", language)
        assert (found.kind, found.reference, found.start, found.end) == (kind, written, 4, 4 + len(written))


@pytest.mark.parametrize(
    ("language", "text", "references"),
    [
        (
            "en",
            "Oakes v. Ruritania [GC], nos. 99991/31 and 99992/31, ECHR 2031",
            ["no. 99991/31", "no. 99992/31"],
        ),
        ("fr", "Civ. 1re, pourvoi n° 31-99.999", ["pourvoi n° 31-99.999"]),
        ("fr", "décision n° 2031-999 QPC", ["n° 2031-999 QPC"]),
        ("it", "Cass., sez. 2, n. 99999 del 01/02/2031", ["n. 99999 del 01/02/2031"]),
        ("it", "la fattura n. 12 del 2031", []),
        ("en", "On 12 March 2031 he paid 40 USD 12 times; see 27 Weir L.J. 878 and invoice no. 1234/31.", []),
        ("de", "Weber, Mietrecht, 3. Aufl., § 14 Rn. 5", []),
    ],
)
def test_some_numbers_count_only_in_their_context(language, text, references):
    assert [found.reference for found in find(text, language)] == references


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("That is settled. See Oakes v. Larch Mills, Inc., 912 U.S. 345", "Oakes v. Larch Mills, Inc."),
        ("As held in R (Oakes) v Minister for Weirs [2031] UKSC 1", "R (Oakes) v Minister for Weirs"),
        ("see Oakes v. Ruritania, 1 May 1990, § 4, Series A no. 999", "Oakes v. Ruritania"),
        ("In re Larch, 912 U.S. 345", "In re Larch"),
        ("Oakes v Larch was much discussed in [2031] UKSC 1", None),
    ],
)
def test_a_case_has_the_name_before_it(text, name):
    assert find(text)[-1].case_name == name


@pytest.mark.parametrize(
    ("language", "text", "name", "references"),
    [
        ("en", "judgment of 3 May 2031, Oakes and Others, C-999/31, EU:C:2031:9", "Oakes and Others", 2),
        ("pl", "wyrok z dnia 3 maja 2031 r., Oakes, C-999/31", "Oakes", 1),
        ("en", "Case C-999/31 Oakes v Larch [2031] ECR I-1", "Oakes v Larch", 2),
        ("en", "Oakes v. Larch, 2031 UT 16, ¶¶ 5-7, 133 P.3d 999", "Oakes v. Larch", 2),
        ("de", "vgl. BGH, Urteil vom 3. Mai 2031 - V ZR 99/31", "BGH, Urteil vom 3. Mai 2031", 1),
        ("fr", "(Soc., 3 mai 2031, pourvoi n° 31-99.999)", "Soc., 3 mai 2031", 1),
        ("it", "Cass., Sez. 5, 3 maggio 2031, n. 99", "Cass., Sez. 5", 1),
    ],
)
def test_a_case_is_one_authority_named_as_its_country_names_it(language, text, name, references):
    first, *parallel = find(text, language)
    assert first.case_name == name
    assert [found.same_as for found in parallel] == [first.reference] * (references - 1)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "DATE: 20 JULY 2031"),
        ("fr", "Soit 408.340,80-42.240, selon l'arrêt n° 127/31. La CEDH se tait."),
    ],
)
def test_dates_and_sums_are_no_citations(language, text):
    assert find(text, language) == []


def test_a_footnotes_marker_is_not_part_of_the_number():
    document = replace(
        plain("See 912 U.S. 3457").document, note_references=(NoteReference(16, 17, Span(0, 0)),)
    )
    assert find_citations(document, "en")[0].reference == "912 U.S. 345"


@pytest.mark.parametrize("language", ["en", "de", "cs", "pl", "fr", "it"])
def test_long_runs_of_near_citations_end(language):
    units = (
        "111 ",
        "A. ",
        "§ 1, ",
        "Aa Bb ",
        "art. 1, ",
        "(1)",
        "A.",
        "A v B, ",
        "Abs. 1 ",
        "article 1 et ",
        "1-",
        "article 1, (a) 1,1,",
        "§ 1 , a, b und S 1 ",
    )
    assert not find("\n".join(unit * 2000 + "?" for unit in units), language)


@given(
    st.lists(
        st.sampled_from([*CASES["en"], *STATUTES["en"], "v.", "Oakes", ",", "at 3", "Article 6", "𠮷"]),
        min_size=1,
    )
)
def test_citations_are_ordered_and_disjoint(words):
    edges = [edge for found in find(" ".join(words)) for edge in found[:2]]
    assert edges == sorted(edges)
