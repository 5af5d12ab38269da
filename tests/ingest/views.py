"""A Document's parts as text, for short assertions."""


def lines(document, kind=None):
    return [document.text[b.start : b.end] for b in document.blocks if kind in (None, b.kind)]


def numbers(document):
    return [block.number for block in document.blocks if block.number and block.kind == "paragraph"]


def notes(document):
    text = document.text
    return [(text[r.start : r.end], text[r.note.start : r.note.end]) for r in document.note_references]


def emphasised(document):
    return [document.text[emphasis.start : emphasis.end] for emphasis in document.emphases]


def cells(document):
    """Each table, as rows of texts."""
    return [
        [[document.text[start:end] for start, end in row.cells] for row in rows]
        for (rows,) in document.tables()
    ]
