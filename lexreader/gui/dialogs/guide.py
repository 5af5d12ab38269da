"""The guide, read from the pages that come with LexReader. It loads nothing from anywhere else."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QImageReader,
    QKeySequence,
    QResizeEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser, QWidget

from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.theme.appearance import faded
from lexreader.gui.widgets.basic import column, plain_label, quiet_button, row
from lexreader.gui.widgets.entry_list import EntryList, ListEntry
from lexreader.i18n import ENGLISH, _, language
from lexreader.paths import MANUAL, MANUAL_FOLDERS

# The order of the contents. A page that is not named here follows these.
_ORDER = (
    *("getting-started", "reading", "who-is-speaking", "correcting", "brief", "citations", "citing"),
    *("side-by-side", "pdfs-and-scans", "library", "exporting", "sharing", "training", "your-work"),
)
_LINK = re.compile(r"(?<!!)\[([^][]+)\]\(([^()\s]+)\)")
_MARGIN = 22


def guide_pages() -> list[Path]:
    places = {name: place for place, name in enumerate(_ORDER)}
    return sorted(
        (MANUAL / "guide").glob("*.md"), key=lambda page: (places.get(page.stem, len(places)), page)
    )


def packaged_file(page: Path, link: str) -> Path | None:
    """The file that a page's link names, if it comes with LexReader."""
    if not QUrl(link).isRelative():
        return None
    name = link.partition("#")[0]
    file = (page.parent / name if name else page).resolve()
    is_ours = file.parent in [(MANUAL / folder).resolve() for folder in MANUAL_FOLDERS]
    return file if is_ours and file.is_file() else None


class GuideBrowser(QTextBrowser):
    """Shows one page, follows its links, and remembers the way back."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.page = guide_pages()[0]
        self._trail: list[tuple[Path, int]] = []
        self.setAccessibleName(_("Page of the guide"))
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.anchorClicked.connect(self._follow)
        self._load(self.page)

    def turn_to(self, page: Path, heading: str = "") -> None:
        self._trail.append((self.page, self.verticalScrollBar().value()))
        self._load(page)
        headings = (block for block in self._blocks() if block.blockFormat().headingLevel())
        if found := next((block for block in headings if _anchor(block.text()) == heading), None):
            self.setTextCursor(QTextCursor(found))
            self._scroll(round(self.document().documentLayout().blockBoundingRect(found).top()) - 8)

    def go_back(self) -> None:
        if self._trail:
            page, scrolled = self._trail.pop()
            self._load(page)
            self._scroll(scrolled)

    def loadResource(self, type: int, name: QUrl | str) -> QImage | bytes:
        """Pictures are scaled here, since Qt's own scaling makes their text illegible."""
        file = packaged_file(self.page, QUrl(name).toString())
        if not file or (picture := QImage(str(file))).isNull():
            return b""
        pixels = round(self._size_of(file).width() * self.devicePixelRatioF())
        return picture.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_pictures()

    def _follow(self, link: QUrl) -> None:
        if (file := packaged_file(self.page, link.toString())) and file.suffix == ".md":
            self.turn_to(file, link.fragment())

    def _load(self, page: Path) -> None:
        """A link to anything that does not come with LexReader is shown as plain words."""
        self.page = page.resolve()
        markdown = _LINK.sub(
            lambda link: link[0] if packaged_file(page, link[2]) else link[1], page.read_text("utf-8")
        )
        document, features = self.document(), QTextDocument.MarkdownFeature
        document.setMarkdown(markdown, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        document.setDocumentMargin(_MARGIN)
        self._space_out()
        self._fit_pictures()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self._scroll(0)
        self.historyChanged.emit()

    def isBackwardAvailable(self) -> bool:
        return bool(self._trail)

    def _scroll(self, y: int) -> None:
        height = self.document().documentLayout().documentSize().height()  # Qt's range would lag behind
        self.verticalScrollBar().setMaximum(max(round(height) - self.viewport().height(), 0))
        self.verticalScrollBar().setValue(y)

    def _space_out(self) -> None:
        for block in self._blocks():
            if block.blockFormat().headingLevel() > 1:
                spacing = QTextBlockFormat()
                spacing.setTopMargin(20)
                spacing.setBottomMargin(6)
                QTextCursor(block).mergeBlockFormat(spacing)
            elif (code := block.blockFormat()).nonBreakableLines():
                code.setNonBreakableLines(False)
                QTextCursor(block).setBlockFormat(code)
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                style = table.format()
                style.setCellPadding(5)
                style.setTopMargin(8)
                style.setBottomMargin(10)
                style.setBorderBrush(faded(self.palette().text().color(), 0.3))
                style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                style.setBorderCollapse(True)
                style.setBorder(1)
                style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
                table.setFormat(style)

    def _fit_pictures(self) -> None:
        for block in self._blocks():
            if (at := block.text().find("\ufffc")) < 0:
                continue
            cursor = QTextCursor(block)
            cursor.setPosition(block.position() + at)
            cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
            picture = cursor.charFormat().toImageFormat()
            if file := packaged_file(self.page, picture.name()):
                size = self._size_of(file)
                picture.setWidth(size.width())
                picture.setHeight(size.height())
                name, kind = QUrl(picture.name()), QTextDocument.ResourceType.ImageResource
                self.document().addResource(kind, name, self.loadResource(kind.value, name))
                cursor.setCharFormat(picture)

    def _size_of(self, picture: Path) -> QSize:
        size = QImageReader(str(picture)).size()
        room = max(self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _MARGIN - 4, 200)
        return size.scaled(min(room, size.width()), size.height(), Qt.AspectRatioMode.KeepAspectRatio)

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()


class GuideDialog(Dialog):
    """The contents beside the page. It is not modal, so what it says can be tried at once."""

    def __init__(self, parent: QWidget) -> None:
        browser, contents, pages = GuideBrowser(), EntryList(_("Contents")), guide_pages()
        contents.show_entries(
            [ListEntry(_title_of(page), partial(browser.turn_to, page), strong=False) for page in pages]
        )
        contents.setObjectName("contents")
        contents.setFixedWidth(230)
        back = quiet_button(_("Back"), browser.go_back)
        back.setShortcut(QKeySequence.StandardKey.Back)
        note = plain_label("" if language() == ENGLISH else _("The guide is in English."), "muted")
        both = row(column(row(back, None, note), contents), browser)
        both.setStretch(1, 1)
        super().__init__(parent, _("LexReader Guide"), both)
        self.browser, self.contents, self.back = browser, contents, back
        self._pages = [page.resolve() for page in pages]
        browser.historyChanged.connect(self._follow_page)
        self._follow_page()
        self.resize(1000, 720)
        browser.setFocus()

    def _follow_page(self) -> None:
        page = self.browser.page
        self.contents.setCurrentRow(self._pages.index(page) if page in self._pages else -1)
        self.back.setEnabled(self.browser.isBackwardAvailable())


def _title_of(page: Path) -> str:
    return page.read_text("utf-8").partition("\n")[0].lstrip("# ")


def _anchor(heading: str) -> str:
    """As GitHub names a heading, since the same pages are read there."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
