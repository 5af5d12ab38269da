"""What the user has done to a decision, for callers that must leave their folder as it is.

The store is imported only where there is a folder, so that plain labelling pays nothing for it.
"""

import os

from lexreader.core.annotations import Annotations, Category
from lexreader.core.document import Document
from lexreader.paths import user_home


def read_annotations(document: Document) -> tuple[Annotations, tuple[Category, ...]]:
    if not os.access(home := user_home(), os.F_OK):
        return Annotations(), ()
    from lexreader.store.readonly import annotations_on

    return annotations_on(home, document)


def state_of_annotations() -> str:
    """It changes with any correction or highlight."""
    from lexreader.store.readonly import digest_of_annotations

    return digest_of_annotations(user_home())
