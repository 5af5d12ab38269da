"""A BERT-shaped transformer, with its pooling, as an ONNX graph."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from onnx import TensorProto, numpy_helper

from lexreader.model.arrays import Floats, Indices, Weights
from lexreader.model.encoders.convert.graph_builder import FUSED, GraphBuilder

# Seven bits: without VNNI, x86 adds pairs of products in sixteen bits, which wider weights would overflow.
_WEIGHT_STEPS = 63
_STEPS = 127
_ZERO = np.array([128], np.uint8)
_TINY = 1e-20


@dataclass(frozen=True)
class Bert:
    """The weights go by the names that Hugging Face's BertModel gives them."""

    weights: Weights
    layers: int
    heads: int
    epsilon: float
    first_position: int
    mean_pooled: bool  # or else the first token stands for the sentence
    dense: list[tuple[Weights, bool]]  # layers after the pooling, and whether each ends in tanh

    @cached_property
    def words(self) -> tuple[Indices, Floats]:
        """The largest matrix by far, so it is kept in eight bits whatever the others are."""
        return _quantise_rows(self.weights["embeddings.word_embeddings.weight"], _STEPS)

    @property
    def positions(self) -> Floats:
        table = self.weights["embeddings.position_embeddings.weight"][self.first_position :]
        summed: Floats = table + self.weights["embeddings.token_type_embeddings.weight"][0]
        return summed


def write_bert(bert: Bert, in_integers: bool) -> bytes:
    return _BertBuilder(bert, in_integers).write()


class _BertBuilder(GraphBuilder):
    """Outside attention, the tokens of all the sentences are the rows of one matrix."""

    def __init__(self, bert: Bert, in_integers: bool) -> None:
        super().__init__()
        self._bert = bert
        self._in_integers = in_integers
        self._by_sentence = self.add("Concat", self.add("Shape", "ids"), [-1], axis=0)

    def write(self) -> bytes:
        tokens = self._embed()
        for layer in range(self._bert.layers):
            tokens = self._layer(tokens, f"encoder.layer.{layer}")
        vectors = self._pool(self.add("Reshape", tokens, self._by_sentence))
        for weights, squashed in self._bert.dense:
            vectors = self.add("Gemm", vectors, weights["linear.weight"], weights["linear.bias"], transB=1)
            vectors = self.add("Tanh", vectors) if squashed else vectors
        return self.finish(vectors)

    def _embed(self) -> str:
        steps, sizes = (self.add("Gather", table, "ids") for table in self._bert.words)
        words = self.add("Mul", self.add("Cast", steps, to=TensorProto.FLOAT), sizes)
        tokens = self._normalise(words, self.add("Gather", self._bert.positions, self.places()), "embeddings")
        return self.add("Flatten", tokens, axis=2)

    def _layer(self, tokens: str, name: str) -> str:
        roles = self._linear(tokens, *(f"{name}.attention.self.{role}" for role in ("query", "key", "value")))
        roles_apart = self.add_several(3, "Split", self.add("Reshape", roles, self._by_sentence), axis=2)
        attended = self.add(
            "MultiHeadAttention", *roles_apart, "", "lengths", num_heads=self._bert.heads, domain=FUSED
        )
        change = self._linear(self.add("Flatten", attended, axis=2), f"{name}.attention.output.dense")
        tokens = self._normalise(tokens, change, f"{name}.attention.output")
        wide = self.add("Gelu", self._linear(tokens, f"{name}.intermediate.dense"), domain=FUSED)
        return self._normalise(tokens, self._linear(wide, f"{name}.output.dense"), f"{name}.output")

    def _pool(self, tokens: str) -> str:
        if not self._bert.mean_pooled:
            return self.add("Gather", tokens, 0, axis=1)
        counted = self.add("Cast", self.is_token(), to=TensorProto.FLOAT)
        shares = self.add("Unsqueeze", self.add("LpNormalization", counted, p=1), [1])
        return self.add("Squeeze", self.add("MatMul", shares, tokens), [1])

    def _normalise(self, tokens: str, change: str, name: str) -> str:
        scale, shift = (self._bert.weights[f"{name}.LayerNorm.{kind}"] for kind in ("weight", "bias"))
        summed = self.add("Add", tokens, change)
        return self.add("LayerNormalization", summed, scale, shift, epsilon=self._bert.epsilon)

    def _linear(self, tokens: str, *names: str) -> str:
        matrix, bias = (
            np.concatenate([self._bert.weights[f"{name}.{kind}"] for name in names])
            for kind in ("weight", "bias")
        )
        if self._in_integers:
            return self.add("Add", self._integer_product(tokens, matrix), bias)
        return self.add("Gemm", tokens, matrix, bias, transB=1)

    def _integer_product(self, tokens: str, matrix: Floats) -> str:
        """Each token has its own scale: an outlier spoils no other, nor does a vector depend on its batch."""
        highest, lowest = (self.add(extreme, tokens, axes=[1]) for extreme in ("ReduceMax", "ReduceMin"))
        step = self.add("Div", self.add("Max", highest, self.add("Neg", lowest), _TINY), float(_STEPS))
        steps = self.add("Squeeze", step, [1])
        zeros = self.add("ConstantOfShape", self.add("Shape", steps), value=numpy_helper.from_array(_ZERO))
        rounded = self.add("QuantizeLinear", tokens, steps, zeros, axis=0)
        integers, sizes = _quantise_rows(matrix, _WEIGHT_STEPS)
        product = self.add(
            "MatMulIntegerToFloat", rounded, integers.T, 1.0, sizes.ravel(), _ZERO[0], domain=FUSED
        )
        return self.add("Mul", product, step)


def _quantise_rows(matrix: Floats, steps: int) -> tuple[Indices, Floats]:
    """Whole numbers from -steps to steps, and a column with the size of each row's step."""
    reach = np.maximum(matrix.max(axis=1), -matrix.min(axis=1)).astype(np.float32)
    sizes = np.maximum(reach, _TINY)[:, None] / steps
    # In slices, because a multilingual word table alone can take 1.5 GB.
    slices = zip(np.array_split(matrix, 32), np.array_split(sizes, 32), strict=True)
    return np.concatenate([np.rint(rows / size).astype(np.int8) for rows, size in slices]), sizes
