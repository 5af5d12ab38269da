"""Writing a segmented decision to a file."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from lexreader.app.files import atomic_write, refuse_originals
from lexreader.core.annotations import Category, Highlight
from lexreader.core.document import Document
from lexreader.core.errors import ExportError, PasswordRequired, UnreadableFile
from lexreader.core.page_mark import Landmark, PageMark
from lexreader.core.segmentation import Segmentation
from lexreader.export.content import ExportContent, parts_named
from lexreader.export.formats import format_for, format_named
from lexreader.export.hand_out import HandOut
from lexreader.export.signature import holds_users_work
from lexreader.i18n import _
from lexreader.ingest.formats import file_bytes
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.sandbox.client import IsolatedReader
from lexreader.text.metadata.title import title_of

# Runs a task on a file where a native parser may safely crash, as IsolatedReader.run does.
Isolation = Callable[[Callable[[str, ReadOptions], bytes], str, ReadOptions], bytes]


def export(
    segmentation: Segmentation,
    path: str | Path,
    format: str | None = None,
    *,
    parts: Iterable[str] | None = None,
    highlights: Sequence[Highlight] | None = None,
    categories: Sequence[Category] = (),
    citations: bool = False,
    title: str | None = None,
    hand_out: HandOut | None = None,
    password: str | None = None,
    overwrite: bool = False,
) -> None:
    """Write a decision to a file. Without a format, the path's extension decides.

    The password is the source PDF's. `overwrite` allows replacing a file of the user's, but never the source.
    """
    path, originals = Path(path), [segmentation.source] if segmentation.source else []
    refuse_originals(path, originals)
    if not overwrite:
        refuse_users_work(path, "overwrite=True")
    if not (format := format or format_for(path)):
        raise ExportError(_("The name {name} does not say which format to write.").format(name=path.name))
    if hand_out:
        hand_out.check(format)
    content = content_of(segmentation, parts, highlights, categories, citations, title, hand_out)
    data = format_named(format).preamble(highlights is not None) + render(content, format, password)
    with atomic_write(path, originals) as file:
        file.write(data)


def refuse_users_work(path: Path, option: str) -> None:
    """Where no dialog has asked, only an empty file or an untouched export is replaced."""
    if holds_users_work(path):
        raise ExportError(
            _(
                "{path} is a file that LexReader did not write, or that was edited since; "
                "choose another name, or pass {option} to replace it."
            ).format(path=path, option=option)
        )


def content_of(
    segmentation: Segmentation,
    parts: Iterable[str] | None = None,
    highlights: Sequence[Highlight] | None = None,
    categories: Sequence[Category] = (),
    citations: bool = False,
    title: str | None = None,
    hand_out: HandOut | None = None,
) -> ExportContent:
    """What an export is to hold. `parts` are Labels and Parts, or their names. Only JSON holds citations."""
    authorities = None
    if citations:
        from lexreader.app.citations import authorities_of

        authorities = authorities_of(segmentation)
    title = title or segmentation.details.title or title_of(segmentation.document)
    titled = replace(segmentation, details=segmentation.details._replace(title=title))
    content = ExportContent(titled, parts_named(parts), highlights, categories, authorities)
    return hand_out.of(content) if hand_out else content


def render(
    content: ExportContent, format: str, password: str | None = None, isolation: Isolation | None = None
) -> bytes:
    """One decision, without the format's preamble."""
    if not format_named(format).has_pages:
        return format_named(format).write(content)
    from lexreader.export.pdf.highlights import landmarks, page_marks
    from lexreader.export.pdf.reproducible import make_reproducible

    # PDFium is not safe in threads, and Qt would take over a process that is not ours.
    document = content.segmentation.document
    # The original's pages would show what an extract leaves out, and any colours of an earlier export.
    marks_a_copy = has_its_pages(document) and not (content.extract or content.plain)
    if marks_a_copy:
        task = partial(_annotate, page_marks(content), landmarks(document))
    else:
        task = partial(_typeset, content)
    try:
        return make_reproducible(
            (isolation or _in_a_new_process)(task, document.source or "", ReadOptions(password))
        )
    except PasswordRequired:
        raise
    except UnreadableFile as error:
        cause = error if marks_a_copy else _("Its pages could not be typeset.")
        raise ExportError(_("The PDF was not written. {cause}").format(cause=cause)) from error


def has_its_pages(document: Document) -> bool:
    """If not, as when the library's copy stands in for a lost file, a PDF of it is typeset."""
    return bool(document.format == "pdf" and document.boxes and os.access(document.source or "", os.F_OK))


def _annotate(marks: list[PageMark], landmarks: list[Landmark], path: str, options: ReadOptions) -> bytes:
    from lexreader.ingest.pdf.annotate import annotated

    return annotated(file_bytes(path), options.password, marks, landmarks)


def _typeset(content: ExportContent, path: str, options: ReadOptions) -> bytes:
    from lexreader.system_libraries import obstacle_to_typesetting

    if obstacle := obstacle_to_typesetting():
        raise ExportError(obstacle)
    os.environ["QT_HASH_SEED"] = "0"  # before Qt loads, or it writes the fonts in a random order
    return format_named("pdf").write(content)


def _in_a_new_process(task: Callable[[str, ReadOptions], bytes], path: str, options: ReadOptions) -> bytes:
    with IsolatedReader() as reader:
        return reader.run(task, path, options)
