"""Scoring open decisions, first for labels and then for voices, and decoding them after each correction."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lexreader.app.library import indexing
from lexreader.core.annotations import LayerCorrection, VoiceCorrection, of_layer
from lexreader.core.document import Block, Document
from lexreader.core.errors import LexReaderError
from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue, ignore
from lexreader.gui.controllers.storage import StorageController
from lexreader.gui.state.decision import Activity, Change, OpenDecision
from lexreader.gui.state.session import Session
from lexreader.gui.state.view_model import SegmentationView
from lexreader.i18n import _

if TYPE_CHECKING:
    from lexreader.app.segment import ScoredDecision
    from lexreader.app.voices import VoiceScores
    from lexreader.model.model import Model


class LabellingController:
    """Labels the open decisions, and stores the labels that they show.

    The model's libraries are imported on the scoring thread, while Qt starts.
    """

    def __init__(self, session: Session, main_thread: MainThreadQueue, storage: StorageController) -> None:
        self._session, self._storage = session, storage
        # Apart, so that a correction never waits for another decision to be scored.
        self._scoring = WorkerQueue("scoring", main_thread)
        self._decoding = WorkerQueue("decoding", main_thread)
        self._voices = WorkerQueue("voices", main_thread)  # slow, and no colour waits for it
        self._model: Model | None = None  # belongs to the scoring thread
        # If it fails, each decision that is opened says why.
        self._scoring.run(self._active_model).success(session.model.set).failure(ignore)
        self._scoring.prepare(self._warm_up)

    def use_model(self, chosen: "Model | str | None") -> None:
        """Label with another model. The colours stay until the new ones are ready, or if it won't load."""

        def load() -> "Model":
            self._model = _load(chosen) if isinstance(chosen, str | None) else chosen
            return self._model

        def loaded(model: "Model") -> None:
            self._session.model.set(model)
            for decision in sorted(self._session.decisions, key=lambda d: d is not self._session.current):
                if decision.complete:
                    self._score(decision)

        self._scoring.run(load).success(loaded).failure(self._session.show_error)

    def begin(self, decision: OpenDecision, like: OpenDecision | None = None) -> None:
        """Label a decision that has just been read, and keep its labels up to date.

        `like` is another tab of the same text, whose scores and labels it takes if they are final.
        """
        applied = decision.annotations.effective_corrections

        def follow_corrections() -> None:
            nonlocal applied
            if applied != decision.annotations.effective_corrections:
                applied = decision.annotations.effective_corrections
                self._decode(decision)

        decision.watch(Change.ANNOTATIONS, follow_corrections)
        self._keep_labels_of(decision)
        if like and like.voice_scores and not (self._scoring.unfinished or self._voices.unfinished):
            decision.scored, decision.scored_by = like.scored, like.scored_by
            decision.voice_scores = like.voice_scores
            if self._decoding.unfinished:
                self._decode(decision)
            else:
                decision.labelled_with, decision.activity = like.labelled_with, Activity()
        else:
            self._score(decision)

    def _keep_labels_of(self, decision: OpenDecision) -> None:
        """Store the labels whenever they change, so that the library lists and searches what is shown."""
        kept = None

        def keep() -> None:
            nonlocal kept
            stored, view_model, labelled = decision.stored, decision.view_model, decision.labelled_with
            if not (stored and view_model and labelled) or labelled is kept:
                return
            model, corrections = labelled
            if corrections == stored.corrections:
                kept = labelled
                job = self._storage.run(
                    lambda library: indexing.keep_labels(
                        library, stored, view_model.segmentation, model.fingerprint
                    )
                )
                # If it fails, the next update of the index labels the decision.
                job.success(lambda saved: self._storage.apply_saved(decision, saved)).failure(ignore)

        decision.watch(Change.LABELS | Change.ANNOTATIONS, keep)

    def _active_model(self) -> "Model":
        self._model = self._model or _load(None)
        return self._model

    def _warm_up(self) -> None:
        """While the first file is being read, build the tables that scoring it will need."""
        from lexreader.app.segment import decode, score

        text = "The appeal of the tenant is dismissed."
        decode(score(Document(text, (Block(0, len(text)),)), self._active_model()))

    def _score(self, decision: OpenDecision) -> None:
        document = decision.document
        assert document

        def work() -> tuple["ScoredDecision", "Model"]:
            from lexreader.app.segment import score

            model = self._active_model()
            return score(document, model), model

        def scored(result: tuple["ScoredDecision", "Model"]) -> None:
            decision.scored, decision.scored_by = result
            # The voices start once the colours are there, or they would slow them.
            self._decode(decision, then=partial(self._score_voices, decision, *result))

        decision.activity = Activity(_("Labelling…"))
        decision.notify(Change.STATUS)
        self._scoring.run(work, decision).success(scored).failure(partial(_fail, decision))

    def _score_voices(self, decision: OpenDecision, scored: "ScoredDecision", model: "Model") -> None:
        """Until they come, a decision keeps the voices that an earlier model gave it."""

        def work() -> "VoiceScores":
            from lexreader.app.segment import decode
            from lexreader.app.voices import score_voices

            return score_voices(decode(scored), model, job.check)

        def found(scores: "VoiceScores") -> None:
            decision.voice_scores, decision.voices_problem = scores, ""
            self._decode(decision)

        def failed(error: LexReaderError) -> None:
            decision.voices_problem = _(
                "The parties’ and lower courts’ words could not be marked. {error}"
            ).format(error=error)
            decision.activity = Activity()
            decision.notify(Change.STATUS)

        job = Job(work, decision)
        self._voices.submit(job).success(found).failure(failed)

    def _decode(self, decision: OpenDecision, then: Callable[[], object] = ignore) -> None:
        scored, model, voices = decision.scored, decision.scored_by, decision.voice_scores
        corrections = decision.annotations.effective_corrections
        if scored is None or model is None:
            return

        def decoded(view_model: SegmentationView) -> None:
            if not decision.view_model or decision.view_model.rulings != view_model.rulings:
                decision.ruling_index = 0
            decision.view_model, decision.problem = view_model, ""
            awaited = voices is None and not decision.voices_problem
            decision.activity = Activity(_("Finding who speaks…") if awaited else "")
            decision.labelled_with = model, corrections
            decision.notify(Change.LABELS | Change.STATUS)

        job = self._decoding.run(lambda: _view_model(scored, voices, corrections), decision)
        job.success(decoded).failure(partial(_fail, decision)).always(then)


def _load(name: str | None) -> "Model":
    import lexreader.app.segment  # noqa: F401  (so that the first decision does not wait for it)
    from lexreader.app.models.store import load_model

    return load_model(name)


def _view_model(
    scored: "ScoredDecision", voices: "VoiceScores | None", corrections: tuple[LayerCorrection, ...]
) -> SegmentationView:
    from lexreader.app.segment import decode

    segmentation = decode(scored, corrections)
    if voices is not None:
        from lexreader.app.voices import with_voices

        segmentation = with_voices(segmentation, voices, of_layer(corrections, VoiceCorrection))
    return SegmentationView.of(segmentation)


def _fail(decision: OpenDecision, error: LexReaderError) -> None:
    decision.activity, decision.problem = (
        Activity(),
        _("It could not be labelled. {error}").format(error=error),
    )
    decision.notify(Change.STATUS)
