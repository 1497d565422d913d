//! Lists the nets, which are fetched and not built in.

fn main() -> std::io::Result<()> {
    let files =
        std::fs::read_dir("../../nets")?.map(|file| Ok(file?.file_name().to_string_lossy().into_owned()));
    println!("cargo::rustc-env=NETS={}", files.collect::<std::io::Result<Vec<_>>>()?.join(" "));
    for folder in ["../../games", "../../nets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    Ok(())
}
