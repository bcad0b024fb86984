//! Rebuilds the binary when a bundled mod changes, since its files are embedded.

fn main() {
    println!("cargo::rerun-if-changed=../../base_game");
}
