"""What is to be done to each file of a batch, and doing it.

The model is imported inside the methods: the process that only hands out the work never loads it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from lexreader.app.batch.steps import Steps, in_step
from lexreader.app.export import Isolation, content_of, render
from lexreader.app.library.readonly import Saved, read_feedback, read_saved, state_of_annotations
from lexreader.core.document import Document
from lexreader.core.errors import ExportError, LexReaderError
from lexreader.core.labels import Part
from lexreader.export.hand_out import HandOut
from lexreader.i18n import _
from lexreader.ingest.formats import read_file
from lexreader.ingest.options import ReadOptions
from lexreader.text.splitters import load_splitter

if TYPE_CHECKING:
    from lexreader.model.model import Model


@dataclass(frozen=True)
class BatchTask:
    """The options that decide what each file of a batch comes to."""

    format: str = "json"
    model: str | None = None
    parts: tuple[Part, ...] | None = None
    library: bool = True  # apply the user's stored corrections
    highlights: bool = False
    citations: bool = False
    voices: bool = False
    splitter: str | None = None
    release: str = ""  # of LexReader: what another release began is not resumed
    hand_out: HandOut | None = None
    brief: bool = False  # JSON gains the key sentences; Word and Markdown hold the brief alone
    folder: Path | None = None  # that a brief's links to its original start from

    def prepare(self) -> "Model":
        import lexreader.app.headless  # noqa: F401

        load_splitter(self.splitter)  # a wrong name is told once, not for every file
        return model_for_the_run(self.model)

    def resume_key(self, __: str, options: ReadOptions) -> str:
        """All that decides the output, besides the file. A batch resumes only while it is the same."""
        from hashlib import sha256

        model = self.prepare()
        settings = (
            self,
            options.ocr_language,
            model.name,
            model.decoding,
            self.library and state_of_annotations(),
        )
        return sha256(ascii(settings).encode() + model.graph).hexdigest()

    def run(self, source: str, options: ReadOptions) -> Steps[bytes]:
        """The whole job, for a worker."""
        document = read_file(source, options)
        yield
        return (yield from self._steps(document, options.password, _here))

    def finish(self, document: Document, password: str | None, isolation: Isolation) -> bytes:
        """The job for a file that has been read."""
        return in_step([self._steps(document, password, isolation)])[0]

    def _steps(self, document: Document, password: str | None, isolation: Isolation) -> Steps[bytes]:
        model = self.prepare()
        from lexreader.app.headless import decode_as_saved
        from lexreader.app.prepare import prepare_document
        from lexreader.app.segment import score_prepared

        saved = read_saved(document) if self.library else Saved()
        highlights = saved.annotations.highlights if self.highlights else None
        try:
            feedback = read_feedback(document) if self.brief and self.library else ()
            yield
            prepared = prepare_document(document, model.encoder, self.splitter)
            yield
            scored = score_prepared(prepared, model)
            yield
            segmentation = decode_as_saved(scored, model, saved, self.voices, self.brief, feedback)
            yield
            if self.brief:
                from lexreader.app.brief import brief_of, with_choices
                from lexreader.app.brief_files import WRITERS, render_briefs

                if self.format in WRITERS["brief"]:
                    brief = brief_of(segmentation, saved.annotations)
                    return render_briefs([brief], self.format, self.folder, notes=self.highlights)
                segmentation = with_choices(segmentation, saved.annotations)
            content = content_of(
                segmentation, self.parts, highlights, saved.categories, self.citations, hand_out=self.hand_out
            )
            return render(content, self.format, password, isolation)
        except LexReaderError:
            raise
        except Exception as error:  # one odd file must not end a batch
            cause = type(error).__name__
            raise ExportError(
                _("It was read, but a fault in LexReader ({cause}) stopped its export.").format(cause=cause)
            ) from error


@cache
def model_for_the_run(name: str | None) -> "Model":
    """Kept, so that activating another model does not change a batch half-way."""
    from lexreader.app.models.store import load_model

    return load_model(name)


def _here(task: Callable[[str, ReadOptions], bytes], path: str, options: ReadOptions) -> bytes:
    return task(path, options)
