"""What lexreader.spec and bundle.py put into the bundle, and what they keep out."""

WINDOWED, CONSOLE = "LexReader", "lexreader-cli"  # distinct even where case is ignored
BUNDLED = "lexreader/bundled"  # where lexreader.paths looks

# As PyInstaller lists a file: its place in the bundle, its source, and its kind.
Entry = tuple[str, str, str]
