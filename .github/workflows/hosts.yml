# Checks a clone on each kind of machine. docs/reference/platforms.md describes the steps.
name: hosts

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: x64-linux, runner: ubuntu-24.04}
          - {name: arm64-linux, runner: ubuntu-24.04-arm}
          - {name: arm64-osx, runner: macos-15}
          - {name: x64-osx, runner: macos-15-intel}
          - {name: x64-windows-mingw, runner: windows-2025}
          - {name: x64-windows-msvc, runner: windows-2025}
    steps:
      - name: Allow the long paths of it/releases
        if: runner.os == 'Windows'
        run: git config --global core.longpaths true
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - uses: gradle/actions/setup-gradle@v4
        with:
          gradle-version: 9.3.1
          cache-disabled: true
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Check the clone
        if: matrix.name != 'x64-windows-msvc'
        run: java it/hosts/CheckClone.java
      - name: Check the clone in Visual Studio's x64 prompt
        if: matrix.name == 'x64-windows-msvc'
        shell: cmd
        run: |
          set "vswhere=%ProgramFiles(x86)%\Microsoft Visual Studio\Installer\vswhere.exe"
          for /f "usebackq delims=" %%i in (`"%vswhere%" -latest -property installationPath`) do set "studio=%%i"
          call "%studio%\VC\Auxiliary\Build\vcvars64.bat" || exit /b 1
          java it/hosts/CheckClone.java
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ${{ matrix.name }}
          path: |
            target/check-clone/report.txt
            target/check-clone/*.log
