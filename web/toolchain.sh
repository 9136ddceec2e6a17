# shellcheck shell=sh
# Puts a Rust that builds WebAssembly on the path, and wasm-bindgen. Source it from the top of the project.
target=wasm32-unknown-unknown
work=$PWD/target/site

has_target() {
    [ -d "$(rustc --print target-libdir --target $target)" ]
}

PATH=$work/rust/bin:$work/tools/bin:$PATH
if ! has_target && ! rustup target add $target 2>/dev/null; then
    command -v micromamba >/dev/null || {
        echo "Rust lacks the target $target, and rustup could not add it. Install micromamba, and try again." >&2
        exit 1
    }
    micromamba create -y -q -p "$work/rust" -c conda-forge rust=1.96 "rust-std-$target=1.96"
    hash -r
fi

# It must be of the same version as the library.
bindgen=$(sed -n 's/^wasm-bindgen = "=\(.*\)"$/\1/p' Cargo.toml)
[ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen" ] ||
    cargo install --quiet --debug --locked --root "$work/tools" --bin wasm-bindgen "wasm-bindgen-cli@$bindgen"
