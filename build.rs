//! Sets `cfg(lean)` for debug builds, and rebuilds when an embedded definition, net or file of the page changes.

fn main() {
    // A debug build leaves out copies of code that only add speed, which spares minutes of compiling.
    println!("cargo::rustc-check-cfg=cfg(lean)");
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rustc-cfg=lean");
    }
    println!("cargo::rerun-if-changed=games");
    println!("cargo::rerun-if-changed=nets");
    println!("cargo::rerun-if-changed=page/src");
}
