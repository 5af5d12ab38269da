"""A decision as one line of JSON."""

import json

from lexreader.core.segmentation import Segmentation

SCHEMA = 1


def write_json(segmentation: Segmentation, title: str) -> bytes:
    ruling = segmentation.ruling
    record = {
        "schema": SCHEMA,
        "source": segmentation.source,
        "title": title,
        "language": segmentation.language,
        "model": segmentation.model,
        "familiarity": segmentation.familiarity,
        "text": segmentation.text,
        "ruling": ruling._asdict() if ruling else None,
        "sentences": [sentence._asdict() for sentence in segmentation.sentences],
        "segments": [segment._asdict() for segment in segmentation.segments],
    }
    # A file's name need not be valid Unicode; JSON has the same escape for what is not.
    return (json.dumps(record, ensure_ascii=False) + "\n").encode(errors="backslashreplace")
