"""Checks on real courts' PDFs, of which no text is kept here."""

import re
import shutil
from collections import Counter

import pytest

from benchmarks.pdf_import import bare_text, unaccounted
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.extract.layout import Reason
from lexreader.ingest.pdf.reader import read_with_omissions

# For each file, the first page of each run of printed numbers and its number. Model-labelled from pictures.
PRINTED = {
    "br-tcu-1": {1: 1, 6: 1, 8: 1},
    "de-bverwg-3": {1: None, 3: 1},
    "de-vghamburg-1": {1: 1},
    "eu-cjeu-5": {1: 47},
    "il-sc-2": {1: None},
    "us-azd-1": {1: None, 2: 1, 3: 24, 4: 1, 5: 25},
    "us-ca2-1": {1: 106},
    "us-scotus-1": {1: 1, 5: 1},
}


@pytest.fixture
def text_pdfs(corpus):
    paths = [path for path in (corpus / "files").glob("*.pdf") if len(bare_text(path.read_bytes())) > 1000]
    assert paths
    return paths


def letters(text):
    return Counter(re.findall(r"\w", text))


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_every_word_of_another_extractor_is_kept_or_accounted_for(text_pdfs):
    assert {path.name: lost for path in text_pdfs if (lost := list(unaccounted(path)))} == {}


def test_only_furniture_is_left_out_and_nothing_is_added(text_pdfs):
    for path in text_pdfs:
        document, omissions = read_with_omissions(path.read_bytes(), ReadOptions())
        assert (letters(document.text) - letters(bare_text(path.read_bytes()))).total() < 300, path  # fields
        assert not re.search(r"Page: \d+ Date Filed|Cite as: \d|Seite \d+ von \d", document.text), path
        assert sum(len(it.text) for it in omissions) < 250 * document.pages[-1].page + 0.1 * len(
            document.text
        )
        heads = [re.sub(r"[\W\d]", "", it.text)[:12] for it in omissions if it.reason is Reason.RUNNING_HEAD]
        assert [head for head, count in Counter(heads).items() if count == 1] == [], path


@pytest.mark.parametrize("name", PRINTED)
def test_printed_page_numbers(corpus, name):
    document, _ = read_with_omissions((corpus / "files" / f"{name}.pdf").read_bytes(), ReadOptions())
    for stretch in document.pages:
        first = max(page for page in PRINTED[name] if page <= stretch.page)
        number = PRINTED[name][first]
        assert stretch.printed == (number and str(number + stretch.page - first))
