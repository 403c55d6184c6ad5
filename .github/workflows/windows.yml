# What Wine cannot show: the tests, the README's command and the program that needs no Python, on real Windows.
name: Windows

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  PYTHONUTF8: "1"

jobs:
  tests:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Make room for the tests' windows
        shell: powershell
        run: Set-DisplayResolution -Width 1920 -Height 1080 -Force
      # With CI=true a skip would fail, and other games' pictures are not in the repository.
      - run: CI=false SWAPPILOT_TEST_DESKTOP=1 python run.py test

  demo:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, python: "3.11", architecture: x64 }
          - { runner: windows-latest, python: "3.x", architecture: x64 }
          - { runner: windows-latest, python: "3.13", architecture: x86 }
          - { runner: windows-11-arm, python: "3.13", architecture: arm64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          architecture: ${{ matrix.architecture }}
      - run: python packaging/check.py python run.py

  program:
    runs-on: windows-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python run.py build
      - run: python packaging/check.py dist/swappilot/swappilot.exe
      - uses: actions/upload-artifact@v5
        with:
          name: swappilot-windows
          path: dist/swappilot
          include-hidden-files: true
          if-no-files-found: error
