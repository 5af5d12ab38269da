"""The parties and numbers here are invented."""

from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.core.document import NoteReference, Span
from lexreader.text.citations.finder import find_citations
from lexreader.text.citations.identity import group_citations
from lexreader.text.sentences import split_sentences
from tests.export.fiction import plain

CASES = {
    "en": ["912 U. S. 345", "12 F. Supp. 3d 45", "7 N.W.2d 88", "2031 WL 123456", "[2031] EWCA Civ 7",
           "[2031] EWHC 12 (Admin)", "[1990] 1 WLR 12", "(2031) 55 EHRR 2", "2031 SCC 4", "[2031] HCA 9",
           "ECLI:NL:HR:2031:1", "C-999/31 P", "Series A no. 999-B", "(2031) 126 ALR 1", "[2031] ECR II-9",
           "[2031] 3 SLR(R) 5", "2031 (4) SA 199 (SCA)", "2031 IL App (1st) 319999",
           "2031 NY Slip Op 59999(U)", "2031 NY Slip Op 59999[U]", "2031-1 Trade Cas. (CCH) ¶ 99,001",
           "99 Fair Empl. Prac. Cas. (BNA) 12", "99 Mass. (9 Allen) 456", "999 Mich App 43",
           "T.C. Memo. 2031-9", "(2031) 10 SCC 1", "AIR 2031 SC 1461", "2031 SCC OnLine Del 99",
           "2031 Supp (2) SCC 1", "2031 INSC 9", "2031:DHC:999", "MANU/SC/9999/2031", "PLD 2031 SC 1",
           "(2031) 4 NWLR (Pt. 999) 1", "[2031] O.J. No. 99", "(2031), 60 C.C.C. (3d) 1", "2031 SLT 12"],
    "es": ["STC 999/2031", "STS núm. 999/2031", "STS de 3 de mayo de 2031", "SAP Madrid 99/2031",
           "RJ 2031\\99"],
    "pt": ["AgInt no REsp 9.999.999/SP", "ADI 9.999", "Súmula 999/STJ", "Súmula Vinculante nº 99",
           "Acórdão n.º 999/2031", "Ac. do STJ de 3.5.2031", "999/31.4TBLSB.L1.S1"],
    "nl": ["NJ 2031/99", "LJN ZZ9999", "HR 3 mei 2031", "P.31.9999.N"],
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
           "Article 6 para. 1 (art. 6-1) of the Convention", "21 O.S. Supp. 2031, § 9-901",
           "21 O.S.2031 § 9", "G. L. c. 999, § 1", "Section 302 IPC", "Section 482 of the Cr.P.C.",
           "Order VII Rule 11 CPC", "Weirs Act, R.S.C. 1985, c. W-9, s. 5",
           "s 5 of the Weirs Act 1987 (Cth)", "section 9 of the Weirs Act 66 of 1995"],
    "es": ["art. 24.1 CE", "artículo 1.902 del Código Civil", "Ley Orgánica 9/2031, de 1 de julio",
           "arts. 9.3 y 14 de la Constitución"],
    "pt": ["art. 5º, LIV, da Constituição Federal", "artigo 483.º, n.º 1, do Código Civil",
           "Lei nº 9.999/2031, art. 14", "CPC, art. 85, § 2º", "Decreto-Lei n.º 99/2031"],
    "nl": ["artikel 6:162, tweede lid, BW", "art. 81 lid 1 RO", "artikel 8:69 van de Awb",
           "wet van 3 mei 2031"],
    "de": ["§ 536 Abs. 1 Satz 2 BGB", "Art. 3 Abs. 1 GG", "§§ 12, 13 SGB IX",
           "§ 6 Abs. 4 i.V.m. Abs. 2 VwGO", "Art. 83 Bst. d BGG", "§ 90 Abs 2 S 2 BVerfGG",
           "§ 4 des früheren bayerischen Wehrgesetzes"],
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


@pytest.mark.parametrize("language", ["en", "de", "cs", "pl", "fr", "it", "es", "pt", "nl"])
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


def listed(text, language="en"):
    return [(cited.case_name, cited.reference) for cited in group_citations(find(text, language))]


