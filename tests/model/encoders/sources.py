"""Encoders' source files with random weights, made without torch. The sentences are fictional."""

import io
import json
import os
import pickle
import zipfile

import numpy as np
import pytest
import sentencepiece
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

needs_references = pytest.mark.skipif(
    not os.environ.get("LEXREADER_REFERENCES"), reason="build/laser_reference.sh runs this"
)

SENTENCES = [
    "The appeal is dismissed.",
    "The tenant ( Ms Larch ) says : “the landlord’s notice was ‘void’ ”, and claims 5 % — with costs…",
    "II.",
    "Die Beklagte trägt die „Kosten“ des Verfahrens (§ 91 Abs. 1).",
    "Attendu que «\xa0le bail\xa0» a pris fin\xa0; qu’il reste dû 12\xa0500 euros\xa0?",
    "Žalobce tvrdí, že mu výpověď z nájmu nebyla nikdy doručena.",
    "Суд не находит оснований\u200b для отмены\tрешения.",
    "本院认为，原告的请求缺乏依据。𠮷 <pad> </s>",
    "Having heard both parties, the court finds that the orchard was never part of the lease, " * 9,
]


def train_pieces(sentences, size):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sentences),
        model_writer=model,
        model_type="bpe",
        vocab_size=size,
        hard_vocab_limit=False,
        num_threads=1,
        minloglevel=2,
    )
    return model.getvalue()


def laser_checkpoint(pieces, tokens=50_004, embedding=320, hidden=512, layers=5, spread=0.08):
    """By default, LASER2's layout. As there, the dictionary's ids are not SentencePiece's."""
    random = np.random.default_rng(0)
    weights = {"embed_tokens.weight": random.standard_normal((tokens, embedding), np.float32)}
    for layer in range(layers):
        widths = {"weight_ih": [2 * hidden if layer else embedding], "weight_hh": [hidden]}
        for direction in ("", "_reverse"):
            for kind, width in (widths | {"bias_ih": [], "bias_hh": []}).items():
                drawn = random.random((4 * hidden, *width), np.float32)
                weights[f"lstm.{kind}_l{layer}{direction}"] = (2 * drawn - 1) * spread
    processor = sentencepiece.SentencePieceProcessor(model_proto=pieces)
    known = processor.id_to_piece(list(range(3, len(processor))))
    params = {
        "num_embeddings": tokens,
        "padding_idx": 1,
        "embed_dim": embedding,
        "hidden_size": hidden,
        "num_layers": layers,
        "bidirectional": True,
    }
    dictionary = dict(zip(known, (random.permutation(tokens - 4) + 4).tolist(), strict=False))
    return {"params": params, "model": weights, "dictionary": dictionary}


def write_tiny_laser(folder, change=lambda checkpoint: None):
    pieces = train_pieces([sentence.lower() for sentence in SENTENCES], 200)
    checkpoint = laser_checkpoint(pieces, tokens=204, embedding=8, hidden=12, layers=2, spread=0.6)
    change(checkpoint)
    folder.mkdir(exist_ok=True)
    (folder / "laser2.spm").write_bytes(pieces)
    save_like_torch(checkpoint, folder / "laser2.pt")
    return folder


class FloatStorage:
    def __init__(self, array):
        self.content = array.tobytes()


class View:
    """A tensor as torch pickles it."""

    def __init__(self, array, offset=0, shape=None, strides=None):
        strides = strides or tuple(stride // 4 for stride in array.strides)
        self.arguments = FloatStorage(array), offset, shape or array.shape, strides, False, None

    def __reduce__(self):
        return _rebuild_tensor_v2, self.arguments


def _rebuild_tensor_v2():
    """Only its name is used."""


def save_like_torch(saved, path, zipped=True):
    storages = []

    class Pickler(pickle.Pickler):
        def reducer_override(self, value):
            return View(value).__reduce__() if isinstance(value, np.ndarray) else NotImplemented

        def persistent_id(self, value):
            if isinstance(value, FloatStorage):
                storages.append(value.content)
                identity = "storage", FloatStorage, str(len(storages) - 1), "cuda:0", len(value.content) // 4
                return identity if zipped else (*identity, None)
            return None

    Pickler(buffer := io.BytesIO(), 2).dump(saved)
    pickled = buffer.getvalue()
    for module, name in (("torch", "FloatStorage"), ("torch._utils", "_rebuild_tensor_v2")):
        pickled = pickled.replace(f"{__name__}\n{name}".encode(), f"{module}\n{name}".encode())
    if zipped:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("archive/data.pkl", pickled)
            for key, content in enumerate(storages):
                archive.writestr(f"archive/data/{key}", content)
        return
    opening = [pickle.dumps(part, 2) for part in (0x1950A86A20F9469CFC6C, 1001, {"little_endian": True})]
    keys = pickle.dumps([str(key) for key in range(len(storages))], 2)
    contents = [(len(content) // 4).to_bytes(8, "little") + content for content in storages]
    path.write_bytes(b"".join([*opening, pickled, keys, *contents]))


def write_tokenizer(folder):
    words = sorted({word for sentence in SENTENCES for word in sentence.split()} - {"<pad>", "</s>"})
    vocabulary = {word: index for index, word in enumerate(["[CLS]", "[PAD]", "[SEP]", "[UNK]", *words])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 0))
    folder.mkdir(exist_ok=True)
    tokenizer.save(str(folder / "tokenizer.json"))
    return tokenizer


def write_tiny_bert(folder, width=32, **config):
    random = np.random.default_rng(0)
    tables = {"word": write_tokenizer(folder).get_vocab_size(), "position": 40, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings.weight": (rows, width) for name, rows in tables.items()}
    norms = ["embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"]
    dense = [f"attention.self.{role}" for role in ("query", "key", "value")]
    for name in (*dense, "attention.output.dense", "intermediate.dense", "output.dense"):
        shapes |= {f"encoder.layer.0.{name}.weight": (width, width), f"encoder.layer.0.{name}.bias": (width,)}
    weights = {name: random.standard_normal(shape, np.float32) / 10 for name, shape in shapes.items()}
    for name in norms:
        weights[f"{name}.LayerNorm.weight"] = np.ones(width, np.float32)
        weights[f"{name}.LayerNorm.bias"] = np.zeros(width, np.float32)
    save_file(weights, folder / "model.safetensors")
    usual = {"model_type": "bert", "num_hidden_layers": 1, "num_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps(usual | config))
    return folder
