//! A file as people save it reads like a clean one.

use std::io::{Read, Write};

use anyboard::Reader;
use encoding_rs::{Encoding, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::pgn::SAMPLE;
use crate::{assert_broken, read, run};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, CompressionLevel::Fastest)
}

fn as_pgn(file: &[u8]) -> String {
    read(file).into_iter().map(|record| record.unwrap().to_string()).collect()
}

/// Gives one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(1);
        self.0.read(&mut buffer[..length])
    }
}

/// Saves a text in every way, also in an older encoding that can hold it.
#[track_caller]
pub fn assert_reads_alike(text: &str, legacy: &'static Encoding) {
    let (windows, marked) = (text.replace('\n', "\r\n"), format!("\u{feff}{text}"));
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let (old, _, is_lossy) = legacy.encode(&windows);
    assert!(!is_lossy);
    let saved = [
        marked.clone().into_bytes(),
        windows.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        format!("\n\n{text}\n\n\n").into_bytes(),
        format!("From the club's archive\n\n{text}").into_bytes(),
        text.trim_end().into(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        old.into_owned(),
    ];
    let expected = as_pgn(text.as_bytes());
    for (index, bytes) in saved.iter().enumerate() {
        let (head, tail) = bytes.split_at(bytes.len() / 2);
        for file in [
            bytes.clone(),
            gzip(bytes),
            zstd(bytes),
            [gzip(head), gzip(tail)].concat(),
            [zstd(head), zstd(tail)].concat(),
        ] {
            assert_eq!(as_pgn(&file), expected, "way {index}");
        }
        let trickled = Reader::new(Trickle(bytes), None).unwrap().map(|record| record.unwrap().to_string());
        assert_eq!(trickled.collect::<String>(), expected, "way {index}");
    }
}

#[test]
fn pgn_reads_alike_in_every_encoding() {
    assert_reads_alike(SAMPLE, WINDOWS_1252);
    let game = |name: &str, comment: &str| format!("[White \"{name}\"]\n\n1. e4 {{ {comment} }} 1... e5 *\n");
    assert_reads_alike(&game("Белые", "Самый обычный первый ход"), WINDOWS_1251);
    assert_reads_alike(&game("山田太郎", "いちばん普通の初手です"), SHIFT_JIS);
    assert_reads_alike(&game("白方", "这是最常见的第一步棋"), GBK);
}

#[test]
fn the_first_letter_beyond_ascii_may_come_late() {
    let file = "1. e4 *\n\n".repeat(20_000) + "[White \"Müller, Jürgen\"]\n1. d4 *";
    let last = read(WINDOWS_1252.encode(&file).0).pop().unwrap().unwrap();
    assert_eq!(last.tag("White"), Some("Müller, Jürgen"));
}

#[test]
fn an_encoding_can_be_named() {
    let file = encoding_rs::WINDOWS_1250.encode("[White \"Černý\"]\n1. e4 *").0;
    assert!(run("record - --encoding windows-1250", &file).printed().contains("Černý"));
    let unmarked: Vec<_> = "1. e4 *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    run("record -", &unmarked).refused("--encoding utf-16le");
    assert!(run("record - --encoding utf-16le", &unmarked).printed().contains("1. e4 *"));
    run("record - --encoding klingon", &file).refused("'klingon' is not the name of an encoding");
}

#[test]
fn what_is_no_record_is_refused() {
    assert_broken("", "there is no game in it");
    assert_broken("Dear diary,\nnothing today.", "there is no game in it");
    assert_broken(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "it is not a text file");
    assert_broken(b"PK\x03\x04", "it is a zip archive");
}

#[test]
fn an_archive_that_is_cut_short_gives_its_first_games_and_an_error() {
    let file = SAMPLE.repeat(2000);
    for packed in [gzip(file.as_bytes()), zstd(file.as_bytes())] {
        let games = read(&packed[..packed.len() * 9 / 10]);
        assert!(games.len() > 100 && games[0].is_ok() && games.last().unwrap().is_err());
    }
}
