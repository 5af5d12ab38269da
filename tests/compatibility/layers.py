"""A fictional split decision with work in every layer that format 2 brought."""

from lexreader.core.annotations import (
    Annotations,
    BriefEdit,
    Choice,
    Correction,
    Highlight,
    Mending,
    OpinionCorrection,
    ResultCorrection,
    SectionEdit,
    VoiceCorrection,
)
from lexreader.core.labels import Label
from lexreader.core.opinion import OpinionKind
from lexreader.core.result import ResultKind
from lexreader.core.voice import Voice
from lexreader.ingest.prose.plain import read_text

TEXT = """Neutral Citation Number: [2031] UKSC 9

Wren v Harbour Board (a fictional case)

Date: 9 June 2031

LORD VALE (with whom Lady Moss agrees):

1. The ferry left late, and the cellist fell on the gangway. The judge dismissed her claim.

2. The issue is whether the notice was plain. Counsel submits that the ticket was enough.

3. A notice must be plain: Ash v Elm Ferries Ltd [2030] EWCA Civ 12 at [41]. This one was hiclden.

4. I would allow the appeal, and remit the case.

LORD PELL (dissenting):

5. The notice hung at eye level. I would dismiss the appeal."""
DOCUMENT = read_text(TEXT)


def _span(words):
    start = DOCUMENT.text.index(words)
    return start, start + len(words)


WORK = Annotations(
    corrections=(Correction(*_span("The judge dismissed her claim."), Label.BACKGROUND),),
    highlights=(Highlight("h1", *_span("must be plain"), "Rule", "See Ash.", "Ben"),),
    opinions=(OpinionCorrection(*_span("LORD PELL (dissenting):"), OpinionKind.DISSENTING, "Lord Pell"),),
    voices=(VoiceCorrection(*_span("Counsel submits that the ticket was enough."), Voice.PARTY),),
    results=(ResultCorrection(*_span("I would allow the appeal"), ResultKind.ALLOWED, True),),
    brief_edits=(BriefEdit(*_span("This one was hiclden."), "holding", Choice.ADDED),),
    mendings=(Mending(*_span("This one was hiclden."), "This one was hidden."),),
    sections=(SectionEdit("facts", text="She fell."),),
)


def add_with_work(library):
    return library.edit(library.open(DOCUMENT), "Edit", lambda _: WORK)