@pytest.mark.parametrize("joint", [" and ", ", ", "; ", ", and ", " or "])
def test_two_statutes_in_a_row_keep_apart(joint):
    american = ["52 U.S.C. §§ 901-911", "28 C.F.R. § 9.130(b)", "21 O.S. 2031, § 9", "18 Pa. C.S. § 99",
                "Wis. Stat. § 9.37", "Fed. R. Civ. P. 56", "94 Stat. 3305"]  # fmt: skip
    british = ["Weirs Act 1987", "section 6 of the Mills Act 1990", "Locks Act 1991, s 7", "Article 9 TFEU"]
    german = ["§ 5 Abs. 1 BGB", "Art. 3 GG", "§§ 7, 8 ZPO"]
    portuguese = ["Lei nº 9.999/2031", "art. 5º da Constituição Federal", "CPC, art. 85"]
    for language, statutes in (("en", american + british), ("de", german), ("pt", portuguese)):
        for pair in permutations(statutes, 2):
            assert tuple(found.reference for found in find(joint.join(pair), language)) == pair


@pytest.mark.parametrize(
    "name",
    [
        "Larch County Water Dist. No. 12 v. Oakes",
        "Oakes v. Weir Workers Local 99",
        "Larch Indemn. Co. v. Oakes",
        "Ash, Elm & Yew v. Oakes",
        "State ex rel. Oakes v. Dept. of Rehab. & Corr.",
        "R (on the application of Oakes) v Larch (No 2)",
        "R v Weir Tribunal, ex parte Oakes",
        "Oakes & Anr. Vs. State of Wessex",
        "de Vries v. 3M Weirs, Inc.",
        "9999999 B.C. Ltd. v. 9999998 Ontario Inc.",
        "Director, Weirs Office v. Oakes (No. 2)",
        "In re Estate of Oakes",
        "Estate of Oakes",
    ],
)
@pytest.mark.parametrize("opening", ["So we held in Wessex. ", "Applying ", "See, e.g., ", "(as in Larch);"])
def test_a_name_is_whole_and_no_more(opening, name):
    assert listed(f"{opening}{name}, 912 U.S. 345") == [(name, "912 U.S. 345")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("See Ash v Elm WXCrApp. No. 99 of 2031; Fir v Yew WXEAT/0099/31", ["Ash v Elm", "Fir v Yew"]),
        ("The permit, WXP 99 of 2031, had lapsed.", []),
        ("He sued Larch Inc. Ash v. Elm, 912 U.S. 345", ["Ash v. Elm"]),
        ("Ash v Elm and Fir v Yew [2031] AC 1", ["Fir v Yew"]),
        ("Ash v. Elm, 31-2527 (La. 6/26/31), 917 So. 3d 919", ["Ash v. Elm"]),
        ("Ash v. Elm, 9 Wheaton 417; Fir v. Yew, 99 Maine 77.", ["Ash v. Elm", "Fir v. Yew"]),
        ("Ash v. Elm, 999 U.S. ___ (2031); Fir v. Yew, 999 U.S. ___, ___", ["Ash v. Elm", "Fir v. Yew"]),
        ("Ash v. Elm, 912 F.3d 1 (1st Cir. 2030), aff'd, 999 U.S. 2", ["Ash v. Elm", "Ash v. Elm"]),
        ("In Ash v. Elm we said otherwise. 912 U.S. 345.", ["Ash v. Elm"]),
        ("Ash v. Elm and Fir v. Yew said otherwise. 912 U.S. 345.", [None]),
        ("as held in the Court of Appeal [2031] EWCA Civ 1", [None]),
        ("ACTION NO 2 OF 2031. He lived at 12 Maine 4 years, in Lot 5 NUTC 22.", []),
    ],
)
def test_each_case_has_its_own_name_or_none(text, names):
    assert [name for name, _ in listed(text)] == names


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("In re Z.Q. (2031) 999 Cal.App.4th 10, 18 [999 Cal.Rptr.3d 5]", "999 Cal.App.4th 10"),
        ("Ash v Elm, 999 Mich 4, 5[; 999 NW2d 6] (2031)", "999 Mich 4"),
        ("Ash v. Elm, 99 Me. 77. We follow Ash, 99 Maine 77.", "99 Me. 77"),
        ("Ash v. Elm, ___ U.S. ___, 199 S. Ct. 12 (2031)", "199 S. Ct. 12"),
        (
            "So at 199 S. Ct. 12, and at 912 U.S. 3. See Ash v. Elm, 912 U.S. 3, 199 S. Ct. 12.",
            "199 S. Ct. 12",
        ),
        ("Ash v. Elm, 912 F.3d 1, 4 (1st Cir.), cert. denied, 999 U.S. 2 (2031)", "912 F.3d 1"),
        ("Ash v. Ruritania [GC], nos. 99991/31 and 99992/31", "no. 99991/31"),
        ("Ash v Elm [2031] EWHC 12 (Admin), and so [2031] EWHC 12", "[2031] EWHC 12 (Admin)"),
        ("under 42 U.S.C. § 1983, that is 42 USC 1983 or 42 U. S. C. §1983", "42 U.S.C. § 1983"),
        ("s. 6 of the Weirs Act; the Weirs Act 1987, s 6; section 6 of the 1987 Act", "Weirs Act 1987, s 6"),
    ],
)
def test_one_authority_is_listed_once(text, reference):
    assert [found for _, found in listed(text)] == [reference]


