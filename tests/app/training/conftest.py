import pytest

from lexreader.app.model_shelf import ModelShelf
from lexreader.app.models import load_model
from lexreader.app.training.teaching import Plan, teach
from lexreader.model.training.finetune import FinetuneOptions, finetune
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
    examples = [specimen.finetune_example(None) for specimen in specimens("harbour", range(2))]
    return finetune(load_model("default"), examples, "Harbour", FinetuneOptions())
