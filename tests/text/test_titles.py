"""What a decision is called. The decisions here are made up."""

from dataclasses import replace

import pytest

from lexreader.ingest.prose.plain import read_text
from lexreader.text.metadata.title import title_of


@pytest.mark.parametrize(
    ("text", "fields", "expected"),
    [
        ("County Court\n\nOakes v Larch", {"title": "The Bee Case"}, "The Bee Case"),
        ("County Court\n\nOakes v Larch", {"title": "Microsoft Word - draft3.doc"}, "Oakes v Larch"),
        ("County Court\n\nWe follow Oakes v Larch.", {"source": "cases/bees.pdf"}, "bees"),
        ("Citation: R. v. Larch, 2031 WSC 5 Between: The Crown Appellant and Tom Larch", {}, "R. v. Larch"),
        ("County Court\n\nThe claim fails.", {"title": "Oakes v Larch (draft)"}, "Oakes v Larch (draft)"),
        ("County Court\n\nThe claim fails.", {}, "County Court"),
        ("Ann OAKES, Appellant,\n\nv.\n\nTom LARCH, Appellee.", {}, "Ann OAKES v. Tom LARCH"),
        (
            "ANN OAKES,\n\nPlaintiff, Appellant,\n\nv.\n\nTOM LARCH, as beekeeper,",
            {},
            "ANN OAKES v. TOM LARCH",
        ),
        ("County Court\n\nOakes (Appellant) v Larch (Respondent)", {}, "Oakes v Larch"),
        (
            "SUPREME COURT OF WESTMARK\n\nOAKES ORCHARDS AND CIDER PRESS, INC., FKA\n\n"
            "OLD PRESS, INC. v. WESTMARK BOARD OF\n\nBEEKEEPERS\n\nON APPEAL FROM THE COUNTY",
            {},
            "OAKES ORCHARDS AND CIDER PRESS, INC. v. WESTMARK BOARD OF BEEKEEPERS",
        ),
        ("WESTMARK TREATY ORGANIZATION TRIBUNAL\n\nOAKES v. LARCH\n\nLINDENAU", {}, "OAKES v. LARCH"),
        ("County Court\n\nIn re Larch Apiaries,", {}, "In re Larch Apiaries"),
        ("County Court", {"title": "31-204 Oakes v. Larch (05/20/2031)"}, "Oakes v. Larch"),
        ("County Court", {"title": "31-204 Notice of hearing"}, "31-204 Notice of hearing"),
        ("County Court\n\nAnn V. Oakes", {}, "County Court"),
        ("County Court\n\nOAKES\n\nv.\n\nDECISION AND ORDER", {}, "County Court"),
        ("County Court\n\n" + ("Bees roam. " * 40 + "\n\n") * 2 + "Yew v Fir", {}, "County Court"),
        (
            "BETWEEN:\n\n(1) ANN OAKES\n\n(2) BO ELM\n\nClaimants\n\n- and -\n\nLARCH LTD",
            {},
            "ANN OAKES v LARCH LTD",
        ),
        (
            "Overruled by Yew Tools v. Fir\n\nAnn OAKES, Appellant\n\nv.\n\nTom LARCH",
            {},
            "Ann OAKES v. Tom LARCH",
        ),
        ("The Appellant: Ann Oakes\n\nv e r s u s\n\nThe Respondent: Tom Larch", {}, "Ann Oakes v Tom Larch"),
        ("County Court\n\nOakes v Larch", {"title": "Yew v Fir"}, "Oakes v Larch"),
        (
            "Landgericht Lindenau\n\nAz.: 4 S 112/30",
            {"source": "scan.pdf"},
            "Landgericht Lindenau, 4 S 112/30",
        ),
        ("word " * 100, {}, "word " * 23 + "word…"),
    ],
)
def test_titles(text, fields, expected):
    assert title_of(replace(read_text(text), **fields)) == expected
