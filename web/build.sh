#!/bin/sh
# Builds the site into web/dist. It needs Node.js 20, and either rustup or micromamba.
set -eu
cd "$(dirname "$0")/.."
. web/toolchain.sh

# The stack is for rhai's nested calls. A browser gives it memory only as it is used.
cargo rustc --locked --lib --crate-type cdylib --profile site --target "$target" --target-dir "$work" -- \
    -C link-arg=-zstack-size=16777216
wasm-bindgen --target no-modules --no-typescript --remove-name-section --out-name core --out-dir "$work/bound" \
    "$work/$target/site/hanoi_tutor.wasm"

cd web
npm ci --silent
node bundle.js "$work/bound"
