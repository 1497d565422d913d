//! From a file's bytes to its lines, in constant memory.

use std::io::{self, ErrorKind, Read};

use anyboard_core::encoding;
use encoding_rs::{Decoder, Encoding};

use super::unpack::{Source, unpacked};

/// How much is read at a time. A longer line comes in pieces of at least this length.
const CHUNK: usize = 1 << 16;

/// For the formats that are read a line at a time.
const MAX_LINE: usize = 1 << 20;

/// What is left of the current line.
pub struct Piece<'a> {
    pub text: &'a str,
    pub line: u64,
    pub starts_line: bool,
    pub ends_line: bool,
}

/// Text with `\n` for every kind of line end, and without byte order marks.
pub struct Text<'a> {
    /// Gone once it has ended or failed.
    source: Option<Source<'a>>,
    /// Missing while the text is UTF-8, which needs none.
    decoder: Option<Decoder>,
    undecoded: Vec<u8>,
    buffer: String,
    offset: usize,
    line: u64,
    starts_line: bool,
    after_return: bool,
    /// Why the text ends early.
    pub fault: Option<String>,
}

impl<'a> Text<'a> {
    pub fn new(source: Source<'a>, given: Option<&'static Encoding>) -> io::Result<Self> {
        let mut text = Self {
            source: Some(unpacked(source)?),
            decoder: given.map(Encoding::new_decoder),
            undecoded: Vec::new(),
            buffer: String::new(),
            offset: 0,
            line: 1,
            starts_line: true,
            after_return: false,
            fault: None,
        };
        text.read_at_least(16);
        text.decode();
        if text.buffer.trim_end_matches('\0').contains('\0') || text.buffer.starts_with('\0') {
            return Err(io::Error::other(
                "it is not a text file, or is UTF-16 without a byte order mark and needs --encoding utf-16le",
            ));
        }
        Ok(text)
    }

    /// `None` at the end of the text.
    pub fn piece(&mut self) -> Option<Piece<'_>> {
        let (length, ends_line) = loop {
            let rest = &self.buffer.as_bytes()[self.offset..];
            match memchr::memchr(b'\n', rest) {
                Some(length) => break (length, true),
                None if rest.len() >= CHUNK => break (rest.len(), false),
                None if self.source.is_some() => self.fill(),
                None if rest.is_empty() => return None,
                None => self.buffer.push('\n'),
            }
        };
        let text = &self.buffer[self.offset..][..length];
        Some(Piece { text, line: self.line, starts_line: self.starts_line, ends_line })
    }

    /// Moves on within the current piece, or by one more byte, past the end of its line.
    pub fn advance(&mut self, bytes: usize) {
        if bytes > 0 {
            self.offset += bytes;
            self.starts_line = self.buffer.as_bytes()[self.offset - 1] == b'\n';
            self.line += u64::from(self.starts_line);
        }
    }

    /// The current line, unless it is too long. `None` at the end of the text.
    pub fn whole_line(&mut self) -> Option<Result<&str, String>> {
        let line = self.line_ahead(0)?;
        Some(
            Some(line)
                .filter(|line| line.len() <= MAX_LINE)
                .ok_or_else(|| format!("a line may have at most {} MiB", MAX_LINE >> 20)),
        )
    }

    pub fn skip_line(&mut self) {
        while let Some(Piece { text, ends_line, .. }) = self.piece() {
            let length = text.len() + usize::from(ends_line);
            self.advance(length);
            if ends_line {
                break;
            }
        }
    }

    /// The first answer that one of the next lines gives, without moving on.
    pub fn find_ahead<T>(&mut self, mut answer: impl FnMut(&str) -> Option<T>) -> Option<T> {
        let mut skipped = 0;
        while skipped < MAX_LINE {
            let line = self.line_ahead(skipped)?;
            skipped += line.len() + 1;
            if let Some(answer) = answer(line) {
                return Some(answer);
            }
        }
        None
    }

    /// The line that starts so many bytes ahead, or more than `MAX_LINE` of it.
    fn line_ahead(&mut self, skipped: usize) -> Option<&str> {
        let length = loop {
            let rest = &self.buffer.as_bytes()[self.offset + skipped..];
            match memchr::memchr(b'\n', rest) {
                Some(length) => break length,
                None if rest.len() > MAX_LINE => break rest.len(),
                None if self.source.is_some() => self.fill(),
                None if rest.is_empty() => return None,
                None => self.buffer.push('\n'),
            }
        };
        Some(&self.buffer[self.offset + skipped..][..length])
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    /// Its name, unless the text is UTF-8.
    pub fn encoding(&self) -> Option<&'static str> {
        self.decoder.as_ref().map(|decoder| decoder.encoding().name())
    }

    fn fill(&mut self) {
        self.buffer.drain(..self.offset);
        self.offset = 0;
        self.read_at_least(self.undecoded.len() + 1);
        self.decode();
    }

    /// Waits for no more than it must, so that a game from a pipe is read when it arrives.
    fn read_at_least(&mut self, bytes: usize) {
        while let Some(source) = self.source.as_mut().filter(|_| self.undecoded.len() < bytes) {
            let filled = self.undecoded.len();
            self.undecoded.resize(filled + CHUNK, 0);
            let result = source.read(&mut self.undecoded[filled..]);
            self.undecoded.truncate(filled + *result.as_ref().unwrap_or(&0));
            match result {
                Ok(0) => self.source = None,
                Err(cause) if cause.kind() != ErrorKind::Interrupted => {
                    (self.source, self.fault) = (None, Some(cause.to_string()));
                }
                _ => {}
            }
        }
    }

    fn decode(&mut self) {
        let mut text = self.take_decoded();
        if std::mem::replace(&mut self.after_return, text.ends_with('\r')) && text.starts_with('\n') {
            text.remove(0);
        }
        if memchr::memchr2(b'\r', 0xef, text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
        }
        self.buffer.push_str(&text);
    }

    fn take_decoded(&mut self) -> String {
        let is_last = self.source.is_none();
        if let Some(decoder) = &mut self.decoder {
            let mut text = String::with_capacity(3 * self.undecoded.len() + 16);
            let _ = decoder.decode_to_string(&self.undecoded, &mut text, is_last);
            self.undecoded.clear();
            return text;
        }
        let valid = match str::from_utf8(&self.undecoded) {
            Ok(text) => text.len(),
            // The rest of a letter is still to come.
            Err(cause) if cause.error_len().is_none() && !is_last => cause.valid_up_to(),
            Err(_) => {
                self.read_at_least(CHUNK);
                self.decoder = Some(encoding::likeliest(&self.undecoded).new_decoder());
                return self.take_decoded();
            }
        };
        let rest = self.undecoded.split_off(valid);
        String::from_utf8(std::mem::replace(&mut self.undecoded, rest)).unwrap_or_default()
    }
}
