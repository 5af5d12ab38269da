"""Briefs as flashcards, in the text format that Anki 2.1.54 and later import without any setting."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexreader.core.brief import AUTHORITIES, Brief, BriefSection
from lexreader.export.brief.wording import OWN_WORDS, UNCHECKED, mark_of, note_label, quoted
from lexreader.export.characters import escaped
from lexreader.export.signature import SIGNATURE
from lexreader.i18n import _

_HEADERS = ("separator:Tab", "html:true", "notetype:Basic", "deck column:3", "tags column:4", f" {SIGNATURE}")
_QUESTIONS = {
    "ruling": _("What was the result?"),
    "facts": _("What were the material facts?"),
    "history": _("How did the case come to this court?"),
    "submissions": _("What did the parties argue?"),
    "issue": _("What was the issue?"),
    "rule": _("What is the rule?"),
    "holding": _("What did the court hold, and why?"),
    "reasoning": _("How did the court reason?"),
    "dissent": _("What did the separate opinions say?"),
}
# Anki plays [sound:…], runs [latex] and [$], and typesets \( and \[. An invisible joiner keeps them text.
_ANKI_MARKUP = re.compile(r"\[(?=/?(?:sound:|latex|anki:|\$))|\\(?=[(\[])", re.IGNORECASE)


def write(briefs: Sequence[Brief], title: str, folder: Path | None) -> bytes:
    """A card for each section of each brief, all in the deck called `title`."""
    file, fronts = io.StringIO(), Counter[str]()
    file.writelines(f"#{header}\n" for header in _HEADERS)
    rows = csv.writer(file, delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n")
    for brief in briefs:
        for section in brief.filled:
            if section.key == AUTHORITIES:
                continue
            # Anki takes two notes with the same front for one.
            fronts[front := _front(brief, section)] += 1
            front += f" ({fronts[front]})" if fronts[front] > 1 else ""
            tags = ["LexReader", "_".join(section.title.split())]
            tags += ["unchecked"] * any(map(mark_of, section.excerpts))
            rows.writerow([front, "".join(_back(section)), " ".join(title.split()), " ".join(tags)])
    return file.getvalue().encode(errors="replace")


def _front(brief: Brief, section: BriefSection) -> str:
    case = f"<b>{_html(brief.details.title)}</b><br><small>{_html(brief.details.caption)}</small>"
    return f"{case}<br><br>{_html(_QUESTIONS.get(section.key, section.title))}"


def _back(section: BriefSection) -> Iterator[str]:
    if section.summary:
        yield _paragraph(f"<b>{_html(section.summary)}</b>")
    if section.own_words:
        yield _paragraph(f"<b>{OWN_WORDS}</b> {_html(section.own_words)}")
    for excerpt in section.excerpts:
        yield _paragraph(_html(quoted(excerpt)))
        if excerpt.note:
            yield _paragraph(f"<b>{_html(note_label(excerpt))}</b> {_html(excerpt.note)}")
    if any(map(mark_of, section.excerpts)):
        yield _paragraph(f"<small>{UNCHECKED}</small>")


def _paragraph(markup: str) -> str:
    return f'<p dir="auto" style="text-align: start">{markup}</p>'


def _html(text: str) -> str:
    return "<br>".join(escaped(_ANKI_MARKUP.sub("\\g<0>\u2060", text)).splitlines())
