"""Citations and pinpoints. Every decision here is made up."""

import re
import tomllib
from dataclasses import replace
from itertools import product

import pytest

from lexreader.app.cite import cite, cite_place, quote
from lexreader.core.document import Block, BlockKind, Document, NoteReference, PageStretch, ReportPage, Span
from lexreader.core.errors import LexReaderError
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.paragraphs import cited_paragraphs
from lexreader.core.reference import as_html, as_text
from lexreader.core.segmentation import Segmentation
from lexreader.paths import RESOURCES
from lexreader.text.citing.styles import style_names
from lexreader.text.metadata.reader import read_details

KINDS = {"#": BlockKind.HEADING, ">": BlockKind.QUOTATION, "^": BlockKind.FOOTNOTE}
REASONS = "29. Bees roam.4 It was said: / >7. Hives stay. / That is right. / 30. So be it. / ^4 See above."
HARLOW = "[2031] WSC 18 / HARLOW v BRIGHTWATER FERRIES LIMITED / Decided: 15 May 2031"


def document_of(lines):
    text, blocks = "", []
    for line in lines.split(" / "):
        kind, words = KINDS.get(line[0], BlockKind.PARAGRAPH), line.lstrip("#>^")
        first = words.split()[0]
        is_numbered = kind is BlockKind.FOOTNOTE or (first.endswith(".") and first[0].isdecimal())
        blocks.append(
            Block(len(text), len(text) + len(words), kind, first.rstrip(".") if is_numbered else None)
        )
        text += words + "\n"
    marker = text.find("roam.4") + 5
    markers = (NoteReference(marker, marker + 1, Span(*blocks[-1][:2])),) if "roam.4" in text else ()
    return Document(text.rstrip(), tuple(blocks), note_references=markers)


def decision(caption, language="en", reasons=REASONS, judge=None, side=OpinionKind.DISSENTING, **fields):
    document = replace(document_of(f"{caption} / {reasons}"), **fields)
    end = max(block.end for block in document.blocks if block.kind is not BlockKind.FOOTNOTE)
    opinions = (Opinion(len(caption) - 2 * caption.count(" / "), end, judge, side),) if judge else ()
    return Segmentation(
        document, language, "", (), opinions=opinions, details=read_details(document, language)
    )


def span_of(segmentation, words):
    start = segmentation.text.index(words)
    return Span(start, start + len(words))


def cited(segmentation, words="Bees", style=None):
    runs = cite(segmentation, span_of(segmentation, words), style)
    return "".join(f"*{run.text}*" if run.italic else run.text for run in runs)


# fmt: off
@pytest.mark.parametrize(("language", "caption", "judge", "expected"), [
    ("en", HARLOW, "LORD PELL", "*Harlow v Brightwater Ferries Ltd* [2031] WSC 18 [29] (Lord Pell, "
     "dissenting)"),
    ("en", "United States Court of Appeals, Fourth Circuit. / Orrin VALE, Appellant / v. / "
           "PELLHAM INSURANCE COMPANY, Appellee / No. 31-204 / Decided: May 15, 2031", "Justice Pell",
     "*Vale v. Pellham Ins. Co.*, No. 31-204, ¶ 29 (4th Cir. May 15, 2031) (Pell, J., dissenting)"),
    ("en", "SUPREME COURT OF CANADA / Citation: R. v. Harlow, 2031 SCC 18", "Pell J.",
     "*R v Harlow*, 2031 SCC 18 at para 29, Pell J, dissenting"),
    ("en", "Harlow v Brightwater Proprietary Limited / [2031] HCA 18", "Justice Pell",
     "*Harlow v Brightwater Pty Ltd* [2031] HCA 18, [29] (Pell J dissenting)"),
    ("de", "BUNDESVERWALTUNGSGERICHT / URTEIL / Aktenzeichen: BVerwG 7 C 3.30 / "
           "Verkündet am 28. Juli 2031", None,
     "BVerwG, Urt. v. 28.7.2031 – 7 C 3.30, Rn. 29"),
    ("de", "Oberster Gerichtshof / Entscheidungsdatum: 28.07.2031 / Geschäftszahl: 7Ob3/30x", None,
     "OGH 28. 7. 2031, 7 Ob 3/30x Rz 29"),
    ("cs", "č. j. 31 A 58/2030-47 / ROZSUDEK / Krajský soud v Březině rozhodl takto: / "
           "V Březině dne 27. února 2031",
     None, "rozsudek Krajského soudu v Březině ze dne 27. 2. 2031, č. j. 31 A 58/2030-47, bod 29"),
    ("pl", "Sygn. akt II CSK 12/30 / POSTANOWIENIE / Dnia 5 stycznia 2031 r. / "
           "Sąd Najwyższy w składzie:", None,
     "postanowienie SN z 5 stycznia 2031 r., II CSK 12/30, pkt 29"),
    ("fr", "CIV. 1 / COUR DE CASSATION / Audience publique du 1er juillet 2031 / "
           "Pourvoi n° M 30-12.345", None,
     "Cass. civ. 1re, 1er juill. 2031, n° 30-12.345, § 29"),
    ("it", "Civile Sent. Sez. 3 Num. 1234 Anno 2031 / Data pubblicazione: 28/07/2031 / SENTENZA", None,
     "Cass. civ., sez. III, 28 luglio 2031, n. 1234, § 29"),
    ("en", "GRAND CHAMBER / CASE OF HARLOW v. THE WESTMARCH / (Application no. 12345/29) / JUDGMENT / "
           "STRASBOURG / "
           "15 May 2031", "Judge Pell",
     "*Harlow v. the Westmarch* [GC], no. 12345/29, dissenting opinion of Judge Pell, § 29, 15 May 2031"),
    ("en", "ECLI:EU:C:2031:44 / JUDGMENT OF THE COURT / 15 May 2031 / In Case C\u2011999/29, / "
           "Ann Harlow / v / "
           "Brightwater NV,", None,
     "Judgment of 15 May 2031, *Ann Harlow v Brightwater NV*, C-999/29, EU:C:2031:44, paragraph 29"),
])
def test_a_decision_is_cited_as_its_own_lawyers_cite_it(language, caption, judge, expected):
    assert cited(decision(caption, language, judge=judge)) == expected


