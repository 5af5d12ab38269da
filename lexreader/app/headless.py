"""Segmenting for the command line and Python: what the window would show, without a window."""

from collections.abc import Sequence
from dataclasses import replace

from lexreader.app.library.readonly import Saved
from lexreader.app.segment import ScoredDecision, decode, score
from lexreader.core.annotations import VoiceCorrection, of_layer
from lexreader.core.document import Document
from lexreader.core.key_sentences import Feedback
from lexreader.core.segmentation import Segmentation
from lexreader.model.model import Model


def segment_as_saved(
    document: Document,
    model: Model,
    saved: Saved,
    splitter: str | None = None,
    voices: bool = False,
    brief: bool = False,
    feedback: Sequence[Feedback] = (),
) -> Segmentation:
    """The decision with the user's corrections and edited details, and with the slower layers asked for.

    A brief needs voices, and so brings them. `feedback` is on the key sentences of other decisions.
    """
    return decode_as_saved(score(document, model, splitter), model, saved, voices, brief, feedback)


def decode_as_saved(
    scored: ScoredDecision,
    model: Model,
    saved: Saved,
    voices: bool,
    brief: bool,
    feedback: Sequence[Feedback],
) -> Segmentation:
    """The part of `segment_as_saved` that follows the tagger."""
    corrections = saved.annotations.effective_corrections
    segmentation = decode(scored, corrections)
    if voices or brief:
        from lexreader.app.voices import score_voices, with_voices

        scores = score_voices(decode(scored) if corrections else segmentation, model)
        segmentation = with_voices(segmentation, scores, of_layer(corrections, VoiceCorrection))
    if brief:
        from lexreader.app.key_sentences import find_key_sentences

        segmentation = replace(segmentation, brief=find_key_sentences(segmentation, feedback))
    return replace(segmentation, details=segmentation.details.with_edits(saved.edited))
