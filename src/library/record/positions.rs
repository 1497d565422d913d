//! Lists of positions, one a line: EPD, FENs, and the `position` commands of UCI and USI.

use anyboard_core::error::quoted;

use super::draft::{Draft, Kind};
use super::pgn_words::is_space;
use super::text::Text;
use super::{pgn_tags, shogi};
use crate::api::Position;

/// Where one of these stands, the FEN has ended.
const OPCODES: [&str; 17] = [
    "bm", "am", "dm", "id", "ce", "pv", "pm", "sm", "acd", "acn", "acs", "eco", "nic", "noop", "hmvc",
    "fmvn", "variant",
];
const COMMENT_MARKS: [&str; 4] = ["#", "//", ";", "%"];

pub fn is_its_line(line: &str, game: Option<&Position>) -> bool {
    let line = without_command(line);
    let board = line.split(is_space).next().unwrap_or_default();
    let is_row = |row: &str| !row.is_empty() && !row.contains(['.', ':', '"', '\'', '#', '=']);
    let rows = || board.trim_end_matches('/').split('/');
    board == "startpos"
        || line.contains("; variant ")
        || rows().count() > 3 && rows().all(is_row)
        || game.is_some_and(|game| game.with_fen(cut(line).0).is_ok())
}

/// `None` at the end of the text, or where PGN takes over. Text above the first position is skipped.
pub fn next_position(text: &mut Text, game: Option<&Position>, is_first: bool) -> Option<Draft> {
    loop {
        let mut draft = Draft::at(text.line());
        let line = text.whole_line()?.map(|line| line.trim_matches(is_space).to_owned());
        let Ok(line) = line.inspect_err(|cause| draft.fail(draft.line, cause)) else {
            text.skip_line();
            return Some(draft);
        };
        if pgn_tags::tag_start(&line).is_some() {
            return None;
        }
        text.skip_line();
        let is_markup = pgn_tags::forum_tag(&line).is_some_and(|(_, rest)| rest.is_empty());
        if line.is_empty() || is_markup || COMMENT_MARKS.iter().any(|mark| line.starts_with(mark)) {
            continue;
        }
        if is_its_line(&line, game) || !is_first && line.contains('/') {
            read_line(without_command(&line), &mut draft);
        } else if is_first {
            continue;
        } else {
            draft.fail(draft.line, format!("{} is not a position", quoted(&line)));
        }
        return Some(draft);
    }
}

/// A spreadsheet may have put the line in quotes too, a forum in tags, and a list may number it.
fn without_command(line: &str) -> &str {
    let line = line.strip_prefix('"').map_or(line, |line| line.strip_suffix('"').unwrap_or(line));
    let line = ["[/fen]", "[/FEN]", "[/d]"].iter().find_map(|tag| line.strip_suffix(tag)).unwrap_or(line);
    let unnumbered = line.trim_start_matches(|it: char| it.is_ascii_digit());
    let line = [". ", ") "].iter().find_map(|end| unnumbered.strip_prefix(end)).unwrap_or(line);
    ["[fen]", "[FEN]", "[d]", "[D]", "position ", "fen ", "sfen ", "FEN: ", "Fen: ", "SFEN: ", "Sfen: "]
        .iter()
        .fold(line, |line, word| line.strip_prefix(word).unwrap_or(line).trim_start())
}

/// The FEN, and what follows it.
fn cut(line: &str) -> (&str, &str) {
    let head = line.split([';', '|']).next().unwrap_or_default();
    let words: Vec<_> = head.split(is_space).filter(|word| !word.is_empty()).take(16).collect();
    // Other games may have words in the places of chess's two counters.
    let is_like_chess =
        words.get(2).is_some_and(|rights| rights.chars().all(|right| "KQkq-".contains(right)));
    let ends_fen = |&(index, word): &(usize, &&str)| {
        let is_comment =
            matches!(word.as_bytes(), [b'c' | b'v', b'0'..=b'9'] | [b'"' | b'[' | b'#' | b'{', ..]);
        let is_opcode = is_like_chess
            && word.len() > 1
            && word.starts_with(char::is_alphabetic)
            && index + 1 < words.len();
        let is_quoted = words.get(index + 1).is_some_and(|next| next.starts_with('"'));
        **word == *"moves"
            || index >= 2 && is_comment && is_quoted
            || index >= 2 && OPCODES.contains(word)
            || index >= 4 && (is_comment || is_opcode)
    };
    let end =
        words.iter().enumerate().find(ends_fen).map(|(_, word)| word.as_ptr().addr() - line.as_ptr().addr());
    let (fen, rest) = line.split_at(end.unwrap_or(head.len()));
    (fen.trim_end_matches(is_space), rest)
}

fn read_line(line: &str, draft: &mut Draft) {
    let (fen, rest) = cut(line);
    let moves = rest.strip_prefix("moves");
    draft.is_listed = true;
    for word in moves.unwrap_or_default().split(is_space).filter(|word| !word.is_empty()) {
        draft.push(draft.line, Kind::Word, word);
    }
    let operations = if moves.is_none() { operations(rest) } else { Vec::new() };
    let operand =
        |wanted| operations.iter().find(|(opcode, _)| *opcode == wanted).map(|(_, operand)| *operand);
    if draft.first_word().is_some_and(shogi::is_usi_move) && fen == "startpos" {
        draft.tags.set("Variant", shogi::GAME);
    } else if fen != "startpos" {
        let mut fen = fen.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>();
        if fen.len() == 4 && operand("hmvc").or(operand("fmvn")).is_some() {
            fen.extend([operand("hmvc").unwrap_or("0"), operand("fmvn").unwrap_or("1")]);
        }
        draft.tags.set("SetUp", "1");
        draft.add_tag(draft.line, "FEN", fen.join(" "));
    }
    for (opcode, operand) in operations {
        draft.add_tag(draft.line, if opcode == "variant" { "Variant" } else { opcode }, operand.into());
    }
}

/// Each opcode with its operands. Whatever else follows a FEN, such as a label for training, is left out.
fn operations(text: &str) -> Vec<(&str, &str)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let mut is_quoted = false;
    let ends = |letter| {
        is_quoted ^= QUOTES.contains(&letter);
        letter == ';' && !is_quoted
    };
    let parts = text.split(ends).map(|part| part.trim().split_once(is_space).unwrap_or((part.trim(), "")));
    let is_opcode = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    parts
        .filter(|(opcode, _)| is_opcode(opcode))
        .map(|(opcode, operands)| (opcode, operands.trim().trim_matches(QUOTES)))
        .collect()
}
