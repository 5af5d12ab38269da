"""A tiny PDF writer for fictional decisions. Every glyph is 0.6 em wide."""

import hashlib
import textwrap
import zlib

import numpy as np

from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.reader import read_pdf
from lexreader.ingest.pdf.render import render_page

WIDTH, HEIGHT, LEFT, TOP = 612, 792, 72, 90
_FONTS = {"R": "Courier", "B": "Courier-Bold", "I": "Courier-Oblique", "W": "ABCDEF+Wingdings"}
_PADDING = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")
_TURNS = {
    0: (1, 0, 0, 1),
    45: (0.7, 0.7, -0.7, 0.7),
    90: (0, 1, -1, 0),
    180: (-1, 0, 0, -1),
    270: (0, -1, 1, 0),
}


class Sheet:
    """One page. Positions are from its top left; `y` moves down as lines are written."""

    def __init__(self, rotate=0):
        self.items, self.picture, self.rotate, self.y = [], None, rotate, TOP
        self.annotations, self.marks = [], []
        self.is_embedded = False  # drawn as one form object, as by programs that stamp pages

    def put(self, text, x, y, size=10, font="R", angle=0):
        matrix = " ".join(map(str, _TURNS[angle]))
        self.items.append((f"BT /{font} {size} Tf {matrix} {x} {HEIGHT - y} Tm ", text, " Tj ET"))
        return self

    def line(self, *parts, x=LEFT, size=10, leading=13, font="R"):
        """A part is text, or (text, font), or (text, "^") for a superscript."""
        for part in parts:
            text, style = (part, font) if isinstance(part, str) else part
            own_size = 0.65 * size if style == "^" else size
            self.put(text, x, self.y - 0.35 * size * (style == "^"), own_size, style.replace("^", "R"))
            x += 0.6 * own_size * len(text)
        self.y += leading
        return self

    def centred(self, text, font="R", after=13):
        return self.line(text, x=WIDTH / 2 - 3 * len(text), font=font, leading=13 + after)

    def paragraph(self, text, x=LEFT, columns=78, indent=0, after=0, **style):
        for at, line in enumerate(textwrap.wrap(text, columns, initial_indent=" " * indent)):
            self.line(line.strip(), x=x + 6 * indent * (at == 0), **style)
        self.y += after
        return self

    def annotate(self, entries, text, x, y):
        self.annotations.append((entries, text, x, HEIGHT - y))
        return self

    def rule(self, y, length=144, x=LEFT):
        self.items.append((f"{x} {HEIGHT - y} {length} 0.6 re f", None, ""))
        return self

    def draw(self, operators):
        """Any drawing, in the file's own coordinates."""
        self.items.append((operators, None, ""))
        return self

    def box(self, x, y, width, height=12, paint="0 g", how="f"):
        """A rectangle around a line of text whose baseline is at `y`."""
        return self.draw(f"q {paint} {x} {HEIGHT - y - 3} {width} {height} re {how} Q")

    def mark(self, entries, x, y, width, height=12):
        """An annotation that brings no drawing, placed like a box."""
        left, bottom, right, top = x, HEIGHT - y - 3, x + width, HEIGHT - y - 3 + height
        corners = f"/QuadPoints [{left} {top} {right} {top} {left} {bottom} {right} {bottom}]"
        self.marks.append(f"{entries} /Rect [{left} {bottom} {right} {top}] {corners}")
        return self

    def cells(self, places, *texts, leading=13):
        for x, text in zip(places, texts, strict=True):
            self.put(text, x, self.y)
        self.y += leading
        return self

    def at(self, y):
        self.y = y
        return self


def scanned(sheet, turns=0):
    """A sheet that holds only a picture of this one."""
    image = render_page(pdf(sheet), None, 1, 2.8)
    rows = np.frombuffer(image.rgb, np.uint8).reshape(image.height, image.stride)
    scan = Sheet()
    scan.picture = np.rot90(rows[:, : 3 * image.width : 3], turns)
    return scan


