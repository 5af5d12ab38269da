import textwrap
from email.message import EmailMessage

import pytest

from lexreader.core.errors import UnreadableFile
from lexreader.ingest.html.reader import read_html, read_page
from lexreader.ingest.html.tree import parse
from tests.ingest.samples import PARAGRAPHS, TEXT
from tests.ingest.views import emphasised, lines, notes, numbers

CAPTION = f"<h1>{PARAGRAPHS[0]}</h1><p>{PARAGRAPHS[1]}</p>"
REASONS = "".join(f"<p>{text}</p>" for text in PARAGRAPHS[2:5])
RULING = f"<p>{PARAGRAPHS[5]}</p>"
DECISION = CAPTION + REASONS + RULING
LINKS = '<a href="/">Home</a> <a href="/news">News</a> <a href="/jobs">Jobs</a>'
MENU = f"<nav>{LINKS}</nav>"
COOKIES = '<div id="cookie-notice"><p>We use cookies.</p><button>Accept</button></div>'

PAGES = {
    "bare": DECISION,
    "landmarks": f"<header>{MENU}Courts</header>{COOKIES}<main>{DECISION}</main><footer>© Courts</footer>",
    "layout table": f"<table><tr><td>{LINKS}</td><td>{DECISION}</td></tr></table>",
    "nested frame": f'<p>Welcome to us.</p><div><div class="breadcrumb">{LINKS}</div>{DECISION}</div>',
    "ruling beside the reasons": f"{MENU}<div>{CAPTION}</div><div>{REASONS}</div><div>{RULING}</div>",
    "sharing inside the reasons": (
        f'<div class="part">{CAPTION}</div><div class="part">{REASONS}<div class="share">{LINKS}</div></div>'
        f'<div class="part">{RULING}</div>'
    ),
    "caption in a header": f"{MENU}<article><header>{CAPTION}</header>{REASONS}{RULING}</article>",
    "misleading wrapper": f'<form class="with-sidebar"><div style="display:none">{DECISION}</div></form>',
    "folded ruling": f"{CAPTION}{REASONS}<button aria-controls=r></button><div id=r hidden>{RULING}</div>",
    "unseen": f"{DECISION}<script>go()</script><p hidden>Draft</p><!-- a --><p><del>Dismissed.</del></p>",
    "link to the top": f'{DECISION}<a href="#top">Top</a>',
    "line breaks": "<br>\n<br>".join(PARAGRAPHS),
    "wrapped by line breaks": "".join(
        f"<p>{'<br>'.join(textwrap.wrap(text, 60))}</p>" for text in PARAGRAPHS
    ),
    "preformatted": "<pre>" + "\n\n".join(textwrap.fill(text, 60) for text in PARAGRAPHS) + "</pre>",
    "never closed": "<font><div>" * 400 + DECISION,
}


@pytest.mark.parametrize("page", PAGES)
def test_the_decision_whole_and_nothing_else(page):
    assert read_html(PAGES[page]).text == TEXT


def test_cited_cases_are_not_a_menu():
    cited = "".join(f'<li><a href="/{n}">Quay v Pier [200{n}] FC 1</a></li>' for n in range(4))
    assert read_html(f"{DECISION}<ul>{cited}</ul>").text.count("Quay v Pier") == 4


@pytest.mark.parametrize(
    "markup",
    [
        '<ol start="7"><li>One.</li><li><p>Two.</p></li></ol>',
        '<ol><li value="7">One.</li></ol><ol><li>8. Two.</li></ol>',
        "<table><tr><td><p>7</p></td><td><p>One.</p></td></tr><tr><td>8</td><td>Two.</td></tr></table>",
        '<span>7</span><p>One.</p><p><span class="num">8</span>Two.</p>',
    ],
)
def test_paragraph_numbers(markup):
    document = read_html(markup)
    assert numbers(document) == ["7", "8"]
    assert [line.split()[1] for line in lines(document)] == ["One.", "Two."]


@pytest.mark.parametrize(
    ("marker", "note", "expected"),
    [
        (
            '<a href="#_ftn1" name="r">[1]</a>',
            '<div id="ftn1"><p><a name="_ftn1" href="#r">[1]</a> Note.</p></div>',
            ("[1]", "[1] Note."),
        ),
        (
            '<sup><a href="#n">1</a></sup>',
            '<ol><li id="n"><p>Note. <a href="#r">↩</a></p></li></ol>',
            ("1", "1 Note."),
        ),
        ('<a id="r" href="#n">*</a>', '<p>(<a id="n" href="#r">*</a>) Note.</p>', ("*", "(*) Note.")),
        (
            "<sup>1</sup>",
            '<aside class="footnote"><a href="#gone">1.</a> <p>Note.</p><p>More.</p></aside>',
            ("1", "1. Note.\nMore."),
        ),
    ],
)
def test_footnotes_are_lifted_and_linked(marker, note, expected):
    document = read_html(f"<p>Majority.{marker}</p>{note}<p>Dissent.</p>")
    assert notes(document) == [expected]
    assert lines(document, "paragraph") == [f"Majority.{expected[0]}", "Dissent."]


def test_each_opinion_keeps_its_own_unlinked_notes():
    opinions = "<p>Majority.<sup>1</sup></p><p>Dissent.<sup>1</sup></p>"
    texts = '<p class="footnote">1 First.</p><p class="footnote">1 Second.</p>'
    assert notes(read_html(opinions + texts)) == [("1", "1 First."), ("1", "1 Second.")]


