"""Briefs as CommonMark."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexreader.core.brief import Brief, BriefSection, Excerpt
from lexreader.export.brief.links import PROVENANCE, link_to
from lexreader.export.markdown import escaped
from lexreader.export.signature import signed


def write(briefs: Sequence[Brief], title: str, folder: Path) -> bytes:
    several = len(briefs) > 1
    blocks = [f"# {escaped(title)}"] * several
    blocks += (block for brief in briefs for block in _blocks(brief, "#" * (1 + several), folder))
    return signed("\n\n".join([*blocks, f"*{PROVENANCE}*", ""]))


def _blocks(brief: Brief, heading: str, folder: Path) -> Iterator[str]:
    yield f"{heading} {escaped(brief.details.title)}"
    if caption := brief.details.caption:
        yield _line(caption)
    for section in brief.sections:
        yield f"{heading}# {escaped(section.title)}"
        entries = (_entry(brief, section, excerpt, folder) for excerpt in section.excerpts)
        yield ("\n\n" if section.quoted else "\n").join(entries)
        if section.remark:
            yield f"*{section.remark}*"


def _entry(brief: Brief, section: BriefSection, excerpt: Excerpt, folder: Path) -> str:
    address, place = link_to(brief, excerpt, folder, section.quoted)
    pinpoint = escaped(excerpt.pinpoint)
    if address:
        pinpoint = f"[{pinpoint}]({address}{place and '#'}{place})"
    if not section.quoted:
        return f"- {_line(excerpt.words)} ({pinpoint})"
    quotation = "\n>\n> ".join(map(_line, excerpt.words.split("\n")))
    note = "\\\n".join(_line(line) for line in excerpt.note.splitlines() if line.strip())
    return f"> {quotation} ({pinpoint})" + (note and f"\n\n**My note:** {note}")


def _line(text: str) -> str:
    """A paragraph's own number must not start a list, which a viewer would number afresh."""
    return re.sub(r"\A(?:\d+(?=[.)](?:\s|$))|(?=[-+=:]))", r"\g<0>\\", escaped(text).strip())
