from tests.gui.conftest import cued, launch, pytest_collection_modifyitems, reader, user  # noqa: F401
