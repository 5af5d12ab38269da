"""Writing a shared file that holds what the sender ticked, and nothing else of theirs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lexreader.app.files import atomic_write
from lexreader.app.library.files import sources_of
from lexreader.app.library.library import Library
from lexreader.app.library.names import one_line
from lexreader.app.library.saved import SavedDecision
from lexreader.app.sharing.checking import LONGEST_NAME
from lexreader.app.sharing.file import Header, SharedDecision, write_share
from lexreader.core.annotations import CORRECTED_LAYERS, Annotations, Category
from lexreader.core.errors import ExportError
from lexreader.core.progress import Progress, silent
from lexreader.i18n import _
from lexreader.store.annotations import read_annotations
from lexreader.text.metadata.title import title_of

_UNCOLOURED = "#9CA3AF"


class Included(NamedTuple):
    """The work that goes with the decisions."""

    corrections: bool = False  # of every layer, and the details that the sender wrote
    highlights: bool = False
    notes: bool = False  # each with the highlight that it is on
    briefs: bool = False

    def of(self, work: Annotations) -> Annotations:
        """What is unplaced stays behind, since it quotes a text that the decision no longer has."""
        highlights = (
            one if self.notes else replace(one, note="")
            for one in work.highlights
            if self.highlights or (self.notes and one.note)
        )
        sent = Annotations(highlights=tuple(highlights))
        layers = ["confirmed", *CORRECTED_LAYERS] if self.corrections else []
        if self.briefs:
            sent = replace(sent, brief_edits=tuple(replace(one, evidence="") for one in work.brief_edits))
            layers += ["mendings", "sections"]
        return replace(sent, **{layer: getattr(work, layer) for layer in layers})


def send(
    library: Library,
    ids: Sequence[str],
    path: Path,
    included: Included,
    sender: str = "",
    collection: str = "",
    progress: Progress = silent,
) -> None:
    """Write these decisions of the library. With a `collection`, the receiver gets them under its name."""
    if not ids:
        raise ExportError(_("There is no decision to share."))
    sender = _name(sender) if any(included) else ""
    if any(included) and not sender:
        raise ExportError(_("Give your name, so that the receiver can tell your work from their own."))

    def decisions() -> Iterator[SharedDecision]:
        for done, id in enumerate(ids):
            progress(_("Sharing"), done, len(ids))
            yield _shared(library.load(id), included)

    header = Header(sender, _name(collection), _categories(library, ids, included))
    with atomic_write(path, sources_of(library, ids)) as file:
        write_share(file, header, decisions())


def _shared(decision: SavedDecision, included: Included) -> SharedDecision:
    """Without the file's path, name, digest and own highlights."""
    document = replace(decision.document, source=None, highlights=(), boxes=(), file_digest="")
    document = replace(document, title=_name(title_of(document)))
    edited = {name: _name(value) for name, value in decision.edited.items()}
    read = (getattr(decision.details, name) for name in ("number", "citation") if name not in edited)
    return SharedDecision(
        document,
        included.of(decision.annotations),
        tuple(edited.items()) if included.corrections else (),
        tuple(map(_name, filter(None, read))),
    )


def _categories(library: Library, ids: Sequence[str], included: Included) -> tuple[Category, ...]:
    """Only those of the highlights that are sent."""

    def work_on(id: str) -> Annotations:
        return library.transaction(lambda db: read_annotations(db, id), about=id)

    colours = dict(library.categories())
    used = {one.category for id in ids for one in included.of(work_on(id)).highlights}
    return tuple(Category(name, colours.get(name, _UNCOLOURED)) for name in sorted(used))


def _name(typed: str) -> str:
    return one_line(typed)[:LONGEST_NAME].rstrip()
