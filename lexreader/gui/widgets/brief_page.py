"""A brief as Qt's rich text.

A link is a deed and a number, such as "accept:3". The number counts the excerpts, or for "write" and "more"
the sections. Excerpt N starts at the anchor "excerpt-N".
"""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import count

from PySide6.QtGui import QColor

from lexreader.core.brief import Brief, BriefSection, Excerpt, Origin, section_of_category
from lexreader.core.labels import Part
from lexreader.core.opinion import OpinionKind
from lexreader.export.brief.wording import bench_of, labelled_note
from lexreader.gui.state.kinds import Kind
from lexreader.gui.theme.appearance import Appearance, mixed, small_font
from lexreader.i18n import _

_KINDS: dict[str, Kind] = {
    "ruling": Part.RULING,
    "facts": Part.HISTORY,
    "history": Part.HISTORY,
    "submissions": Part.SUBMISSIONS,
    "reasoning": Part.ARGUMENTATION,
    "dissent": OpinionKind.SEPARATE,
}
_EXPECTED = ("ruling", "facts", "issue", "rule", "holding")  # a tutor asks for these, so a gap is shown
_DEEDS = {
    Origin.SUGGESTED: {
        "accept": _("Accept"),
        "remove": _("Reject"),
        "another": _("Another"),
        "mend": _("Mend…"),
    },
    Origin.CHOSEN: {"remove": _("Remove"), "mend": _("Mend…")},
    Origin.HIGHLIGHTED: {"remove": _("Remove"), "mend": _("Mend…")},
    Origin.LISTED: {"remove": _("Remove")},
}


def is_shown(section: BriefSection) -> bool:
    return not section.is_empty or section.is_own or section.key in _EXPECTED


