"""Checks what a format says about its paragraphs, headings and title against the text itself."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from lexreader.core.document import BlockKind
from lexreader.ingest.draft import DraftBlock, Run, text_of
from lexreader.ingest.prose.hyphenation import Join, Vocabulary
from lexreader.ingest.prose.wrapping import group_lines

_LONGEST_HEADING = 150
_SHORTEST_PROSE = 100
_SENTENCE = re.compile(r"[^\W\d_]{2}\W+.*[^\W\d_]{3}[.。]$|[,;]$")
_CAPTION_BLOCKS = 8
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_WORD = re.compile(r"\w+")


def reflow(blocks: list[DraftBlock]) -> list[DraftBlock]:
    """Find the paragraphs as in plain text, so that a decision reads alike in every format."""
    lines: list[DraftBlock] = []
    texts: list[str] = []
    waiting: list[Run] = []  # star pages on lines of their own
    for block in blocks:
        for line in _lines(block):
            texts.append(text_of(line))
            if not texts[-1].strip():
                waiting += [run for run in line.runs if run.report_page]
                continue
            if waiting:
                line.runs, waiting = waiting + line.runs, []
            lines.append(line)
        texts.append("")
    groups = group_lines(texts)
    vocabulary = Vocabulary(chain.from_iterable(groups))
    remaining = iter(lines)
    paragraphs: list[DraftBlock] = []
    for group in groups:
        paragraphs.append(next(remaining))
        for at, line in enumerate(islice(remaining, len(group) - 1)):
            paragraph = paragraphs[-1]
            if BlockKind.TABLE_ROW in (paragraph.kind, line.kind):
                paragraphs.append(line)
                continue
            if at == 0 and paragraph.kind is BlockKind.PARAGRAPH and not any(map(str.isalpha, group[0])):
                paragraph.kind, paragraph.level = line.kind, line.level  # a number has its paragraph's kind
            if (paragraph.kind, paragraph.note) == (line.kind, line.note):
                _append(paragraph.runs, line.runs, vocabulary.join(group[at], group[at + 1]))
            else:
                paragraphs.append(line)
    return paragraphs


def _lines(block: DraftBlock) -> Iterator[DraftBlock]:
    text = text_of(block).strip()
    two_line_heading = (
        block.kind is BlockKind.HEADING and len(text) <= _LONGEST_HEADING and text.count("\n") == 1
    )
    if two_line_heading or "\n" not in text:
        yield block
        return
    runs: list[Run] = []
    for run in block.runs:
        for at, piece in enumerate(run.text.split("\n")):
            if at:
                yield replace(block, runs=runs)
                runs = []
            runs.append(run._replace(text=piece))
    yield replace(block, runs=runs)


def _append(runs: list[Run], following: list[Run], join: Join) -> None:
    blank = []
    while not runs[-1].text.strip():
        blank.append(runs.pop())
    runs[-1] = runs[-1]._replace(text=join.close(runs[-1].text.rstrip()))
    first = next(at for at, run in enumerate(following) if run.text.strip())
    runs += [run for run in (*blank, *following[:first]) if run.report_page]
    runs += following[first]._replace(text=following[first].text.lstrip()), *following[first + 1 :]


def vet_headings(blocks: list[DraftBlock]) -> None:
    """Heading styles are also used for captions, rulings, signatures and numbered prose."""
    texts = [" ".join(text_of(block).split()) for block in blocks]
    prose = [at for at, text in enumerate(texts) if len(text) >= _SHORTEST_PROSE]
    first, last = (prose[0], prose[-1]) if prose else (0, len(blocks))
    for at, (block, text) in enumerate(zip(blocks, texts, strict=True)):
        if block.kind is not BlockKind.HEADING:
            continue
        in_caption = at < max(first - 1, 1) or (at < _CAPTION_BLOCKS and _YEAR.search(text))
        closing = at > last and not any(later.endswith(".") for later in texts[at + 1 : at + 4])
        if len(text) > _LONGEST_HEADING or _SENTENCE.search(text):
            block.kind, block.level = BlockKind.PARAGRAPH, 0
        elif in_caption or closing:
            block.kind, block.level = BlockKind.PARAGRAPH, 0
            block.runs = [run._replace(bold=True) for run in block.runs]
        else:
            block.level = max(block.level, 1)


def real_title(title: str | None, blocks: list[DraftBlock]) -> str | None:
    """A file's title is often its site's or its template's. A real one names the case, as the text does."""
    opening = set(_WORD.findall(" ".join(text_of(block)[:500] for block in blocks[:40]).lower()))
    for piece in " ".join((title or "").split())[:400].split(" | "):
        words = _WORD.findall(piece.lower())
        names_a_case = any(map(str.isdigit, piece)) or {"v", "vs", "c", "re", "contre"} & set(words)
        if names_a_case and len(words) > 1 and sum(word in opening for word in words) >= 0.6 * len(words):
            return piece
    return None
