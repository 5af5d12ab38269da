"""The network of voices in torch, which only training needs. `weights` gives it in the app's layout."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from lexreader.core.voice import VOICES
from lexreader.model.arrays import Floats, Weights
from lexreader.model.voices.decoding import OUTPUTS
from lexreader.model.voices.features import MARKS, TOKENS


class Network(nn.Module):
    """Convolutions read each sentence's tokens, and a BiGRU reads the sentences."""

    def __init__(self, token: int, context: int, width: int, layers: int, hidden: int, dropout: float):
        super().__init__()
        self.token = nn.Linear(token, width, bias=False)
        self.mark = nn.Linear(MARKS, width, bias=False)
        nn.init.normal_(self.mark.weight, std=0.5)
        self.place = nn.Parameter(torch.zeros(TOKENS, width))
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(layers))
        self.projection = nn.Linear(2 * width + context, 2 * hidden)
        self.gru = nn.GRU(2 * hidden, hidden, batch_first=True, bidirectional=True)
        self.output = nn.Linear(4 * hidden, OUTPUTS)
        self.alone = nn.Linear(2 * hidden, len(VOICES), bias=False)
        self.drop = nn.Dropout(dropout)
        # A voice runs on for many sentences, so that is favoured, and some units start with a long memory.
        self.output.bias.data[len(VOICES) :] = 2 * torch.eye(len(VOICES)).flatten()
        for bias in (self.gru.bias_ih_l0, self.gru.bias_ih_l0_reverse):
            bias.data[hidden : 2 * hidden] = torch.linspace(-1, 3, hidden)

    def read(self, vectors: Tensor, rows: Tensor, marks: Tensor, present: Tensor) -> Tensor:
        """One vector a sentence. `rows` picks each token's vector, by sentence and place."""
        tokens = functional.embedding(rows, self.token(self.drop(vectors)))
        present = present[..., None].to(tokens.dtype)
        states = (tokens + self.mark(marks) + self.place.to(tokens.dtype)) * present
        for layer, convolution in enumerate(self.convolutions):
            reach = 2**layer
            padded = functional.pad(states, (0, 0, reach, reach))
            window = torch.cat([padded[:, :TOKENS], states, padded[:, 2 * reach :]], 2)
            found = torch.relu(convolution(window)) * present
            states = states + found if layer else found
        return torch.cat([states.max(1).values, states.sum(1) / (present.sum(1) + 1)], 1)

    def forward(self, words: Tensor, context: Tensor) -> tuple[Tensor, Tensor]:
        """Each window's step scores, and the scores of each sentence's voices from that sentence alone."""
        read = self.drop(torch.relu(self.projection(self.drop(torch.cat([words, context], 2)))))
        states, _ = self.gru(read)
        outputs, count = self.output(torch.cat([self.drop(states), read], 2)), len(VOICES)
        return outputs[..., None, :count] + outputs[..., count:].unflatten(2, (count, count)), self.alone(
            read
        )

    def weights(self) -> tuple[Weights, Weights]:
        """The sentence reader's weights, and the tagger's."""
        named = {name: value.detach().numpy() for name, value in self.state_dict().items()}
        reader = {"token": named["token.weight"].T, "mark": named["mark.weight"].T, "place": named["place"]}
        for layer in range(len(self.convolutions)):
            reader[f"convolution_{layer}"] = named[f"convolutions.{layer}.weight"].T
            reader[f"convolution_{layer}_bias"] = named[f"convolutions.{layer}.bias"]

        def gates(name: str) -> Floats:
            """Both directions, with torch's order of gates (reset, update, new) changed to ONNX's."""
            both = np.stack([named[f"gru.{name}_l0"], named[f"gru.{name}_l0_reverse"]])
            reset, update, new = np.split(both, 3, axis=1)
            return np.concatenate([update, reset, new], axis=1)

        return reader, {
            "projection": named["projection.weight"].T,
            "projection_bias": named["projection.bias"],
            "gru_input": gates("weight_ih"),
            "gru_state": gates("weight_hh"),
            "gru_bias": np.hstack([gates("bias_ih"), gates("bias_hh")]),
            "output": named["output.weight"].T,
            "output_bias": named["output.bias"],
        }
