"""Choosing how training multiplies large matrices. With torch, some processors do it faster in bfloat16."""

from functools import partial
from importlib.util import find_spec
from timeit import repeat

import numpy as np
from threadpoolctl import threadpool_limits

from lexreader.model.arrays import Floats, Product

_WORTH_ITS_ROUNDING = 1.5  # times as fast


def fastest_product() -> Product:
    """By trial: bfloat16 is four times as fast where it is built in, and far slower elsewhere."""
    if find_spec("torch") and _seconds(_bfloat16_product) * _WORTH_ITS_ROUNDING < _seconds(np.matmul):
        return _bfloat16_product
    return np.matmul


def _bfloat16_product(left: Floats, right: Floats) -> Floats:
    """`left @ right` to about three digits, which is enough for training."""
    import torch

    product: Floats = (torch.from_numpy(left).bfloat16() @ torch.from_numpy(right).bfloat16()).float().numpy()
    return product


def _seconds(product: Product) -> float:
    matrix = np.ones((512, 512), np.float32)
    with threadpool_limits(1):
        return min(repeat(partial(product, matrix, matrix), number=1, repeat=5))
