"""The pictures of the pages near the reader's place. One is asked for at a time, the most wanted first."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QImage

from lexreader.core.errors import LexReaderError
from lexreader.gui.controllers.pages import PageRenderer, Sizes
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.state.events import Event
from lexreader.gui.widgets.basic import picture_of
from lexreader.i18n import _

if TYPE_CHECKING:
    from lexreader.ingest.pdf.render import PageImage

_KEPT_ON_EITHER_SIDE = 2


class PageImageCache:
    """The rendered pages of one PDF that are in or near the view."""

    def __init__(self, renderer: PageRenderer, decision: OpenDecision) -> None:
        self._renderer, self._decision = renderer, decision
        self._kept: dict[int, tuple[int, QImage | None]] = {}  # by page: the width asked for, and what came
        self._wanted: dict[int, int] = {}
        self._busy = False
        self.sizes: Sizes = ()
        self.problem = ""
        self.measured: Event[()] = Event()
        self.arrived: Event[()] = Event()

    def get(self, page: int) -> QImage | None:
        """After a zoom, the old picture stands in until the new one comes."""
        return self._kept.get(page, (0, None))[1]

    def measure(self) -> None:
        def measured(sizes: Sizes) -> None:
            self.sizes = sizes
            self._settle(self.measured)

        if self._decision.path and not (self.sizes or self._busy):
            self._busy = True
            self._renderer.measure(self._decision).success(measured).failure(self._fail)

    def want(self, widths: dict[int, int]) -> None:
        self._wanted = widths
        near = range(min(widths) - _KEPT_ON_EITHER_SIDE, max(widths) + _KEPT_ON_EITHER_SIDE + 1)
        self._kept = {page: kept for page, kept in self._kept.items() if page in near}
        self._ask()

    def _ask(self) -> None:
        missing = [(p, width) for p, width in self._wanted.items() if self._kept.get(p, (0,))[0] != width]
        if self._busy or not missing or not self._decision.path:
            return
        page, width = missing[0]

        def rendered(image: "PageImage") -> None:
            self._kept[page] = width, picture_of(image)
            self._settle(self.arrived)

        def failed(error: LexReaderError) -> None:
            self._kept[page] = width, None
            self._fail(error)

        self._busy = True
        scale = (width - 0.01) / self.sizes[page - 1][0]  # the renderer rounds up
        self._renderer.render(self._decision, page, scale).success(rendered).failure(failed)

    def _fail(self, error: LexReaderError) -> None:
        self._settle(self.arrived, _("The original cannot be shown. {error}").format(error=error))

    def _settle(self, event: Event[()], problem: str = "") -> None:
        self._busy, self.problem = False, problem
        if not self._decision.closed:
            event.emit()
            self._ask()
