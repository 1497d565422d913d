//! The page as static files, with the engine inside.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;

use anyboard_core::assets::{PAGE, WASM, net_file};
use anyboard_core::error::Error;
use anyboard_core::files::{self, Output};
use anyboard_site::Site;
use flate2::Compression;
use flate2::read::GzEncoder;
use include_dir::Dir;

/// Each file's checksum. The page reads it to know what to keep for offline use.
const MANIFEST: &str = "export.json";
const NO_WASM: &str = "this program was built without WebAssembly, which --export needs: run `rustup target add \
                       wasm32-unknown-unknown`, and then `cargo install --locked --path .` in a checkout of anyboard";

type Files = BTreeMap<String, Vec<u8>>;

/// Writes into a folder, which may hold an earlier export or other files. Gives the number of files and their bytes.
pub fn export(site: &Site, folder: &Path) -> Result<(usize, usize), Error> {
    let files = files_of(site)?;
    let checksums: BTreeMap<_, _> =
        files.iter().map(|(name, file)| (name.clone(), crc32fast::hash(file))).collect();
    let earlier = std::fs::read(folder.join(MANIFEST)).ok();
    let earlier: Option<BTreeMap<String, u32>> = earlier.and_then(|file| serde_json::from_slice(&file).ok());
    // What an export wrote and nobody has changed is made again in a moment. Any other file is backed up.
    let is_ours = |name: &str| {
        let written = earlier.as_ref().and_then(|earlier| earlier.get(name));
        written.is_some_and(|&sum| {
            std::fs::read(folder.join(name)).is_ok_and(|file| crc32fast::hash(&file) == sum)
        })
    };
    let put = |name: &str, file: &[u8], supersedes: bool| {
        let path = folder.join(name);
        files::make_folder(path.parent().unwrap_or(folder))?;
        let output = Output::claim(&path)?;
        if supersedes { output.update(file) } else { output.write(file) }
    };
    files::make_folder(folder)?;
    files.iter().try_for_each(|(name, file)| put(name, file, is_ours(name)))?;
    // A game that is no longer given must no longer be published.
    let is_picture = |name: &str| name.starts_with("games/") && !name.contains("..");
    for name in earlier.iter().flat_map(BTreeMap::keys) {
        if is_picture(name) && !files.contains_key(name) && is_ours(name) {
            Output::claim(&folder.join(name))?.remove();
            let _ = folder.join(name).parent().map(std::fs::remove_dir);
        }
    }
    put(MANIFEST, serde_json::json!(checksums).to_string().as_bytes(), earlier.is_some())?;
    Ok((files.len() + 1, files.values().map(Vec::len).sum()))
}

fn files_of(site: &Site) -> Result<Files, Error> {
    let mut files = Files::new();
    for module in ["rules", "search"] {
        let part = |name: String| {
            WASM.get_file(name).map(include_dir::File::contents).ok_or(Error::Resources(NO_WASM.into()))
        };
        files.insert(format!("wasm/{module}.js"), part(format!("{module}.js"))?.into());
        // Few plain hosts compress WebAssembly, and many would announce a `.gz` as their own encoding.
        let packed = packed(part(format!("{module}_bg.wasm"))?)
            .map_err(|cause| Error::Resources(cause.to_string()))?;
        files.insert(format!("wasm/{module}.gzip"), packed);
    }
    add_folder(&mut files, &PAGE);
    let index = String::from_utf8_lossy(&files["index.html"])
        .replace(r#"data-backend="server""#, r#"data-backend="worker""#);
    files.insert("index.html".into(), index.into());
    files.insert("own-games.json".into(), site.own_games().into());
    for address in site.pictures().chain(["games.json".into()]) {
        let (_, text) = site.answer(&address, &[])?;
        files.insert(address, text.into());
    }
    files.extend(
        site.net_files()?.iter().filter_map(|name| Some((format!("nets/{name}"), net_file(name)?.into()))),
    );
    // A browser fetches everything anew when its service worker has changed.
    let mut checksum = crc32fast::Hasher::new();
    for file in files.values() {
        checksum.update(file);
    }
    files.entry("offline.js".into()).or_default().extend(format!("// {:08x}\n", checksum.finalize()).bytes());
    Ok(files)
}

fn add_folder(files: &mut Files, folder: &Dir) {
    files.extend(folder.files().map(|file| (file.path().to_string_lossy().into(), file.contents().into())));
    folder.dirs().for_each(|folder| add_folder(files, folder));
}

fn packed(file: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    GzEncoder::new(file, Compression::best()).read_to_end(&mut packed).map(|_| packed)
}
