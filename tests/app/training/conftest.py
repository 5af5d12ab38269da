import pytest

from lexreader.app.model_shelf import ModelShelf
from lexreader.app.models import load_model
from lexreader.app.training.teaching import Plan, teach
from lexreader.model.tuning import Tuning, tune
from tests.app.training.courts import specimens


@pytest.fixture
def shelf():
    return ModelShelf()


@pytest.fixture
def train(shelf):
    def train(material, name="Mine", watch=lambda step: None, **plan):
        return teach(shelf, load_model(), material, Plan(name, **plan), watch)

    return train


@pytest.fixture(scope="session")
def harbour_model():
    exercises = [specimen.exercise(None) for specimen in specimens("harbour", range(2))]
    return tune(load_model("default"), exercises, "Harbour", Tuning())
