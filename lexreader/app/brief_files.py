"""Writing briefs to a file: one decision's, or a whole collection's."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexreader.app.brief import brief_of
from lexreader.app.files import atomic_write
from lexreader.app.library.indexing import chosen_or_in_use
from lexreader.app.library.library import Library
from lexreader.core.brief import Brief
from lexreader.core.errors import ExportError
from lexreader.core.progress import Progress, silent
from lexreader.export.brief import docx, markdown
from lexreader.export.formats import format_for

if TYPE_CHECKING:
    from lexreader.model.model import Model

BRIEF_FORMATS = {"docx": docx.write, "md": markdown.write}


def briefs_of(
    library: Library, ids: Sequence[str], model: "Model | None" = None, progress: Progress = silent
) -> Iterator[Brief]:
    from lexreader.app.segment import segment

    model = chosen_or_in_use(model)
    for done, decision_id in enumerate(ids):
        progress("Writing briefs", done, len(ids))
        decision = library.load(decision_id)
        yield brief_of(decision, segment(decision.document, model, decision.corrections))


def export_briefs(
    briefs: Sequence[Brief], path: str | Path, format: str | None = None, title: str = "", notes: bool = False
) -> None:
    """Without a format, the path's extension decides. `title` stands over several briefs.

    The user's notes are left out unless `notes` is true.
    """
    path = Path(path)
    if not (write := BRIEF_FORMATS.get(format or format_for(path) or "")):
        raise ExportError("A brief is written as Word (.docx) or Markdown (.md).")
    if not briefs:
        raise ExportError("There are no decisions to brief.")
    content = write(
        briefs if notes else [brief.without_notes() for brief in briefs],
        title or "Case briefs",
        path.absolute().parent,
    )
    with atomic_write(path, [brief.source for brief in briefs if brief.source]) as file:
        file.write(content)
