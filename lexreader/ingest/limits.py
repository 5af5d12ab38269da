"""The largest input that is read. Anything larger is refused before the work starts."""

MAX_FILE_BYTES = 250_000_000
MAX_INFLATED_BYTES = 500_000_000
MAX_PAGES = 5_000
MAX_CHARACTERS = 12_000_000
