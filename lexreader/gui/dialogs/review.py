"""One view of the user's Rules, or of any other section or category, across a collection."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QComboBox, QTextBrowser

from lexreader.app.brief_files import own_briefs_of
from lexreader.app.library import collections, metadata
from lexreader.app.library.library import Library
from lexreader.core.annotations import shown_category
from lexreader.core.brief import OWN_SECTION, SECTIONS, Brief, BriefSection, Excerpt, section_of_category
from lexreader.core.document import Span
from lexreader.core.progress import Progress
from lexreader.gui.context import Context
from lexreader.gui.controllers.jobs import Job
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.theme.appearance import Appearance
from lexreader.gui.widgets.basic import plain_label, row, with_accessible_name
from lexreader.gui.widgets.brief_page import BriefPage
from lexreader.i18n import _, ngettext

if TYPE_CHECKING:
    from lexreader.model.model import Model

_NOTHING = _(
    "Nothing here yet. What you highlight, accept or write under this heading in a decision’s brief "
    "is gathered here."
)


class ReviewDialog(Dialog):
    """Lists what the user has chosen and written under one heading, case by case, the earliest first."""

    def __init__(
        self, context: Context, collection: str | None, open_at: Callable[[str, Span | None], object]
    ) -> None:
        heading = with_accessible_name(QComboBox(), _("Section or category"))
        course = with_accessible_name(QComboBox(), _("Collection"))
        page = with_accessible_name(QTextBrowser(openLinks=False), _("Your passages"))
        count = plain_label(role="muted")
        choices = row(heading, course, None, count, gap=8)
        super().__init__(context.window, _("Review Across Cases"), choices, page)
        self._context, self.heading, self.course, self.page, self.count = (
            context,
            heading,
            course,
            page,
            count,
        )
        self._briefs: Mapping[str, Brief] = {}
        self._links: list[tuple[str, Excerpt | None]] = []
        self._job: Job[dict[str, Brief]] | None = None
        self._open_at, self._closed = open_at, False
        self._appearance = Appearance.of(context.session.preferences.value, context.session.categories.value)
        self.resize(760, 680)
        page.document().setDocumentMargin(16)
        page.document().setDefaultFont(self._appearance.text_font())
        for box in (heading, course):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        heading.addItem(SECTIONS["rule"], "rule")
        heading.activated.connect(self._draw)
        course.activated.connect(self._gather)
        page.anchorClicked.connect(self._open)
        self.finished.connect(self._stop)
        context.controllers.storage.run(collections.list_collections).success(
            partial(self._list_collections, collection)
        )

    def _list_collections(self, chosen: str | None, names: list[str]) -> None:
        if self._closed:
            return
        self.course.addItem(_("All decisions"))
        for name in names:
            self.course.addItem(name, name)
        self.course.setCurrentIndex(max(self.course.findData(chosen), 0))
        self._gather()

    def _gather(self) -> None:
        collection, session = self.course.currentData(), self._context.session
        style, model = session.preferences.value.citation_style or None, session.model.value
        if self._job:
            self._job.cancel()
        self.count.setText(_("Gathering…"))
        self._job = self._context.controllers.briefs.run_on_library(
            lambda library, progress: _gathered(library, collection, model, progress, style)
        ).success(self._take)

    def _take(self, briefs: Mapping[str, Brief]) -> None:
        self._briefs, chosen = briefs, self.heading.currentData()
        keys = {section_of_category(one.name): one.name for one in self._context.session.categories.value}
        topics = {key: SECTIONS.get(key, shown_category(name)) for key, name in keys.items()}
        topics |= {
            _topic(one): one.title for brief in briefs.values() for one in brief.sections if _is_users(one)
        }
        topics.setdefault(chosen, self.heading.currentText())
        self.heading.clear()
        for topic, title in topics.items():
            self.heading.addItem(title, topic)
        self.heading.setCurrentIndex(self.heading.findData(chosen))
        self._draw()

    def _draw(self) -> None:
        page, self._links = BriefPage(self._appearance), []
        cases = [
            markup for id, brief in self._briefs.items() if (markup := "".join(self._case(page, id, brief)))
        ]
        self.count.setText(ngettext("{count} case", "{count} cases", len(cases)).format(count=len(cases)))
        self.page.setHtml(page.styled("".join(cases) or f'<p class="muted">{_NOTHING}</p>'))

    def _case(self, page: BriefPage, id: str, brief: Brief) -> Iterator[str]:
        topic = self.heading.currentData()
        if not (sections := [one for one in brief.sections if _topic(one) == topic and _is_users(one)]):
            return
        top = 18 if self._links else 0
        yield f'<p dir="auto" style="font-weight: 600; margin-top: {top}px">{escape(brief.details.title)}'
        yield f'&nbsp; <a style="font-weight: 400" href="go:{self._link(id)}">{escape(_("Open"))}</a></p>'
        caption = " · ".join(filter(None, (brief.details.caption, brief.section("ruling").summary)))
        yield f'<p class="muted" style="margin-bottom: 6px">{escape(caption)}</p>'
        for section in sections:
            yield section.own_words and page.own_words(section.own_words)
            yield from (page.excerpt(section, one, self._link(id, one)) for one in section.excerpts)

    def _link(self, id: str, excerpt: Excerpt | None = None) -> int:
        self._links.append((id, excerpt))
        return len(self._links) - 1

    def _open(self, link: QUrl) -> None:
        id, excerpt = self._links[int(link.path())]
        self.close()
        self._open_at(id, excerpt.span if excerpt else None)

    def _stop(self) -> None:
        self._closed = True
        if self._job:
            self._job.cancel()


def _topic(section: BriefSection) -> str:
    """What makes sections of different briefs one: their key or, of the user's own, their title."""
    return OWN_SECTION + section.title if section.is_own else section.key


def _is_users(section: BriefSection) -> bool:
    return bool(section.excerpts or section.own_words)


def _gathered(
    library: Library, collection: str | None, model: "Model | None", progress: Progress, style: str | None
) -> dict[str, Brief]:
    rows = [one for one in metadata.library_rows(library) if collection in (None, *one.collections)]
    rows.sort(key=lambda one: (not one.details.date, one.details.date or "", one.details.title))
    return own_briefs_of(library, [one.id for one in rows], model, progress, style)
