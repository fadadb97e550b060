name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      # Prettier and the tests' fixtures need their line ends as they were committed.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      # The scripts install Ollama and code-server from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - name: Check everything
        if: runner.os != 'Windows'
        run: bash .ci/run
      # code-server has no build for Windows, so the browser tests are left out there.
      - name: Check all but the browser tests
        if: runner.os == 'Windows'
        run: |
          npm ci
          npm run typecheck
          npm run test:engine
          npm run test:editor
          npm run test:model
      - run: npm run package
