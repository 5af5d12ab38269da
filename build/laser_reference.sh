#!/bin/sh
# Checks LASER and the transformer encoder against their reference implementations.
# Run it in an environment that has LexReader and its test extra. It installs torch and transformers there.
set -eu
cd "$(dirname "$0")/.."
python=${PYTHON:-python}
reference=$(mktemp -d)
trap 'rm -rf "$reference"' EXIT

"$python" -m pip install -q torch==2.13.0 transformers requests joblib appdirs
# Without its dependencies, because fairseq no longer installs. The tests stand in for that.
"$python" -m pip install -q --no-deps --target "$reference" \
    laser_encoders==0.0.2 sacremoses==0.1.0 unicategories==0.1.2

LEXREADER_REFERENCES=1 PYTHONPATH="$reference" "$python" -m pytest -q tests/model/encoders/test_references.py "$@"
