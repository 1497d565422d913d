//! Positions with pieces of every kind strewn about: far more checks, pins, castlings and mates than play brings.

use anyboard::Position;
use fastrand::Rng;

/// The cells of each row of a game's board field, with `x` for a missing one.
fn empty_rows(board: &str) -> Vec<Vec<String>> {
    let empty = |cells| vec![String::new(); cells];
    let words = |word: &str| if word == "x" { vec![word.into()] } else { empty(word.parse().unwrap_or(1)) };
    let letters = |row: &str| {
        let gaps = row.split(char::is_alphabetic).filter_map(|gap| gap.parse::<usize>().ok());
        empty(gaps.sum::<usize>() + row.matches(char::is_alphabetic).count())
    };
    let cells =
        |row: &str| if board.contains(',') { row.split(',').flat_map(words).collect() } else { letters(row) };
    board.split('/').map(cells).collect()
}

pub fn strewn(game: &str, start: &Position, random: &mut Rng) -> Position {
    let letters = match game {
        _ if game.contains("radial") => "QRRDTMFVNPPGG",
        _ if game.starts_with("space") => "QRDTMFVSSSBNPPGG",
        _ if game.starts_with("four-player") => "QQQRRBNPPPVV",
        "4pc-ffa" => "QQDRRBNPP",
        _ => "QQRRBNPP",
    };
    let fen = start.fen();
    let is_fen4 = !fen.contains(' ');
    let board = if is_fen4 { fen.rsplit('-').next() } else { fen.split(' ').next() }.unwrap();
    let has_seat_letters = board.contains(',');
    let seats: Vec<_> = if has_seat_letters {
        board.split([',', '/']).filter_map(|word| word.strip_suffix('K')).collect()
    } else {
        vec!["w", "b"]
    };
    let piece = |seat: &str, letter: char| match seat {
        _ if has_seat_letters => format!("{seat}{letter}"),
        "w" => letter.into(),
        _ => letter.to_ascii_lowercase().into(),
    };
    loop {
        let mut rows = empty_rows(board);
        let mut cells: Vec<_> = rows.iter_mut().flatten().filter(|cell| cell.is_empty()).collect();
        random.shuffle(&mut cells);
        let mut pieces: Vec<_> = seats.iter().map(|seat| piece(seat, 'K')).collect();
        for _ in 0..random.usize(2..cells.len() / 2) {
            pieces.push(piece(
                random.choice(&seats).unwrap(),
                char::from(*random.choice(letters.as_bytes()).unwrap()),
            ));
        }
        cells.into_iter().zip(pieces).for_each(|(cell, piece)| *cell = piece);
        let row_text = |row: &Vec<String>| {
            let word =
                |run: &[String]| if run[0].is_empty() { run.len().to_string() } else { run[0].clone() };
            let words: Vec<_> = row.chunk_by(|a, b| a.is_empty() && b.is_empty()).map(word).collect();
            words.join(if has_seat_letters { "," } else { "" })
        };
        let strewn = rows.iter().map(row_text).collect::<Vec<_>>().join("/");
        let (turn, rest) = (random.choice(&seats).unwrap(), fen.replace(board, &strewn));
        let text = if is_fen4 {
            format!("{}{}", turn.to_uppercase(), &rest[1..])
        } else {
            format!("{strewn} {turn}{}", &rest[strewn.len() + 2..])
        };
        if let Ok(position) = start.with_fen(&text.replace("HAha", "KQkq")) {
            return position;
        }
    }
}
