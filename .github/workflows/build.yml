name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install Qt's libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libegl1 libgl1 libdbus-1-3 libfontconfig1 libxkbcommon0 libxcb-cursor0
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --no-progress
          printf '%s\n' 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - run: python -m pip install --editable '.[test,bundle]'
      - run: python packaging/build.py -q
      - name: Pack the application, since an artifact loses links and permissions
        if: runner.os != 'Windows'
        run: tar -C dist -czf dist/ppigui.tar.gz "$([ -d dist/ppigui.app ] && echo ppigui.app || echo ppigui)"
      - uses: actions/upload-artifact@v4
        with:
          name: ppigui-${{ matrix.os }}
          path: |
            dist/*.tar.gz
            dist/*-setup.exe
