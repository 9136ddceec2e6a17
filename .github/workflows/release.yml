# Builds and tries a wheel and a plain archive for each system. It publishes nothing.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, options: --zig --compatibility manylinux2014 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, options: --zig --compatibility manylinux2014 }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build the wheel
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          pip install 'maturin[zig]>=1.8,<2'
          maturin build --release --target "$TARGET" --out dist ${{ matrix.options }}
      - name: Try the wheel
        run: |
          pip install --no-index dist/*.whl
          sh packaging/smoke.sh hanoi
      - name: Build and try the archive
        run: |
          name=hanoi-$TARGET
          mkdir "$name"
          cp -R "target/$TARGET/release/hanoi${{ runner.os == 'Windows' && '.exe' || '' }}" README.md docs "$name"
          "$name/hanoi" man >"$name/hanoi.1"
          archive=dist/$name.${{ runner.os == 'Windows' && 'zip' || 'tar.gz' }}
          if [ "$RUNNER_OS" = Windows ]; then python -m zipfile -c "$archive" "$name"; else tar -czf "$archive" "$name"; fi
          python -c 'import shutil, sys; shutil.unpack_archive(sys.argv[1], "unpacked")' "$archive"
          sh packaging/smoke.sh "$PWD/unpacked/$name/hanoi"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist
