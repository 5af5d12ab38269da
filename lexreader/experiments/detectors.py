"""Learning the token table's word detectors, in torch, which only rebuilding needs.

A small tagger labels decisions from the detectors' strongest responses and from every other column but the
sentence vectors. So the detectors learn the words that tell a sentence's function, given its neighbours.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lexreader.app.training.examples import TrainingExample
from lexreader.model.arrays import Floats, Indices
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.scheme import PART_SCHEME
from lexreader.model.training.augment import Augmentation, augment
from lexreader.model.training.examples import LabelledSequence

DETECTORS = 64  # at a time
_READ = 128  # of a token's numbers
_TOKENS, _OPENING = 40, 30  # a longer sentence loses its middle
_AUGMENTATION, _MOST_SENTENCES = Augmentation(longest=90), 120
_PROJECTION, _HIDDEN = 128, 48
_EPOCHS, _BATCH, _RATE, _WARM_UP, _DECAY, _DROPOUT, _ALONE_LOSS = 8, 16, 5e-3, 20, 0.2, 0.15, 0.3


class _Tagger(nn.Module):
    def __init__(self, width: int, vectors: Tensor) -> None:
        super().__init__()
        self.vectors = vectors
        self.detectors = nn.Linear(_READ, DETECTORS)
        self.projection = nn.Sequential(
            nn.Dropout(_DROPOUT), nn.Linear(width + DETECTORS, _PROJECTION), nn.ReLU(), nn.Dropout(_DROPOUT)
        )
        self.gru = nn.GRU(_PROJECTION, _HIDDEN, bidirectional=True, batch_first=True)
        self.output = nn.Linear(2 * _HIDDEN + _PROJECTION, len(PART_SCHEME))
        self.alone = nn.Linear(_PROJECTION, len(PART_SCHEME))

    def forward(self, inputs: Tensor, tokens: Tensor, lengths: list[int]) -> tuple[Tensor, Tensor]:
        """Each sentence's scores among its neighbours, and alone."""
        used, rows = tokens.unique(return_inverse=True)
        found = functional.embedding_bag(rows, self.detectors(self.vectors[used]), mode="max").relu()
        centred = torch.cat([one - one.sum(0) / (len(one) + 2) for one in found.split(lengths)])
        read = self.projection(torch.cat([inputs, centred], 1))
        padded = nn.utils.rnn.pad_sequence(read.split(lengths), batch_first=True)
        states = self.gru(padded)[0][torch.arange(padded.shape[1]) < torch.tensor(lengths)[:, None]]
        return self.output(torch.cat([functional.dropout(states, _DROPOUT), read], 1)), self.alone(read)


def learn_detectors(decisions: Sequence[TrainingExample], table: TokenTable) -> Floats:
    """Detectors to add to those that the decisions were read with: a column each, with the biases last."""
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    tokens = [_tokens(decision, table) for decision in decisions]
    ids = np.unique(np.concatenate(tokens))
    # The tokens ride in the place of the vectors, so that they follow their sentence through augmentation.
    sequences = [
        _with_vectors(decision.sequence, np.searchsorted(ids, own).astype(np.float32))
        for decision, own in zip(decisions, tokens, strict=True)
    ]
    width = _drawn(sequences[0], random)[0].shape[1]
    tagger = _Tagger(width, torch.from_numpy(table.vectors(ids)[:, :_READ].copy()))
    optimiser = torch.optim.AdamW(tagger.parameters(), _RATE, weight_decay=_DECAY)
    each = -(-len(sequences) // _BATCH)
    batches = [
        one for _ in range(_EPOCHS) for one in np.array_split(random.permutation(len(sequences)), each)
    ]
    for step, batch in enumerate(batches):
        optimiser.param_groups[0]["lr"] = _RATE * min((step + 1) / _WARM_UP, 1 - step / len(batches))
        drawn = [_drawn(sequences[index], random) for index in batch]
        inputs, words, allowed, importance = (torch.cat(column) for column in zip(*drawn, strict=True))
        together, alone = (
            -scores.log_softmax(1).masked_fill(~allowed, -1e9).logsumexp(1) @ importance / importance.sum()
            for scores in tagger(inputs, words, [len(one[0]) for one in drawn])
        )
        optimiser.zero_grad()
        (together + _ALONE_LOSS * alone).backward()
        nn.utils.clip_grad_norm_(tagger.parameters(), 1)
        optimiser.step()
    learned: Floats = torch.cat([tagger.detectors.weight.T, tagger.detectors.bias[None]]).detach().numpy()
    return learned


def _tokens(decision: TrainingExample, table: TokenTable) -> Indices:
    """A row for each sentence. A short one repeats its last token, which leaves a maximum as it is."""
    ids, counts = table.tokenise(decision.prepared.body_texts)
    column, lengths = np.arange(_TOKENS), np.maximum(counts, 1)[:, None]
    places = np.minimum(column + (column >= _OPENING) * np.maximum(lengths - _TOKENS, 0), lengths - 1)
    rows: Indices = ids.take((counts.cumsum() - counts)[:, None] + places, mode="clip")
    return rows


def _with_vectors(sequence: LabelledSequence, vectors: Floats) -> LabelledSequence:
    return replace(sequence, features=replace(sequence.features, vectors=vectors))


def _drawn(sequence: LabelledSequence, random: np.random.Generator) -> list[Tensor]:
    """A variation of a decision: its inputs, tokens, allowed parts and importance."""
    varied = augment(sequence, _AUGMENTATION, random)
    tokens = varied.features.vectors
    inputs, allowed, importance = _with_vectors(varied, tokens[:, :0]).example()
    columns = inputs, tokens.astype(np.int64), allowed, importance
    return [torch.from_numpy(column[:_MOST_SENTENCES]) for column in columns]
