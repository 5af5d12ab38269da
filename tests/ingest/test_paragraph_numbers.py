"""Numbers are believed only where they run in sequence through the reasons."""

import random

import pytest

from lexreader.ingest.html.reader import read_html
from lexreader.ingest.prose.plain import read_pages, read_text
from tests.ingest.samples import docx, paragraph
from tests.ingest.views import lines, numbers

PROSE = (
    "The Board doubled the fee for the berth without hearing anyone, and nothing in its long letter of "
    "explanation says why the Company, which had paid on time for years, could not have been asked first."
)
ITEM = "The Board shall repay the fee."


def reasons(first, last, form="{}."):
    return [f"{form.format(number)} {PROSE}" for number in range(first, last + 1)]


def items(count, first=1):
    return [f"{number}. {ITEM}" for number in range(first, first + count)]


def numbered(*blocks):
    """The numbers, after checking that none went to an item."""
    document = read_text("\n\n".join(blocks))
    assert not [
        line
        for block, line in zip(document.blocks, lines(document), strict=True)
        if block.number and ITEM in line
    ]
    return " ".join(numbers(document))


@pytest.mark.parametrize("form", ["{}.", "[{}]", "[ {} ]", "¶ {}", "{{¶{}}}", "({})", "{})", "{}", "{}.-"])
def test_styles(form):
    assert numbered(*reasons(1, 3, form)) == "1 2 3"


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        (["[2031] FCA 18", *reasons(1, 2, "[{}]")], "1 2"),
        ([PROSE, f"2031. {PROSE}", f"2032. {PROSE}"], ""),
        (["It is ordered:", *items(3), "Reasons", *[PROSE] * 3], ""),
        ([*[PROSE] * 3, "Order", *items(3)], ""),
        (["It is ordered:", *items(3), "Reasons:", *reasons(1, 5)], "1 2 3 4 5"),
        ([*reasons(1, 3), "ORDER", *items(5)], "1 2 3"),
        ([*reasons(1, 2), "3. The Act says this:", *items(3), *reasons(4, 5)], "1 2 3 4 5"),
        ([*reasons(1, 1), "2. The Act says this:", *items(4), *reasons(3, 5)], "1 2 3 4 5"),
        ([*reasons(1, 2), "3. The judge said:", *items(2, first=4), *reasons(4, 6)], "1 2 3 4 5 6"),
        ([*reasons(1, 2), "3. The judge said:", *items(3, first=7)], "1 2 3"),
        (
            [
                PROSE,
                "Section 4 of the Harbours Act provides as follows:",
                f"(1) {ITEM}",
                f"(2) {ITEM}",
                PROSE,
            ],
            "",
        ),
        ([*[PROSE] * 4, "1 See the letter.", "2 See the Act.", "3 Ibid."], ""),
        ([PROSE + "1", f"1 {PROSE * 2}", PROSE + "2", f"2 {PROSE * 2}", PROSE + "3", f"3 {PROSE * 2}"], ""),
        (["1. The facts", *[PROSE] * 3, "2. The law", *[PROSE] * 3, "3. Costs"], ""),
        ([*reasons(1, 2, "{}"), f"3 March. {ITEM}", *reasons(3, 4, "{}")], "1 2 3 4"),
        ([*reasons(1, 3), f"9 4. {PROSE}", *reasons(5, 7)], "1 2 3 4 5 6 7"),
        ([PROSE, *(f"{page} goes on. {PROSE}" for page in range(2, 14))], ""),
        ([*reasons(1, 3), *reasons(5, 7)], "1 2 3 5 6 7"),
        ([*reasons(1, 3), "DISSENTING OPINION OF JUDGE PELL", *reasons(1, 5)], "1 2 3 1 2 3 4 5"),
        (
            [*reasons(1, 4), "Order", *items(2), "Lady Ash (with whom Lord Elm agrees):", *reasons(1, 2)],
            "1 2 3 4 1 2",
        ),
        ([*[PROSE] * 5, "The other judges concurred.", *reasons(1, 3)], ""),
        ([*[PROSE] * 5, "Pell, J., concurring.", *reasons(1, 3, "{}")], ""),
        ([*items(2), "LORD PELL:", *reasons(1, 6)], "1 2 3 4 5 6"),
        ([*reasons(1, 2, "1.{}"), "Costs", *reasons(1, 2, "2.{}")], "1.1 1.2 2.1 2.2"),
        ([*reasons(1, 2), f"25.2 {ITEM}", *reasons(3, 3)], "1 2 3"),
        (
            [
                *reasons(1, 2),
                "The plea",
                *reasons(3, 3),
                "Our answer",
                *reasons(4, 5),
                "Annex",
                *[PROSE] * 20,
            ],
            "1 2 3 4 5",
        ),
    ],
)
def test_what_is_a_paragraph_number(blocks, expected):
    assert numbered(*blocks) == expected


