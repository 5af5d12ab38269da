"""The lines at the top of a decision, and what kind of decision they announce."""

from lexreader.core.document import Document
from lexreader.text.metadata.vocabulary import has_word, kind_of_decision, words_in

_MOST_LINES = 45
_PROSE, _NUMBERED_PROSE, _HEADING = 250, 80, 40  # characters
_PROSE_LINES = 3  # a notice, catchwords or a headnote may stand in the caption
_ANNOUNCED_WITHIN = 4  # words from the start of a line


def caption_lines(document: Document) -> list[str]:
    lines, prose = [], 0
    for block in document.blocks[:_MOST_LINES]:
        prose += block.end - block.start > _PROSE
        if block.number and block.end - block.start > _NUMBERED_PROSE:
            break
        line = document.text[block.start : min(block.end, block.start + _PROSE + 1)].replace("\u2011", "-")
        if opens_the_body(line):
            break
        lines.append(line)
        if prose == _PROSE_LINES:
            break
    return lines


def opens_the_body(line: str) -> bool:
    return len(line) < _HEADING and len(words := words_in(line)) == 1 and has_word("body", words)


def kind_in(lines: list[str]) -> str | None:
    """A key of the captions' `kinds`, such as "judgment" or "order"."""
    for earlier, line in zip(["", *lines], lines, strict=False):
        words = words_in(line)
        capitalised = words_in(" ".join(token for token in line.split() if not token.islower()))
        for at, word in enumerate(words[: len(words) if line.isupper() else _ANNOUNCED_WITHIN]):
            kind = kind_of_decision(word)
            if not kind or word not in capitalised or (kind == "opinion" and not has_word("advocate", words)):
                continue
            if len(line) < _PROSE / 2 and not has_word("elsewhere", words[:at] + words_in(earlier)[-2:]):
                return kind
    return None
