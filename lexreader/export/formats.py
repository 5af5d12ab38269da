"""The one table of export formats. A writer is imported only when it is used."""

from importlib import import_module
from typing import NamedTuple

from lexreader.core.segmentation import Segmentation


class ExportFormat(NamedTuple):
    title: str
    extension: str
    writer: str  # module and function, in this package
    joins: bool = False  # several decisions go into one file

    def write(self, segmentation: Segmentation, title: str) -> bytes:
        module, function = self.writer.split(":")
        written: bytes = getattr(import_module(f"{__package__}.{module}"), function)(segmentation, title)
        return written


EXPORT_FORMATS = {
    "html": ExportFormat("Web page", ".html", "html:write_html"),
    "json": ExportFormat("JSON", ".json", "json:write_json"),
    "jsonl": ExportFormat("JSON Lines", ".jsonl", "json:write_json", joins=True),
}
