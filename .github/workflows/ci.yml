name: CI

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # The checks install Debian's Chromium for its software GPU.
    container: node:20-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  install:
    name: install (${{ matrix.os }}, npm ${{ matrix.npm }})
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
        npm: [10, 11, 12]
        include:
          - { npm: 10, node: 20 }
          - { npm: 11, node: 22 }
          - { npm: 12, node: 24 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          # npm clones this checkout.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          check-latest: true
      - run: npm install --global npm@${{ matrix.npm }}
      - name: The README's main command
        run: npx -y pnpm@10 start
      - name: Nomen and transformers.js in one process
        run: npx -y pnpm@10 test packages/recognition/test/beside-transformers.test.ts
      - run: node scripts/packaging/check-install.js tarballs
      - run: node scripts/packaging/check-install.js tarballs --cpu-only
      - run: node scripts/packaging/check-install.js git
      - run: node scripts/packaging/check-install.js git --cpu-only
      - name: Publishing, on a mock registry
        if: matrix.os == 'ubuntu-latest' && matrix.npm != 10
        run: node scripts/packaging/check-publish.js
