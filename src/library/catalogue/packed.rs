//! A game whose name carries its definition, so that a link or an option can: `NAME~DATA`, where the data is the
//! text, deflated and in URL-safe Base64.

use std::io::Read;

use anyboard_core::error::{Error, quoted};
use anyboard_definition::source::Source;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::read::DeflateDecoder;

const MAX_NAME_CHARS: usize = 40;
const MAX_DATA_BYTES: usize = 16 << 10;
const MAX_TEXT_BYTES: usize = 64 << 10;

/// The game that a name carries, if it has that form. It is a stranger's text, and can name no file.
pub fn source(packed: &str) -> Option<Result<Source, Error>> {
    let (name, data) = packed.trim().split_once('~').filter(|_| !packed.contains(['/', '\\', '.']))?;
    Some(unpack(name, data).map_err(Error::Definition).and_then(|text| Source::text(name, &text)))
}

fn unpack(name: &str, data: &str) -> Result<String, String> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    if !is_plain || !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return Err(format!(
            "a game in a link has a name of 1 to {MAX_NAME_CHARS} letters, digits and hyphens, not {}",
            quoted(name)
        ));
    }
    if data.len() > MAX_DATA_BYTES {
        return Err(format!(
            "{name}: a link carries at most {MAX_DATA_BYTES} bytes of a definition, once that is packed"
        ));
    }
    let damaged = || format!("{name}: the definition in the link is damaged or cut short");
    let (deflated, mut text) = (URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?, Vec::new());
    DeflateDecoder::new(&deflated[..])
        .take(MAX_TEXT_BYTES as u64 + 1)
        .read_to_end(&mut text)
        .map_err(|_| damaged())?;
    if text.len() > MAX_TEXT_BYTES {
        return Err(format!("{name}: a link carries a definition of at most {MAX_TEXT_BYTES} bytes"));
    }
    String::from_utf8(text).map_err(|_| damaged())
}
