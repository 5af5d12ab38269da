"""The second paper's model: for each part, a first-order CRF that says which tokens are in it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite

from lexreader.experiments.papers.czech_stems import aggressive_stem, light_stem
from lexreader.experiments.papers.seven_parts import SEVEN_PARTS, UNKNOWN, TokenisedDecision
from lexreader.model.arrays import Flags

_REACH = 5
_OFFSETS = range(-_REACH, _REACH + 1)
_POSITIONS = 50
_LONGEST = 20
_TESTS = (str.islower, str.isupper, str.istitle, str.isdigit, str.isspace)
_START, _END = "<start>", "<end>"  # no token mixes letters and signs, so these are free
_REPEATS = re.compile(r"(.)\1{2,}")
_INSIDE, _OUTSIDE = "in", "out"


def label_by_crfs(
    training: Sequence[TokenisedDecision], test: Sequence[TokenisedDecision], iterations: int | None
) -> list[Flags]:
    """For each test decision, tokens by parts. Each CRF is alone, so a token may get none or several."""
    taggers = {}
    with TemporaryDirectory() as folder:
        for part in range(len(SEVEN_PARTS)):
            if any((decision.parts == part).any() for decision in training):
                path = str(Path(folder) / f"{part}.crfsuite")
                _train(training, part, iterations, path)
                taggers[part] = pycrfsuite.Tagger()
                taggers[part].open(path)
        found = [np.zeros((len(decision.tokens), len(SEVEN_PARTS)), bool) for decision in test]
        for decision, flags in zip(test, found, strict=True):
            items = pycrfsuite.ItemSequence(features(decision.tokens))
            for part, tagger in taggers.items():
                flags[:, part] = np.array(tagger.tag(items)) == _INSIDE
        for tagger in taggers.values():
            tagger.close()
    return found


def features(tokens: Sequence[str]) -> list[list[bytes]]:
    seen = [_seen_from_around(token) for token in (*[_START] * _REACH, *tokens, *[_END] * _REACH)]
    return [
        [
            b"position=%d" % (_POSITIONS * index // len(tokens)),
            b"length=%d" % min(len(token), _LONGEST),
            *chain.from_iterable([seen[index + place][place] for place in range(len(_OFFSETS))]),
        ]
        for index, token in enumerate(tokens)
    ]


def _train(training: Sequence[TokenisedDecision], part: int, iterations: int | None, path: str) -> None:
    trainer = pycrfsuite.Trainer("lbfgs", {"max_iterations": iterations} if iterations else {}, verbose=False)
    # Features are made anew for each part: kept for a whole corpus, they would fill gigabytes.
    for decision in training:
        known = np.flatnonzero(decision.parts != UNKNOWN).tolist()
        rows = features(decision.tokens)
        answers = np.where(decision.parts[known] == part, _INSIDE, _OUTSIDE).tolist()
        trainer.append([rows[index] for index in known], answers)
    trainer.train(path)


@lru_cache(maxsize=1 << 16)
def _seen_from_around(token: str) -> list[list[bytes]]:
    """The token's features, once for each offset at which another token can see it."""
    own = [token] if token in (_START, _END) else _own_features(token)
    return [[f"{offset}:{feature}".encode() for feature in own] for offset in _OFFSETS]


def _own_features(token: str) -> list[str]:
    lower = token.lower()
    shape = "".join("X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in token)
    return [
        f"lower={lower}",
        f"light={light_stem(lower)}",
        f"aggressive={aggressive_stem(lower)}",
        "shape=" + _REPEATS.sub(r"\1\1", shape),
        *(test.__name__ for test in _TESTS if test(token)),
    ]
