"""The user's edits to a case brief. Each is one undo step."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from uuid import uuid4

from lexreader.app.annotate import selected_words
from lexreader.app.brief import meet
from lexreader.app.library.library import Library
from lexreader.app.library.names import one_line
from lexreader.app.library.saved import SavedDecision
from lexreader.app.pinpoint import marker_of
from lexreader.core.annotations import Annotations, BriefEdit, Choice, Mending, SectionEdit
from lexreader.core.brief import (
    AUTHORITIES,
    OWN_SECTION,
    SECTIONS,
    Brief,
    BriefSection,
    Excerpt,
    Origin,
    category_key,
    section_of_category,
)
from lexreader.core.document import Span
from lexreader.core.errors import StoreError
from lexreader.core.labels import Part
from lexreader.core.segmentation import Segmentation
from lexreader.core.selections import trimmed
from lexreader.i18n import N_, _

_SECTION_OF = {
    Part.RULING: "ruling",
    Part.SUBMISSIONS: "submissions",
    Part.DISSENT: "dissent",
    **dict.fromkeys((Part.SUMMARY, Part.HISTORY, Part.HEADER), "facts"),
}
_SLIP_CHARACTERS, _SLIP_SHARE = 4, 0.1  # a mending may change that many, or that share if it is more

# Passages


def section_for(shown: Segmentation, offset: int) -> str:
    """Where a passage goes unless the user says. A footnote goes with the sentence that refers to it."""
    marker = marker_of(shown.document, offset)
    sentence = shown.sentences[shown.sentence_index_at(offset if marker is None else marker)]
    return _SECTION_OF.get(sentence.part, "reasoning")


def add_passage(library: Library, decision: SavedDecision, selection: Span, section: str) -> SavedDecision:
    added = BriefEdit(*selected_words(decision, selection), section, Choice.ADDED)
    return library.edit(decision, N_("Add to Brief"), lambda work: _with_edits(work, [added]))


def accept(library: Library, decision: SavedDecision, excerpt: Excerpt, section: str) -> SavedDecision:
    """Make a suggestion the user's choice, which teaches what to suggest in other decisions."""
    accepted = BriefEdit(*excerpt.span, section, Choice.ADDED, excerpt.evidence)
    return library.edit(decision, N_("Accept Suggestion"), lambda work: _with_edits(work, [accepted]))


def accept_all(library: Library, decision: SavedDecision, brief: Brief) -> SavedDecision:
    """This teaches nothing, since the user need not have weighed each."""
    accepted = [
        BriefEdit(*excerpt.span, section.key, Choice.ADDED)
        for section in brief.sections
        for excerpt in section.excerpts
        if excerpt.origin is Origin.SUGGESTED
    ]
    return library.edit(decision, N_("Accept All Suggestions"), lambda work: _with_edits(work, accepted))


def pass_over(library: Library, decision: SavedDecision, excerpt: Excerpt, section: str) -> SavedDecision:
    """Reject a suggestion, and have the next best in its place."""
    passed = BriefEdit(*excerpt.span, section, Choice.PASSED_OVER, excerpt.evidence)
    return library.edit(decision, N_("Suggest Another"), lambda work: _with_edits(work, [passed]))


def remove(library: Library, decision: SavedDecision, excerpt: Excerpt, section: str) -> SavedDecision:
    """Take an excerpt out, or reject a suggestion. A highlight that leaves the brief stays in the text."""

    def change(work: Annotations) -> Annotations:
        keys = {section} | {
            category_key(one.category)
            for one in work.highlights
            if (one.start, one.end) == excerpt.span and section_of_category(one.category) == section
        }
        kept = (
            piece
            for edit in work.brief_edits
            for piece in (_cut(decision, edit, excerpt.span) if edit.section == section else [edit])
        )
        removed = [BriefEdit(*excerpt.span, key, Choice.REMOVED, excerpt.evidence) for key in sorted(keys)]
        return _with_edits(replace(work, brief_edits=tuple(kept)), removed)

    name = N_("Reject Suggestion") if excerpt.origin is Origin.SUGGESTED else N_("Remove from Brief")
    return library.edit(decision, name, change)


def is_a_slip(as_read: str, mended: str) -> bool:
    """Whether the change is small enough to be the mending of a misreading."""
    words, others, changed = as_read.split(), mended.split(), 0
    for tag, start, end, other_start, other_end in SequenceMatcher(None, words, others).get_opcodes():
        if tag != "equal":
            old, new = "".join(words[start:end]), "".join(others[other_start:other_end])
            same = sum(block.size for block in SequenceMatcher(None, old, new).get_matching_blocks())
            changed += max(len(old), len(new)) - same
    return bool(others) and changed <= max(_SLIP_CHARACTERS, _SLIP_SHARE * len(as_read))


