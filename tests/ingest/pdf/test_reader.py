import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from lexreader.core.errors import Cancelled, PasswordRequired, UnreadableFile
from lexreader.ingest import limits
from lexreader.ingest.formats import read_bytes
from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.reader import read_pdf
from lexreader.ingest.pdf.render import page_sizes, render_page
from tests.ingest.pdf.fiction import prose
from tests.ingest.pdf.writer import Sheet, pdf, read


def pages(count):
    return [Sheet().paragraph(prose(number)) for number in range(count)]


def test_an_encrypted_file_asks_for_its_password():
    data = pdf(*pages(1), password="wéir")
    for password, cause in ((None, "needs a password"), ("mill", "does not open it")):
        with pytest.raises(PasswordRequired, match=cause):
            read_pdf(data, ReadOptions(password=password))
    assert read_pdf(data, ReadOptions(password="wéir")).text == prose(0)
    assert page_sizes(data, "wéir") == ((612, 792),)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(*pages(3))[:-900], "incomplete"),
        (pdf(*pages(1)) + b"9 0 obj\n<< /Type", "incomplete"),
        (b"%PDF-1.4\nnothing of the kind\n%%EOF", "damaged"),
        (pdf(Sheet()), "no text"),
    ],
    ids=["cut", "cut in an update", "damaged", "blank"],
)
def test_bad_files_name_their_cause(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_pdf(data, ReadOptions())


@pytest.mark.parametrize(("limit", "cause"), [("MAX_PAGES", "3 pages"), ("MAX_CHARACTERS", "2 characters")])
def test_limits(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(UnreadableFile, match=cause):
        read(*pages(3))


@example([(474, 1)])
@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 255)), min_size=1, max_size=8))
def test_a_corrupted_file_is_read_or_refused(changes):
    data = bytearray(pdf(*pages(2)))
    for place, byte in changes:
        data[-1 - place % 3000] = byte
    try:
        assert read_pdf(bytes(data), ReadOptions()).text
    except UnreadableFile as error:
        assert str(error).endswith(".")


_SCRAPS = [
    "1",
    "2",
    "3.",
    "A",
    "*",
    ")",
    "v.",
    "-",
    "_____",
    "FILED",
    "¹",
    "²",
    "٣",
    "אב",
    "本",
    "word-",
    "Plaintiff",
    prose(1, 1),
]
_SCRAP = st.tuples(
    st.sampled_from(_SCRAPS), st.integers(0, 12), st.integers(1, 60), st.sampled_from([6, 10, 10, 30])
)


@given(st.lists(st.lists(_SCRAP, max_size=40), min_size=1, max_size=3))
def test_scraps_anywhere_on_the_page_do_not_break_the_reader(scattered):
    sheets = [Sheet().at(400).line("The appeal is dismissed.", x=200) for _ in scattered]
    for sheet, scraps in zip(sheets, scattered, strict=True):
        for text, across, down, size in scraps:
            sheet.put(text, 40 * across, 13 * down, size)
    assert all(0 <= box.left <= box.right <= 1 for box in read(*sheets).boxes)


@pytest.mark.parametrize("seed", range(25))
def test_shapes_and_marks_anywhere_do_not_break_the_reader(seed):
    rng = random.Random(seed)
    texts = [
        *_SCRAPS,
        "(1)",
        "(2) 3 Marsh. 4.",
        "☐",
        "X",
        "[ ]",
        "¨",
        "T",
        "Parties: 1. Vale",
        "2. Pell",
        "1 500",
    ]
    kinds = ["Redact", "Highlight /C [1 1 0]", "Square /IC [0]", "Ink", "Widget /AS /On", "Widget /V (Yes)"]
    sheets = [Sheet(rng.choice([0, 0, 90])).at(780).line("The appeal is dismissed.") for _ in range(3)]
    for sheet in sheets:
        for _ in range(rng.randrange(90)):
            x, y = 40 * rng.randrange(13), 13 * rng.randrange(1, 30)
            size = rng.choice([0, 0.5, 10, 80]), rng.choice([0, 0.5, 10, 13, 60])
            match rng.randrange(9):
                case 0:
                    sheet.mark(f"/Subtype /{rng.choice(kinds)}", x, y, *size)
                case 1 | 2:
                    sheet.box(x, y, *size, paint=f"{rng.randrange(2)} g", how=rng.choice("fSS"))
                case _:
                    sheet.put(rng.choice(texts), x, y, rng.choice([6, 10, 10, 30]))
    document = read(*sheets)
    assert all(0 <= it.start < it.end <= len(document.text) for it in (*document.highlights, *document.boxes))


def test_a_long_file_is_previewed_once_and_reads_the_same():
    previews, steps = [], []
    document = read(*pages(45), preview=previews.append, progress=lambda _, done, total: steps.append(done))
    assert len(previews) == 1
    assert document.text.startswith(previews[0].text)
    assert document == read(*pages(45))
    assert steps == list(range(46))


def test_a_preview_is_told_from_the_whole_and_names_its_file():
    previews = []
    whole = read_bytes(pdf(*pages(45)), ReadOptions(preview=previews.append))
    assert previews[0].is_preview and not whole.is_preview
    assert previews[0].file_digest.startswith(whole.file_digest)


def test_progress_can_cancel():
    def cancel(activity, done, total):
        if done == 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        read(*pages(3), progress=cancel)


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        ("Ferry Company v Miller", True),
        ("Microsoft Word - draft 3", False),
        ("final copy.docx", False),
        ("x1", False),
    ],
)
def test_only_a_real_title_is_kept(title, kept):
    assert read_pdf(pdf(*pages(1), title=title), ReadOptions()).title == (title if kept else None)


def test_a_page_is_never_drawn_enormous_and_a_missing_one_is_named():
    image = render_page(pdf(*pages(1)), None, 1, 1000)
    assert image.width * image.height < 41_000_000
    with pytest.raises(UnreadableFile, match="Page 2"):
        render_page(pdf(*pages(1)), None, 2, 1)
