"""The largest input that is read. Anything larger is refused before the work starts."""

from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _

MAX_FILE_BYTES = 250_000_000
MAX_INFLATED_BYTES = 500_000_000
MAX_PAGES = 5_000
MAX_CHARACTERS = 12_000_000
MAX_TAGS = 10_000_000
MAX_NESTING = 2_000


def check_characters(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise UnreadableFile(
            _("It holds more than {max_characters:,} characters, which is the limit.").format(
                max_characters=MAX_CHARACTERS
            )
        )


def check_tags(count: int) -> None:
    """Parsed markup takes memory by the tag, however little text it holds."""
    if count > MAX_TAGS:
        raise UnreadableFile(
            _("Its markup has more than {max_tags:,} tags, which is the limit.").format(max_tags=MAX_TAGS)
        )
