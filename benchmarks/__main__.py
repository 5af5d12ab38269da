"""LexReader's speed, as Markdown tables. LEXREADER_CORPUS names the folder of decisions.

The other modules here each look closer at one subject: python -m benchmarks.NAME
"""

import compileall
import platform
import time
from argparse import ArgumentParser
from importlib import import_module
from os import environ
from pathlib import Path

import lexreader
from lexreader.app.batch.workers import usable_cores

PARTS = {"targets": "Musts and goals", "window": "The window", "features": "Every feature", "scans": "Scans"}


def main():
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    parts = parser.parse_args().parts or PARTS
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}")
    if "LEXREADER_CORPUS" not in environ:
        parser.error("set LEXREADER_CORPUS to the folder of decisions")
    for folder in (Path(lexreader.__file__).parent, Path(__file__).parent):
        compileall.compile_dir(folder, quiet=1)  # as installing does
    began = time.perf_counter()
    machine = f"{platform.system()} {platform.machine()}, {usable_cores()} cores"
    print(f"{machine}, Python {platform.python_version()}")
    for part in parts:
        print(f"\n## {PARTS[part]}\n", flush=True)
        import_module(f"{__package__}.{part}").main()
    print(f"\nMeasured in {time.perf_counter() - began:.0f} s.")


if __name__ == "__main__":
    main()
