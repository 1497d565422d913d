//! Positions and turns of the logic games as text.

use anyboard_core::error::{Error, quoted};

use super::{FIRST, Held, Leg, Rules, SECOND, Seat, Size, State, Token, Turn};

/// `board turn steps - 0 round`. The fourth and fifth only keep the round where chess has it.
const FIELDS: usize = 6;
const MAX_ROUND: u32 = 1_000_000_000;
const HEAD_START: &str = "2";

/// What a row is made of.
enum Stretch {
    Gap(u64),
    /// The letters of the pieces on one cell.
    Figures(Vec<char>),
}

impl Stretch {
    fn cells(&self) -> u64 {
        if let Self::Gap(cells) = self { *cells } else { 1 }
    }
}

pub fn fen(rules: &dyn Rules, state: &State, round: u32) -> String {
    let letter = |seat: Seat, kind: usize| {
        let letter = rules.kinds()[kind].0;
        if seat == FIRST { letter } else { letter.to_ascii_lowercase() }
    };
    let mut pieces = vec![String::new(); rules.grid().size()];
    for token in rules.tokens(state) {
        pieces[token.cell as usize].push(letter(token.seat, token.kind));
    }
    let row = |row: &Vec<u32>| -> String {
        let stretches = row.chunk_by(|&a, &b| pieces[a as usize].is_empty() && pieces[b as usize].is_empty());
        let stretch = |cells: &[u32]| match &pieces[cells[0] as usize] {
            letters if letters.is_empty() => cells.len().to_string(),
            letters if letters.len() == 1 => letters.clone(),
            letters => format!("({letters})"),
        };
        stretches.map(stretch).collect()
    };
    let board = rules.grid().rows().iter().map(row).collect::<Vec<_>>().join("/");
    let held = |held: &Held| letter(held.seat, held.kind).to_string().repeat(held.count as usize);
    let hands: String = rules.hands(state).iter().map(held).collect();
    format!(
        "{board}{} {} {} - 0 {round}",
        if hands.is_empty() { hands } else { format!("[{hands}]") },
        if state.turn == FIRST { 'w' } else { 'b' },
        if state.has_head_start { HEAD_START } else { "-" }
    )
}

fn fields(text: &str) -> Vec<&str> {
    let is_gap = |letter: char| letter.is_whitespace() || letter == '_' || letter == '\u{feff}';
    text.split(is_gap).filter(|field| !field.is_empty()).collect()
}

/// The rows, and the letters in hand.
fn split_board<'a>(fields: &[&'a str]) -> Result<(Vec<&'a str>, &'a str), String> {
    let field = fields.first().ok_or("it is empty")?;
    let (board, hands) = field.strip_suffix(']').and_then(|rest| rest.split_once('[')).unwrap_or((field, ""));
    Ok((board.split('/').collect(), hands.trim_matches('-')))
}

fn stretches(row: &str) -> Result<Vec<Stretch>, String> {
    let (mut stretches, mut rest) = (Vec::new(), row);
    while let Some(letter) = rest.chars().next() {
        let after_digits = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let (stretch, after) = if letter.is_ascii_digit() {
            (Stretch::Gap(rest[..rest.len() - after_digits.len()].parse().unwrap_or(u64::MAX)), after_digits)
        } else if letter == '(' {
            let (letters, after) = rest[1..].split_once(')').ok_or("has a '(' that is never closed")?;
            (Stretch::Figures(letters.chars().collect()), after)
        } else {
            (Stretch::Figures(vec![letter]), &rest[letter.len_utf8()..])
        };
        stretches.push(stretch);
        rest = after;
    }
    Ok(stretches)
}

fn width(stretches: &[Stretch]) -> u64 {
    stretches.iter().map(Stretch::cells).fold(0, u64::saturating_add)
}

/// The rectangle that a position's first row and number of rows make.
pub fn size_of_fen(text: &str) -> Option<Size> {
    let (rows, _) = split_board(&fields(text)).ok()?;
    let files = width(&stretches(rows[0]).ok()?);
    (files > 0).then_some(Size::Rectangle { files, ranks: rows.len() as u64 })
}

/// A position and its round.
pub fn read_fen(rules: &dyn Rules, text: &str) -> Result<(State, u32), Error> {
    read_fields(rules, &fields(text)).map_err(Error::Fen)
}