def mend(
    library: Library, decision: SavedDecision, excerpt: Excerpt, section: str, text: str
) -> SavedDecision:
    """Quote a passage as the user has retyped it. The words as they were read take a mending back."""
    as_read, text = excerpt.as_read or excerpt.words, _storable(text)
    if not is_a_slip(as_read, text):
        raise StoreError(
            _(
                "That changes too much to be a slip. A quotation stays the court’s: "
                "put your own words in with Write."
            )
        )

    def change(work: Annotations) -> Annotations:
        mendings = [one for one in work.mendings if not meet(one, excerpt.span)]
        mendings += [Mending(*excerpt.span, text)] * (text != as_read)
        # A suggestion may give way to another, and would take the mending with it.
        kept = [BriefEdit(*excerpt.span, section, Choice.ADDED, excerpt.evidence)]
        return _with_edits(
            replace(work, mendings=tuple(mendings)), kept * (excerpt.origin is Origin.SUGGESTED)
        )

    return library.edit(decision, N_("Mend Quotation"), change)


def dismiss_lost(library: Library, decision: SavedDecision) -> SavedDecision:
    return library.edit(
        decision, N_("Dismiss Lost Passages"), lambda work: replace(work, unplaced_in_brief=())
    )


def reset(library: Library, decision: SavedDecision) -> SavedDecision:
    """Go back to the suggestions. What the user has written stays."""
    return library.edit(
        decision,
        N_("Reset Brief"),
        lambda work: replace(work, brief_edits=(), mendings=(), unplaced_in_brief=()),
    )


def _with_edits(work: Annotations, edits: Iterable[BriefEdit]) -> Annotations:
    """A later choice about a passage replaces an earlier, though what was passed over stays counted."""
    latest: dict[tuple[int, int, str, bool], BriefEdit] = {}
    for edit in (*work.brief_edits, *edits):
        latest[edit.start, edit.end, edit.section, edit.choice is Choice.PASSED_OVER] = edit
    return replace(work, brief_edits=tuple(latest.values()))


def _cut(decision: SavedDecision, edit: BriefEdit, removed: Span) -> Iterator[BriefEdit]:
    """What is left of an added passage."""
    if edit.choice is not Choice.ADDED or not meet(edit, removed):
        yield edit
        return
    for side in (Span(edit.start, removed.start), Span(removed.end, edit.end)):
        if side.start < side.end and (kept := trimmed(decision.document.text, side)):
            yield replace(edit, start=kept.start, end=kept.end)


# Sections


def new_section() -> BriefSection:
    """A section of the user's own, for `write` to add."""
    return BriefSection(OWN_SECTION + uuid4().hex, "", is_own=True)


def write(library: Library, decision: SavedDecision, section: BriefSection, text: str) -> SavedDecision:
    """Set the user's own words under a heading. A section of their own takes the title that it is given."""
    title = "" if section.key in (*SECTIONS, AUTHORITIES) else one_line(section.title) or _("Comment")
    text = _storable(text)

    def change(edits: Mapping[str, SectionEdit]) -> Iterable[SectionEdit]:
        old = edits.get(section.key, SectionEdit(section.key))
        if section.is_own and section.key not in edits:
            old = replace(old, place=1 + max((one.place or 0 for one in edits.values()), default=0))  # last
        return [replace(old, text=text, title=title if text or section.is_own else "")]

    return _edit_sections(library, decision, N_("Write in Brief"), change)


def reorder(library: Library, decision: SavedDecision, keys: Sequence[str]) -> SavedDecision:
    """Put the sections in this order."""

    def change(edits: Mapping[str, SectionEdit]) -> Iterable[SectionEdit]:
        return (replace(edits.get(key, SectionEdit(key)), place=place) for place, key in enumerate(keys))

    return _edit_sections(library, decision, N_("Move Section"), change)


def delete_section(library: Library, decision: SavedDecision, key: str) -> SavedDecision:
    return _edit_sections(library, decision, N_("Delete Section"), lambda _edits: [SectionEdit(key)])


def _edit_sections(
    library: Library,
    decision: SavedDecision,
    name: str,
    change: Callable[[Mapping[str, SectionEdit]], Iterable[SectionEdit]],
) -> SavedDecision:
    """`change` gives the edits that replace their sections' present ones. A blank one is not kept."""

    def apply(work: Annotations) -> Annotations:
        edits = {one.section: one for one in work.sections}
        edits = edits | {one.section: one for one in change(edits)}
        return replace(work, sections=tuple(one for key, one in edits.items() if one != SectionEdit(key)))

    return library.edit(decision, name, apply)


def _storable(typed: str) -> str:
    return "\n".join(map(one_line, typed.strip().splitlines()))
