name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: .ci/requirements.txt
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome

  targets:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: .ci/targets
      - uses: actions/upload-artifact@v6
        with:
          name: gomocup
          path: dist/*

  pages:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    concurrency: pages
    steps:
      - uses: actions/checkout@v5
      - uses: Swatinem/rust-cache@v2
      - run: scripts/site dist/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site
      - id: deploy
        uses: actions/deploy-pages@v4

  archive:
    if: github.event_name != 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        # Linux builds in a container, since a program needs as new a glibc as it was built with.
        include:
          - { os: ubuntu-24.04, container: "rust:bookworm" }
          - { os: ubuntu-24.04-arm, container: "rust:bookworm" }
          - { os: macos-latest }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        run: |
          apt-get update && apt-get install --yes python3-venv
          python3 -m venv /opt/python && echo /opt/python/bin >>"$GITHUB_PATH"
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: ${{ !matrix.container }}
        run: rustup update stable --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: scripts/archive
      - run: python -m pip install maturin && maturin build --profile dist --out dist
      - run: python -m pip install dist/*.whl && python -m narabe analyze h8 --nodes 1000
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: dist/*

  release:
    if: github.ref_type == 'tag'
    needs: [test, targets, archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
