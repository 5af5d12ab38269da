"""A decision as one self-contained web page."""

from html import escape

from lexreader.core.labels import Label
from lexreader.core.palette import LABEL_COLOURS
from lexreader.core.segmentation import Segmentation


def write_html(segmentation: Segmentation, title: str) -> bytes:
    text = segmentation.text
    tints = "".join(f".{label}{{background:{colour}33}}" for label, colour in LABEL_COLOURS.items())
    legend = " ".join(f'<span class="{label}">{label.display_name}</span>' for label in Label)
    body = "".join(
        f'<section class="{label}" aria-label="{part.display_name}">'
        + "".join(f'<p dir="auto">{escape(line)}</p>' for line in text[start:end].split("\n"))
        + "</section>"
        for start, end, label, part in segmentation.segments
    )
    page = (
        f'<!doctype html><html lang="{segmentation.language}"><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>body{{max-width:42em;margin:auto;font:1.1em/1.5 serif}}{tints}</style><p>{legend}</p>{body}</html>"
    )
    return page.encode()