def test_a_paragraph_that_ran_on_is_split_off():
    first, second, *rest = reasons(1, 5, "[{}]")
    assert lines(read_text("\n\n".join([f"{first} {second}", *rest]))) == [first, second, *rest]
    assert numbered(f"{first} {second}", *rest) == "1 2 3 4 5"


@pytest.mark.parametrize("seed", range(30))
def test_lists_and_quotations_anywhere_leave_the_numbers_alone(seed):
    chance, blocks = random.Random(seed), []
    for number in range(1, 21):
        blocks.append(f"{number}. {PROSE}")
        if chance.random() < 0.3:
            blocks[-1] += " It reads:"
            blocks += items(chance.randint(1, 5), chance.choice((1, 1, 40, 300)))
    assert numbered(*blocks) == " ".join(map(str, range(1, 21)))


def test_a_numbered_paragraph_in_a_heading_style_is_a_paragraph(read):
    texts = [*reasons(1, 2), "3. The issues are these:", *reasons(4, 5)]
    document = read(docx("".join(paragraph(text, '<w:outlineLvl w:val="0"/>') for text in texts)))
    assert (lines(document, "paragraph"), numbers(document)) == (texts, list("12345"))


def test_numbers_in_attributes():
    def part(*pairs):
        return (
            "<ol>"
            + "".join(f'<li data-rd="{n}"><p>{before}{PROSE}</p></li>' for n, before in pairs)
            + "</ol>"
        )

    document = read_html(part((1, ""), (2, "")) + "<h2>Reasons</h2>" + part((3, ""), (4, "1. ")))
    assert numbers(document) == list("1234")
    assert [line.partition(" The")[0] for line in lines(document, "paragraph")] == ["1", "2", "3", "4 1."]


def _reported(*marks):
    return "\n\n".join(f"{PROSE} It was {mark} then. {PROSE}" for mark in marks)


@pytest.mark.parametrize("form", ["*{}", "[*{}]", "[p. {}:]", "[{}]", "[12 U.S. 205, {}]"])
def test_star_pages_leave_the_sentences(form):
    document = read_pages(_reported(*map(form.format, (209, 210, 211))))
    assert document.text == read_text(_reported("", "", "")).text
    then = document.text.index("then")
    assert [document.report_page_at(at) for at in (then - 2, then, len(document.text) - 1)] == [
        "208",
        "209",
        "211",
    ]


@pytest.mark.parametrize(
    "marks", [("*1", "*2"), ("at *3", "at *4"), ("*30", "*90"), ("at [30]", "at [31]", "at [32]")]
)
def test_other_stars_and_brackets_stay(marks):
    document = read_pages(_reported(*marks))
    assert (document.text, document.report_pages) == (read_text(_reported(*marks)).text, ())


def test_a_page_is_not_given_where_a_mark_is_missing():
    marks = (f'<span class="star-pagination">{mark}</span>' for mark in ("*20", "**7", "*22"))
    document = read_html("".join(f"<p>{text}</p>" for text in _reported(*marks).split("\n\n")))
    assert "*" not in document.text
    assert [document.report_page_at(block.end - 1) for block in document.blocks] == [None, None, "22"]
