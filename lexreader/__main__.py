"""`lexreader`: a command if the first word is one, else the window."""

import os
import sys
from collections.abc import Sequence

from lexreader.cli.main import is_command, run_command


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Our matrices are small: BLAS's threads would only spin, and take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if is_command(arguments):
        return run_command(arguments)
    from lexreader.gui.application import run

    return run(arguments)


if __name__ == "__main__":
    sys.exit(main())
