"""Importing a shared file into the library."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from uuid import uuid4

from lexreader.app.library.library import Library
from lexreader.app.library.saved import Storing
from lexreader.app.sharing.file import Header, SharedDecision, read_share
from lexreader.app.sharing.merging import merged, reclaimed, signed
from lexreader.core.errors import UnreadableFile
from lexreader.core.progress import Progress, silent
from lexreader.i18n import N_, _, ngettext
from lexreader.store import catalogue, decisions, revisions, settings
from lexreader.store.annotations import read_annotations, record_edit
from lexreader.store.connections import Transaction
from lexreader.store.search import index
from lexreader.text.metadata.title import title_of

MOST_OPENED_PRIVATELY = 20


@dataclass
class Received:
    """What importing a shared file came to."""

    sender: str = ""
    collection: str = ""
    ids: list[str] = field(default_factory=list)  # in the library, of all its decisions
    added: int = 0  # decisions that were new
    merged: int = 0  # those that were there already, and gained work
    unplaced: int = 0  # highlights and passages whose words the user's copy lacks

    @property
    def summary(self) -> str:
        if not (self.added or self.merged):
            return _("You already have all that is in this file.")
        counts = {
            ngettext("{count} decision is new.", "{count} decisions are new.", self.added): self.added,
            ngettext(
                "Work was added to {count} of your decisions.",
                "Work was added to {count} of your decisions.",
                self.merged,
            ): self.merged,
            ngettext(
                "{count} passage is not in your copy, and is listed as unplaced.",
                "{count} passages are not in your copy, and are listed as unplaced.",
                self.unplaced,
            ): self.unplaced,
        }
        opening = _("Imported from {sender}.").format(sender=self.sender) if self.sender else _("Imported.")
        return " ".join([opening, *(words.format(count=count) for words, count in counts.items() if count)])


def receive(
    library: Library, path: Path, own: bool = False, privately: bool = False, progress: Progress = silent
) -> Received:
    """The whole file is checked first. Then each decision is one transaction and one undo step.

    `own` says that the sender is the user. `privately` keeps it all out of the stored library.
    """
    share = read_share(path, progress)
    privately = privately and not library.private
    if privately and len(share.decisions) > MOST_OPENED_PRIVATELY:
        raise UnreadableFile(_("It holds too many decisions to open privately; import it in private mode."))
    received = Received(share.header.sender, "" if privately else share.header.collection)
    # Two decisions that the sender keeps apart stay apart, however alike they are.
    texts = [decisions.fingerprint_of(one.document) for one in share.decisions]
    taken = set(
        () if privately else library.transaction(lambda db: [decisions.with_text(db, t) for t in texts])
    )
    for done, shared in enumerate(share.decisions):
        progress(_("Importing"), done, len(share.decisions))
        about = library.open(shared.document, None, Storing.NEVER).id if privately else ""
        take = partial(_take, shared=shared, header=share.header, own=own, taken=taken)
        id, is_new, changed, unplaced = library.transaction(take, edits=True, about=about)
        taken.add(id)
        received.ids.append(id)
        received.added += is_new or privately
        received.merged += changed and not (is_new or privately)
        received.unplaced += unplaced
    return received


def _take(
    db: Transaction, shared: SharedDecision, header: Header, own: bool, taken: set[str | None]
) -> tuple[str, bool, bool, int]:
    """The decision's id, whether it is new, whether its work changed, and how many items found no place."""
    document, fingerprint = shared.document, decisions.fingerprint_of(shared.document)
    known = decisions.with_text(db, fingerprint) or revisions.other_copy(
        db, document.text, shared.known_as, but_for=taken
    )
    id = known or uuid4().hex
    if not known:
        decisions.add(db, id, fingerprint, title_of(document), len(document.text))
    if not index.has_copy(db, id):
        revisions.adopt_text(db, id, document, fingerprint)
        decisions.keep_text(db, id, document)
    _fill_details(db, id, shared, is_new=not known)
    if header.collection:
        catalogue.add_to_collection(db, header.collection, [id])
    ours, before = decisions.stored_document(db, id), read_annotations(db, id)
    theirs = shared.work if own else signed(shared.work, header.sender)
    if ours.text != document.text:
        theirs = revisions.carried(theirs, document.text, ours.text)
    after = merged(ours.text, reclaimed(before, theirs, header.sender) if own else before, theirs)
    colours = dict(header.categories)
    for name in sorted({one.category for one in theirs.highlights}):
        settings.ensure_category(db, name, colours[name])
    decisions.keep_text(db, id, ours)  # the store itself holds the text of any decision that has work
    record_edit(db, id, N_("Import"), after)
    unplaced = len(after.unplaced + after.unplaced_in_brief) - len(before.unplaced + before.unplaced_in_brief)
    return id, not known, read_annotations(db, id) != before, unplaced


def _fill_details(db: Transaction, id: str, shared: SharedDecision, is_new: bool) -> None:
    """A decision that the user has keeps every detail that it shows, and each that they emptied."""
    shown, typed = decisions.row_of(db, id).details._asdict(), catalogue.typed_details(db, id)
    wanted = {name: value for name, value in shared.edited if is_new or not (shown[name] or name in typed)}
    catalogue.save_typed_details(db, id, wanted)
