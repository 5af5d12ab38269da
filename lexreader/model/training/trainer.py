"""The one trainer: AdamW over batches of decisions, for the shipped model and a user's alike."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from lexreader.core.progress import Progress, silent
from lexreader.i18n import pgettext
from lexreader.model.arrays import Floats, Product, Weights
from lexreader.model.training.network import Example, loss_and_gradients

_LONGEST_GRADIENT = 1.0
_WARM_UP = 0.05
_LARGE_MATRICES = ("projection", "gru_input", "gru_state")


@dataclass(frozen=True)
class Schedule:
    """How long and how fast to train."""

    epochs: int = 20
    batch: int = 16
    rate: float = 4e-3
    decay: float = 0.2
    dropout: float = 0.15
    frozen: tuple[str, ...] = ()  # the weights that stay as they are
    anneal: bool = True  # warm up, then fall to nothing; otherwise the rate is constant
    orthogonal: float = (
        0  # above 0, the large matrices take orthogonal steps (Muon) of this size, by the rate
    )


class Epoch(NamedTuple):
    """The mean loss of one pass, and the weights after it."""

    number: int
    loss: float
    weights: Weights


def train(
    start: Weights,
    examples: Callable[[np.random.Generator], Sequence[Callable[[], Example]]],
    schedule: Schedule,
    random: np.random.Generator,
    progress: Progress = silent,
    product: Product = np.matmul,
) -> Iterator[Epoch]:
    """Yield after each epoch, so that the caller can plot, validate or stop. `start` is left as it is.

    `examples` draws one epoch's decisions. Each is built when its batch comes up, to keep memory level.
    """
    weights = {name: array.copy() for name, array in start.items()}
    optimiser = _AdamW(weights, schedule, product)
    keep = _dropout(schedule.dropout, random)
    for epoch in range(schedule.epochs):
        drawn = examples(random)
        batches = np.array_split(random.permutation(len(drawn)), -(-len(drawn) // schedule.batch))
        losses = []
        # The products are too small to share out: more threads only wait for each other.
        with threadpool_limits(1):
            for number, batch in enumerate(batches):
                step, steps = epoch * len(batches) + number, schedule.epochs * len(batches)
                progress(pgettext("progress", "Training"), step, steps)
                loss, gradients = loss_and_gradients(
                    weights, [drawn[index]() for index in batch], keep, product
                )
                shape = min((step + 1) / (_WARM_UP * steps), 1 - step / steps) if schedule.anneal else 1
                moving = {name: one for name, one in gradients.items() if name not in schedule.frozen}
                optimiser.step(moving, schedule.rate * shape)
                losses.append(loss)
        yield Epoch(
            epoch + 1, float(np.mean(losses)), {name: array.copy() for name, array in weights.items()}
        )


def _dropout(rate: float, random: np.random.Generator) -> Callable[[Floats], Floats]:
    # Drawing every mask afresh would cost as much as the network, so masks are cut from one long draw.
    drawn = (random.random(1 << 22, np.float32) >= rate) / np.float32(1 - rate)

    def keep(like: Floats) -> Floats:
        nonlocal drawn
        if 2 * like.size > len(drawn):
            drawn = np.resize(drawn, 3 * like.size)
        offset = random.integers(len(drawn) - like.size)
        mask: Floats = drawn[offset : offset + like.size].reshape(like.shape)
        return mask

    return keep


class _AdamW:
    def __init__(self, weights: Weights, schedule: Schedule, product: Product) -> None:
        self._weights = weights
        self._decay, self._orthogonal = schedule.decay, schedule.orthogonal
        self._product = product
        self._mean = {name: np.zeros_like(array) for name, array in weights.items()}
        self._square = {name: np.zeros_like(array) for name, array in weights.items()}
        self._steps = 0

    def step(self, gradients: Weights, rate: float) -> None:
        self._steps += 1
        length = sum(float(np.vdot(gradient, gradient)) for gradient in gradients.values()) ** 0.5
        clip = min(1.0, _LONGEST_GRADIENT / (length + 1e-12))
        unbiased = rate * (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, gradient in gradients.items():
            mean, square, weight = self._mean[name], self._square[name], self._weights[name]
            mean += 0.1 * (clip * gradient - mean)
            if not name.endswith("bias"):
                weight *= 1 - rate * self._decay
            if self._orthogonal and name in _LARGE_MATRICES:
                ahead = mean + 0.1 * (clip * gradient - mean)
                weight -= rate * self._orthogonal * orthogonalised(ahead, self._product)
            else:
                square += 0.01 * (np.square(clip * gradient) - square)
                weight -= unbiased * mean / (np.sqrt(square) + 1e-8)


def orthogonalised(matrices: Floats, product: Product) -> Floats:
    """The same directions, all about equally strong, with entries near size 1 (by Newton-Schulz)."""
    if matrices.shape[-2] > matrices.shape[-1]:
        return orthogonalised(matrices.mT, product).mT
    found: Floats = matrices / (np.linalg.norm(matrices, axis=(-2, -1), keepdims=True) + 1e-12)
    for __ in range(5):
        gram = product(found, found.mT)
        found = 3.4445 * found + product(2.0315 * product(gram, gram) - 4.775 * gram, found)
    found *= matrices.shape[-1] ** 0.5
    return found
