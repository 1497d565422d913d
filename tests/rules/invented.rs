//! Random definitions: boards, seats, pieces, promotions, drops, castling, endings and notations.

use std::fmt::Write;

use fastrand::Rng;

const MOVES: [&str; 12] = ["R", "B", "Q", "N", "WF", "FfW", "fR", "fW", "mRcB", "DA", "W2", "fhNbW"];
const HOPS: [&str; 3] = ["mRcpR", "gQ", "pB"];
const PAWN_MOVES: [&str; 8] =
    ["fmWfcFifmnD", "fmW3fcF", "fW2", "mW2cF", "fmF2fcW", "fmWfcKifmW3", "fsWfF2", "mnDmnAcK"];
const STYLES: [&str; 8] = [
    "{ style = 'freezing' }",
    "{ style = 'survival' }",
    "{ style = 'regicide', army = 'inert' }",
    "{ style = 'regicide', army = 'removed', strict = true }",
    "{ style = 'regicide', army = 'taken-over' }",
    "{ style = 'teams' }",
    "{ style = 'partners', mated = 'frozen' }",
    "{ style = 'partners', mated = 'relieved' }",
];
const ENDINGS: [&str; 10] = [
    "passing = true",
    "checks = 3",
    "passing = true, facing-kings = 'must-part'",
    "bare-king = 'loss'",
    "mating-run = { needs = 'R' }",
    "counting = { moves = 9, against-bare-king = [['R', 4]] }",
    "goal = { zone = 'last', pieces = 'K' }",
    "goal = { zone = 'last', pieces = 'KR', wins = 'unless-matched' }",
    "goal = { zone = 'last', pieces = 'K', wins = 'if-it-stays' }",
    "extinction = { pieces = ['R', 'BW'] }",
];
const RESTRICTIONS: [&str; 6] = [
    "check = 'forbidden'",
    "check = 'holds-king'",
    "captures = { forced = true }",
    "captures = { truce = 'RW' }",
    "walls = {}\ncaptures = { petrify = 'RW' }",
    "check = 'none'\ncaptures = { blast = { spares = 'P', immune = 'X' } }",
];

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

fn name(file: usize, rank: usize) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

/// A board's table, and the lengths of its rows from the top.
fn board(random: &mut Rng, seats: usize) -> (String, Vec<usize>) {
    let (files, ranks) = (random.usize(4..8), random.usize(4..7));
    let square = |files, ranks| {
        (format!("{{ shape = 'square', files = {files}, ranks = {ranks} }}"), vec![files; ranks])
    };
    match random.u8(..12) {
        0 => ("{ shape = 'hex', files = 5, longest = 5 }".into(), vec![1, 3, 5, 5, 5]),
        1 => ("{ shape = 'flat-hex', rows = 5, longest = 6 }".into(), vec![4, 5, 6, 5, 4]),
        2 => ("{ shape = 'triangle', side = 6 }".into(), vec![1, 3, 5, 7, 9, 11]),
        3 => ("{ shape = 'radial', rings = 3 }".into(), vec![18, 12, 6, 1]),
        4 | 5 if seats == 3 => ("{ shape = 'three-sections' }".into(), vec![8; 12]),
        6 => square(25, 4),
        7 => square(4, 11),
        8 => {
            let all = (0..ranks).flat_map(|rank| (0..files).map(move |file| (file, rank)));
            let cells: Vec<_> =
                all.map(|(file, rank)| format!("{} = [{file}, {rank}]", name(file, rank))).collect();
            let rings =
                (0..ranks).map(|rank| (0..=files).map(|file| name(file % files, rank)).collect::<Vec<_>>());
            let columns = (0..files).map(|file| (0..ranks).map(|rank| name(file, rank)).collect());
            let lines: Vec<_> = rings.chain(columns).map(|line| line.join(" ")).collect();
            (
                format!("{{ shape = 'free', cells = {{ {} }}, lines = {lines:?} }}", cells.join(", ")),
                vec![files; ranks],
            )
        }
        _ => square(files, ranks),
    }
}

