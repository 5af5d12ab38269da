"""A brief as Qt's rich text. Its links are "go:N" and "remove:N", where N counts the excerpts."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import count

from lexreader.core.brief import Brief, BriefSection, Excerpt
from lexreader.core.labels import Part
from lexreader.gui.theme.appearance import Appearance, small_font

_PARTS = {
    "ruling": Part.RULING,
    "facts": Part.HISTORY,
    "submissions": Part.SUBMISSIONS,
    "reasoning": Part.ARGUMENTATION,
    "dissent": Part.DISSENT,
}


def page_of(brief: Brief, lost: Sequence[str], appearance: Appearance) -> str:
    font, theme = small_font(), appearance.theme
    small = f"font-family: '{font.family()}'; font-size: {font.pointSizeF():.1f}pt"
    style = f"""a {{ text-decoration: none; color: {theme.accent}; {small} }}
        .muted, a.muted {{ color: {theme.muted}; {small} }}
        .heading {{ {small}; font-weight: 600; margin: 18px 0 6px }}
        p {{ margin: 0 0 3px }}"""
    return f"<style>{style}</style>{''.join(_blocks(brief, lost, appearance))}"


def _blocks(brief: Brief, lost: Sequence[str], appearance: Appearance) -> Iterator[str]:
    yield f'<p style="font-size: large; font-weight: 600">{escape(brief.details.title)}</p>'
    if brief.details.caption:
        yield f'<p class="muted">{escape(brief.details.caption)}</p>'
    numbers = count()
    for section in brief.sections:
        yield f'<p class="heading">{escape(section.title.upper())}</p>'
        yield from (_entry(section, excerpt, next(numbers), appearance) for excerpt in section.excerpts)
        if section.remark:
            yield f'<p class="muted">{escape(section.remark)}</p>'
    if lost:
        yield '<p class="heading">NO LONGER IN THE TEXT</p>'
        yield from (f'<p class="muted">“{escape(words)}”</p>' for words in lost)


def _entry(section: BriefSection, excerpt: Excerpt, number: int, appearance: Appearance) -> str:
    pinpoint = escape(excerpt.pinpoint).replace(". ", ".&nbsp;")
    links = (
        f'<a href="go:{number}">{pinpoint}</a>&nbsp;&nbsp; <a class="muted" href="remove:{number}">Remove</a>'
    )
    if not section.quoted:
        return f"<p>{escape(excerpt.words)}&nbsp; {links}</p>"
    part = _PARTS.get(section.key)
    colour = (
        appearance.colour(part).name()
        if part
        else dict(appearance.categories).get(section.title, appearance.theme.muted)
    )
    first, *rest = map(escape, excerpt.words.split("\n"))
    words = "".join(
        f'<p dir="auto">{line}</p>' for line in (f'<a name="excerpt-{number}"></a>{first}', *rest)
    )
    note = excerpt.note and "<p><i>My note: " + escape(excerpt.note).replace("\n", "<br>") + "</i></p>"
    cells = f'<td width="3" bgcolor="{colour}"></td><td style="padding-left: 9px">{words}{note}<p>{links}</p>'
    return f'<table width="100%" cellspacing="0" style="margin-bottom: 8px"><tr>{cells}</td></tr></table>'
