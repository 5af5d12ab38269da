from difflib import SequenceMatcher

import pytest

from lexreader.core.errors import UnreadableFile
from lexreader.ingest.formats import read_file
from tests.ingest.views import lines


def test_every_file_opens_as_what_it_is(corpus):
    paths = [path for path in (corpus / "files").iterdir() if path.suffix not in (".pdf", ".md", ".wpd")]
    assert paths
    for path in paths:
        document = read_file(path)
        assert (path.name, document.format) == (path.name, path.suffix[1:])
        assert len(document.text) > 2000
        assert "\ufffd" not in document.text


def test_wordperfect_is_refused(corpus):
    with pytest.raises(UnreadableFile, match="WordPerfect"):
        read_file(corpus / "files/us-ind-2.wpd")


def _numbered_openings(document):
    pairs = zip(document.blocks, lines(document), strict=True)
    return [(block.number, line[:30]) for block, line in pairs if block.number]


@pytest.mark.parametrize("case", ["uk-uksc", "uk-ewhc"])
def test_word_and_xml_agree(corpus, case):
    word, xml = read_file(corpus / f"files/{case}-1.docx"), read_file(corpus / f"files/{case}-2.xml")
    assert SequenceMatcher(None, word.text.split(), xml.text.split()).ratio() >= 0.995
    assert len(_numbered_openings(word)) > 100
    assert SequenceMatcher(None, _numbered_openings(word), _numbered_openings(xml)).ratio() >= 0.995
