"""Finding an encoder by the name in a model's manifest."""

from functools import cache

from lexreader.core.errors import ModelError
from lexreader.model.encoder import Encoder
from lexreader.model.token_table import TokenTable
from lexreader.paths import SHIPPED_MODEL


def load_encoder(name: str) -> Encoder:
    if name != TokenTable.name:
        raise ModelError(f"The model needs the encoder {name}, which is not installed.")
    return _shipped_table()


@cache
def _shipped_table() -> TokenTable:
    return TokenTable.load(SHIPPED_MODEL)
