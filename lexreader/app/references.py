"""Writing several decisions' details to one file, for a reference manager."""

from collections.abc import Iterable
from pathlib import Path

from lexreader.app.files import atomic_write
from lexreader.core.errors import ExportError
from lexreader.core.metadata import Metadata
from lexreader.export import csl, ris
from lexreader.export.formats import format_for
from lexreader.i18n import _

_WRITERS = {"ris": ris.write_all, "csl": csl.write_all, "json": csl.write_all}


def export_references(
    decisions: Iterable[Metadata], path: Path, format: str | None, originals: Iterable[str | Path]
) -> None:
    """Without a format, the path's extension decides. None of the originals is ever replaced."""
    if not (write := _WRITERS.get(format or format_for(path) or "")):
        raise ExportError(_("References are written as RIS (.ris) or CSL-JSON (.csl.json)."))
    content = write(decisions)
    with atomic_write(path, originals) as file:
        file.write(content)
