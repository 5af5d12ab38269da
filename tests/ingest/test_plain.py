import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexreader.core.errors import UnreadableFile
from lexreader.ingest.prose.plain import read_text
from tests.ingest.samples import PARAGRAPHS, TEXT
from tests.ingest.views import lines, numbers


def wrapped(width, between="\n", line_end="\n", **options):
    return between.join(line_end.join(textwrap.wrap(text, width, **options)) for text in PARAGRAPHS)


LAYOUTS = {
    "blank lines": "\n\n".join(PARAGRAPHS),
    "CRLF": "\r\n".join(PARAGRAPHS),
    "CR": "\r".join(PARAGRAPHS),
    "CR CR LF": wrapped(72, "\r\r\n\r\r\n", "\r\r\n"),
    "trailing spaces": wrapped(72, " \n \n", " \n"),
    "double spacing": wrapped(65, "\n\n\n\n", "\n\n"),
    "double spacing throughout": wrapped(65, "\n\n", "\n\n"),
    "first line indented": wrapped(72, initial_indent="     "),
    "hanging indent": wrapped(72, subsequent_indent="    "),
    "margin": wrapped(80, "\n\n", initial_indent=" " * 8, subsequent_indent=" " * 8),
    "form feed": wrapped(72, "\n\n").replace("\nfee", "\n\n\f\nfee"),
    "numbers on their own lines": TEXT.replace("\n2. ", "\n\n2.\n\n").replace("\n3. ", "\n3.\n"),
    "invisible characters": "\ufeff" + TEXT.replace("estuary", "estu\xadary\u200b") + "\x1a",
} | {
    f"wrapped at {width} {gap!r}": wrapped(width, gap)
    for width in (40, 60, 72, 100)
    for gap in ("\n", "\n\n")
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_does_not_change_the_document(layout):
    assert LAYOUTS[layout] != TEXT
    assert read_text(LAYOUTS[layout]) == read_text(TEXT)


def test_a_clean_text_is_kept_and_numbered():
    document = read_text(TEXT)
    assert lines(document, "paragraph") == list(PARAGRAPHS)
    assert numbers(document) == ["1", "2", "3", "4"]


def test_line_end_hyphens():
    text = "The master said that night sailings were permit-\nted, and the complaint is well-\nfounded."
    assert read_text(text).text.endswith("were permitted, and the complaint is well-founded.")


def test_scripts_without_spaces_join_without_one():
    paragraphs = ["架空の港湾委員会は聴聞を行わずに使用料を倍額に改定したものであり" * 3 + "違法である。"] * 3
    assert lines(read_text("\n".join(textwrap.fill(text, 30) for text in paragraphs))) == paragraphs


def test_captions_and_list_items_keep_their_lines():
    text = "Ferry\nv\nBoard\nThe appellant asks the court to make each of these orders\na) quash the fee"
    assert read_text(text).text == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("29. As I said in A v B [2015] EWCA Civ 7 at [38]:", ["29"]),
        ("[1] One.\n1. A list.\n[2] Two.", ["1", "2"]),
        ("1\n\nOne.\n\n2\n\n1. Two.\n\n3\n\nThree.", ["1", "2", "3"]),
        ("12 March was a Monday.\n[945 N.E.2d 1]", []),
        ("1. It reads:\n45. Quoted.\n46. Quoted.\n2. Two.", ["1", "2"]),
        ("1. One.\n2. Two.\nDissent\n1. One.", ["1", "2", "1"]),
    ],
)
def test_paragraph_numbers(text, expected):
    assert numbers(read_text(text)) == expected


def test_blank_text_is_refused():
    with pytest.raises(UnreadableFile, match="no text"):
        read_text(" \n\u200b\x02\n")


WORDS = [
    "the",
    "Court",
    "held.",
    "per-",
    "12",
    "3.",
    "(a)",
    "判決",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "\f",
    "\t",
    "\xad",
]


@given(st.lists(st.sampled_from(WORDS), max_size=200))
def test_only_white_space_and_hyphens_change(words):
    text = "Begin " + " ".join(words)
    document = read_text(text)
    fragile = dict.fromkeys(map(ord, " \n\r\f\t\xad-"))
    assert document.text.translate(fragile) == text.translate(fragile)
    assert "\n".join(lines(document)) == document.text


@pytest.mark.parametrize("foot", ["- {} -\n", "      Page {} of 3\n\n", "{}\n\f"])
def test_a_files_page_numbers_leave_its_sentences(read, foot):
    rows = wrapped(60, "\n\n").split("\n")
    pages = ("\n".join(rows[start:end]) for start, end in ((0, 6), (6, 11), (11, None)))
    assert read("".join(f"{page}\n{foot.format(n)}" for n, page in enumerate(pages, 1))).text == TEXT


def test_sections_numbered_like_pages_stay(read):
    assert read(f"{TEXT}\n- 1 -\n{TEXT}\n- 2 -\n{TEXT}").text.count("- ") == 2


def test_a_sentence_runs_on_over_the_gap_between_pages():
    rows = wrapped(60, "\n\n").split("\n")
    rows[6] = "\n\n\n" + rows[6].capitalize()
    assert len(read_text("\n".join(rows)).blocks) == len(PARAGRAPHS)


def test_a_chinese_name_at_the_end_of_an_english_line():
    rows = wrapped(60, "\n\n").split("\n")
    rows[4] = rows[4][:-4] + " 架空港"
    assert "架空港 " in read_text("\n".join(rows)).text
