"""What the library holds on a decision, for callers that must leave the user's folder as it is.

The store is imported only where there is a folder, so that plain labelling pays nothing for it.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from lexreader.core.annotations import Annotations, Category
from lexreader.core.document import Document
from lexreader.core.key_sentences import Feedback
from lexreader.paths import user_home


class Saved(NamedTuple):
    """The user's work on one decision."""

    annotations: Annotations = Annotations()
    categories: tuple[Category, ...] = ()
    edited: Mapping[str, str] = MappingProxyType({})  # the fields of Metadata that the user has written


def read_saved(document: Document) -> Saved:
    """What the window would show on this document. It is empty for one that the library does not know."""
    if not os.access(home := user_home(), os.F_OK):
        return Saved()
    from lexreader.store.readonly import work_on

    return Saved(*work_on(home, document))


def read_feedback(document: Document) -> tuple[Feedback, ...]:
    """What the window would learn from to suggest this document's brief."""
    if not os.access(home := user_home(), os.F_OK):
        return ()
    from lexreader.store.readonly import feedback_for

    return feedback_for(home, document)


def state_of_annotations() -> str:
    """A digest that changes with anything that `read_saved` gives."""
    from lexreader.store.readonly import digest_of_work

    return digest_of_work(user_home())


def read_stored_scan(path: Path, language: str | None) -> Document | None:
    """The scan in this file, with its text boxes, if it has been read in this language before."""
    from lexreader.store.readonly import stored_scan

    return stored_scan(user_home(), path, language)