class BriefPage:
    """Writes briefs, and parts of them, in one appearance."""

    def __init__(self, appearance: Appearance) -> None:
        self._appearance, self._theme = appearance, appearance.theme

    def styled(self, body: str) -> str:
        font, theme = small_font(), self._theme
        family = f"font-family: '{font.family()}'"
        small = f"{family}; font-size: {font.pointSizeF():.1f}pt"
        return f"""<style>a {{ text-decoration: none; color: {theme.accent}; {small} }}
            .muted, a.muted {{ color: {theme.muted}; {small} }}
            .heading {{ {small}; font-weight: 600; text-transform: uppercase }}
            .title {{ font-size: large; font-weight: 600 }}
            .own {{ {family} }}
            a.deed {{ font-weight: 600 }}
            p {{ margin: 0 0 3px }}</style>{body}"""

    def whole(self, brief: Brief, lost: Sequence[str], current: int | None) -> str:
        """The pane's page. The current excerpt is tinted, and has the links that act on it."""
        return self.styled("".join((*self._caption(brief), *self._sections(brief, current), *_lost(lost))))

    def own_words(self, text: str) -> str:
        """In another typeface, in a box and under a label, so that nobody takes them for the court's."""
        words = "".join(f'<p class="own" dir="auto">{escape(line)}</p>' for line in text.splitlines() if line)
        cell = _muted(_("In my words")) + words
        theme = self._theme
        box = f'<td bgcolor="{theme.chrome}" style="padding: 6px 10px; border: 1px solid {theme.line}">'
        return _row(f"{box}{cell}</td>", "margin: 5px 0 6px; border-collapse: collapse")

    def excerpt(self, section: BriefSection, excerpt: Excerpt, number: int, is_current: bool = False) -> str:
        """A suggestion has a dotted edge and paler ink; what the user chose has a solid, coloured edge."""
        theme, suggested = self._theme, excerpt.origin is Origin.SUGGESTED
        pinpoint = escape(excerpt.pinpoint).replace(". ", ".&nbsp;")
        place = f'&nbsp; <a href="go:{number}">{pinpoint}</a>'
        if excerpt.as_read:
            place += "&nbsp; " + _link(f"mend:{number}", _("mended"))
        ink = mixed(QColor(theme.ink), QColor(theme.muted), 0.75).name() if suggested else theme.ink
        first, *rest = map(escape, excerpt.words.split("\n"))
        lines = [f'<a name="excerpt-{number}"></a>{first}', *rest]
        lines[-1] += place
        cell = "".join(f'<p dir="auto" style="color: {ink}">{line}</p>' for line in lines)
        if excerpt.note:
            cell += f'<p class="own"><i>{escape(labelled_note(excerpt))}</i></p>'.replace("\n", "<br>")
        if is_current:
            deeds = _DEEDS[excerpt.origin].items()
            links = (_link(f"{deed}:{number}", name, "deed") for deed, name in deeds)
            label = [f'<span class="muted">{escape(_("Suggested"))}</span>'] * suggested
            cell += f"<p>{'&nbsp;&nbsp;&nbsp; '.join((*label, *links))}</p>"
        edge = f"3px dotted {theme.muted}" if suggested else f"3px solid {self._colour(section)}"
        style = f"padding: 2px 4px 0 9px; border-left: {edge}" if excerpt.is_quoted else "padding-left: 2px"
        tint = mixed(QColor(theme.paper), QColor(theme.accent), 0.25 if theme.high_contrast else 0.09).name()
        fill = f' bgcolor="{tint}"' * is_current
        gap = 5 if excerpt.is_quoted else 3
        return _row(f'<td{fill} style="{style}">{cell}</td>', f"margin: {gap}px 0; border-collapse: collapse")

    def _caption(self, brief: Brief) -> Iterator[str]:
        yield f'<p class="title" dir="auto">{escape(brief.details.title)}</p>'
        if brief.details.caption:
            yield _muted(brief.details.caption)
        if brief.bench:
            yield _muted(bench_of(brief))
        if brief.headnote:
            link = _link("headnote:0", _("Go to the publisher’s headnote"), "plain")
            yield f"<p>{link}</p>"

    def _sections(self, brief: Brief, current: int | None) -> Iterator[str]:
        numbers = count()
        for index, section in enumerate(brief.sections):
            if not is_shown(section):
                continue
            yield _heading(
                section.title, _link(f"write:{index}", _("Write")), _link(f"more:{index}", _("Move"))
            )
            if section.summary:
                yield _row(
                    f'<td style="font-weight: 600">{escape(section.summary)}</td>', "margin-bottom: 6px"
                )
            if section.own_words:
                yield self.own_words(section.own_words)
            for excerpt, number in zip(section.excerpts, numbers, strict=False):
                yield self.excerpt(section, excerpt, number, number == current)
            if remark := _("Nothing here yet.") if section.is_empty else section.remark:
                yield _muted(remark)
        yield f'<p style="margin-top: 16px">{_link("add:0", _("Add a section of your own…"), "plain")}</p>'

    def _colour(self, section: BriefSection) -> str:
        if kind := _KINDS.get(section.key):
            return self._appearance.colour(kind).name()
        colours = {section_of_category(name): colour for name, colour in self._appearance.categories}
        return colours.get(section.key, self._theme.muted)


def _lost(passages: Sequence[str]) -> Iterator[str]:
    if passages:
        yield _heading(_("No longer in the text"), _link("dismiss:0", _("Dismiss")))
        yield from (_muted(f"“{words}”") for words in passages)


def _heading(title: str, *links: str) -> str:
    right = (
        f'<td align="right" valign="bottom" style="white-space: nowrap">{"&nbsp;&nbsp; ".join(links)}</td>'
    )
    return _row(f'<td class="heading" valign="bottom">{escape(title)}</td>{right}', "margin: 14px 0 4px")


def _link(address: str, words: str, style: str = "muted") -> str:
    return f'<a class="{style}" href="{address}">{escape(words)}</a>'


def _muted(words: str) -> str:
    return f'<p class="muted">{escape(words)}</p>'


def _row(cells: str, style: str) -> str:
    return f'<table width="100%" cellspacing="0" style="{style}"><tr>{cells}</tr></table>'