def pdf(*sheets, password=None, title=None, decode=None, inherited_size=None):
    """`decode` maps each character to the one that the text layer claims it is."""
    texts = [text for sheet in sheets for _, text, _ in sheet.items if text]
    foreign = sorted({character for text in texts for character in text if character > "~"})
    codes = {chr(code): code for code in range(32, 127)} | {c: 161 + at for at, c in enumerate(foreign)}
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", None, ("", _to_unicode(codes, decode or str))]
    widths = (
        f"/FirstChar 32 /LastChar 255 /Widths [{'600 ' * 224}] /Encoding /WinAnsiEncoding /ToUnicode 3 0 R"
    )
    objects += [f"<< /Type /Font /Subtype /Type1 /BaseFont /{name} {widths} >>" for name in _FONTS.values()]
    pages = [_add_page(objects, sheet, codes, not inherited_size) for sheet in sheets]
    size = "/MediaBox [0 0 {} {}] ".format(*inherited_size) if inherited_size else ""
    objects[1] = f"<< /Type /Pages {size}/Count {len(pages)} /Kids [{' '.join(pages)}] >>"
    trailer, key = "/Root 1 0 R /ID [<00> <00>]", None
    if title:
        objects.append(f"<< /Title <{title.encode('utf-16').hex()}> >>")
        trailer += f" /Info {len(objects)} 0 R"
    if password:
        owner, padded = bytes(32), (password.encode("latin-1") + _PADDING)[:32]
        key = hashlib.md5(padded + owner + b"\xfc\xff\xff\xff" + b"\0").digest()[:5]
        objects.append(
            f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{owner.hex()}> /U <{_rc4(key, _PADDING).hex()}> >>"
        )
        trailer += f" /Encrypt {len(objects)} 0 R"
    return _serialise(objects, trailer, key)


def read(*sheets, **options):
    return read_pdf(pdf(*sheets), ReadOptions(**options))


def blocks(document, kind=None):
    return [document.text[b.start : b.end] for b in document.blocks if kind in (None, b.kind)]


def _add_page(objects, sheet, codes, has_size):
    content = "\n".join(
        before + (f"<{bytes(codes[c] for c in text).hex()}>" if text else "") + after
        for before, text, after in sheet.items
    )
    resources, size = "/Font << /R 4 0 R /B 5 0 R /I 6 0 R /W 7 0 R >>", (WIDTH, HEIGHT)
    if sheet.picture is not None:
        height, width = sheet.picture.shape
        size = (HEIGHT, WIDTH) if width > height else size
        image = f"/Subtype /Image /Width {width} /Height {height} /ColorSpace /DeviceGray /BitsPerComponent 8"
        objects.append((image + " /Filter /FlateDecode", zlib.compress(sheet.picture.tobytes(), 1)))
        resources += f" /XObject << /Scan {len(objects)} 0 R >>"
        content = f"q {size[0]} 0 0 {size[1]} 0 0 cm /Scan Do Q\n" + content
    if sheet.is_embedded:
        form = (
            f"/Subtype /Form /BBox [0 0 {WIDTH} {HEIGHT}] /Matrix [1 0 0 1 9 0] /Resources << {resources} >>"
        )
        objects.append((form, content.encode()))
        resources, content = f"/XObject << /Page {len(objects)} 0 R >>", "0.9 0 0 0.9 20 30 cm /Page Do"
    annotations = "".join(f"<< {mark} >>" for mark in sheet.marks)
    for entries, text, x, y in sheet.annotations:
        look = f"BT /R 10 Tf 0 4 Td ({text}) Tj ET".encode()
        objects.append((f"/Subtype /Form /BBox [0 0 99 14] /Resources << {resources} >>", look))
        place = f"/Rect [{x} {y - 4} {x + 99} {y + 10}] /AP << /N {len(objects)} 0 R >>"
        annotations += f"<< {entries} {place} >>"
    objects.append(("", content.encode()))
    media = f"/MediaBox [0 0 {size[0]} {size[1]}]" if has_size else ""
    objects.append(
        f"<< /Type /Page /Parent 2 0 R {media} /Rotate {sheet.rotate}"
        f" /Resources << {resources} >> /Contents {len(objects)} 0 R /Annots [{annotations}] >>"
    )
    return f"{len(objects)} 0 R"


def _to_unicode(codes, decode):
    pairs = (
        f"<{code:02x}> <{decode(character).encode('utf-16-be').hex()}>" for character, code in codes.items()
    )
    entries = " ".join(f"1 beginbfchar {pair} endbfchar" for pair in pairs)
    return f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange {entries} endcmap".encode()


def _serialise(objects, trailer, key):
    data, offsets = bytearray(b"%PDF-1.4\n"), []
    for number, body in enumerate(objects, 1):
        offsets.append(len(data))
        if isinstance(body, str):
            data += f"{number} 0 obj\n{body}\nendobj\n".encode()
            continue
        entries, stream = body
        if key:
            stream = _rc4(hashlib.md5(key + number.to_bytes(5, "little")).digest()[:10], stream)
        data += f"{number} 0 obj\n<< {entries} /Length {len(stream)} >>\nstream\n".encode()
        data += stream + b"\nendstream\nendobj\n"
    table = "".join(f"{offset:010} 00000 n \n" for offset in offsets)
    size = len(objects) + 1
    end = f"trailer << /Size {size} {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + f"xref\n0 {size}\n{0:010} 65535 f \n{table}{end}".encode()


def _rc4(key, data):
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    result, j = bytearray(), 0
    for count, byte in enumerate(data, 1):
        i = count % 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        result.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(result)
