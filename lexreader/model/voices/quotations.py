"""Which text stands inside quotation marks, in any language's convention."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from lexreader.core.document import BlockKind, Document, Span
from lexreader.model.arrays import Floats

# One mark opens in one country and closes in the next, so the spaces around it decide where they can.
_MARK = re.compile(
    r"""(?=["“”„«»「」『』‘’'])(?:
      (?P<opens> [„「『] | (?<![^\s(\[:])["“”«»‘'](?=[^\s.,;:)])
               | (?<![^\s(\[:])« | (?<=[\u3000-\uffef])“ )
    | (?P<closes> [」』”»] | (?<=\S)["“«](?!\w) | (?<=[^\ss])[’'](?!\w) )
    )""",
    re.VERBOSE,
)
_SINGLE = "‘’'"
# Beyond this, a mark was more likely left open by mistake.
_LONGEST = 5000


def quoted_shares(document: Document, sentences: Sequence[Span]) -> Floats:
    """For each sentence: the share of it that is quoted, and whether its start and its end are."""
    quoted = np.zeros(len(document.text), bool)
    set_off = (block[:2] for block in document.blocks if block.kind is BlockKind.QUOTATION)
    for start, end in (*_between_marks(document.text), *set_off):
        quoted[start:end] = True
    rows = [
        (np.count_nonzero(quoted[start:end]) / (end - start), quoted[start], quoted[max(start, end - 2)])
        for start, end in sentences
    ]
    return np.array(rows, np.float32)


def _between_marks(text: str) -> Iterator[Span]:
    open_at: dict[bool, list[int]] = {False: [], True: []}
    for mark in _MARK.finditer(text):
        waiting = open_at[mark[0] in _SINGLE]
        if mark["opens"]:
            waiting.append(mark.start())
        elif waiting and mark.end() - (start := waiting.pop()) <= _LONGEST:
            yield Span(start, mark.end())
