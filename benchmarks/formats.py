"""Time and memory of import in each format but PDF, at two sizes: python -m benchmarks.formats

The baseline only takes the text out: it decodes the file, or unpacks it, and deletes its markup. Each
measurement has a process of its own, so that memory peaks are its own too.
"""

import io
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from itertools import cycle, islice
from pathlib import Path
from shutil import which

from lexreader.ingest.formats import read_file
from tests.ingest.samples import FIXTURES, PARAGRAPHS, WRITERS

SIZES = (400_000, 4_000_000)


def paragraphs(characters):
    corpus = os.environ.get("LEXREADER_CORPUS")
    source = read_file(Path(corpus, "files/uk-uksc-2.xml")).text.split("\n") if corpus else PARAGRAPHS
    return list(islice(cycle(source), characters * len(source) // sum(map(len, source))))


def write_samples(folder, characters):
    text = paragraphs(characters)
    files = {name: folder / f"{characters}.{name}" for name in WRITERS}
    for name, path in files.items():
        path.write_bytes(WRITERS[name](text))
    if which("soffice"):
        profile = f"-env:UserInstallation={folder.as_uri()}/profile"
        convert = ["soffice", profile, "--headless", "--convert-to", "doc", "--outdir", folder, files["docx"]]
        subprocess.run(convert, check=True, capture_output=True)
        files["doc"] = files["docx"].with_suffix(".doc")
    return files


def bare_text(path):
    data = path.read_bytes()
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        data = archive.read(max(archive.infolist(), key=lambda member: member.file_size))
    return re.sub(r"<[^>]*>|\\\w+|[{}]", "", data.decode("utf-8", "ignore"))


def seconds(function, path):
    start = time.process_time()
    function(path)
    return time.process_time() - start


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # getrusage starts from the parent's peak on Linux
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure(path):
    name = path.suffix[1:]
    tiny = path.with_stem("tiny")
    tiny.write_bytes(
        WRITERS[name](PARAGRAPHS) if name in WRITERS else (FIXTURES / "revised-fictional.doc").read_bytes()
    )
    read_file(tiny)  # loads the libraries
    before = peak_megabytes()
    ours = min(seconds(read_file, path) for _ in range(3))
    print(ours, peak_megabytes() - before, min(seconds(bare_text, path) for _ in range(3)))


def main():
    print(f"| Format | {SIZES[0]:,} characters | {SIZES[1]:,} | Growth | Added memory | Bare text, larger |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        small, large = (write_samples(Path(folder), size) for size in SIZES)
        for name in small:
            commands = ([sys.executable, "-m", __spec__.name, files[name]] for files in (small, large))
            (quick, light, _), (slow, heavy, bare) = (
                map(float, subprocess.check_output(command).split()) for command in commands
            )
            print(
                f"| {name.upper()} | {quick * 1e3:.0f} ms | {slow * 1e3:.0f} ms | {slow / quick:.1f}× "
                f"| {light:.1f} MB, {heavy:.1f} MB | {bare * 1e3:.0f} ms |"
            )


if __name__ == "__main__":
    measure(Path(sys.argv[1])) if sys.argv[1:] else main()
