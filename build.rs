//! Rebuilds when an embedded definition, net or file of the page changes.

fn main() {
    for folder in ["games", "nets", "page/src", "page/report"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
