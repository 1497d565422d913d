//! Sets `cfg(lean)` for debug builds, which leave out the copies of code that only add speed.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(lean)");
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        println!("cargo::rustc-cfg=lean");
    }
}
