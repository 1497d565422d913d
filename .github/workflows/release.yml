# Builds a release's files, and keeps them as artifacts of the run. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux on offer, since its glibc is the least that the files then need.
          - { runner: ubuntu-22.04, extras: npm }
          - { runner: ubuntu-22.04-arm }
          - { runner: macos-15 }
          - { runner: macos-15-intel }
          - { runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        if: matrix.extras == 'npm'
        with:
          node-version: 20
      - run: rustup target add wasm32-unknown-unknown
      - run: python -m pip install 'maturin>=1.9,<2'
      - run: .ci/release ${{ matrix.extras }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist
