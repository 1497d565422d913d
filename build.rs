//! Says what src/assets.rs is to embed, and builds the WebAssembly of `serve --export` where that can be done.

use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    for folder in ["games", "nets", "page/src", "page/report"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    if given("ANYBOARD_EVALFILE").is_some() {
        println!("cargo::rustc-cfg=eval_file");
    }
    let wasm = given("ANYBOARD_WASM").map_or_else(built_wasm, Ok)?;
    println!("cargo::rustc-env=WASM_FOLDER={}", wasm.display());
    Ok(())
}

/// The file or folder that a variable names.
fn given(variable: &str) -> Option<PathBuf> {
    println!("cargo::rerun-if-env-changed={variable}");
    let path = PathBuf::from(env::var_os(variable).filter(|path| !path.is_empty())?);
    println!("cargo::rerun-if-changed={}", path.display());
    Some(path)
}

/// It takes as long as the program itself, so a debug build goes without. The folder is then empty.
fn built_wasm() -> Result<PathBuf, Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (folder, target) = (out.join("wasm"), out.join("target"));
    std::fs::create_dir_all(&folder)?;
    let is_wanted = cfg!(feature = "export") && env::var("PROFILE")? == "release";
    // A packaged crate comes without the other members of the workspace.
    if !is_wanted || !Path::new("src/wasm-build").is_dir() || !has_wasm_target()? {
        return Ok(folder);
    }
    for source in ["src", "engine-proto", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={source}");
    }
    let status = Command::new(env::var("CARGO")?)
        .args(["run", "--quiet", "--locked", "--package", "anyboard-wasm-build", "--"])
        .arg(&folder)
        // The build that runs this script has locked its own folders.
        .envs(["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"].map(|variable| (variable, &target)))
        .env_remove("CARGO_BUILD_TARGET")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    status
        .success()
        .then_some(folder)
        .ok_or("the WebAssembly failed to build: leave out the feature `export`".into())
}

fn has_wasm_target() -> Result<bool, Box<dyn Error>> {
    let sysroot = Command::new(env::var("RUSTC")?).args(["--print", "sysroot"]).output()?.stdout;
    let targets = Path::new(String::from_utf8(sysroot)?.trim()).join("lib/rustlib");
    // So that the next build notices a target that has been added.
    println!("cargo::rerun-if-changed={}", targets.display());
    Ok(targets.join("wasm32-unknown-unknown").is_dir())
}
