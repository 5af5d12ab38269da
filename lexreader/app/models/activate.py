"""Putting a model into use for the library."""

from typing import TYPE_CHECKING

from lexreader.app.library.indexing import relabel_all
from lexreader.app.library.library import Library
from lexreader.core.progress import Progress, silent

if TYPE_CHECKING:
    from lexreader.model.model import Model

_UNFINISHED = "relabelling"  # a setting, so that the next start finishes what was cut short


def activate_model(library: Library, model: "Model | None" = None, progress: Progress = silent) -> int:
    """Label the library with the model that has come into use, and say how many decisions that changed."""
    library.save_setting(_UNFINISHED, True)
    count = relabel_all(library, model, progress)
    library.save_setting(_UNFINISHED, False)
    return count


def activation_is_unfinished(library: Library) -> bool:
    return bool(library.setting(_UNFINISHED))
