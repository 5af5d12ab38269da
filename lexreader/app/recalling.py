"""What the user has done to a decision, for callers that must leave their folder as it is.

The store is imported only where there is a folder, so that plain labelling pays nothing for it.
"""

import os

from lexreader.core.annotations import Annotations, Category
from lexreader.core.document import Document
from lexreader.paths import user_home


def recall(document: Document) -> tuple[Annotations, tuple[Category, ...]]:
    if not os.access(home := user_home(), os.F_OK):
        return Annotations(), ()
    from lexreader.store.consulting import work_on

    return work_on(home, document)


def state_of_work() -> str:
    """It changes with any correction or highlight."""
    from lexreader.store.consulting import digest_of_work

    return digest_of_work(user_home())
