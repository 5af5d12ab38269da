"""Segmenting for the command line and Python: what the window would show, without a window."""

from dataclasses import replace

from lexreader.app.library.readonly import Saved
from lexreader.app.segment import decode, score
from lexreader.core.annotations import VoiceCorrection, of_layer
from lexreader.core.document import Document
from lexreader.core.segmentation import Segmentation
from lexreader.model.model import Model


def segment_as_saved(
    document: Document, model: Model, saved: Saved, splitter: str | None = None, voices: bool = False
) -> Segmentation:
    """The decision with the user's corrections and edited details, and with voices if they are asked for."""
    corrections = saved.annotations.effective_corrections
    scored = score(document, model, splitter)
    segmentation = decode(scored, corrections)
    if voices:
        from lexreader.app.voices import score_voices, with_voices

        scores = score_voices(decode(scored) if corrections else segmentation, model)
        segmentation = with_voices(segmentation, scores, of_layer(corrections, VoiceCorrection))
    return replace(segmentation, details=segmentation.details.with_edits(saved.edited))
