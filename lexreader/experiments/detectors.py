"""Learning the token table's word detectors, in torch, which only rebuilding needs.

A small network labels single sentences from the tagger's other columns and from the detectors' strongest
responses, so the detectors learn the words that a sentence's mean vector loses.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from lexreader.app.training.examples import TrainingExample
from lexreader.model.arrays import Flags, Floats, Indices
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.features import basic_input
from lexreader.model.scheme import PART_SCHEME

DETECTORS = 64
_READ = 128  # of a token's numbers
_TOKENS, _OPENING = 40, 30  # a longer sentence loses its middle
_SENTENCES_A_DECISION = 150
_HIDDEN, _EPOCHS, _BATCH, _RATE, _DECAY, _DROPOUT = 192, 3, 512, 3e-3, 0.3, 0.2


class _Sentences(NamedTuple):
    inputs: Floats
    tokens: Indices
    allowed: Flags
    importance: Floats


def learn_detectors(decisions: Sequence[TrainingExample], table: TokenTable) -> Floats:
    """A column of weights for each detector, with the biases as the last row."""
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    drawn = zip(*(_sample(decision, table, random) for decision in decisions), strict=True)
    inputs, tokens, allowed, importance = (torch.from_numpy(np.concatenate(column)) for column in drawn)
    ids, tokens = tokens.unique(return_inverse=True)
    vectors = torch.from_numpy(table.vectors(ids.numpy())[:, :_READ].copy())
    detectors = nn.Linear(_READ, DETECTORS)
    head = nn.Sequential(
        nn.Linear(inputs.shape[1] + DETECTORS, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, len(PART_SCHEME))
    )
    optimiser = torch.optim.AdamW([*detectors.parameters(), *head.parameters()], _RATE, weight_decay=_DECAY)
    batches = [batch for _ in range(_EPOCHS) for batch in torch.randperm(len(inputs)).split(_BATCH)]
    for step, batch in enumerate(batches):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - step / len(batches))
        used, rows = tokens[batch].unique(return_inverse=True)
        found = functional.embedding_bag(rows, detectors(vectors[used]), mode="max").relu()
        # Now and then the detectors have to label a sentence alone.
        others = inputs[batch].float() * (torch.rand(len(batch), 1) > _DROPOUT)
        scores = head(torch.cat([others, found], 1)).log_softmax(1)
        loss = -scores.masked_fill(~allowed[batch], -1e9).logsumexp(1) @ importance[batch] / len(batch)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    learned: Floats = torch.cat([detectors.weight.T, detectors.bias[None]]).detach().numpy()
    return learned


def _sample(decision: TrainingExample, table: TokenTable, random: np.random.Generator) -> _Sentences:
    prepared, sequence = decision.prepared, decision.sequence
    spans = np.array(prepared.sentences)[prepared.in_body]
    ids, counts = table.tokenise([prepared.document.text[start:end] for start, end in spans])
    rows = random.permutation(np.flatnonzero(sequence.allowed.any(axis=1) & (counts > 0)))
    rows = rows[:_SENTENCES_A_DECISION]
    column, lengths = np.arange(_TOKENS), counts[rows, None]
    # A short sentence repeats its last token, which leaves a maximum as it is.
    places = np.minimum(column + (column >= _OPENING) * np.maximum(lengths - _TOKENS, 0), lengths - 1)
    return _Sentences(
        basic_input(sequence.features)[rows].astype(np.float16),
        ids[(counts.cumsum() - counts)[rows, None] + places].astype(np.int64),
        sequence.allowed[rows],
        sequence.example().importance[rows],
    )