def test_a_link_to_a_paragraph_is_no_footnote():
    document = read_html('<p>1 See paragraph <a href="#point2">2</a>.</p><p id="point2">2 Here.</p>')
    assert (notes(document), numbers(document)) == ([], ["1", "2"])


def test_structure_and_title():
    document = read_html(
        f"<title>Ferry Company v Harbour Board | Courts</title>{CAPTION}<h2>Facts</h2>{REASONS}"
        "<blockquote><p>As in <i>Quay</i>.</p></blockquote><table><tr><th>Berth<th>Fee</table>"
    )
    assert document.title == "Ferry Company v Harbour Board"
    assert lines(document, "heading") == ["Facts"]
    assert lines(document, "quotation") == ["As in Quay."]
    assert lines(document, "table_row") == ["Berth | Fee"]
    assert emphasised(document) == [PARAGRAPHS[0], "Quay"]
    assert read_html(f"<title>Case law database 2</title>{DECISION}").title is None


def test_a_reporters_page_marks_leave_the_sentence():
    document = read_html(
        '<p>The Board doubled the fee for the berth <a class="page-label">*12</a>'
        "without asking any of the</p>"
        '<p>[<a href="/c">1 Fict. 2d 13</a>]</p><p>companies that use it.</p>'
    )
    assert (
        document.text
        == "The Board doubled the fee for the berth without asking any of the companies that use it."
    )


def test_a_single_file_web_page(read):
    archive = (
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
        "Content-Transfer-Encoding: quoted-printable\n\n<p>Appeal al=\nlowed, =C2=A7 5.</p>\n--b--\n"
    )
    assert read(archive).text == "Appeal allowed, § 5."


def test_a_notes_number_is_set_apart_from_its_text(read):
    page = '<p>Paid.<a name="r" href="#n"><sup>1</sup></a></p>'
    page += '<div><p><a name="n" href="#r">1</a>2030 fees.</p></div>'
    assert notes(read(page)) == [("1", "1 2030 fees.")]


def test_xhtml_that_closes_its_tags_at_once(read):
    page = '<html><head><title/></head><body><p>Paid.</p><script src="a.js"/><p>Allowed.</p></body></html>'
    assert read(page).text == "Paid.\nAllowed."


def test_a_web_archive_of_an_xhtml_page_with_its_style_sheet(read):
    archive = EmailMessage()
    archive["From"] = "<Saved by a browser>"
    page = b'<html><body><p>It is <span class="T1">not</span> due.</p></body></html>'
    archive.add_related(page, "application", "xhtml+xml")
    archive.add_related(".T1 { text-decoration: line-through; }", subtype="css")
    assert read(archive.as_bytes()).text == "It is [struck out: not] due."


def test_the_court_is_kept_though_it_stands_among_the_sites_buttons():
    line = "Fictional Court, judgment of 20 May 2031, A 1/31"
    bar = f'<div><div><b>{line}</b></div><div class="toolbar">{LINKS}</div></div>'
    page = f"<title>Portal - {line}</title>{MENU}<div>{bar}<div>{DECISION}</div></div>"
    assert read_html(page).text == f"{line}\n{TEXT}"


@pytest.mark.parametrize(
    "page",
    [
        f"<!DOCTYPE html><html><head><title>A</title></head><body>{DECISION}</body></html>",
        f"<html><body><script>write('</body></html>')</script><!-- </html> -->{DECISION}</body></html>",
        f"<html><body><div><html><body></body></html>{DECISION}</div></body></html>",
        f"<div><p></p>{DECISION}</div>",
    ],
    ids=["plain", "end tags in a script", "a page within", "fragment"],
)
def test_a_page_cut_anywhere_in_its_text_is_refused(read, page):
    assert read(page).text == TEXT
    for end in range(page.index("FICTIONAL") + 1, page.index("is allowed")):
        with pytest.raises(UnreadableFile, match="cut short"):
            read_page(page[:end])


@pytest.mark.parametrize(
    "page",
    [
        f"<!DOCTYPE html><title>A</title>{DECISION}",
        f"<html><body>{DECISION.replace('</p>', '')}",
        f"<html><head></head><body><div>{DECISION}</body></html><script>count()",
    ],
)
def test_a_whole_page_may_leave_end_tags_out(read, page):
    assert read(page).text == TEXT


@pytest.mark.parametrize(
    "tag",
    [
        '<font color="#{:06}">',
        '<b id="b{}">',
        '<span id="s{}">',
        '<i class="c{}"><u id="{}">',
        '<a name="a{}">',
    ],
)
def test_unclosed_tags_are_not_multiplied(tag):
    page = "</b>" * 4000 + "".join(f"<p>{tag.format(number, number)}Paid.</p>" for number in range(2000))
    assert sum(1 for _ in parse(page)[0].iter()) < 20_000
    assert read_html(page).text.count("Paid.") == 2000


def test_a_reporters_page_on_a_line_of_its_own_is_no_text_even_in_bold():
    first, second = "[<a>912 N.W.2d 35</a>]", "<b>[<a>912 N.W.2d 36</a> , <a>41 Wis.3d 7</a>]</b>"
    document = read_html(f"{CAPTION}<p>{first}</p>{REASONS}<p>{second}</p>{RULING}")
    assert "N.W.2d" not in document.text and document.report_page_at(len(document.text) - 1) == "36"
