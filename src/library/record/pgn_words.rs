//! The small parts of PGN: move numbers, results and signs.

use super::game::{NO_RESULT, RESULTS};
use super::xiangqi;

/// Signs that stand for numeric glyphs. The first six may also end a move.
pub const SIGNS: [(&str, u8); 25] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("~", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("+--", 20),
    ("--+", 21),
    ("N", 146),
];

/// How else sites and tournament programs write results: each result, whether it is by forfeit, and its
/// spellings without spaces.
const OTHER_RESULTS: [(&str, bool, &str); 6] = [
    ("1-0", true, "+-- +- +/- +:- 1f-0f 1f-0 1-0f 1-0ff 1-0(f) 1-0(forfeit) i-o"),
    ("0-1", true, "--+ -+ -/+ -:+ 0f-1f 0f-1 0-1f 0-1ff 0-1(f) 0-1(forfeit) o-i"),
    ("0-0", true, "--- -/- -:- 0f-0f 0-0f 0-0ff"),
    ("1-0", false, "红胜 红先胜 紅勝 紅先勝"),
    ("0-1", false, "黑胜 红先负 黑勝 紅先負"),
    ("1/2-1/2", false, "=-= =/= =:= 和棋 红先和 紅先和"),
];

const DASHES: [char; 6] = ['‐', '‑', '‒', '–', '—', '−'];

pub fn is_space(letter: char) -> bool {
    letter <= ' ' || !letter.is_ascii() && (letter.is_whitespace() || letter == '\u{200b}')
}

pub fn is_dot(letter: char) -> bool {
    matches!(letter, '.' | '…' | '．')
}

/// A word as a keyboard has it, whatever a word processor made of it.
pub fn plain(word: &str) -> String {
    let word = word.replace(DASHES, "-").replace('×', "x").replace('†', "+").replace('‡', "#");
    match word.trim_end_matches(['+', '#']) {
        "o-o" | "OO" | "oo" | "О-О" => "O-O".into(),
        "o-o-o" | "OOO" | "ooo" | "О-О-О" => "O-O-O".into(),
        _ => word,
    }
}

/// The length of the word with which a text starts. It is never 0.
pub fn word_length(text: &str) -> usize {
    // Chinese has no spaces, but each move of xiangqi is four letters.
    if !text.starts_with(|it: char| it.is_ascii())
        && let Some((end, _)) = text.char_indices().nth(4).filter(|(_, next)| next.is_alphabetic())
        && xiangqi::is_wxf(&text[..end])
    {
        return end;
    }
    let ends_word = |&(offset, letter): &(usize, char)| match letter {
        '{' | '}' | '(' | ')' | '[' | ';' | '$' | '…' => true,
        '.' => text[offset..].starts_with(".."),
        _ => is_space(letter),
    };
    text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(offset, _)| offset)
}

/// If a text starts with a move number, that number and what follows it.
pub fn move_number(text: &str) -> Option<(&str, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let ends_word =
        |text: &str| text.chars().next().is_none_or(|letter| is_space(letter) || "{()".contains(letter));
    // `0000` is a pass, and `15.4` moves the first of several soldiers on a file of xiangqi.
    let is_move = digits == "0000"
        || matches!(text.as_bytes(), [b'1'..=b'5', b'1'..=b'9', b'.', b'1'..=b'9', ..] if ends_word(&text[4..]));
    (!digits.is_empty() && !is_move && (rest.starts_with(is_dot) || ends_word(rest)))
        .then_some((digits, rest))
}

/// The standard spelling of a result.
pub fn result(word: &str) -> Option<&'static str> {
    if !matches!(word.as_bytes().first(), Some(b'0' | b'1' | b'*' | 0xc2)) {
        return None;
    }
    let word = plain(word).replace(' ', "").replace(':', "-").replace(',', ".");
    match word.replace('½', "1/2").replace("0.5", "1/2").trim_end_matches('.') {
        "1/2" => Some(RESULTS[1]),
        word => RESULTS.into_iter().chain([NO_RESULT]).find(|known| *known == word),
    }
}

/// The standard spelling of a result that PGN lacks, and whether it is by forfeit.
pub fn other_result(text: &str) -> Option<(&'static str, bool)> {
    let text = plain(text).replace(' ', "").to_ascii_lowercase();
    let known = OTHER_RESULTS.iter().find(|known| known.2.split(' ').any(|spelling| spelling == text));
    known.map(|&(result, is_forfeit, _)| (result, is_forfeit))
}

/// If a text starts with brackets that hold a remark and no variation, such as `(0:05)`, `(=)` or `[%clk 0:03:00]`,
/// that remark and what follows it.
pub fn bracketed_remark(text: &str) -> Option<(&str, &str)> {
    if text.starts_with("[%") {
        return text.find(']').map(|end| text.split_at(end + 1));
    }
    let end = text.bytes().take(16).position(|letter| letter == b')')?;
    let inside = text[..end].strip_prefix('(')?;
    let is_time = inside.contains(':') && inside.chars().all(|it| it.is_ascii_digit() || ":.".contains(it));
    (is_time || ["=", "D", "e.p.", "ep"].contains(&inside)).then(|| text.split_at(end + 1))
}

/// Whether a line outside any game starts the moves of one, and is not a title or other prose.
pub fn starts_moves(line: &str) -> bool {
    let (number, rest) = move_number(line).unwrap_or(("", line));
    let is_numbered = !number.is_empty() && rest.trim_start().starts_with(is_dot);
    let moves = rest.split(['{', '(', ';', '[', '<', '`']).next().unwrap_or_default();
    let mut words = moves.split(is_space).map(|word| move_number(word).map_or(word, |(_, rest)| rest));
    let mut words =
        words.by_ref().map(|word| word.trim_start_matches(is_dot)).filter(|word| !word.is_empty());
    let others = if is_numbered { 0 } else { 2 };
    words.next().is_some_and(is_like_move)
        && words.take(others).all(|word| is_like_move(word) || result(word).is_some())
}

fn is_like_move(word: &str) -> bool {
    let word = plain(word);
    let longest =
        |is_in_run: fn(char) -> bool| word.split(|it| !is_in_run(it)).map(str::len).max().unwrap_or(0);
    let (letters, digits) = (longest(|it| it.is_ascii_alphabetic()), longest(|it| it.is_ascii_digit()));
    let is_short = (1..=4).contains(&letters) && (1..=3).contains(&digits) || word.starts_with('@');
    let is_plain = word.chars().all(|letter| letter.is_ascii() || matches!(letter, '♔'..='♟' | '\u{fe0e}'));
    is_short && is_plain
        || xiangqi::is_its_move(&word[..word_length(&word)])
        || ["O-O", "0-0", "o-o", "--"].iter().any(|start| word.starts_with(start))
}
