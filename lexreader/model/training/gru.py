"""A bidirectional GRU and its gradient, with ONNX's layout (gates z, r, h; linear_before_reset)."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from lexreader.model.arrays import Floats, Indices, Product, Weights

Backward = Callable[[Floats], tuple[Floats, Weights]]


def bigru(
    inputs: Floats, lengths: Sequence[int], weights: Weights, product: Product = np.matmul
) -> tuple[Floats, Backward]:
    """Run over decisions whose rows follow each other. Gives the states, and a function for the gradient.

    Rows are regrouped by step, longest decision first, so that no padding is computed and both
    directions of all the decisions advance in one matrix product.
    """
    from_input, from_state, bias = weights["gru_input"], weights["gru_state"], weights["gru_bias"]
    size = from_state.shape[2]
    order, steps = _by_step(lengths)
    stepped = inputs[order]
    driven = product(stepped, from_input.transpose(0, 2, 1))
    driven += bias[:, None, : 3 * size]
    state_bias = bias[:, None, 3 * size :]
    recurrent = np.ascontiguousarray(from_state.transpose(0, 2, 1))

    shape = 2, len(inputs), size
    before, after, candidate, recalled = (np.empty(shape, inputs.dtype) for _ in range(4))
    gates = np.empty((2, len(inputs), 2 * size), inputs.dtype)
    state = np.zeros((2, len(lengths), size), inputs.dtype)
    for step in steps:
        before[:, step] = state = state[:, : step.stop - step.start]
        echo = state @ recurrent + state_bias
        gates[:, step] = gate = 0.5 + 0.5 * np.tanh(
            0.5 * (driven[:, step, : 2 * size] + echo[..., : 2 * size])
        )
        recalled[:, step] = echo[..., 2 * size :]
        candidate[:, step] = new = np.tanh(
            driven[:, step, 2 * size :] + gate[..., size:] * echo[..., 2 * size :]
        )
        after[:, step] = state = new + gate[..., :size] * (state - new)

    position = np.argsort(order, axis=1)

    def backward(d_outputs: Floats) -> tuple[Floats, Weights]:
        d_after = np.stack([d_outputs[order[0], :size], d_outputs[order[1], size:]])
        keep, reset = gates[..., :size], gates[..., size:]
        to_candidate = (1 - keep) * (1 - candidate * candidate)
        # Starts as each gate's slope, and is scaled in place once the step's gradient is known.
        d_echo = np.empty((2, len(inputs), 3, size), inputs.dtype)
        d_echo[:, :, 0] = (before - candidate) * keep * (1 - keep)
        d_echo[:, :, 2] = to_candidate * reset
        d_echo[:, :, 1] = d_echo[:, :, 2] * recalled * (1 - reset)
        d_gates = d_echo.reshape(2, len(inputs), 3 * size)
        carried = np.zeros((2, 0, size), inputs.dtype)
        for step in reversed(steps):
            d_state = d_after[:, step]
            d_state[:, : carried.shape[1]] += carried
            d_echo[:, step] *= d_state[:, :, None]
            carried = d_state * keep[:, step] + d_gates[:, step] @ from_state
        d_from_state, d_state_bias = product(d_gates.transpose(0, 2, 1), before), d_gates.sum(axis=1)
        d_echo[:, :, 2] = d_after * to_candidate
        d_stepped = product(d_gates, from_input)
        return d_stepped[0, position[0]] + d_stepped[1, position[1]], {
            "gru_input": product(d_gates.transpose(0, 2, 1), stepped),
            "gru_state": d_from_state,
            "gru_bias": np.hstack([d_gates.sum(axis=1), d_state_bias]),
        }

    return np.hstack([after[0, position[0]], after[1, position[1]]]), backward


def _by_step(lengths: Sequence[int]) -> tuple[Indices, list[slice]]:
    """The rows that each direction visits, step after step, and where each step lies among them."""
    sizes = np.array(lengths)
    ends = sizes.cumsum()
    longest_first = np.argsort(-sizes, kind="stable")
    time, rank = np.nonzero(np.arange(sizes.max())[:, None] < sizes[longest_first])
    decision = longest_first[rank]
    order = np.stack([(ends - sizes)[decision] + time, ends[decision] - 1 - time])
    return order, [slice(*edges) for edges in pairwise([0, *np.bincount(time).cumsum().tolist()])]
