#!/bin/sh
# Builds hanoi for Windows and tries it under Wine: sh packaging/wine.sh FOLDER-OF-A-WINDOWS-PYTHON
# It needs mingw-w64 and Wine, and either rustup's target or the standard library's source.
set -eu
python=$(cd "${1:?name the folder that holds python.exe}" && pwd)
cd "$(dirname "$0")/.."
target=x86_64-pc-windows-gnu

if rustup target list --installed 2>/dev/null | grep -q $target; then
    cargo build --release --locked --target $target
else
    RUSTC_BOOTSTRAP=1 cargo build --release --locked --target $target -Zbuild-std=std,panic_unwind
fi

built=$(cd "${CARGO_TARGET_DIR:-target}/$target" && pwd)
mkdir -p "$built/trial"
cp "$built/release/hanoi.exe" "$built/trial"
# Wine 8 lacks this library, from which Rust takes its random numbers. Windows has it.
x86_64-w64-mingw32-gcc -Wall -Werror -shared -o "$built/trial/bcryptprimitives.dll" packaging/process_prng.c -ladvapi32

export WINEPREFIX="$built/wine" WINEDEBUG=-all WINEPATH="$python;$python/Library/bin" LC_ALL=C.UTF-8
wine winecfg -v win10
sh packaging/smoke.sh wine "$built/trial/hanoi.exe"
