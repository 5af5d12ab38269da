"""Segmentations whose labels a test gives, so that it does not depend on the model."""

from lexreader.core.labels import Part
from lexreader.core.result import Result
from lexreader.core.segmentation import Segmentation


def segmentation_of(document, sentences, language="en", model="test"):
    """The first sentence of the ruling stands for the operative words."""
    sentences = tuple(sentences)
    result = next((Result(None, one.start, one.end) for one in sentences if one.part is Part.RULING), None)
    return Segmentation(document, language, model, sentences, result=result)
