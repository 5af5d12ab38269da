"""Makes the map that takes languages out of the search's vectors: python build/fit_meaning.py TEXTS.jsonl.gz

The file holds decisions in many languages, one a line, each with a `text`. They need no labels.
After a run, change `NAME` in lexreader/store/search/vectors.py, so that libraries make their vectors again.
"""

import gzip
import json
import random
import sys
from collections import defaultdict

from safetensors.numpy import save_file

from lexreader.model import meaning
from lexreader.model.storage import shipped_model
from lexreader.text.language import detect_language

LENGTH, PER_DECISION, FEWEST, MOST = 600, 8, 32, 400  # of passages; the last two for each language


def main(path: str) -> None:
    passages, chance = defaultdict(list), random.Random(0)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for text in (json.loads(line)["text"] for line in lines):
            if len(text) >= 5 * LENGTH and len(held := passages[detect_language(text)]) < MOST:
                starts = (chance.randrange(len(text) - LENGTH) for _ in range(PER_DECISION))
                held += [text[start : start + LENGTH] for start in starts]
    encode = shipped_model().encoder.encode
    vectors = {
        name: encode(held)[:, : meaning.WIDTH] for name, held in passages.items() if len(held) >= FEWEST
    }
    save_file(meaning.fit_space(vectors), meaning.SPACE_FILE)
    print(f"Fitted on {len(vectors)} languages.")


if __name__ == "__main__":
    main(sys.argv[1])
