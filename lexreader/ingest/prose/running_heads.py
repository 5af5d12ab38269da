"""What is worth keeping of page headers and footers: a reporting restriction, above all."""

import re

from lexreader.core.document import BlockKind
from lexreader.ingest.draft import DraftBlock, Run, text_of

_WORD = re.compile(r"[^\W\d_]+")
_PAGE_NUMBER = re.compile(r"\W*(?:[^\W\d]+\.? ?)?\d{0,3}(?: ?(?:[^\W\d]{1,4}|/) ?\d{1,3})?\W*")
_CAPTION_BLOCKS = 60
_SHORTEST_NOTICE = 5  # words


def notices(headers: list[DraftBlock], footers: list[DraftBlock], body: list[DraftBlock]) -> list[DraftBlock]:
    """Each line once, unless it is a page number or repeats the caption. Of a footer, only what warns."""
    lines = [*headers, *filter(_warns, footers)]
    if not lines:
        return []
    caption = [_words(text_of(block)) for block in body[:_CAPTION_BLOCKS]]
    caption_words = {word for words in caption if len(words) < 30 for word in words}
    said = " ".join(word for words in caption for word in words)
    kept: dict[str, DraftBlock] = {}
    for line in lines:
        text = " ".join(text_of(line).split())
        words = _words(text)
        is_page_number = _PAGE_NUMBER.fullmatch(text) and not (text.isupper() and text.isalpha())
        if is_page_number or caption_words.issuperset(words) or " ".join(words) in said:
            continue
        kept.setdefault(" ".join(words), DraftBlock([Run(text)], BlockKind.FURNITURE))
    return list(kept.values())


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _warns(line: DraftBlock) -> bool:
    """Most footers hold an address or a file's name."""
    text = text_of(line).strip()
    is_sentence = text.endswith((".", "!", "。")) or not any(map(str.isdigit, text))
    return text.isupper() or (is_sentence and len(text.split()) >= _SHORTEST_NOTICE)
