"""Briefs as CommonMark, with the YAML front matter that Obsidian and Pandoc read."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from lexreader.core.brief import Brief, Excerpt
from lexreader.export.brief.links import link_to
from lexreader.export.brief.wording import OWN_WORDS, bench_of, mark_of, note_label, place_of, provenance
from lexreader.export.characters import printable
from lexreader.export.markdown import escaped
from lexreader.export.signature import signed


def write(briefs: Sequence[Brief], title: str, folder: Path | None) -> bytes:
    if several := len(briefs) > 1:
        fields = {"title": title, "cases": [brief.details.title for brief in briefs]}
        blocks = [_front_matter(fields), f"# {escaped(title)}"]
    else:
        (only,) = briefs
        more = {"bench": only.bench, "result": only.result, "lang": only.language}
        blocks = [_front_matter(only.details._asdict() | more)]
    blocks += (block for brief in briefs for block in _blocks(brief, "#" * (1 + several), folder))
    return signed("\n\n".join([*blocks, f"*{provenance(briefs)}*", ""]))


def _front_matter(fields: Mapping[str, str | Sequence[str] | None]) -> str:
    lines = (
        f"{name}: {_string(value) if isinstance(value, str) else '[' + ', '.join(map(_string, value)) + ']'}"
        for name, value in fields.items()
        if value
    )
    return "\n".join(["---", *lines, "---"])


def _string(text: str) -> str:
    """A JSON string is a YAML one. A viewer that knows no front matter must find no markup in it."""
    string = json.dumps(" ".join(printable(text).split()), ensure_ascii=False)
    return string.replace("<", "\\x3c").replace("](", "]\\x28")


def _blocks(brief: Brief, heading: str, folder: Path | None) -> Iterator[str]:
    yield f"{heading} {escaped(brief.details.title)}"
    yield from (_line(words) for words in (brief.details.caption, bench_of(brief)) if words)
    for section in brief.filled:
        yield f"{heading}# {escaped(section.title)}"
        if section.summary:
            yield f"**{escaped(section.summary)}**"
        if section.own_words:
            yield f"**{OWN_WORDS}** {_lines(section.own_words)}"
        entries = [_entry(brief, excerpt, folder) for excerpt in section.excerpts]
        if entries:
            yield ("\n\n" if any(one.is_quoted for one in section.excerpts) else "\n").join(entries)
        if section.remark:
            yield f"*{section.remark}*"


def _entry(brief: Brief, excerpt: Excerpt, folder: Path | None) -> str:
    address, place = link_to(brief, excerpt, folder)
    pinpoint = escaped(place_of(excerpt))
    if address:
        pinpoint = f"[{pinpoint}]({address}{place and '#'}{place})"
    if not excerpt.is_quoted:
        return f"- {_line(excerpt.words)} {pinpoint}"
    quotation = "\n>\n> ".join(map(_line, excerpt.words.split("\n")))
    note = _lines(excerpt.note)
    return f"> {quotation} {pinpoint}{mark_of(excerpt)}" + (
        note and f"\n\n**{escaped(note_label(excerpt))}** {note}"
    )


def _lines(text: str) -> str:
    """As one paragraph, so that its label covers all of it."""
    return "\\\n".join(_line(line) for line in text.splitlines() if line.strip())


def _line(text: str) -> str:
    """A paragraph's own number must not start a list, which a viewer would number afresh."""
    return re.sub(r"\A(?:\d+(?=[.)](?:\s|$))|(?=[-+=:]))", r"\g<0>\\", escaped(text).strip())
