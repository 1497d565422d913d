//! `cargo run -p anyboard-wasm-build -- FOLDER` builds src/wasm twice, and writes each module with its JavaScript
//! and its types: `rules`, which is small enough for a page to start with, and `search`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// Browsers and runtimes have had these vectors since 2023, but the target's default leaves them out. Its stack of
/// 1 MB is too small for the deepest searches.
const FLAGS: &str = "-C target-feature=+simd128 -C link-arg=-zstack-size=8388608";
/// Each module's name, profile and further flags.
const MODULES: [(&str, &str, &str); 2] =
    [("rules", "wasm-rules", "--cfg rules_only"), ("search", "wasm", "")];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name the folder to write to")?);
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let target = env::var_os("CARGO_TARGET_DIR").map_or(workspace.join("target"), PathBuf::from).join("wasm");
    for (name, profile, flags) in MODULES {
        let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args([
                "build",
                "--locked",
                "--package",
                "anyboard-wasm",
                "--target",
                TARGET,
                "--profile",
                profile,
            ])
            .arg("--target-dir")
            .arg(&target)
            .arg("--manifest-path")
            .arg(workspace.join("Cargo.toml"))
            .env("RUSTFLAGS", format!("{FLAGS} {flags}"))
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .stdout(io::stderr())
            .status()?;
        if !status.success() {
            return Err(
                format!("the build failed. Without the target, run `rustup target add {TARGET}`").into()
            );
        }
        Bindgen::new()
            .input_path(target.join(TARGET).join(profile).join("anyboard_wasm.wasm"))
            .out_name(name)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(&folder)?;
    }
    Ok(())
}
