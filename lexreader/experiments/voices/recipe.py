"""How the shipped model of voices is trained."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from lexreader.core.progress import Progress, silent
from lexreader.core.voice import VOICES
from lexreader.experiments.voices.dataset import Source, VoicedDecision
from lexreader.experiments.voices.network import Network
from lexreader.experiments.voices.optimiser import Optimiser
from lexreader.experiments.voices.sampling import Sampler, Window
from lexreader.model.arrays import Indices
from lexreader.model.encoders.registry import shipped_table
from lexreader.model.onnx_graph import write_graph
from lexreader.model.voices.features import NO_TOKEN, unpacked
from lexreader.model.voices.model import VoiceNetwork
from lexreader.model.voices.reader import token_vectors

_SHARES = {Source.MODEL: 0.76, Source.UK: 0.17, Source.STRASBOURG: 0.07}
# A second loss straight from the projection makes it read the sentence, not only lean on its neighbours.
_ALONE_LOSS = 0.3
_WARM_UP = 0.05


@dataclass(frozen=True)
class Recipe:
    """The network's size and the training schedule."""

    width: int = 96
    layers: int = 2
    hidden: int = 64
    least_decisions: int = 10  # a rarer token tells of the subject, which the network would learn by heart
    steps: int = 1400
    window: int = 64  # sentences
    stretches: int = 4  # windows a step, as they stand in decisions
    splices: int = 3  # and spliced from many
    borrowing: float = 0.4
    rate: float = 5e-3
    decay: float = 0.1
    dropout: float = 0.2
    hidden_tokens: float = 0.2  # the share of tokens whose vector is hidden
    hidden_marks: float = 0.1  # the same for their cues, since no list is complete
    hidden_surroundings: float = 0.25  # and the share of windows, since many files lose their layout


def fit(
    decisions: Sequence[VoicedDecision], recipe: Recipe, seed: int = 0, progress: Progress = silent
) -> VoiceNetwork:
    """Train one network, its sentence reader and its tagger together, on one core."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    random = np.random.default_rng(seed)
    sampler = Sampler(decisions, _SHARES, recipe.window, random)
    vocabulary = _common_tokens(decisions, recipe.least_decisions)
    *_, context, around = decisions[0].features
    sizes = shipped_table().vectors(vocabulary[:1]).shape[1], context.shape[1] + around.shape[1]
    network = Network(*sizes, recipe.width, recipe.layers, recipe.hidden, recipe.dropout)
    optimiser = Optimiser(network, recipe.decay)
    for step in range(recipe.steps):
        progress(f"Training network {seed + 1}", step, recipe.steps)
        windows = [sampler.stretch() for _ in range(recipe.stretches)]
        windows += [sampler.splice(recipe.borrowing) for _ in range(recipe.splices)]
        batch = Window._make(map(np.stack, zip(*windows, strict=True)))
        words = _read(network, batch, vocabulary, recipe, random)
        around = batch.surroundings * (random.random((len(windows), 1, 1)) >= recipe.hidden_surroundings)
        network.zero_grad()
        steps, alone = network(words, torch.from_numpy(np.dstack([batch.context, around])).float())
        _loss(steps, alone, torch.from_numpy(batch.evidence)).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step(recipe.rate * min((step + 1) / (_WARM_UP * recipe.steps), 1 - step / recipe.steps))
    reader, tagger = network.weights()
    return VoiceNetwork(vocabulary, reader, write_graph(tagger))


def _common_tokens(decisions: Sequence[VoicedDecision], least: int) -> Indices:
    used = [np.unique(decision.features.tokens[decision.allowed.any(axis=1)]) for decision in decisions]
    ids, counts = np.unique(np.concatenate(used), return_counts=True)
    common: Indices = ids[(counts >= least) & (ids != NO_TOKEN)]
    return common


def _read(
    network: Network, batch: Window, vocabulary: Indices, recipe: Recipe, random: np.random.Generator
) -> Tensor:
    tokens, marks = np.concatenate(batch.tokens), np.concatenate(batch.marks)
    shown = np.where(random.random(tokens.shape) < recipe.hidden_tokens, NO_TOKEN, tokens)
    flags = unpacked(marks * (random.random(marks.shape) >= recipe.hidden_marks))
    inputs = *token_vectors(shown, vocabulary, shipped_table()), flags, tokens != NO_TOKEN
    return network.read(*map(torch.from_numpy, inputs)).unflatten(0, batch.tokens.shape[:2])


def _loss(steps: Tensor, alone: Tensor, evidence: Tensor) -> Tensor:
    """How badly the labels are explained: as whole chains, sentence by sentence, and by each alone."""
    known = evidence.any(2)
    evidence = evidence + ~known[..., None]
    chains = _log_total(steps) - _log_total(steps + evidence.log()[:, :, None])

    def surprise(probabilities: Tensor) -> Tensor:
        return -(probabilities * evidence).sum(2).log()[known].mean()

    return chains.sum() / known.sum() + surprise(_marginals(steps)) + _ALONE_LOSS * surprise(alone.softmax(2))


def _scaled(steps: Tensor) -> tuple[Tensor, Tensor]:
    """Each step's weights, at most 1, and the logarithm of what was divided out."""
    largest = steps.detach().amax((2, 3), keepdim=True)
    return (steps - largest).exp() + 1e-12, largest.sum((1, 2, 3))


def _log_total(steps: Tensor) -> Tensor:
    """The logarithm of the summed weight of all paths. A window's length must be a power of two."""
    weights, total = _scaled(steps)
    while weights.shape[1] > 1:
        weights = weights[:, 0::2] @ weights[:, 1::2]
        scale = weights.sum((2, 3), keepdim=True)
        weights, total = weights / scale, total + scale.log().sum((1, 2, 3))
    return total


def _marginals(steps: Tensor) -> Tensor:
    """Each sentence's probabilities given all the others. Both directions advance in one product."""
    weights, _ = _scaled(steps)
    states = [torch.ones(2 * len(steps), 1, len(VOICES))]
    for step in torch.cat([weights, weights.flip(1).transpose(2, 3)]).unbind(1):
        state = torch.bmm(states[-1], step)
        states.append(state / state.sum(2, keepdim=True))
    forward, backward = torch.cat(states, 1).chunk(2)
    joint = forward[:, 1:] * backward[:, :-1].flip(1)
    return joint / joint.sum(2, keepdim=True)
