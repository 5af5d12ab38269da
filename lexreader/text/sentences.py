"""Split a decision into sentences."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexreader.core.document import Document, Span
from lexreader.text.clauses import LONG, clause_starts
from lexreader.text.full_stops import FullStops

_CLOSING = r"[\"'”’“»)\]」』）]"
_STOP = re.compile(
    rf"[.!?。！？؟۔।॥։።፧။។](?:(?<=[.!?]){_CLOSING}{{0,4}}(?P<note>\[\d{{1,3}}\]|(?<!\d\.)\d{{1,3}}|[⁰¹²³⁴-⁹]{{1,3}})?"
    rf"\s+(?=[^\sa-z,;:.)\]])|(?<![.!?]){_CLOSING}{{0,4}}\s*)"
)
_NEXT_WORD = re.compile(r"\S{1,30}")
_NUMBER_ONLY = re.compile(r"[\W_]*(?:(?:\d{1,4}|[IVXLivx]{1,6}|[^\W\d_]|([a-z])\1)[\W_]+){0,5}")


def split_sentences(document: Document, language: str) -> list[Span]:
    """Ordered, disjoint and trimmed spans that cover everything but white space. None crosses a block."""
    text = document.text
    stops = FullStops(language)
    sentences = []
    for block in document.blocks:
        edges = [block.start]
        for end in (*_sentence_starts(text, block.start, block.end, stops), block.end):
            if end - edges[-1] > LONG:
                edges.extend(clause_starts(text, edges[-1], end))
            edges.append(end)
        for start, end in pairwise(edges):
            piece = text[start:end].lstrip()
            if piece:
                start = end - len(piece)
                sentences.append(Span(start, start + len(piece.rstrip())))
    return sentences


def _sentence_starts(text: str, start: int, end: int, stops: FullStops) -> Iterator[int]:
    for match in _STOP.finditer(text, start, end):
        stop, after = match.span()
        following = _NEXT_WORD.match(text, after, end)
        if not following:
            continue
        if text[stop] in ".!?":
            if following[0][0].islower() and not "ა" <= following[0][0] <= "ჿ":
                continue
            if after - start < 24 and _NUMBER_ONLY.fullmatch(text, start, after):
                continue
            earlier, word = ["", "", *text[max(start, stop - 40) : stop].split()][-2:]
            if text[stop] == "." and not stops.ends_sentence(earlier, word, following[0]):
                continue
        start = after
        yield start
