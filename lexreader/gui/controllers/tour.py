"""The tour: a sample to practise on, of which nothing is kept."""

from enum import Enum, auto
from functools import partial
from itertools import takewhile

from lexreader.app.library.library import Library
from lexreader.app.library.saved import Storing
from lexreader.core.annotations import Annotations
from lexreader.core.labels import Label
from lexreader.gui.controllers.documents import DocumentController
from lexreader.gui.controllers.jobs import ignore
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.samples import sample_in
from lexreader.gui.state.decision import Change, OpenDecision
from lexreader.gui.state.events import Observed
from lexreader.gui.state.origin import Origin
from lexreader.gui.state.session import Session
from lexreader.i18n import language


class TourStep(Enum):
    """What the tour is showing."""

    COLOURS = auto()
    CORRECTING = auto()
    DONE = auto()


class TourController:
    """Opens the sample privately, follows what the user does to it, and throws it away afterwards."""

    def __init__(self, session: Session, storage: StorageController, documents: DocumentController) -> None:
        self._session, self._storage, self._documents = session, storage, documents
        self.step: Observed[TourStep | None] = Observed(None)
        self.sample: OpenDecision | None = None
        self._began_blank: bool | None = None  # if not, it holds private work of the user's own
        session.tabs_changed.subscribe(self._follow_tabs)

    def begin_if_first_launch(self, with_files: bool) -> None:
        """Whoever has closed the window before, or came with a file, finds the tour under Help instead."""
        preferences = self._session.preferences.value
        if not preferences.launched:
            self._session.prefer(launched=True)
            if not (with_files or preferences.geometry or self._session.decisions):
                self.begin()

    def begin(self) -> None:
        self.end()
        source = sample_in(language())
        sample = OpenDecision(source.title, source.path, self._session.categories)
        # With no file for an origin, opening the same sample in earnest gets a tab of its own.
        sample.origin = Origin(storing=Storing.NEVER, practice=True)
        self._session.add(sample)
        self._documents.read(sample)
        sample.watch(Change.ANNOTATIONS, self._notice_correction)
        self._documents.when_ready(sample, partial(_turn_to_colours, sample))
        self.sample, self._began_blank = sample, None
        self.step.set(TourStep.COLOURS)

    def go_on(self) -> None:
        if self.step.value is TourStep.DONE:
            self.end()
        else:
            self.step.set(TourStep.CORRECTING if self.step.value is TourStep.COLOURS else TourStep.DONE)

    def end(self) -> None:
        sample, self.sample = self.sample, None
        self.step.set(None)
        for decision in [one for one in self._session.decisions if one.origin.practice]:
            self._documents.close(decision)
        if sample and sample.stored and self._began_blank:
            self._storage.run(partial(_discard, sample.stored.id)).failure(ignore)

    def _notice_correction(self) -> None:
        if not self.sample:
            return
        if self._began_blank is None:
            self._began_blank = self.sample.annotations == Annotations()
        elif self.sample.annotations.labels:
            self.step.set(TourStep.DONE)

    def _follow_tabs(self) -> None:
        """Closing the sample, or turning to a decision of one's own, ends the tour."""
        if self.sample and self.sample not in self._session.shown:
            self.end()


def _discard(decision_id: str, library: Library) -> None:
    if library.private or library.load(decision_id).private:  # never what is on disk
        library.forget(decision_id)


def _turn_to_colours(sample: OpenDecision) -> None:
    """Past the caption, which has none, to where one colour gives way to the next."""
    sentences = sample.view_model.segmentation.sentences if sample.view_model else ()
    background = takewhile(lambda one: one.label is not Label.ANALYSIS, sentences)
    if starts := [one.start for one in background if one.label is Label.BACKGROUND]:
        sample.turn_to(starts[-1])
