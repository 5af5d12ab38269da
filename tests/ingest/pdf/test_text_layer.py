import pickle

import numpy as np
import pytest

from lexreader.ingest.pdf.render import page_sizes, render_page
from tests.ingest.pdf.fiction import portions, prose
from tests.ingest.pdf.writer import Sheet, blocks, pdf, read


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("angle", [0, 90])
def test_boxes_cover_the_ink_however_the_page_is_turned(rotate, angle):
    sheet = Sheet(rotate)
    for row, line in enumerate(portions(prose(1), 99, columns=50)[0]):
        sheet.put(line, *((100 + 13 * row, 600) if angle else (100, 200 + 13 * row)), angle=angle)
    document, image = read(sheet), pickle.loads(pickle.dumps(render_page(pdf(sheet), None, 1, 1)))
    assert document.text == prose(1)
    assert page_sizes(pdf(sheet), None) == ((image.width, image.height),)
    ink = np.frombuffer(image.rgb, np.uint8).reshape(image.height, -1)[:, : 3 * image.width : 3] < 128
    assert ink.sum() > 500
    for box in document.boxes:
        assert (box.right - box.left) * (box.bottom - box.top) < 0.02
        rows = slice(int(box.top * image.height) - 1, int(box.bottom * image.height) + 2)
        ink[rows, int(box.left * image.width) - 1 : int(box.right * image.width) + 2] = False
    assert not ink.any()


def test_a_line_struck_twice_is_read_once():
    sheet = Sheet()
    for shift in (0, 0.4):
        sheet.at(90).paragraph(prose(1, 8), x=72 + shift)
    assert read(sheet).text == prose(1, 8)


def test_letters_struck_twice_are_read_once():
    sheet = Sheet()
    for at, letter in enumerate("Appeal allowed"):
        sheet.put(letter, 72 + 6 * at, 90).put(letter, 72.4 + 6 * at, 90)
    assert read(sheet).text == "Appeal allowed"


def test_letter_spacing_is_shown_as_written():
    assert read(Sheet().line("G r ü n d e :")).text == "G r ü n d e :"


def test_text_off_the_page_is_not_read():
    assert read(Sheet().line("Appeal allowed.").put("draft note", 700, 90)).text == "Appeal allowed."


def test_chinese_lines_join_without_a_space():
    lines = [
        "本院认为渡船公司收取通行费的行为没有法律依据且",
        "损害了磨坊主的合法权益因此𠮷先生的上诉理由成立",
        "予以支持。",
    ]
    sheet = Sheet()
    for line in lines:
        sheet.line(line)
    assert blocks(read(sheet)) == ["".join(lines)]


def test_japanese_set_in_columns_from_the_right():
    columns, sheet = (
        ["渡船会社が通行料を徴収したことには法律上の根拠が", "ないから本件上告を棄却する。"],
        Sheet(),
    )
    for across, column in enumerate(columns):
        for down, character in enumerate(column):
            sheet.put(character, 500 - 16 * across, 100 + 10 * down)
    assert read(sheet).text.replace("\n", "") == "".join(columns)


def test_hebrew_is_read_from_the_right_and_its_numbers_from_the_left():
    shown = "הערעור )תיק 54/321( נדחה."[::-1]
    assert read(Sheet().line(shown, x=350)).text == "הערעור (תיק 123/45) נדחה."


def test_a_hebrew_phrase_in_an_english_line():
    line = "The lease calls it " + "דמי מעבר"[::-1] + " in clause 12."
    assert read(Sheet().line(line)).text == "The lease calls it דמי מעבר in clause 12."


def test_a_filled_field_is_read_but_a_readers_comment_is_not():
    sheet = (
        Sheet().line("The motion is").annotate("/Subtype /Widget /FT /Tx /V (denied.)", "denied.", 156, 90)
    )
    assert read(sheet.annotate("/Subtype /FreeText", "Wrong!", 300, 90)).text == "The motion is denied."


def test_a_narrow_gap_between_words_is_a_space():
    assert read(Sheet().put("not", 72, 90).put("able", 91.7, 90)).text == "not able"


def _granted(state, backdrop=""):
    sheet = Sheet().paragraph(prose(1), after=13)
    sheet.items.append((backdrop, None, ""))
    sheet.line("The motion is ", ("not ", "R"), "granted.")
    before, words, after = sheet.items[-2]
    sheet.items[-2] = f"q {state} {before}", words, f"{after} Q"
    return sheet


@pytest.mark.parametrize("state", ["3 Tr", "1 g", "1 1 1 rg", f"{'9' * 30}.0 0 0 1 0 0 cm " * 2])
def test_words_that_the_page_does_not_show_are_left_out(state):
    assert blocks(read(_granted(state)))[-1] == "The motion is granted."


@pytest.mark.parametrize(
    ("state", "backdrop"), [("0.9 g", ""), ("1 g 2 Tr", ""), ("1 g", "q 0.5 g 72 500 300 200 re f Q")]
)
def test_pale_outlined_and_reversed_words_are_read(state, backdrop):
    assert blocks(read(_granted(state, backdrop)))[-1] == "The motion is not granted."
