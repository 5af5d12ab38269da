"""The table of commands, and what all of them share: errors are one sentence and a non-zero exit."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from lexreader import __version__
from lexreader.core.errors import LexReaderError

# Each is a module here, with `add_arguments(parser)` and `run(options) -> int`, imported only when called.
COMMANDS = {
    "segment": "label decisions and export them",
    "add": "add decisions to the library",
    "search": "search the library",
    "train": "teach a model from corrected or labelled decisions",
    "models": "list, activate, share or delete models",
    "encoder": "list, add or remove sentence encoders",
    "experiments": "run both papers' experiments",
    "evaluate": "measure a model on labelled decisions",
    "rebuild": "train the shipped model again from a corpus folder",
}
_INTERRUPTED = 130


def is_command(arguments: Sequence[str]) -> bool:
    return bool(arguments) and arguments[0] in (*COMMANDS, "-h", "--help", "--version")


def run_command(arguments: Sequence[str]) -> int:
    import argparse

    parser = argparse.ArgumentParser(
        prog="lexreader",
        usage="%(prog)s [FILE ...]\n       %(prog)s COMMAND ...",
        description="Colour-codes court decisions. Without a command, it opens the files in the reader.",
    )
    parser.add_argument("--version", action="version", version=f"LexReader {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="lexreader")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if name == arguments[0]:
            module = import_module(f"{__package__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
        return status
    except LexReaderError as error:
        complain(str(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would try the pipe once more on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"{error.filename or 'The output'}: {error.strerror}.")
    return 1


def complain(message: str) -> None:
    print(f"lexreader: {message}", file=sys.stderr)
