name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        step: [lint, tests]
    # Later Ubuntus deny a user the network namespace that the privacy test needs, which would skip it.
    runs-on: ubuntu-22.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Tesseract, fonts and a screen
        if: matrix.step == 'tests'
        run: sudo bash .ci/run system
      - name: Run ${{ matrix.step }}
        run: bash .ci/run ${{ matrix.step }}
