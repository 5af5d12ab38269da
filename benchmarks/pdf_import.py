"""PDF import: speed against PDFium's bare text, growth with size, and words kept against pdftotext.

Run with LEXREADER_CORPUS set. Times are CPU seconds, the best of three. Scans are left out.
"""

import html
import io
import os
import re
import shutil
import subprocess
import time
import tracemalloc
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

import pypdfium2 as pdfium

from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.reader import read_pdf, read_with_omissions


def bare_text(data):
    return "".join(page.get_textpage().get_text_range() for page in pdfium.PdfDocument(data))


def read(data, **options):
    return read_pdf(data, ReadOptions(**options))


def seconds(job, data, runs=3):
    times = []
    for _ in range(runs):
        start = time.process_time()
        job(data)
        times.append(time.process_time() - start)
    return min(times)


def words(text):
    return re.findall(r"\w+", unicodedata.normalize("NFKC", text))


def fidelity(path, text):
    """The shares of pdftotext's words that are kept, and of ours that it has too.

    Hyphens are ignored. The words not kept should be page furniture.
    """
    theirs = subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, check=True).stdout.decode()
    theirs, ours = (words(re.sub(r"(?<=\w)-\n?(?=\w)", "", version)) for version in (theirs, text))
    shared = (Counter(theirs) & Counter(ours)).total()
    return shared / len(theirs), shared / len(ours)


def unaccounted(path):
    """Each word that pdftotext finds and that is neither kept nor listed as left out, with its page.

    Extractors differ in order and spacing, so a word is looked for among the letters of its page.
    """
    document, omissions = read_with_omissions(path.read_bytes(), ReadOptions())
    known = defaultdict(str)
    ends = [stretch.start for stretch in document.pages[1:]] + [len(document.text)]
    for stretch, end in zip(document.pages, ends, strict=True):
        known[stretch.page] += document.text[stretch.start : end]
    for omission in omissions:
        known[omission.page] += omission.text
    for star_page in document.report_pages:
        known[document.page_at(star_page.start).page] += star_page.page
    listing = subprocess.run(["pdftotext", "-bbox", "-cropbox", path, "-"], capture_output=True, check=True)
    for number, page in enumerate(listing.stdout.decode().split("<page ")[1:], 1):
        width, height = map(float, re.findall(r"[\d.]+", page[:80])[:2])
        # A paragraph's number may stand alone at the foot of the page before its text.
        letters = "".join(words(known[number] + known[number + 1][:5]))
        places = [omission.box for omission in omissions if omission.page == number and omission.box]
        for *corners, text in re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', page):
            left, top, right, bottom = map(float, corners)
            x, y = (left + right) / 2 / width, (top + bottom) / 2 / height
            if not any(box[0] <= x <= box[2] and box[1] <= y <= box[3] for box in places):
                # A row of one character is a rule, or a symbol font's squares.
                found = [word for word in words(html.unescape(text)) if len(set(word)) > 1]
                yield from ((number, word) for word in found if word not in letters)


def repeated(data, times):
    source, longer, saved = pdfium.PdfDocument(data), pdfium.PdfDocument.new(), io.BytesIO()
    for _ in range(times):
        longer.import_pages(source)
    longer.save(saved)
    return saved.getvalue()


def peak_megabytes(data):
    tracemalloc.start()
    read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main():
    paths = sorted(Path(os.environ["LEXREADER_CORPUS"], "files").glob("*.pdf"))
    files = {path: data for path in paths if len(bare_text(data := path.read_bytes())) > 1000}
    lengths = {path: len(pdfium.PdfDocument(data)) for path, data in files.items()}
    print("| file | pages | PDFium, s | LexReader, s | ratio | words kept | words confirmed |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for path, data in files.items():
        bare, ours = seconds(bare_text, data), seconds(read, data)
        shares = [f"{s:.2%}" for s in fidelity(path, read(data).text)] if shutil.which("pdftotext") else "--"
        cells = [path.name, str(lengths[path]), f"{bare:.3f}", f"{ours:.3f}", f"{ours / bare:.1f}", *shares]
        print("| " + " | ".join(cells) + " |")

    longest, shown = max(files, key=lengths.get), []
    start = time.process_time()
    read(files[longest], preview=lambda _: shown.append(time.process_time() - start))
    print(f"\nPreview of {longest.name} after {shown[0]:.3f} s.\n")

    print("| pages | s | Python's peak memory, MB |\n|--:|--:|--:|")
    base = min(files, key=lambda path: abs(lengths[path] - 17))
    for times in (2, 20):
        data = repeated(files[base], times)
        print(f"| {times * lengths[base]} | {seconds(read, data):.2f} | {peak_megabytes(data):.1f} |")


if __name__ == "__main__":
    main()
