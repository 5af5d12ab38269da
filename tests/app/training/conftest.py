import pytest

from lexreader.app.models.store import ModelStore, load_model
from lexreader.app.training.train import TrainOptions
from lexreader.app.training.train import train as train_model
from lexreader.model.training.finetune import FinetuneOptions, finetune
from tests.app.training.courts import examples


@pytest.fixture
def store():
    return ModelStore()


@pytest.fixture
def train(store):
    def train(material, name="Mine", watch=lambda step: None, **plan):
        return train_model(store, load_model(), material, TrainOptions(name, **plan), watch)

    return train


@pytest.fixture(scope="session")
def harbour_model():
    harbour = [example.finetune_example(None) for example in examples("harbour", range(2))]
    return finetune(load_model("default"), harbour, "Harbour", FinetuneOptions())
