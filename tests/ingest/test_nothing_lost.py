"""On real files, every run of words that another program finds is kept, or is known not to be the court's."""

import re
import shutil
import subprocess
import unicodedata
from html.parser import HTMLParser

import pytest

from lexreader.ingest.charset import decode
from lexreader.ingest.formats import read_file
from tests.ingest.views import lines

WORD_FORMATS = (".docx", ".doc", ".rtf", ".odt")
SHORTEST_RUN = 3  # words


def letters(text):
    """Spacing, case, hyphens and the digits of markers and page numbers differ between programs."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", text))).casefold()


def lost(runs, document):
    kept = letters(document.text.replace("[struck out: ", ""))
    return [run for run in runs if len(run.split()) >= SHORTEST_RUN and letters(run) not in kept]


def office_files(corpus):
    return sorted(path for path in (corpus / "files").iterdir() if path.suffix in WORD_FORMATS)


@pytest.fixture(scope="module")
def libreoffice(tmp_path_factory):
    """A function from files to the lines of LibreOffice's text of each."""
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    folder = tmp_path_factory.mktemp("text")

    def convert(paths):
        texts = {path: folder / f"{path.stem}.txt" for path in paths}
        if missing := [path for path, text in texts.items() if not text.exists()]:
            command = ["soffice", f"-env:UserInstallation={folder.as_uri()}/profile", "--headless"]
            command += ["--convert-to", "txt:Text (encoded):UTF8", "--outdir", folder, *missing]
            subprocess.run(command, check=True, capture_output=True)
        return {path: text.read_text("utf-8-sig").splitlines() for path, text in texts.items()}

    return convert


def test_the_check_notices_a_loss(read):
    assert lost(["The appeal is", "not allowed at all."], read("The appeal is allowed.")) == [
        "not allowed at all."
    ]


def test_every_run_that_libreoffice_finds(corpus, libreoffice):
    for path, theirs in libreoffice(office_files(corpus)).items():
        runs = [run for line in theirs for run in line.split("\t")]
        assert (path.name, lost(runs, read_file(path))) == (path.name, [])


def _numbered(texts):
    found = (re.match(r"\s*(\(?\d[\d.]*\)?|\(?[a-zA-Z]{1,4}[.)])\s+(.*)", text) for text in texts)
    return {(each[1], letters(each[2])[:20]) for each in found if each and len(letters(each[2])) >= 20}


def test_every_number_is_libreoffices(corpus, libreoffice):
    compared = 0
    for path, theirs in libreoffice(office_files(corpus)).items():
        document = read_file(path)
        outside_tables = {words for _, words in _numbered(lines(document))}
        expected = {pair for pair in _numbered(theirs) if pair[1] in outside_tables}
        assert (path.name, expected - _numbered(lines(document))) == (path.name, set())
        counted = [line for block, line in zip(document.blocks, lines(document), strict=True) if block.number]
        paragraphs = _numbered(set(counted) - set(lines(document, "footnote")))
        assert (path.name, paragraphs - _numbered(theirs)) == (path.name, set())
        compared += len(paragraphs)
    assert compared > 500


class Dump(HTMLParser):
    """The runs of text between tags, as the standard library's parser finds them."""

    def __init__(self, markup):
        super().__init__()
        self.unshown, self.runs = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        if tag in UNSHOWN:
            self.unshown.append(tag)

    def handle_endtag(self, tag):
        if tag in self.unshown:
            self.unshown.remove(tag)

    def handle_data(self, text):
        if not self.unshown:
            self.runs.append(text)


# Code, a site's controls, and the running heads of Formex and RIS.
UNSHOWN = {"script", "style", "noscript", "button", "nav", "curr.title", "kzinhalt", "fzinhalt"}
# One site describes the court and offers an account; the other announces a change in procedure.
SITES_OWN_PASSAGES = {"fr-cass-1.html": 2, "ru-ksoyu-1.html": 5}


def test_every_run_in_the_markup(corpus):
    """What is left out stands before or after the decision, and is too short to be a passage of it."""
    for path in sorted((corpus / "files").glob("*ml")):
        markup, document = decode(path.read_bytes()), read_file(path)
        # EUR-Lex puts its catalogue entry, with summaries and literature, before the text.
        runs = Dump(markup[max(markup.find('<div id="textTabContent"'), 0) :]).runs
        kept = letters(document.text)
        prose = [at for at, run in enumerate(runs) if len(run.strip()) > 100 and letters(run) in kept]
        assert (path.name, lost(runs[prose[0] : prose[-1] + 1], document)) == (path.name, [])
        passages = [run for run in lost(runs, document) if len(run.strip()) > 200]
        assert (path.name, len(passages)) == (path.name, SITES_OWN_PASSAGES.get(path.name, 0))
