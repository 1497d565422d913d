//! From bytes to text.

use chardetng::EncodingDetector;
use encoding_rs::Encoding;

/// The likeliest encoding of some bytes, which may end within a letter. Its decoders give way to a byte order mark.
pub fn likeliest(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new();
    detector.feed(bytes, false);
    detector.guess(None, true)
}

/// The text of a whole file.
pub fn decode(bytes: &[u8]) -> String {
    likeliest(bytes).decode(bytes).0.into_owned()
}
