"""Where an opinion's stretch starts and ends, given the words that open it."""

import re

from lexreader.text.opinions.judges import Judge, read_judges
from lexreader.text.opinions.opening import Body, Form, Opening

_NOTE_NUMBER = re.compile(r"\d{1,3}\. ")
_TAIL = 5000  # how near its end a decision's closing lines stand
_CAPTION_LINES = 40


def start_with_caption(body: Body, opening: Opening, earliest: int, front: str) -> int:
    """The start of the caption that some courts print again above each opinion, or else the opening's."""
    index, start = body.index_at(opening.start), opening.start
    if body.blocks[index].start < start:
        return start
    place, repeated = len(front), 0  # the lines must stand in the same order, and together, at the front
    for block in reversed(body.blocks[max(index - _CAPTION_LINES, 0) : index]):
        line = body.text[block.start : min(block.end, block.start + 400)]
        key = line.rstrip("_ ")[:30]
        at = front.rfind(key, max(place - 800, 0) if repeated else 0, place) if len(key) > 6 else -1
        if block.start <= earliest or (at < 0 and body.is_prose(line)):
            break
        if at >= 0:
            place, repeated = at, repeated + len(line)
            start = block.start if repeated > 40 and body.words["court_name"].search(line) else start
    return start


def end_before_closing(body: Body, opening: Opening, end: int, is_last: bool) -> int:
    """Where one judge's words give way to the whole court's order, the list of lawyers or an annex."""
    text, words = body.text, body.words
    first = min(opening.body + 2, end)
    if resumes := words["resumes"].search(text, first, end):
        end = resumes.start()
    if opening.form is Form.SIDED:
        end = _start_of_notes(body, first, end)
    if is_last:
        is_own_appendix = opening.form is Form.SIDED and not opening.formula
        if not is_own_appendix and (annex := words["annex"].search(text, first, end)):
            end = annex.start()
        names = ("closing", "order") if opening.form is Form.SPEECH else ("closing",)
        for name in names:
            if closing := words[name].search(text, max(first, end - _TAIL), end):
                end = closing.start()
    return end


def _start_of_notes(body: Body, start: int, end: int) -> int:
    """Where a run of notes numbered from 1 closes an opinion, if the file did not mark them as notes."""
    blocks = body.blocks[body.index_at(start) + 2 : body.index_at(end - 1) + 1]
    lines = [body.text[block.start : min(block.end, block.start + 300)] for block in blocks]
    first = max((n for n, line in enumerate(lines) if line.startswith("1. ")), default=len(lines))
    notes = lines[first:]
    numbered = sum(bool(_NOTE_NUMBER.match(line)) for line in notes)
    citing = sum(bool(body.words["citing"].search(line)) for line in notes)
    are_notes = numbered > max(0.8 * len(notes), 2) and citing > len(notes) / 2
    return blocks[first].start if are_notes else end


def signatories(body: Body, opening: Opening, end: int) -> tuple[Judge, ...]:
    """The judges who sign below an opinion whose heading names nobody, where that is the custom."""
    if not body.words.signs_at_end:
        return ()
    first = last = body.index_at(end - 1)
    while last - first < 6 and body.blocks[first].start > opening.body:
        line = body.text[body.blocks[first].start : body.blocks[first].end]
        if len(line) > 120 or body.is_prose(line):
            break
        first -= 1
    for block in body.blocks[first + 1 : last + 1]:
        names = read_judges(body.text[block.start : end], 0, body.words, across_lines=True)
        if names.titled and all(" " in judge.name for judge in names.judges):
            return names.judges
    return ()
