"""How the network of voices steps down its gradient. It needs torch."""

import numpy as np
import torch
from torch import Tensor

from lexreader.experiments.voices.network import Network
from lexreader.model.training.trainer import orthogonalised

_LARGE = ("token", "convolutions", "projection", "gru")
_ORTHOGONAL = 0.2  # the size of such a step, by the rate


class Optimiser:
    """AdamW, with orthogonal steps (Muon) for the large matrices. torch's own Muon needs bfloat16."""

    def __init__(self, network: Network, decay: float) -> None:
        named = dict(network.named_parameters())
        large = [name for name, weights in named.items() if weights.ndim == 2 and name.startswith(_LARGE)]
        self._large: list[tuple[Tensor, Tensor]] = [(named[n], torch.zeros_like(named[n])) for n in large]
        rest = [weights for name, weights in named.items() if name not in large]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=decay, fused=True)
        self._decay = decay

    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weights, mean in self._large:
            assert weights.grad is not None
            ahead = mean.lerp_(weights.grad, 0.1).lerp(weights.grad, 0.1)
            direction = torch.from_numpy(orthogonalised(ahead.numpy(), np.matmul))
            weights.data.mul_(1 - rate * self._decay).sub_(direction, alpha=rate * _ORTHOGONAL)