@pytest.mark.parametrize(("words", "expected"), [
    ("Bees roam.4 It ", "‘Bees roam. It’ Oakes v Larch [29]."),
    ("ives sta", "‘Hives stay’ Oakes v Larch [29]."),
    ("That is", "‘That is’ Oakes v Larch [29]."),
    ("30. So be it.", "‘So be it.’ Oakes v Larch [30]."),
    ("right.\n30. So", "‘right.\n30. So’ Oakes v Larch [29]–[30]."),
    ("See above.", "‘See above.’ Oakes v Larch [29] fn 4."),
    ("Oakes", "‘Oakes’ Oakes v Larch."),
    (" ", ""),
])
def test_quotations(words, expected):
    segmentation = decision("Oakes v Larch")
    assert as_text(quote(segmentation, span_of(segmentation, words))) == expected


@pytest.mark.parametrize(("lines", "expected"), [
    ("1. It said: / >7. Hives stay. / That is so. / 2. It ends. / Appeal dismissed.", "1 1 1 2 -"),
    ("1. It begins. / #The law / This has no number. / 2. It ends.", "1 - - 2"),
    ("1. It begins. / Analysis / 2. It said: / >Hives stay. / ^1 A note.", "1 - 2 2 -"),
    ("1. It begins. / This may be the second or the third. / 4. It ends.", "1 - 4"),
    ("2.3. It begins. / It goes on. / 3.1. It ends.", "2.3 2.3 3.1"),
])
def test_only_what_surely_continues_a_paragraph_has_its_number(lines, expected):
    assert " ".join(number or "-" for number in cited_paragraphs(document_of(lines))) == expected
# fmt: on


def test_the_next_judges_words_are_not_in_the_last_paragraph():
    document = document_of("1. I would allow it. / I agree with him. / 2. So do I.")
    speeches = [
        Opinion(*Span(block.start, block.end), None, OpinionKind.MAJORITY) for block in document.blocks
    ]
    assert cited_paragraphs(document, speeches) == ["1", None, "2"]


def test_a_speech_and_its_footnotes_name_the_judge_but_the_courts_opinion_does_not():
    speech = decision(HARLOW, judge="Lady Justice Pell", side=OpinionKind.MAJORITY)
    assert cited(speech, "See above").endswith("[29] fn 4 (Pell LJ)")
    of_court = replace(speech, opinions=(speech.opinions[0]._replace(of_court=True),))
    assert cited(of_court).endswith("WSC 18 [29]")


def test_only_a_page_that_is_printed_is_cited_and_only_a_reports_after_its_citation():
    caption, reasons = (
        "Vale v. Pellham / Supreme Court of Ohio / Decided: May 15, 2031",
        "Bees roam. / Hives stay.",
    )
    counted = decision(caption, reasons=reasons, pages=(PageStretch(0, 7),))
    assert cited(counted) == "*Vale v. Pellham* (Ohio May 15, 2031)"
    printed = decision(caption, reasons=reasons, pages=(PageStretch(0, 7, "6"),))
    assert cite_place(printed, span_of(printed, "Bees")) == "slip op. at 6"
    reported = replace(printed, details=printed.details._replace(citation="512 N.E.3d 209"))
    assert cited(reported) == "*Vale v. Pellham*, 512 N.E.3d 209 (Ohio 2031)"
    stars = (ReportPage(0, "211"), ReportPage(reported.text.index("Hives"), "212"))
    starred = replace(reported, document=replace(reported.document, report_pages=stars))
    assert cited(starred, "roam.\nHives") == "*Vale v. Pellham*, 512 N.E.3d 209, 211–12 (Ohio 2031)"


def test_the_users_style_and_details_win_and_their_words_stay_text():
    read = decision(HARLOW)
    edited = replace(
        read, details=read.details.with_edits({"title": "<b>*{date}|</b>", "citation": "2031 WSC 9"})
    )
    assert as_html(cite(edited, span_of(read, "Bees"), "mcgill")) == (
        "<i>&lt;b&gt;*{date}|&lt;/b&gt;</i>, 2031 WSC 9 at para 29"
    )
    with pytest.raises(LexReaderError, match="oscola"):
        cite(read, style="harvard")


@pytest.mark.parametrize("style", style_names())
def test_whatever_is_unknown_leaves_no_trace(style):
    read = decision("Oakes v Larch", judge="Pell J")
    choices = (
        (None, "Fen Court"),
        (None, "2031", "2031-05-15"),
        (None, "7/31"),
        (None, "[2031] WSC 18", "5 F.4th 9"),
    )
    for known, span in product(product(*choices), (None, span_of(read, "See"), span_of(read, "Oakes"))):
        words = as_text(cite(replace(read, details=Metadata("Oakes v Larch", *known)), span, style))
        assert "Oakes" in words and words == words.strip(" ,–")
        assert not re.search(r"None|{|\([), ]| [ ,)]", words)


def test_every_variant_belongs_to_a_style_or_a_language():
    tables = tomllib.loads((RESOURCES / "citation-styles.toml").read_text("utf-8"))
    assert all(key in tables or len(key) == 2 for table in tables.values() for key in table.get("for", ()))
