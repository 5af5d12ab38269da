"""Sharing and importing for the command line and Python, which name files and not the library's ids."""

from collections.abc import Sequence
from pathlib import Path

from lexreader.app.files import refuse_originals
from lexreader.app.library.library import Library
from lexreader.app.library.metadata import library_rows
from lexreader.app.library.privacy import refuse_private_mode
from lexreader.app.library.readonly import read_saved
from lexreader.app.sharing import SUFFIX, is_share
from lexreader.app.sharing.receiving import Received, receive
from lexreader.app.sharing.sending import Included, send
from lexreader.core.document import Document
from lexreader.core.errors import ExportError
from lexreader.i18n import _
from lexreader.paths import long_path
from lexreader.store import catalogue


def share(
    documents: Sequence[Document],
    collection: str | None,
    path: Path,
    included: Included,
    sender: str,
    overwrite: bool = False,
) -> None:
    """Write these decisions, or else the collection's. Sharing a file does not add it to the library."""
    if bool(documents) == bool(collection):
        raise ExportError(_("Name either the decisions to share or a collection."))
    if not is_share(path):
        raise ExportError(_("The name of a shared file must end in {suffix}.").format(suffix=SUFFIX))
    refuse_originals(path, [one.source for one in documents if one.source])
    if long_path(path).exists() and not overwrite:  # it may be one that the user was sent
        raise ExportError(
            _("{path} exists already; choose another name, or ask to overwrite it.").format(path=path)
        )
    if collection:
        refuse_private_mode()
    with Library(private=not collection) as library:
        ids = _members(library, collection) if collection else [_copy_into(library, one) for one in documents]
        send(library, list(dict.fromkeys(ids)), path, included, sender, collection or "")


def import_share(path: Path, own: bool = False) -> Received:
    """Import into the user's library, and label and index what came."""
    from lexreader.app.library.indexing import update_index

    refuse_private_mode()
    with Library() as library:
        received = receive(library, path, own)
        update_index(library)
    return received


def _members(library: Library, collection: str) -> list[str]:
    if not (ids := [row.id for row in reversed(library_rows(library)) if collection in row.collections]):
        raise ExportError(_("Your library has no decision in “{collection}”.").format(collection=collection))
    return ids


def _copy_into(in_memory: Library, document: Document) -> str:
    decision, saved = in_memory.open(document), read_saved(document)
    in_memory.edit(decision, "Copy", lambda _none: saved.annotations)
    in_memory.transaction(lambda db: catalogue.save_typed_details(db, decision.id, saved.edited))
    return decision.id
