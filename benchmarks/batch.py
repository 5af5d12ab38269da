"""A batch of 10,000 decisions with broken files among them, killed half way and resumed. It takes minutes.

Pass a smaller number for a quick run. Needs `pip install psutil`, and Linux or macOS.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

BROKEN = (b"", b"%PDF-1.7\n1 0 obj <<", b"PK\x03\x04 cut short", bytes(range(256)) * 8)
ONE_IN = 200
_SAMPLE = 500


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    complaints: list[str]


def fill(folder, corpus, count):
    """The corpus's decisions over and over, each copy with other numbers. Gives the sound and the broken."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(corpus.glob("lexrosetta/data/*/texts/*"))]
    chance = random.Random(0)
    chance.shuffle(texts)
    sound, broken = [], []
    for number in range(count):
        path = folder / f"{number // _SAMPLE:02}" / f"{number:05}.txt"
        path.parent.mkdir(exist_ok=True)
        if number % ONE_IN == ONE_IN // 2:
            path.write_bytes(BROKEN[len(broken) % len(BROKEN)])
            broken.append(str(path))
        else:
            text = texts[number % len(texts)]
            for digit in chance.sample("123456789", 2):
                text = text.replace(digit, str(chance.randrange(1, 10)))
            path.write_text(f"{text}\nCopy {number}\n", encoding="utf-8")
            sound.append(str(path))
    return sound, broken


def lexreader(*arguments, kill_when=lambda: False):
    """Memory is the sum over all of the command's processes, with shared pages counted in each."""
    before, began, peak = _cpu_of_children(), time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as errors:
        command = psutil.Popen([sys.executable, "-m", "lexreader", *map(str, arguments)], stderr=errors)
        while command.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (command, *command.children())))
            if kill_when():
                command.kill()
            with suppress(psutil.TimeoutExpired):
                command.wait(0.25)
        errors.seek(0)
        complaints = [line.split(": ")[1] for line in errors if line.startswith("lexreader: ")]
    return Run(time.perf_counter() - began, _cpu_of_children() - before, peak / 1e6, complaints)


def _cpu_of_children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _lines(path):
    with path.open("rb") as file:
        return sum(line.endswith(b"\n") for line in file)


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        os.environ["LEXREADER_HOME"] = str(root / "home")
        (folder := root / "decisions").mkdir()
        sound, broken = fill(folder, Path(os.environ["LEXREADER_CORPUS"]), count)
        few = min(count, _SAMPLE)
        one, two = (
            lexreader("segment", folder / "00", "-o", root / f"{jobs}.jsonl", "--jobs", jobs)
            for jobs in (1, 2)
        )
        assert (root / "1.jsonl").read_bytes() == (root / "2.jsonl").read_bytes()

        output, half = root / "all.jsonl", (root / "1.jsonl").stat().st_size * count / few / 2
        lexreader(
            "segment",
            folder,
            "-o",
            output,
            kill_when=lambda: any(p.stat().st_size > half for p in root.glob(".*.partial")),
        )
        assert not output.exists()
        kept = _lines(next(root.glob(".*.partial")))
        resumed = lexreader("segment", folder, "-o", output)
        with output.open(encoding="utf-8") as lines:
            assert [json.loads(line)["source"] for line in lines] == sound
        assert resumed.complaints == broken
        with output.open("rb") as whole:
            assert whole.read((root / "1.jsonl").stat().st_size) == (root / "1.jsonl").read_bytes()

        small = min(sound[:few], key=os.path.getsize)
        starts = []
        for _ in range(5):
            began = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "lexreader", "segment", small], stdout=subprocess.DEVNULL, check=True
            )
            starts.append(time.perf_counter() - began)
        added = lexreader("add", folder / "00")

    print("| run | files | a second | a CPU second | peak memory, MB |\n|---|---|---|---|---|")
    for name, files, run in (
        ("--jobs 1", few, one),
        ("--jobs 2", few, two),
        ("resumed, all cores", count - kept, resumed),
        ("added to the library, all cores", few, added),
    ):
        rates = f"{files / run.seconds:.1f} | {files / run.cpu_seconds:.1f}"
        print(f"| {name} | {files:,} | {rates} | {run.peak_megabytes:.0f} |")
    print(f"\nTwo jobs against one: {one.seconds / two.seconds:.2f} times as fast, with the same bytes.")
    print(
        f"Killed after {kept:,} of {count:,}, then resumed: {len(sound):,} decisions once each and in order,"
    )
    print(f"and the {len(broken)} broken files listed. One small file, whole command: {min(starts):.2f} s.")


if __name__ == "__main__":
    main()
