//! Compressed files, told by their first bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::read::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// Archives that people bring, and that must be unpacked first.
const OTHER_ARCHIVES: [(&[u8], &str); 5] =
    [(b"PK\x03\x04", "zip"), (b"BZh9", "bzip2"), (b"\xfd7zX", "xz"), (b"7z\xbc\xaf", "7z"), (b"Rar!", "rar")];

/// The contents of a source that may be gzip or zstd.
pub fn unpacked(mut source: Source) -> io::Result<Source> {
    let mut magic = Vec::new();
    source.by_ref().take(4).read_to_end(&mut magic)?;
    if let Some((_, name)) = OTHER_ARCHIVES.iter().find(|(known, _)| magic == *known) {
        return Err(io::Error::other(format!(
            "it is a {name} archive: unpack it first, or use gzip or zstd"
        )));
    }
    let whole = Cursor::new(magic.clone()).chain(source);
    Ok(match magic[..] {
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(whole)),
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            Box::new(Zstd { source: BufReader::new(whole), decoder: FrameDecoder::new() })
        }
        _ => Box::new(whole),
    })
}

/// Any number of frames, with the skippable ones between them that `pzstd` writes.
struct Zstd<R> {
    source: R,
    decoder: FrameDecoder,
}

impl<R: BufRead> Zstd<R> {
    fn begin_frame(&mut self) -> io::Result<()> {
        match self.decoder.init(&mut self.source) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length, ..
            })) => io::copy(&mut self.source.by_ref().take(length.into()), &mut io::sink()).map(drop),
            other => other.map_err(damaged),
        }
    }

    fn is_checksum_wrong(&self) -> bool {
        self.decoder
            .get_checksum_from_data()
            .is_some_and(|sum| Some(sum) != self.decoder.get_calculated_checksum())
    }
}

impl<R: BufRead> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoder.can_collect() == 0 {
            if !self.decoder.is_finished() {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                self.decoder.decode_blocks(&mut self.source, one_block).map_err(damaged)?;
            } else if self.is_checksum_wrong() {
                return Err(damaged("the checksum is wrong"));
            } else if self.source.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                self.begin_frame()?;
            }
        }
        self.decoder.read(buffer)
    }
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the zstd data is damaged or cut short: {cause}"))
}
