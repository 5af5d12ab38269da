"""A struck "not" must not read as the court's, whatever the format."""

import subprocess

import pytest

from tests.ingest.pdf.office import SOFFICE
from tests.ingest.pdf.writer import LEFT, Sheet, pdf
from tests.ingest.samples import docx, odt, paragraph, run
from tests.ingest.views import emphasised

BEFORE, AFTER = "The toll is ", "payable."
MARKED = "The toll is [struck out: not] payable."


def word(setting):
    return docx(paragraph(run(BEFORE) + run("n", setting) + run("ot ", setting) + run(AFTER)))


def stroked(x, length, rise=2.5):
    return pdf(Sheet().put(f"{BEFORE}not {AFTER}", LEFT, 90).rule(90 - rise, length, x))


STRUCK = {
    "docx": word("<w:strike/>"),
    "docx, twice": word("<w:dstrike/>"),
    "odt": odt(
        f'<text:p>{BEFORE}<text:span text:style-name="S">not</text:span> {AFTER}</text:p>',
        '<style:style style:name="S" style:family="text">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>',
    ),
    "rtf": rf"{{\rtf1 {BEFORE}\strike not\strike0  {AFTER}\par}}",
    "rtf, twice": rf"{{\rtf1 {BEFORE}\striked1 not\plain  {AFTER}\par}}",
    "html": f"<p>{BEFORE}<s>not</s> {AFTER}</p>",
    "html style": f'<p>{BEFORE}<span style="text-decoration: underline line-through">not</span> {AFTER}</p>',
    "html style sheet": "<style>p{margin:0} /* revised */ .x, span.T1 {text-decoration:line-through}</style>"
    f'<p>{BEFORE}<span class="a T1">not</span> {AFTER}</p>',
    "xml": f'<akomaNtoso><p>{BEFORE}<span style="text-decoration-line:line-through">not</span> {AFTER}</p>'
    "</akomaNtoso>",
    "formex": f'<ORDER><BIB.ORDER/><P>{BEFORE}<HT TYPE="STROKE">not</HT> {AFTER}</P></ORDER>',
    "pdf": stroked(LEFT + 6 * len(BEFORE), 18),
}
NOT_STRUCK = {
    "switched off": word('<w:strike w:val="0"/>'),
    "a sentence element": f"<case><p><s>{BEFORE}not {AFTER}</s></p></case>",
    "underlined": stroked(LEFT + 6 * len(BEFORE), 18, rise=-1.5),
    "crossed by a form's line": stroked(20, 500),
}


@pytest.mark.parametrize("name", STRUCK)
def test_struck_words_are_marked(read, name):
    assert read(STRUCK[name]).text == MARKED


@pytest.mark.skipif(not SOFFICE, reason="needs LibreOffice")
def test_struck_words_in_a_binary_word_file(read, tmp_path):
    source = tmp_path / "struck.docx"
    source.write_bytes(STRUCK["docx"])
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [SOFFICE, profile, "--headless", "--convert-to", "doc", "--outdir", tmp_path, source]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    assert read(source.with_suffix(".doc").read_bytes()).text == MARKED


@pytest.mark.parametrize("name", NOT_STRUCK)
def test_look_alikes_are_not_marked(read, name):
    assert read(NOT_STRUCK[name]).text == f"{BEFORE}not {AFTER}"


def test_each_struck_paragraph_has_its_own_brackets(read):
    document = read("<div><strike><p>One <i>and</i> two.</p><p>Three.</p></strike><p>A<s> </s>fee.</p></div>")
    assert document.text == "[struck out: One and two.]\n[struck out: Three.]\nA fee."
    assert emphasised(document) == ["and"]
