"""The largest input that is read. Anything larger is refused before the work starts."""

from lexreader.core.errors import UnreadableFile

MAX_FILE_BYTES = 250_000_000
MAX_INFLATED_BYTES = 500_000_000
MAX_PAGES = 5_000
MAX_CHARACTERS = 12_000_000


def check_characters(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise UnreadableFile(f"It holds more than {MAX_CHARACTERS:,} characters, which is the limit.")