def test_provisions_and_acts_that_differ_are_not_merged():
    text = "Weirs Act 1987, s 6; Weirs Act 1990, s 6; s 6 of the Weirs Act; Weirs Act 1990, s 6(1)"
    assert len(listed(text)) == 4
    assert len(listed("§ 5 Abs. 1 BGB; § 5 Absatz 1 BGB; § 51 BGB; § 5 Satz 1 BGB", "de")) == 3


def test_a_star_page_is_no_part_of_a_citation():
    for text in ("Ash v. Elm, 99 *412 Mass. 209", "Ash v. *412Elm, 99 Mass. [*413] 209"):
        (found,) = find(text)
        assert (found.case_name, found.reference) == ("Ash v. Elm", "99 Mass. 209")
        assert (found.start, found.end) == (text.index("99"), len(text))


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("We follow Ash v Elm Mills Ltd,", "Ash v Elm Mills Ltd"),
        ("In Ash v Elm, Lord Pell said that a weir must stand.", "Ash v Elm"),
        ("Ash v Elm is different. A weir must stand.", None),
        ("Both Ash v Elm and Fir v Yew say that a weir must stand.", None),
    ],
)
def test_a_citation_in_a_footnote_takes_the_name_at_its_marker(body, name):
    document = plain(f"{body}7", "7 [2031] UKSC 1 at [4].").document
    marker = NoteReference(len(body), len(body) + 1, Span(len(body) + 2, len(document.text)))
    assert find_citations(replace(document, note_references=(marker,)), "en")[0].case_name == name


def test_a_marker_that_was_not_raised_still_leads_to_the_name():
    assert listed("We follow Ash v Elm7 here.\n7 [2031] UKSC 1.") == [("Ash v Elm", "[2031] UKSC 1")]


def test_a_spanish_list_names_the_court_once():
    text = "(SSTC 98/2030, de 3 de mayo, FJ 2, y 99/2031, de 4 de enero); el expediente 12/2031"
    assert [reference for _, reference in listed(text, "es")] == ["STC 98/2030", "STC 99/2031"]


def test_a_shortened_party_does_not_end_the_sentence():
    document = plain("See Larch Indemn. Co. v. Oakes Guar. Trust, 912 U.S. 345. It binds us.").document
    assert len(split_sentences(document, "en")) == 2


@pytest.mark.parametrize("before", [39_990, 40_000, 41_990])
def test_a_long_text_is_searched_in_stretches_that_cut_no_citation(before):
    text = ("so on " * 8_000)[:before] + " [2031] EWCA Civ 777 " + "so on " * 8_000
    found = find_citations(plain(text).document, "en")
    assert [text[one.start : one.end] for one in found] == ["[2031] EWCA Civ 777"]
