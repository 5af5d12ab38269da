"""Large matrix products in bfloat16, which some processors do four times as fast. It needs torch."""

import torch

from lexreader.model.arrays import Floats


def bfloat16_product(left: Floats, right: Floats) -> Floats:
    """`left @ right` to about three digits, which is enough for training."""
    product: Floats = (torch.from_numpy(left).bfloat16() @ torch.from_numpy(right).bfloat16()).float().numpy()
    return product
