"""Listing the library's decisions, and editing their details."""

from pathlib import Path

from lexreader.app.library.library import Library
from lexreader.app.library.names import one_line
from lexreader.core.errors import StoreError
from lexreader.core.metadata import Metadata
from lexreader.i18n import _
from lexreader.store import catalogue, decisions
from lexreader.store.catalogue import LibraryRow as LibraryRow


def library_rows(library: Library) -> list[LibraryRow]:
    """Every decision, the last added first."""
    return library.transaction(catalogue.library_rows)


def details_of(library: Library, decision_id: str) -> tuple[Metadata, Path | None]:
    """A decision's details, with the file that it was last read from."""
    row = library.transaction(lambda db: decisions.row_of(db, decision_id), about=decision_id)
    return row.details, row.source


def change_details(library: Library, decision_id: str, typed: Metadata) -> None:
    """Save typed details. A field that differs is the user's, and is not read from the text again."""
    typed = Metadata.of(*(one_line(value or "") for value in typed))
    if not typed.title:
        raise StoreError(_("A decision needs a title."))
    if typed.date:
        typed = typed._replace(date=_day(typed.date))
    library.transaction(
        lambda db: catalogue.save_typed_details(db, decision_id, typed._asdict()),
        edits=True,
        about=decision_id,
    )


def _day(typed: str) -> str:
    from lexreader.text.metadata.dates import dates_in

    found = dates_in(typed, "en")
    if len(found) == 1 and found[0].iso:
        return found[0].iso
    if len(typed) == 4 and typed.isdecimal():
        return typed
    raise StoreError(_("Write the date as year, month and day, such as 2031-05-20, or as the year alone."))