fn read_fields(rules: &dyn Rules, fields: &[&str]) -> Result<(State, u32), String> {
    let (rows, hands) = split_board(fields)?;
    let tokens = read_tokens(rules, &rows)?;
    let held = |letter| read_piece(rules, letter).map(|(seat, kind)| Held { seat, kind, count: 1 });
    let hands: Vec<Held> =
        hands.chars().map(held).collect::<Result<_, String>>().map_err(|it| format!("the hand {it}"))?;
    if let Some(extra) = fields.get(FIELDS) {
        return Err(format!("{} follows the last of its {FIELDS} fields", quoted(extra)));
    }
    let turn = match fields.get(1).copied().unwrap_or("w") {
        "w" | "W" => FIRST,
        "b" | "B" => SECOND,
        other => return Err(format!("the side to move is {}, but must be w or b", quoted(other))),
    };
    let mut state = rules.state(&tokens, &hands, turn)?;
    state.has_head_start = match fields.get(2).copied().unwrap_or("-") {
        "-" => false,
        HEAD_START if rules.allows_head_start() => true,
        other => {
            let or_two = if rules.allows_head_start() { " or 2" } else { "" };
            return Err(format!("the third field is {}, but must be '-'{or_two}", quoted(other)));
        }
    };
    let round = fields.get(FIELDS - 1).copied().unwrap_or("1");
    let number = round.parse::<u32>().ok().filter(|&number| number <= MAX_ROUND);
    let number =
        number.ok_or_else(|| format!("the move number {} is not from 0 to {MAX_ROUND}", quoted(round)))?;
    Ok((state, number.max(1)))
}

fn read_tokens(rules: &dyn Rules, texts: &[&str]) -> Result<Vec<Token>, String> {
    let rows = rules.grid().rows();
    if texts.len() != rows.len() {
        return Err(format!("the board has {} rows, but needs {}", texts.len(), rows.len()));
    }
    let mut tokens = Vec::new();
    for (number, (row, text)) in (1..).zip(rows.iter().zip(texts)) {
        let in_row = |cause| format!("row {number} ({}) {cause}", quoted(text));
        let stretches = stretches(text).map_err(in_row)?;
        if width(&stretches) != row.len() as u64 {
            return Err(in_row(format!("has {} cells, but needs {}", width(&stretches), row.len())));
        }
        let mut place = 0;
        for stretch in stretches {
            if let Stretch::Figures(letters) = &stretch {
                for &letter in letters {
                    let (seat, kind) = read_piece(rules, letter).map_err(in_row)?;
                    tokens.push(Token { cell: row[place], seat, kind });
                }
            }
            place += stretch.cells() as usize;
        }
    }
    Ok(tokens)
}

fn read_piece(rules: &dyn Rules, letter: char) -> Result<(Seat, usize), String> {
    let letters = || rules.kinds().iter().map(|kind| kind.0);
    let kind = letters().position(|known| known.eq_ignore_ascii_case(&letter));
    let unknown =
        || format!("has {letter:?}, which is no piece of this game ({})", letters().collect::<String>());
    Ok((if letter.is_ascii_lowercase() { SECOND } else { FIRST }, kind.ok_or_else(unknown)?))
}

/// The legs, such as `b4c2` or `N@d4`, with commas between.
pub fn turn_text(rules: &dyn Rules, state: &State, turn: &Turn) -> String {
    let leg = |leg: &Leg| {
        let from_hand = || format!("{}@", rules.kinds()[rules.moving_kind(state)].0);
        leg.from.map_or_else(from_hand, |from| rules.grid().cell_name(from)) + &rules.grid().cell_name(leg.to)
    };
    turn.0.iter().map(leg).collect::<Vec<_>>().join(",")
}

/// Which of the turns a text means: in either notation, with its legs in any order, or by its last cell.
pub fn read_turn(rules: &dyn Rules, state: &State, turns: &[Turn], text: &str) -> Result<usize, Error> {
    let sorted_legs = |text: &str| {
        let mut legs: Vec<_> = text.split(',').map(|leg| leg.trim().to_ascii_lowercase()).collect();
        legs.sort();
        legs
    };
    let bare = text.trim().trim_end_matches(['+', '#', '!', '?']);
    let legs = sorted_legs(bare);
    // A knight that leaps out and back has the same legs in either order, so the exact text comes first.
    let tests: [&dyn Fn(&Turn) -> bool; 4] = [
        &|turn| turn_text(rules, state, turn).eq_ignore_ascii_case(bare),
        &|turn| rules.san(state, turn).eq_ignore_ascii_case(bare),
        &|turn| sorted_legs(&turn_text(rules, state, turn)) == legs,
        &|turn| turn.0.len() == 1 && rules.grid().cell_name(turn.end()).eq_ignore_ascii_case(bare),
    ];
    for test in tests {
        let mut meant = turns.iter().enumerate().filter(|(_, turn)| test(turn));
        if let (Some((index, _)), None) = (meant.next(), meant.next()) {
            return Ok(index);
        }
    }
    let examples: Vec<_> = turns.iter().take(4).map(|turn| turn_text(rules, state, turn)).collect();
    let hint = match turns.len() {
        0 => "the game is over".into(),
        count if count == examples.len() => format!("the moves are {}", examples.join(" ")),
        count => format!("the {count} moves begin {}", examples.join(" ")),
    };
    Err(Error::Move(format!("illegal move {}: {hint}", quoted(text))))
}
