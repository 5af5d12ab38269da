"""From a model's files on Hugging Face to an installed encoder, with neither torch nor transformers."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer, normalizers

from lexreader.core.errors import Cancelled, ModelError
from lexreader.core.progress import Progress
from lexreader.i18n import _
from lexreader.model.arrays import Weights
from lexreader.model.encoders.base import GRAPH_FILE, encode_by_length
from lexreader.model.encoders.convert.bert import Bert, write_bert
from lexreader.model.encoders.convert.checkpoint import read_checkpoint
from lexreader.model.encoders.transformer import TOKENIZER_FILE, TOKENS_AT_ONCE, tokenise
from lexreader.model.runtime import Graph

# Gives one of the model's files by its name, or None if the model has no such file.
Files = Callable[[str], Path | None]

_FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert")
_TANH_OF_ACTIVATION = {"Tanh": True, "Identity": False}
_LEAST_COSINE = 0.99
# Fictional sentences on which a graph in integers must agree with the exact one.
_PROBES = (
    "The appeal is dismissed.",
    "The tenant submits that the notice of 3 May 2019 was void, as section 12(4) requires a month's warning.",
    "II.",
    "Die Revision des Beklagten wird auf seine Kosten zurückgewiesen.",
    "Attendu qu'en statuant ainsi, sans rechercher si le bail avait pris fin, la cour a violé ce texte ;",
    "Žalobce tvrdí, že mu výpověď z nájmu nebyla nikdy doručena.",
    "Суд не находит оснований для отмены решения.",
    "本院认为，原告的请求缺乏依据。",
)


def convert_transformer(name: str, files: Files, folder: Path, progress: Progress) -> None:
    """The small files are read first, so that a model of another kind is refused before its weights come."""
    source = _Source(name, files)
    try:
        config = source.json("config.json")
        _check_family(source, config)
        tokenizer = Tokenizer.from_str(source.path(TOKENIZER_FILE).read_text(encoding="utf-8"))
        settings = source.json("sentence_bert_config.json", {})
        bert = _read_bert(source, config)
        progress(_("Converting"), 0, 0)
        _prepare(tokenizer, settings, len(bert.positions))
        if tokenizer.get_vocab_size() > len(bert.words[0]):
            raise source.refusal("its tokenizer has more tokens than its weights")
        graph = _fastest_faithful_graph(bert, tokenise(tokenizer, _PROBES))
    except (ModelError, Cancelled, OSError, MemoryError):
        raise
    except Exception as error:  # the libraries' errors share no base class
        raise ModelError(
            _("The files of {name} are damaged, or are not a sentence encoder's.").format(name=name)
        ) from error
    (folder / TOKENIZER_FILE).write_text(tokenizer.to_str(), encoding="utf-8")
    (folder / GRAPH_FILE).write_bytes(graph)


class _Source:
    def __init__(self, name: str, files: Files) -> None:
        self._name = name
        self._files = files

    def path(self, *choices: str) -> Path:
        found = next(filter(None, map(self._files, choices)), None)
        if not found:
            raise self.refusal(f"it has no {choices[0]}")
        return found

    def json(self, file: str, default: object = None) -> Any:
        path = self.path(file) if default is None else self._files(file)
        return json.loads(path.read_bytes()) if path else default

    def weights(self, prefix: str = "") -> Weights:
        path = self.path(f"{prefix}model.safetensors", f"{prefix}pytorch_model.bin")
        tensors = read_checkpoint(path) if path.suffix == ".bin" else load_file(path)
        return {_plain(name): tensor.astype(np.float32, copy=False) for name, tensor in tensors.items()}

    def refusal(self, reason: str) -> ModelError:
        return ModelError(
            _("{name} cannot be used as an encoder: {reason}.").format(name=self._name, reason=reason)
        )


def _plain(name: str) -> str:
    """A model saved with a task's head has a prefix, and an old one has TensorFlow's names."""
    return re.sub(r"^(ro)?berta?\.", "", name).replace(".gamma", ".weight").replace(".beta", ".bias")


def _check_family(source: _Source, config: Any) -> None:
    if config.get("model_type") not in _FAMILIES:
        raise source.refusal(f"its type is {config.get('model_type')}, not one of {', '.join(_FAMILIES)}")
    for setting, supported in (("hidden_act", "gelu"), ("position_embedding_type", "absolute")):
        if config.get(setting, supported) != supported:
            raise source.refusal(f"its {setting} is {config[setting]}, not {supported}")


def _read_bert(source: _Source, config: Any) -> Bert:
    mean_pooled, dense = True, []
    for module in source.json("modules.json", []):
        kind, prefix = module["type"].rpartition(".")[2], f"{module['path']}/"
        if kind == "Pooling":
            mean_pooled = _is_mean_pooled(source, source.json(f"{prefix}config.json"))
        elif kind == "Dense":
            activation = source.json(f"{prefix}config.json")["activation_function"].rpartition(".")[2]
            if activation not in _TANH_OF_ACTIVATION:
                raise source.refusal(f"its last layer ends in {activation}")
            weights = source.weights(prefix)
            weights.setdefault("linear.bias", np.zeros(1, np.float32))
            dense.append((weights, _TANH_OF_ACTIVATION[activation]))
        elif kind not in ("Transformer", "Normalize"):
            raise source.refusal(f"it has a {kind} module")
    return Bert(
        source.weights(),
        config["num_hidden_layers"],
        config["num_attention_heads"],
        config.get("layer_norm_eps", 1e-12),
        0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1,
        mean_pooled,
        dense,
    )


def _is_mean_pooled(source: _Source, pooling: Any) -> bool:
    modes = [
        mode.removeprefix("pooling_mode_") for mode, on in pooling.items() if on is True and "mode" in mode
    ]
    mode = pooling.get("pooling_mode") or " and ".join(modes)
    if mode not in ("mean", "mean_tokens", "cls", "cls_token"):
        raise source.refusal(f"it pools by {mode}, not by the mean or the first token")
    return mode.startswith("mean")


def _prepare(tokenizer: Tokenizer, settings: Any, positions: int) -> None:
    tokenizer.no_padding()
    tokenizer.enable_truncation(min(settings.get("max_seq_length") or positions, positions))
    if settings.get("do_lower_case"):
        steps = [normalizers.Lowercase(), tokenizer.normalizer]
        tokenizer.normalizer = normalizers.Sequence([step for step in steps if step is not None])


def _fastest_faithful_graph(bert: Bert, probes: list[list[int]]) -> bytes:
    graphs = exact, quick = [write_bert(bert, in_integers) for in_integers in (False, True)]
    expected, found = (encode_by_length(Graph(graph), probes, TOKENS_AT_ONCE) for graph in graphs)
    if not np.isfinite(expected).all():
        raise ValueError("the weights are not all numbers")
    return quick if (expected * found).sum(axis=1).min() >= _LEAST_COSINE else exact
