name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  release:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
      # npm trusts this workflow by its file's name, so there is no token to store. See docs/releasing.md.
      id-token: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      # Trusted publishing needs npm 11.5.1 or later.
      - run: npm install --global npm@11
      - run: pnpm install --frozen-lockfile
      - name: Open the pull request of the next version, or publish a merged one
        uses: changesets/action@v1
        with:
          version: pnpm exec changeset version
          publish: node scripts/packaging/publish.js ${{ github.repository }}
          title: Version the packages
          commit: Version the packages
        env:
          GITHUB_TOKEN: ${{ github.token }}
