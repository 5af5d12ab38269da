"""Short ways to fill a library with fictional decisions whose parts are known, and to search it."""

from lexreader.app.library import importing, search
from lexreader.app.library.search import Search
from lexreader.core.labels import Part
from lexreader.core.segmentation import Sentence
from lexreader.ingest.prose.plain import read_text
from tests.by_hand import segmentation_of


def labelled(**paragraphs):
    """A paragraph for each part named."""
    document = read_text("\n\n".join(paragraphs.values()))
    assert len(document.blocks) == len(paragraphs)
    parts = (Part(name.rstrip("_")) for name in paragraphs)
    sentences = (
        Sentence(b.start, b.end, p.label, p, 0.9) for b, p in zip(document.blocks, parts, strict=True)
    )
    return segmentation_of(document, sentences)


def shelve(library, segmentation, collection=None):
    filed = importing.Labelled(segmentation, "test")
    library.transaction(importing.prepare_insert(segmentation.document, collection, filed))
    return next(
        card.id for card in library.entries() if library.load(card.id).document.text == segmentation.text
    )


def found(library, typed, *parts, collection=None):
    return search.search(library, Search(typed, parts, collection))


def marked(library, typed, *parts):
    """The words that the snippet of each result marks."""
    snippets = search.snippets(library, Search(typed, parts), found(library, typed, *parts))
    return [[snippet.text[start:end] for start, end in snippet.marks] for snippet in snippets]
