"""Collections: named sets of decisions."""

from collections.abc import Sequence

from lexreader.app.library.library import Library
from lexreader.app.library.names import one_line
from lexreader.core.errors import StoreError
from lexreader.i18n import _
from lexreader.store import catalogue


def list_collections(library: Library) -> list[str]:
    return library.transaction(catalogue.collections)


def add_to_collection(library: Library, collection: str, ids: Sequence[str] = ()) -> str:
    """Put decisions into a collection, which is made if need be, and give its name as saved."""
    name = collection_name(collection)
    library.transaction(lambda db: catalogue.add_to_collection(db, name, ids), edits=True)
    return name


def remove_from_collection(library: Library, collection: str, ids: Sequence[str]) -> None:
    library.transaction(lambda db: catalogue.remove_from_collection(db, collection, ids), edits=True)


def rename_collection(library: Library, old: str, new: str) -> str:
    name = collection_name(new)
    library.transaction(lambda db: catalogue.rename_collection(db, old, name), edits=True)
    return name


def delete_collection(library: Library, name: str) -> None:
    """Its decisions stay in the library."""
    library.transaction(lambda db: catalogue.delete_collection(db, name), edits=True)


def collection_name(typed: str) -> str:
    if not (name := one_line(typed)):
        raise StoreError(_("A collection needs a name."))
    return name