fn piece(random: &mut Rng, symbol: &str, others: &[&str], has_two_seats: bool) -> String {
    let is_pawn = symbol == "P" || random.u8(..5) == 0;
    let moves = match () {
        () if is_pawn => format!("role = 'foot', moves = '{}'", pick(random, &PAWN_MOVES)),
        () if has_two_seats && random.u8(..10) == 0 => format!("moves = '{}'", pick(random, &HOPS)),
        () => format!("moves = '{}'", pick(random, &MOVES)),
    };
    let mut text = format!("'{symbol}' = {{ name = 'piece', {moves}");
    for key in ["never-on", "confined-to", "never-ends-on"] {
        // The start must be sound, and it only has plain symbols.
        if random.u8(..if symbol.len() > 1 { 4 } else { 40 }) == 0 {
            write!(text, ", {key} = '{}'", pick(random, &["near", "far", "last"])).unwrap();
        }
    }
    if random.u8(..6) == 0 {
        write!(text, ", written-as = '{}'", pick(random, &["P", "R", "B", "W", "O", "K"])).unwrap();
    }
    if has_two_seats && symbol.len() > 1 {
        text += ", in-hand = 'P'";
    }
    let promotion = |random: &mut Rng| {
        let count = random.usize(1..4);
        let to = random.choose_multiple(others.iter().copied(), count);
        let limits =
            if has_two_seats && random.u8(..6) == 0 { format!("'{}' = 1", to[0]) } else { String::new() };
        let [optional, leaving, stays] = [(); 3].map(|()| random.bool());
        let zone = if optional { pick(random, &["far", "last", "near"]) } else { "last" };
        format!(
            "{{ zone = '{zone}', to = '{}', optional = {optional}, leaving = {leaving}, or-stays = {stays}, limits = {{ {limits} }} }}",
            to.join(" ")
        )
    };
    let promotions: Vec<_> = (0..random.usize(usize::from(is_pawn)..3)).map(|_| promotion(random)).collect();
    text + &format!(", promotions = [{}] }}\n", promotions.join(", "))
}

/// Wings on the first rank for the first seat, with the king and the rooks that they need.
fn wings(random: &mut Rng, first_rank: &mut [String], [king, rook]: [String; 2]) -> String {
    let files = first_rank.len();
    let from = random.usize(1..files - 1);
    (first_rank[0], first_rank[from], first_rank[files - 1]) = (rook.clone(), king, rook);
    let mut wing = |letter, corner| {
        let to = random.usize(..files);
        let [king, partner] = [(from, to), (corner, (to + random.usize(1..files)) % files)]
            .map(|(a, b)| name(a, 0) + &name(b, 0));
        format!("{{ seat = 'r', letter = '{letter}', king = '{king}', partner = '{partner}' }}")
    };
    [wing('K', files - 1), wing('K', files - 1), wing('Q', 0)].join(", ")
}

