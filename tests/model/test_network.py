import numpy as np
import pytest

from lexreader.core.errors import Cancelled
from lexreader.core.labels import PARTS, Label
from lexreader.model.arrays import softmax
from lexreader.model.onnx_graph import read_weights, write_graph
from lexreader.model.runtime import Graph
from lexreader.model.training.network import Example, initial_weights, loss_and_gradients, predict
from lexreader.model.training.trainer import Schedule, train

WIDTH = 7
both_architectures = pytest.mark.parametrize("projection", [6, 0])


def random_weights(projection, random):
    weights = initial_weights(WIDTH, projection, 4, random)
    return {name: array + random.normal(0, 0.3, array.shape) for name, array in weights.items()}


@both_architectures
def test_gradients_match_finite_differences(projection):
    random = np.random.default_rng(0)
    weights = random_weights(projection, random)
    batch = []
    for length in (5, 1, 8, 5):
        allowed = random.random((length, len(PARTS))) < 0.2
        allowed[:, 3] |= ~allowed.any(axis=1)
        batch.append(Example(random.normal(size=(length, WIDTH)), allowed, random.random(length).round()))

    def same_dropout(like):
        return (np.random.default_rng(like.size).random(like.shape) > 0.2) / 0.8

    _, gradients = loss_and_gradients(weights, batch, same_dropout)
    assert gradients.keys() == weights.keys()
    for name, array in weights.items():
        for index in random.choice(array.size, min(array.size, 25), replace=False):
            losses = []
            for step in (1e-6, -2e-6):
                array.flat[index] += step
                losses.append(loss_and_gradients(weights, batch, same_dropout)[0])
            array.flat[index] += 1e-6
            assert gradients[name].flat[index] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-7), (
                name
            )


@both_architectures
def test_the_onnx_graph_gives_the_trainers_scores(projection):
    random = np.random.default_rng(1)
    weights = {name: array.astype(np.float32) for name, array in random_weights(projection, random).items()}
    decisions = [random.normal(size=(length, WIDTH)).astype(np.float32) for length in (1, 40, 9)]
    graph = write_graph(weights)
    for inputs, expected in zip(decisions, predict(weights, decisions), strict=True):
        np.testing.assert_allclose(softmax(Graph(graph)(inputs=inputs)), expected, atol=1e-5)
    np.testing.assert_equal(read_weights(graph), weights)


def test_an_older_tagger_is_trained_on_the_columns_that_it_knows():
    random = np.random.default_rng(0)
    weights, example = random_weights(6, random), marked_once(random)
    wider = example._replace(inputs=np.hstack([example.inputs, example.inputs]))
    np.testing.assert_equal(*(loss_and_gradients(weights, [one], np.ones_like) for one in (example, wider)))


def marked_once(random):
    """Only one sentence shows where Background ends, and the label is given without its part."""
    length = random.integers(8, 20)
    boundary = random.integers(2, length - 2)
    inputs = random.normal(0, 0.1, (length, WIDTH)).astype(np.float32)
    inputs[boundary, 0] = 3
    labels = [Label.BACKGROUND if row < boundary else Label.ANALYSIS for row in range(length)]
    allowed = np.array([[part.label is label for part in PARTS] for label in labels])
    return Example(inputs, allowed, np.ones(length, np.float32))


def trained(seed, orthogonal=0, **arguments):
    random = np.random.default_rng(seed)
    start = initial_weights(WIDTH, 8, 8, random)
    before = {name: array.copy() for name, array in start.items()}
    schedule = Schedule(epochs=12, batch=8, rate=0.03, dropout=0.05, decay=0.01, orthogonal=orthogonal)
    epochs = list(
        train(start, lambda random: [lambda: marked_once(random)] * 48, schedule, random, **arguments)
    )
    np.testing.assert_equal(start, before)
    return epochs


@pytest.mark.parametrize("orthogonal", [0, 0.5])
def test_training_learns_a_sequence_from_partial_labels_and_repeats_by_seed(orthogonal):
    epochs = trained(2, orthogonal)
    assert epochs[-1].loss < epochs[0].loss / 3
    random = np.random.default_rng(3)
    unseen = [marked_once(random) for _ in range(20)]
    predicted = np.concatenate(predict(epochs[-1].weights, [example.inputs for example in unseen]))
    allowed = np.concatenate([example.allowed for example in unseen])
    assert allowed[np.arange(len(allowed)), predicted.argmax(axis=1)].mean() > 0.95
    np.testing.assert_equal(trained(2, orthogonal)[-1].weights, epochs[-1].weights)


def test_training_can_be_cancelled():
    def cancel(activity, done, total):
        if done == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        trained(0, progress=cancel)
