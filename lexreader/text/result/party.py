"""The appellant or claimant, where the caption says who that is."""

from collections.abc import Sequence

from lexreader.core.document import Document
from lexreader.core.result import Matter
from lexreader.core.segmentation import Sentence
from lexreader.text.result.vocabulary import Vocabulary


def find_party(
    document: Document, sentences: Sequence[Sentence], matter: Matter | None, vocabulary: Vocabulary
) -> str | None:
    return None