pub fn invent(random: &mut Rng) -> String {
    let style = pick(random, &STYLES);
    let has_teams = style.contains("teams") || style.contains("partners");
    let most = if style.contains("regicide") { 4 } else { 7 };
    let seats = if random.u8(..3) > 0 {
        2
    } else if has_teams {
        4
    } else {
        random.usize(3..=most)
    };
    let letters = &pick(random, &["rbygwov", "rsteuvw"])[..seats];
    let (board, lengths) = board(random, seats);
    let mut symbols = vec!["P", "R", "B", "W", "X"];
    symbols.extend(["+P", "+R", "R~", "B~"].into_iter().filter(|_| seats == 2 && random.bool()));

    let token = |seat: usize, symbol: &str| match seat {
        _ if seats > 2 => format!("{}{symbol}", &letters[seat..=seat]),
        0 => symbol.into(),
        _ => symbol.to_ascii_lowercase(),
    };
    let mut rows: Vec<_> = lengths.iter().map(|&length| vec![String::new(); length]).collect();
    let is_grid = board.contains("square") || board.contains("free");
    let (castling, rights) = match random.u8(..3) {
        0 if is_grid && !style.contains("survival") => {
            let wings = wings(random, rows.last_mut().unwrap(), ["K", "R"].map(|it| token(0, it)));
            let shuffled = seats == 2 && random.bool();
            (format!("{{ style = 'fixed', partner = 'R', shuffled = {shuffled}, wings = [{wings}] }}"), "KQ")
        }
        1 if seats == 2 || style.contains("freezing") => {
            ("{ style = 'free', long-range = 'R', short-range = 'BP' }".into(), letters)
        }
        _ => ("{ style = 'none' }".into(), "-"),
    };
    // The two armies start off their last rows, and all start off the first rank if there is castling there.
    let (last, has_wings) = (rows.len() - 1, rights == "KQ");
    let inner =
        rows.iter_mut().take(last + usize::from(!has_wings && seats > 2)).skip(usize::from(seats == 2));
    let mut cells: Vec<_> = inner.flatten().collect();
    random.shuffle(&mut cells);
    let kings = (usize::from(has_wings)..seats).map(|seat| token(seat, "K"));
    let others: Vec<_> = (0..cells.len().min(30) / 3)
        .map(|i| token(i % seats, pick(random, &["P", "P", "R", "B", "W", "X"])))
        .collect();
    cells.into_iter().zip(kings.chain(others)).for_each(|(cell, token)| *cell = token);
    let row_text = |row: &Vec<String>| {
        let word = |run: &[String]| if run[0].is_empty() { run.len().to_string() } else { run[0].clone() };
        let words: Vec<_> = row.chunk_by(|a, b| a.is_empty() && b.is_empty()).map(word).collect();
        words.join(if seats > 2 { "," } else { "" })
    };
    let pieces = rows.iter().map(row_text).collect::<Vec<_>>().join("/");
    let start = match () {
        () if seats == 2 || style.contains("freezing") => format!("{pieces} r {rights}"),
        () if has_teams => format!("R-0,0,0,0-{0},0,0,0-{0},0,0,0-0,0,0,0-0-{pieces}", u8::from(has_wings)),
        () if has_wings => format!("{pieces} r - a1,{}", name(lengths[0] - 1, 0)),
        () => pieces,
    };

    let seat = |(i, letter): (usize, char)| {
        let team = if has_teams && seats > 2 { format!(", team = {}", i % 2) } else { String::new() };
        format!("{{ letter = '{letter}', name = '{letter}', facing = {}{team} }}", 90 + 360 * i / seats)
    };
    let seat_list = letters.chars().enumerate().map(seat).collect::<Vec<_>>().join(", ");
    let notation = pick(random, &["short", "short", "long", "wxf", "western"]);
    let mut text = format!(
        "version = 1\nboard = {board}\nstart = '{start}'\nseats = [{seat_list}]\nnotation = '{notation}'\ncastling = {castling}\n"
    );
    let takers = if seats == 2 || style.contains("freezing") { "PB" } else { "P" };
    writeln!(
        text,
        "en-passant = {{ takers = '{takers}', written = '{}' }}",
        pick(random, &["passed-cell", "run"])
    )
    .unwrap();
    writeln!(text, "draws = {{ quiet-rounds = {} }}", pick(random, &[0, 8])).unwrap();
    if seats > 2 {
        writeln!(text, "many = {style}").unwrap();
    } else {
        if random.bool() {
            writeln!(text, "endings = {{ {} }}", pick(random, &ENDINGS)).unwrap();
        } else if random.u8(..2) == 0 {
            writeln!(text, "{}", pick(random, &RESTRICTIONS)).unwrap();
        }
        if random.u8(..3) == 0 {
            writeln!(
                text,
                "drops = {{ pieces = '{}', unpromoted = 'R' }}",
                symbols[..symbols.len().min(6)].join(" ")
            )
            .unwrap();
        }
    }
    text += "[zones]\nlast = { rule = 'far-edge' }\nfar = { rule = 'rows', from = 3, to = 99 }\nnear = { rule = 'rows', from = 1, to = 3 }\n";
    writeln!(
        text,
        "[pieces]\nK = {{ name = 'king', role = 'royal', moves = '{}' }}",
        pick(random, &["K", "W", "KD", "R2"])
    )
    .unwrap();
    symbols.iter().fold(text, |text, symbol| text + &piece(random, symbol, &symbols, seats == 2))
}
