"""What a reader meant by a selection made with a mouse."""

import unicodedata

from lexreader.core.document import Document, Span
from lexreader.core.segmentation import Segmentation

_FIRST_UNSPACED_SCRIPT = "\u0e00"  # Thai; from here on a word cannot be told by its letters
_LATIN_AND_GREEK_AGAIN = range(0x1E00, 0x2000)


def trimmed(text: str, span: Span) -> Span | None:
    """Without white space at either end; None if nothing is left."""
    words = text[max(span.start, 0) : max(span.end, 0)]
    start = max(span.start, 0) + len(words) - len(words.lstrip())
    return Span(start, start + len(words.strip())) if words.strip() else None


def has_words(text: str) -> bool:
    """A row of dashes or stars has none."""
    return any(map(str.isalnum, text))


def whole_words(document: Document, selection: Span) -> Span | None:
    """A selection that begins or ends inside a word would misquote the court: "or did" for "Nor did"."""
    if (span := trimmed(document.text, Span(*sorted(selection)))) is None:
        return None
    # A footnote's marker touches the word before it, and is no part of it.
    edges = [edge for marker in document.note_references for edge in (marker.start, marker.end)]
    start = max((edge for edge in edges if edge <= span.start), default=0)
    end = min((edge for edge in edges if edge >= span.end), default=len(document.text))
    return _widened(document.text, span, Span(start, end))


def snapped(segmentation: Segmentation, selection: Span) -> Span:
    """Whole words, and whole sentences where only a number or punctuation was left out.

    An empty selection stands for its sentence. A slip of a letter or two into a neighbour is undone.
    """
    text, sentences = segmentation.text, segmentation.sentences
    span = trimmed(text, Span(*sorted(selection)))
    if span is None:
        return Span(*sentences[segmentation.sentence_index_at(min(selection))][:2])
    start, end = span
    first, last = segmentation.sentence_index_at(start), segmentation.sentence_index_at(end - 1)
    if first < last and start > sentences[first].start and _letters(text, start, sentences[first].end) <= 2:
        first += 1
        start = sentences[first].start
    if first < last and end < sentences[last].end and _letters(text, sentences[last].start, end) <= 2:
        last -= 1
        end = sentences[last].end
    start, end = _widened(text, Span(start, end), Span(sentences[first].start, sentences[last].end))
    if not _letters(text, sentences[first].start, start):
        start = sentences[first].start
    if not _letters(text, end, sentences[last].end):
        end = sentences[last].end
    return Span(start, end)


def _widened(text: str, span: Span, within: Span) -> Span:
    start, end = span
    while start > within.start and _in_word(text[start - 1]) and _in_word(text[start]):
        start -= 1
    while end < within.end and _in_word(text[end - 1]) and _in_word(text[end]):
        end += 1
    return Span(start, end)


def _letters(text: str, start: int, end: int) -> int:
    return sum(map(str.isalpha, text[start:end]))


def _in_word(character: str) -> bool:
    spaced = character < _FIRST_UNSPACED_SCRIPT or ord(character) in _LATIN_AND_GREEK_AGAIN
    return spaced and unicodedata.category(character)[0] in "LMN"
