"""No arrangement of lines may make the rebuilding of paragraphs fail."""

import random

import pytest

from lexreader.ingest.pdf.extract.layout import Page, Piece, Rule, lines_of
from lexreader.ingest.pdf.structure.blocks import blocks_of
from tests.ingest.pdf.fiction import prose

MARKS = ("1", "1", "2", "3", "i", "ii", "*", "5", "10", "(1)", "1.", "A", "²", "•", ")", "_______", "Notes")


def random_page(number, chance):
    pieces, y = [], chance.choice((40, 90, 600))
    starts = chance.choice(((72,), (72,), (30, 72), (72, 320), (40, 220, 400), (72, 560)))
    for _ in range(chance.choice((0, 1, 2, 3, 8, 30))):
        size, y = chance.choice((10, 10, 8)), y + chance.choice((12, 12, 12, 26))
        for x in starts:
            for _ in range(chance.choice((0, 1, 1, 2, 3))):
                is_mark = chance.random() < 0.45
                words = prose(chance.random())[chance.randrange(9) :][: 80 // len(starts)].strip()
                text, raised = chance.choice(MARKS) if is_mark else words, is_mark and chance.random() < 0.6
                own = size - 3 * raised
                right = x + 0.5 * own * len(text)
                pieces.append(
                    Piece(text, x, right, y - 3 * raised, own, right, False, False, False, (0,) * 4)
                )
                x = right + chance.choice((0, 0, 3, 30))
    rules = [Rule(chance.choice((30, 72)), 200, chance.uniform(50, y)) for _ in range(chance.randrange(3))]
    return Page(number, 612, 792, lines_of(pieces), rules)


@pytest.mark.parametrize("seed", range(4))
def test_every_block_has_text(seed):
    chance = random.Random(seed)
    for _ in range(60):
        pages = [random_page(number + 1, chance) for number in range(chance.randint(1, 5))]
        assert all(block.runs for block in blocks_of(pages))
