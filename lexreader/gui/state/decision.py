"""A decision while it is open: what is known of it so far, and where the reader is in it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Flag, StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lexreader.app.library.saved import SavedDecision, Storing
from lexreader.core.annotations import Annotations, Category, Correction, Highlight, LayerCorrection
from lexreader.core.brief import Brief
from lexreader.core.document import Document, Span
from lexreader.core.key_sentences import KeySentences
from lexreader.core.link import Links
from lexreader.core.opinion import Opinion
from lexreader.core.segmentation import Segmentation
from lexreader.core.voice import Voice
from lexreader.gui.state.events import Event, Observed
from lexreader.gui.state.folding import Fold, Folding
from lexreader.gui.state.kinds import Kind
from lexreader.gui.state.offsets import Stretch, neighbour, overlapping
from lexreader.gui.state.origin import Origin
from lexreader.gui.state.search import Finder
from lexreader.gui.state.view_model import SegmentationView
from lexreader.i18n import _

if TYPE_CHECKING:
    from lexreader.app.segment import ScoredDecision
    from lexreader.app.voices import VoiceScores
    from lexreader.model.model import Model

_CONTEXT = 30  # characters, which tell a selection from the same words elsewhere


class Change(Flag):
    """What changed in an open decision, for those who watch it."""

    STATUS = auto()
    TEXT = auto()
    LABELS = auto()
    ANNOTATIONS = auto()
    HIGHLIGHTS = auto()  # the annotations that are drawn as they are; corrections show as new labels
    FOLDS = auto()
    HITS = auto()
    RULING = auto()
    SELECTION = auto()
    SCROLL = auto()
    VIEW_MODE = auto()
    LINKS = auto()
    BRIEF = auto()


class ViewMode(StrEnum):
    """Whether the text, the original pages or both are shown."""

    TEXT = "text"
    PAGES = "pages"
    BOTH = "both"


class Activity(NamedTuple):
    """What a job is doing, and how far it has come."""

    words: str = ""
    done: int = 0
    total: int = 0


class OpenDecision:
    """A decision in a tab. Only the window's thread changes it; jobs read nothing but `closed`."""

    def __init__(self, title: str, path: Path | None, categories: Observed[tuple[Category, ...]]) -> None:
        self.title, self.path, self._categories = title, path, categories
        self.origin = Origin(path)
        self.closed = False
        self.activity = Activity(_("Opening…"))
        self.problem = ""
        self.wants_password = False
        self.password: str | None = None
        self.document: Document | None = None
        self.complete = False  # a long file shows its opening pages first
        self.scored: ScoredDecision | None = None
        self.scored_by: Model | None = None
        self.voice_scores: VoiceScores | None = None  # they follow the colours
        self.voices_problem = ""
        self.view_model: SegmentationView | None = None
        self.labelled_with: tuple[Model, tuple[LayerCorrection, ...]] | None = None  # what gave `view_model`
        self.key_sentences: KeySentences | None = None  # they follow the voices
        self.keys_sought_in: SegmentationView | None = None
        self.brief: Brief | None = None  # up to date only while `marks_key_passages`
        self.key_passages: tuple[Span, ...] = ()  # what it quotes
        self._brief_shown = False
        self.stored: SavedDecision | None = None
        self.saving = ""
        self.unsaved_edits = 0
        self.links = Links()

        self.view_mode = ViewMode.TEXT
        self.folding = Folding()
        self.in_view = Span(0, 0)  # of the view that was scrolled last; the other follows it
        self.in_sight: dict[ViewMode, Sequence[Span]] = {}  # all that each view shows, footnotes too
        self.scrolled_by: object = None
        self.selection = Span(0, 0)
        self.pointed = False  # the user has put the caret somewhere
        self.back_stack: list[int] = []  # the places that jumps have left
        self.came_from: OpenDecision | None = None  # the decision whose link led here
        self.ruling_index = 0
        self.hits: Sequence[Span] = ()
        self.current_hit: Span | None = None
        self._sought: tuple[str, Kind | Voice | None] = ("", None)
        self.finder = Finder("")

        self.jumped: Event[Span, bool] = Event()
        self._changed: Event[Change] = Event()

    def watch(self, changes: Change, listener: Callable[[], object]) -> None:
        self._changed.subscribe(lambda change: change & changes and listener())

    def notify(self, change: Change) -> None:
        if change & (Change.TEXT | Change.LABELS) and self._sought[0]:
            self._find()
            change |= Change.HITS
        self._changed.emit(change)

    def close(self) -> None:
        self.closed = True
        self._changed.clear()
        self.jumped.clear()
        self.view_model = self.scored = self.voice_scores = self.came_from = self.keys_sought_in = None
        self.finder = Finder("")

    def take_text(self, document: Document) -> None:
        """In a longer text than the preview on show, the selection stays on its words, or ends."""
        old, (start, end), self.document = self.text, self.selection, document
        if self.pointed and not self.text.startswith(old[:end]):
            words = old[max(start - _CONTEXT, 0) : end]
            self.pointed = self.text.count(words) == 1
            shift = self.text.find(words) + len(words) - end
            self.selection = Span(start + shift, end + shift) if self.pointed else Span(0, 0)

    # What is known

    @property
    def text(self) -> str:
        return self.document.text if self.document else ""

    @property
    def editable(self) -> bool:
        """A scan takes minutes, so its first pages take highlights, unless it is unclear where those go."""
        early = self.document and self.document.ocr_pages and self.origin.storing is not Storing.IF_KNOWN
        return self.document is not None and (self.complete or bool(early))

    @property
    def library_id(self) -> str | None:
        return self.stored.id if self.stored else self.origin.restores

    @property
    def with_own_details(self) -> Segmentation | None:
        """The labelled decision, with the details that the user has written in place of those read."""
        if not self.view_model:
            return None
        segmentation, edited = self.view_model.segmentation, self.stored.edited if self.stored else {}
        return replace(segmentation, details=segmentation.details.with_edits(edited))

    @property
    def file_stem(self) -> str:
        """What to call a file that is made from it."""
        return self.path.stem if self.path else self.title[:60]

    @property
    def has_pages(self) -> bool:
        return bool(self.path and self.document and self.document.format == "pdf")

    @property
    def annotations(self) -> Annotations:
        return self.stored.annotations if self.stored else Annotations()

    @property
    def undecoded_corrections(self) -> list[Correction]:
        """The labels that the user has saved, and that the view model does not show yet."""
        if not self.labelled_with or self.labelled_with[1] == self.annotations.effective_corrections:
            return []
        decoded = set(self.labelled_with[1])
        return [one for one in self.annotations.corrections if one not in decoded]

    @property
    def reviewed(self) -> bool:
        return bool(self.annotations.confirmed)

    @property
    def low_confidence(self) -> Sequence[Span]:
        return self.view_model.low_confidence if self.view_model else ()

    @property
    def ruling(self) -> Span | None:
        return (
            self.view_model.rulings[self.ruling_index]
            if self.view_model and self.view_model.rulings
            else None
        )

    def quote(self, stretch: Stretch) -> str:
        return self.text[stretch.start : stretch.end]

    def colour_of(self, highlight: Highlight) -> str:
        return dict(self._categories.value).get(highlight.category, "#9CA3AF")

    def highlight_at(self, offset: int) -> Highlight | None:
        """Where highlights overlap, the shortest, and of those the user's own."""
        around = (h for h in self.annotations.highlights if h.start <= offset < h.end)
        return min(around, key=lambda one: (one.end - one.start, bool(one.author)), default=None)

    def remark_at(self, offset: int) -> str:
        highlight = self.highlight_at(offset)
        return f"{highlight.heading}\n{highlight.note}".strip() if highlight else ""

    # The brief

    @property
    def is_skimmed(self) -> bool:
        """Whether all but the brief's passages is folded away."""
        return self.folding.kept is not None

    @property
    def marks_key_passages(self) -> bool:
        return self._brief_shown or self.is_skimmed

    def show_brief(self, shown: bool) -> None:
        self._brief_shown = shown
        self.notify(Change.HIGHLIGHTS)

    def take_brief(self, brief: Brief, passages: tuple[Span, ...]) -> None:
        self.brief, self.key_passages = brief, passages
        if self.is_skimmed and self.folding.kept != passages:
            self.fold(replace(self.folding, kept=passages))
        self.notify(Change.BRIEF | Change.HIGHLIGHTS)

    # Where the reader is

    @property
    def caret_in_view(self) -> bool:
        start, end = self.selection.start, (self.marked_sentence or self.selection).end
        views = (ViewMode.TEXT, ViewMode.PAGES) if self.view_mode is ViewMode.BOTH else (self.view_mode,)
        in_sight = (span for view in views for span in self.in_sight.get(view, ()))
        return self.pointed and any(start <= span.end and span.start <= end for span in in_sight)

    @property
    def place(self) -> int:
        return self.selection.start if self.caret_in_view else self.in_view.start

    @property
    def opinion_in_view(self) -> Opinion | None:
        """Of several opinions, the one that is being read: alone, at the caret, or at the top of the view."""
        if not self.view_model:
            return None
        start, end = self.in_view
        # The line above an opinion's first may still show, and a caption leads up to one.
        at_top = overlapping(self.view_model.opinions, Span(start + (end - start) // 10, end))
        at_caret = self.view_model.opinion_at(self.selection.start) if self.caret_in_view else None
        return self.folding.opinion_alone(self.view_model) or at_caret or next(iter(at_top), None)

    @property
    def marked_sentence(self) -> Span | None:
        """What a key acts on while nothing is selected."""
        if not (self.pointed and self.view_model) or self.selection.start < self.selection.end:
            return None
        return Span(*self.view_model.sentence_at(self.selection.start)[:2])

    def select(self, span: Span) -> None:
        if span != self.selection or not self.pointed:
            self.selection, self.pointed = span, True
            self.notify(Change.SELECTION)

    def point_at(self, offset: int) -> None:
        self.select(Span(offset, offset))

    def stop_pointing(self) -> None:
        self.selection, self.pointed = Span(self.selection.start, self.selection.start), False
        self.notify(Change.SELECTION)

    def scroll(self, in_view: Span, by: object) -> None:
        if in_view != self.in_view:
            self.in_view, self.scrolled_by = in_view, by
            self.notify(Change.SCROLL)

    def turn_to(self, offset: int) -> None:
        """Scroll without moving the caret or opening a fold."""
        self.scroll(Span(offset, offset), None)

    def go_back(self) -> None:
        self.turn_to(self.back_stack.pop())
        self.stop_pointing()

    def jump(self, span: Span, to_top: bool = False) -> None:
        self._leave_for(span)
        self.select(span)
        self._reveal(self.marked_sentence or span, to_top)

    def show(self, view_mode: ViewMode) -> None:
        self.view_mode = view_mode
        self.notify(Change.VIEW_MODE)

    def step_ruling(self, step: int) -> None:
        if self.view_model and self.view_model.rulings:
            self.ruling_index = (self.ruling_index + step) % len(self.view_model.rulings)
            self.notify(Change.RULING)

    # Folds

    def fold(self, folding: Folding) -> None:
        self.folding = folding
        self.notify(Change.FOLDS)

    def fold_at(self, offset: int) -> Fold | None:
        return next(iter(overlapping(self.folding.folds(self.view_model), Span(offset, offset + 1))), None)

    def selected_text(self) -> str:
        """As it is shown: an ellipsis stands for each fold."""
        pieces: list[str] = []
        start, end = self.selection
        for fold in overlapping(self.folding.folds(self.view_model), self.selection):
            pieces += self.text[start : fold.start], "[…]"
            start = fold.end
        return "".join(pieces) + self.text[start:end]

    def _leave_for(self, span: Span) -> None:
        """A step to the next screenful is reading on, not a jump."""
        start, end = self.in_view
        if not start <= span.start <= 2 * end - start and self.back_stack[-1:] != [start]:
            self.back_stack.append(start)

    def _reveal(self, span: Span, to_top: bool) -> None:
        if self.view_model and self.fold_at(span.start):
            piece = overlapping(self.view_model.pieces, Span(span.start, span.start + 1))
            self.fold(self.folding.with_stretch(piece[0] if piece else span, folded=False))
        self.jumped.emit(span, to_top)

    # Finding

    def search(self, query: str, within: Kind | Voice | None) -> None:
        start = self.current_hit.start if self.current_hit else self.in_view.start
        self._sought = query, within
        self._find()
        self._go_to_hit(neighbour(self.hits, start - 1, 1), 1)

    def step_hit(self, step: int) -> None:
        start = self.current_hit.start if self.current_hit else self.place
        self._go_to_hit(neighbour(self.hits, start, step), step)

    def _find(self) -> None:
        query, within = self._sought
        spans = self.view_model.spans_of(within) if within and self.view_model else [Span(0, len(self.text))]
        if self.finder.text is not self.text:
            self.finder = Finder(self.text)
        self.hits = self.finder.find(query, spans)
        if self.current_hit not in self.hits:
            self.current_hit = None

    def _go_to_hit(self, hit: Span | None, step: int) -> None:
        searching = self.current_hit is not None
        self.current_hit = hit or (self.hits[0 if step > 0 else -1] if self.hits else None)
        if self.current_hit:
            if not searching:  # back is to where the search began, not to each hit
                self._leave_for(self.current_hit)
            self.point_at(self.current_hit.start)
            self._reveal(self.current_hit, to_top=False)
        self.notify(Change.HITS)
