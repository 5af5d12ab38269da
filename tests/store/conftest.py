import pytest

from lexreader.app.library.library import Library
from lexreader.ingest.prose.plain import read_text
from tests.store.cases import TEXT


@pytest.fixture
def library():
    return Library()


@pytest.fixture
def source(tmp_path):
    return tmp_path / "oakes.txt"


@pytest.fixture
def decision(library, source):
    return library.open(read_text(TEXT), source)


@pytest.fixture
def store(home):
    return home / "library" / "library.sqlite"
