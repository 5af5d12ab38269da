import pytest

from lexreader.ingest.formats import read_file


@pytest.fixture
def read(tmp_path):
    """Read content as a file whose name says nothing about its format."""

    def read_content(content):
        path = tmp_path / "decision.bin"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path)

    return read_content
