name: Bundles

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs on a C library as new as its builder's, so the builder is an old one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install a screen
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb xdotool
      - name: Build
        run: python build/bundle.py
      - name: Smoke-test
        run: python build/smoke.py
      - uses: actions/upload-artifact@v4
        with:
          name: LexReader-${{ runner.os }}
          path: dist/LexReader-*
          compression-level: 0
          if-no-files-found: error
