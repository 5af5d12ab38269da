"""Briefs of the decisions in the library, and writing briefs to a file."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexreader.app.brief import brief_of
from lexreader.app.files import atomic_write
from lexreader.app.library.indexing import chosen_or_in_use
from lexreader.app.library.library import Library
from lexreader.app.library.readonly import Saved
from lexreader.app.library.saved import SavedDecision
from lexreader.core.brief import Brief
from lexreader.core.errors import ExportError
from lexreader.core.key_sentences import Feedback
from lexreader.core.progress import Progress, silent
from lexreader.core.segmentation import Segmentation
from lexreader.export.brief import docx, flashcards, markdown, table
from lexreader.export.formats import format_for
from lexreader.i18n import Wording, _

if TYPE_CHECKING:
    from lexreader.model.model import Model

Writer = Callable[[Sequence[Brief], str, Path | None], bytes]
# By what is written, and then by format.
WRITERS: dict[str, dict[str, Writer]] = {
    "brief": {"docx": docx.write, "md": markdown.write},
    "table": {"docx": table.write_docx, "csv": table.write_csv},
    "flashcards": {"anki": flashcards.write},
}


def briefs_of(
    library: Library,
    ids: Sequence[str],
    model: "Model | None" = None,
    progress: Progress = silent,
    style: str | None = None,
    wording: Wording = _,
) -> Iterator[Brief]:
    """Each decision's brief, as the window shows it. `style` and `wording` are those of `brief_of`."""
    model = chosen_or_in_use(model)
    for done, decision_id in enumerate(ids):
        progress(_("Writing briefs"), done, len(ids))
        decision = library.load(decision_id)
        labelled = _labelled(decision, model, library.feedback_for(decision_id))
        yield brief_of(labelled, decision.annotations, style=style, wording=wording)


def own_briefs_of(
    library: Library,
    ids: Sequence[str],
    model: "Model | None" = None,
    progress: Progress = silent,
    style: str | None = None,
) -> dict[str, Brief]:
    """By id, what the user has chosen, highlighted and written in those decisions. Nothing is suggested."""
    model, briefs = chosen_or_in_use(model), {}
    for done, decision_id in enumerate(ids):
        progress(_("Gathering your work"), done, len(ids))
        work = library.annotations_of(decision_id)
        if work.highlights or work.brief_edits or work.sections:
            decision = library.load(decision_id)
            briefs[decision_id] = brief_of(_labelled(decision, model), decision.annotations, (), style)
    return briefs


def check_brief_options(format: str, is_extract: bool) -> None:
    """Refuse to write a brief in a format that cannot hold one, or from a part of the decision."""
    if format not in (*WRITERS["brief"], "json", "jsonl"):
        raise ExportError(_("Only the formats md, docx, json and jsonl hold a brief."))
    if is_extract and format in WRITERS["brief"]:
        raise ExportError(
            _("A brief is of the whole decision, so it cannot be an extract or a plain copy too.")
        )


def render_briefs(
    briefs: Sequence[Brief],
    format: str,
    folder: Path | None,
    title: str = "",
    notes: bool = False,
    form: str = "brief",
) -> bytes:
    """The content of a file in `folder`, or of one without links. `form` is a key of `WRITERS`.

    `title` stands over several briefs. The user's notes on highlights are left out unless `notes` is true.
    """
    if not (write := WRITERS[form].get(format)):
        raise ExportError(_("A brief is written as Word (.docx) or Markdown (.md)."))
    if not briefs:
        raise ExportError(_("There are no decisions to brief."))
    return write(
        briefs if notes else [brief.without_notes() for brief in briefs], title or _("Case briefs"), folder
    )


def export_briefs(
    briefs: Sequence[Brief],
    path: str | Path,
    format: str | None = None,
    title: str = "",
    notes: bool = False,
    form: str = "brief",
) -> None:
    """Write what `render_briefs` gives. Without a format, the path's extension decides."""
    path = Path(path)
    content = render_briefs(
        briefs, format or format_for(path) or "", path.absolute().parent, title, notes, form
    )
    with atomic_write(path, [brief.source for brief in briefs if brief.source]) as file:
        file.write(content)


def _labelled(
    decision: SavedDecision, model: "Model", feedback: Sequence[Feedback] | None = None
) -> Segmentation:
    """With `feedback`, it has its key sentences."""
    from lexreader.app.headless import segment_as_saved

    saved = Saved(decision.annotations, edited=decision.edited)
    return segment_as_saved(
        decision.document, model, saved, brief=feedback is not None, feedback=feedback or ()
    )
