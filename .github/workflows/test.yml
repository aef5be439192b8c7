name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/setup-python@v6
        with:
          python-version: '3.13'
      # npm test fetches Emscripten with it.
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install --yes ccache webkit2gtk-driver xvfb
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/ccache
            ~/.cache/rgbd-saliency
          key: tools-${{ hashFiles('cmake/*', 'scripts/toolchain.ts', '*/requirements.txt') }}
      - run: npm test
