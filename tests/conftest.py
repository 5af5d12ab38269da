import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # where the offscreen platform looks for no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
os.environ["LANGUAGE"] = "en"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the user's own library."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LEXREADER_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("LEXREADER_CORPUS"):
        pytest.skip("LEXREADER_CORPUS does not point to a corpus folder")
    return Path(os.environ["LEXREADER_CORPUS"])
