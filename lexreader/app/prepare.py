"""A document as any model sees it: its language, its opinions, and its sentences with their features."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from lexreader.core.document import BlockKind, Document, Span
from lexreader.core.metadata import Metadata
from lexreader.core.opinion import Opinion
from lexreader.model.arrays import Flags
from lexreader.model.encoders.base import Encoder
from lexreader.model.features import Features, extract_features
from lexreader.text.language import detect_language
from lexreader.text.metadata.reader import read_details
from lexreader.text.opinions.finder import find_opinions
from lexreader.text.splitters import load_splitter


@dataclass(frozen=True)
class PreparedDocument:
    """A document split into sentences and encoded, ready for a tagger."""

    document: Document
    language: str
    sentences: list[Span]
    kinds: list[BlockKind]
    opens_block: Flags
    in_body: Flags  # notes and page furniture are kept from the tagger: they would hide where the body ends
    body: Features
    opinions: tuple[Opinion, ...]

    @cached_property
    def details(self) -> Metadata:
        return read_details(self.document, self.language)

    @property
    def body_texts(self) -> list[str]:
        """The sentences that `body` describes."""
        return [self.document.text[start:end] for start, end in compress(self.sentences, self.in_body)]


def prepare_document(document: Document, encoder: Encoder, splitter: str | None = None) -> PreparedDocument:
    language = detect_language(document.text)
    sentences = load_splitter(splitter)(document, language)
    block_starts = [block.start for block in document.blocks]
    block_of = np.searchsorted(block_starts, [sentence.start for sentence in sentences], side="right") - 1
    kinds = [document.blocks[index].kind for index in block_of.tolist()]
    opens_block = np.diff(block_of, prepend=-1) > 0
    in_body = np.array([kind not in (BlockKind.FOOTNOTE, BlockKind.FURNITURE) for kind in kinds])
    in_body |= not in_body.any()
    texts = [document.text[start:end] for (start, end), kept in zip(sentences, in_body, strict=True) if kept]
    body = extract_features(texts, opens_block[in_body], language, encoder)
    return PreparedDocument(
        document, language, sentences, kinds, opens_block, in_body, body, find_opinions(document, language)
    )
