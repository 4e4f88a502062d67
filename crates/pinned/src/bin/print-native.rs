//! Prints what `compare.mjs` holds the WebAssembly build against.

fn main() {
    print!("{}", pinned::everything());
}
