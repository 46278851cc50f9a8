# Builds a binary for each system when a version tag is pushed, and attaches them to a draft release.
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
          # A binary needs the glibc that it was built with, so this one is built on an old system.
          - { runner: ubuntu-24.04, name: linux-x86_64, container: "ubuntu:22.04" }
          - { runner: macos-latest, name: macos-arm64 }
          - { runner: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      PACKAGE: uprising-${{ matrix.name }}
    steps:
      - name: Install rustup in the container
        if: matrix.container
        run: |
          apt-get update -qq
          apt-get install -y -qq ca-certificates curl git
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/setup
      - run: cargo test --locked --profile dist
      - run: .github/check-binary "target/dist/uprising${{ matrix.suffix }}"
      - run: .github/licences/gather "$PACKAGE/licences"
      - name: Pack
        run: |
          cp -r "target/dist/uprising${{ matrix.suffix }}" README.md LICENSE-* docs "$PACKAGE"
          tar czf "$PACKAGE.tar.gz" "$PACKAGE"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: "*.tar.gz"

  publish:
    # A system that fails does not hold back the others.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
