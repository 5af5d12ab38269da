#!/bin/sh
# Checks the spaCy splitter with a real pipeline, and the UDPipe one with a model that the tests train.
# Run it in an environment that has LexReader and its test and splitters extras.
set -eu
cd "$(dirname "$0")/.."
python=${PYTHON:-python}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if "$python" -m pip show -q en_core_web_sm 2>/dev/null; then
    pipelines=$scratch
else
    micromamba create -q -y -p "$scratch/spacy" -c conda-forge --no-deps "spacy-model-en_core_web_sm=3.8"
    pipelines=$(dirname "$(find "$scratch/spacy" -name 'en_core_web_sm-*.dist-info')")
fi

LEXREADER_SPLITTERS=1 PYTHONPATH="$pipelines" "$python" -m pytest -q tests/text/test_splitters.py "$@"
