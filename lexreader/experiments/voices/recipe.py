"""How the shipped model of voices is trained."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor

from lexreader.core.progress import Progress, silent
from lexreader.experiments.voices.dataset import Source, VoicedDecision
from lexreader.experiments.voices.network import Network
from lexreader.model.arrays import Flags, Indices, Weights
from lexreader.model.encoders.registry import shipped_table
from lexreader.model.voices.features import NO_TOKEN, VoiceFeatures, unpacked

_ALONE_LOSS = 0.3
_WARM_UP = 0.05
_OVERHANG = 8  # how far a window may reach past the labelled sentences


def _default_shares() -> dict[Source, float]:
    return {Source.MODEL: 0.66, Source.UK: 0.1, Source.STRASBOURG: 0.06, Source.PARTS: 0.18}


@dataclass(frozen=True)
class Recipe:
    """The network's size and the training schedule. A step learns from `batch` windows of sentences."""

    width: int = 96
    layers: int = 2
    hidden: int = 64
    steps: int = 800
    batch: int = 8
    window: int = 48
    rate: float = 3e-3
    decay: float = 0.1
    dropout: float = 0.2
    hidden_tokens: float = 0.1  # the share of tokens whose vector is hidden
    hidden_marks: float = 0.1  # the same for their cues, since no list is complete
    shares: Mapping[Source, float] = field(default_factory=_default_shares)


def fit(
    decisions: Sequence[VoicedDecision], recipe: Recipe, seed: int = 0, progress: Progress = silent
) -> tuple[Weights, Weights]:
    """The sentence reader's weights and the tagger's, trained together."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    random = np.random.default_rng(seed)
    draw = _sampler([d for d in decisions if len(d.allowed) >= recipe.window], recipe, random)
    sizes = shipped_table().vectors(np.zeros(1, int)).shape[1], decisions[0].features.context.shape[1]
    network = Network(*sizes, recipe.width, recipe.layers, recipe.hidden, recipe.dropout)
    optimiser = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.99), weight_decay=recipe.decay, fused=True
    )
    for step in range(recipe.steps):
        progress("Training", step, recipe.steps)
        shape = min((step + 1) / (_WARM_UP * recipe.steps), 1 - step / recipe.steps)
        optimiser.param_groups[0]["lr"] = recipe.rate * shape
        optimiser.zero_grad()
        _loss(network, [draw() for _ in range(recipe.batch)], recipe, random).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
    return network.weights()


def _sampler(
    decisions: Sequence[VoicedDecision], recipe: Recipe, random: np.random.Generator
) -> Callable[[], tuple[VoiceFeatures, Flags]]:
    """Draws windows of sentences, each source by its share and each decision by the root of its labels."""
    labelled = [np.flatnonzero(decision.allowed.any(axis=1)) for decision in decisions]
    sizes = np.sqrt([len(rows) for rows in labelled])
    totals: Counter[Source] = Counter()
    for decision, size in zip(decisions, sizes, strict=True):
        totals[decision.source] += size
    chances = sizes * [recipe.shares[decision.source] / totals[decision.source] for decision in decisions]

    def draw() -> tuple[VoiceFeatures, Flags]:
        index = random.choice(len(decisions), p=chances / chances.sum())
        decision, rows = decisions[index], labelled[index]
        first = random.choice(rows) - recipe.window // 2
        first = max(min(first, rows[-1] + _OVERHANG - recipe.window), rows[0] - _OVERHANG)
        first = min(max(first, 0), len(decision.allowed) - recipe.window)
        window = slice(first, first + recipe.window)
        return decision.features.take(window), decision.allowed[window]

    return draw


def _loss(
    network: Network,
    batch: Sequence[tuple[VoiceFeatures, Flags]],
    recipe: Recipe,
    random: np.random.Generator,
) -> Tensor:
    tokens, marks, context, _ = map(np.stack, zip(*(features for features, _ in batch), strict=True))
    allowed = torch.from_numpy(np.stack([allowed for _, allowed in batch]))
    words = _read(network, np.concatenate(tokens), np.concatenate(marks), recipe, random)
    scores, alone = network(words.view(len(batch), recipe.window, -1), torch.from_numpy(context).float())
    return _partial_loss(scores, allowed) + _ALONE_LOSS * _partial_loss(alone, allowed)


def _read(
    network: Network, tokens: Indices, marks: Indices, recipe: Recipe, random: np.random.Generator
) -> Tensor:
    shown = np.where(random.random(tokens.shape) < recipe.hidden_tokens, NO_TOKEN, tokens)
    ids, rows = np.unique(shown, return_inverse=True)
    vectors = shipped_table().vectors(ids) * (ids != NO_TOKEN)[:, None]
    flags = unpacked(marks * (random.random(marks.shape) >= recipe.hidden_marks))
    with torch.autocast("cpu", torch.bfloat16):
        return network.read(*map(torch.from_numpy, (vectors, rows, flags, tokens != NO_TOKEN))).float()


def _partial_loss(scores: Tensor, allowed: Tensor) -> Tensor:
    """Cross-entropy of the allowed voices' summed probability, over the labelled sentences."""
    known = allowed.any(2)
    scores, allowed = scores[known], allowed[known]
    return (scores.logsumexp(1) - scores.masked_fill(~allowed, -1e9).logsumexp(1)).mean()
