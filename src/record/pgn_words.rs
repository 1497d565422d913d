//! The small parts of PGN: tags, move numbers, results and signs.

use super::game::{NO_RESULT, RESULTS};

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
const OTHER_RESULTS: [(&str, bool, &str); 5] = [
    ("1-0", true, "+-- +- +/- +:- 1f-0f 1f-0 1-0f 1-0ff 1-0(f) 1-0(forfeit) i-o"),
    ("0-1", true, "--+ -+ -/+ -:+ 0f-1f 0f-1 0-1f 0-1ff 0-1(f) 0-1(forfeit) o-i"),
    ("1-0", false, "红胜 红先胜 紅勝 紅先勝"),
    ("0-1", false, "黑胜 红先负 黑勝 紅先負"),
    ("1/2-1/2", false, "=-= =/= =:= 和棋 红先和 紅先和"),
];
/// What forums put round a game.
const FORUM_TAGS: [&str; 7] = ["pgn", "pgn4", "code", "pre", "quote", "spoiler", "game"];
/// Tags that are known for tags even without their quotes.
const USUAL_TAGS: [&str; 9] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "Variant"];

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

/// If a text starts with `[pgn]`, `[/code]`, `<pre>` or Markdown's fence, whether that may close a game, and
/// what follows it.
pub fn forum_tag(text: &str) -> Option<(bool, &str)> {
    if let Some(rest) = text.strip_prefix("```") {
        return Some((true, rest.strip_prefix("pgn").unwrap_or(rest)));
    }
    let text = text.strip_prefix(['[', '<'])?;
    let (closes, text) = text.strip_prefix('/').map_or((false, text), |text| (true, text));
    let (name, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_alphanumeric())?);
    FORUM_TAGS.iter().find(|known| known.eq_ignore_ascii_case(name))?;
    // `[Game "x"]` is a tag of PGN, but `[pgn flip=true]` and `[quote="A"]` are not.
    let (settings, rest) = rest.split_once([']', '>'])?;
    (settings.is_empty() || settings.split('"').next()?.contains('=')).then_some((closes, rest))
}

/// A line from its first forum's tag on, as in `Here it is: [pgn]1. e4`.
pub fn from_forum_tag(line: &str) -> Option<&str> {
    let starts = line.match_indices(['[', '<', '`']).take(16);
    starts.map(|(start, _)| &line[start..]).find(|text| forum_tag(text).is_some())
}

fn tag_name(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix('[')?.trim_start();
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_-+#=:".contains(letter);
    Some(rest.split_at(rest.find(|letter| !is_in_name(letter)).filter(|&length| length > 0)?))
}

/// The name of the tag with which a text starts, and what follows its opening quote.
pub fn tag_start(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = tag_name(text)?;
    Some((name, rest.trim_start().strip_prefix(['"', '“', '”', '„'])?))
}

/// The name and value of `[Round 1]` or `[White 'A']`, and what follows it. Only among tags may it have any name.
pub fn unquoted_tag(text: &str, is_among_tags: bool) -> Option<(&str, String, &str)> {
    let (name, rest) = tag_name(text).filter(|(name, _)| is_among_tags || USUAL_TAGS.contains(name))?;
    let (value, rest) = up_to_bracket(rest.strip_prefix(' ')?)?;
    // Below other prose, `[White to move]` is a caption.
    let is_caption = !is_among_tags && value.starts_with(char::is_lowercase) && value.contains(' ');
    (!is_caption).then(|| (name, value.trim().trim_matches(['"', '\'']).into(), rest))
}

/// What comes before and after the first `]` that closes no `[` of the text.
fn up_to_bracket(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    text.split_once(|letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth < 0
    })
}

/// A tag's value, from after its opening quote, and what follows the tag. Its closing quote or its closing
/// bracket may be missing.
pub fn tag_value(text: &str) -> Option<(String, &str)> {
    let (mut value, mut letters) = (String::new(), text.chars());
    let after_bracket = |text: &str| text.trim_start().strip_prefix(']').map(str::len);
    let is_next_tag = |text: &str| {
        let quoted = tag_name(text.trim_start()).and_then(|(_, rest)| rest.strip_prefix(" \""));
        quoted.is_some_and(|value| !value.starts_with(']'))
    };
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        match letter {
            // Many programs escape nothing, so a path may end in a backslash.
            '\\' if rest.starts_with(['"', '\\']) && rest.trim_end() != "\"]" => value.extend(letters.next()),
            '"' | '“' | '”' => match after_bracket(rest) {
                // A curly quote is text if a straight one is still to close the tag.
                Some(left) if letter == '"' || !rest.contains("\"]") => {
                    return Some((value, &text[text.len() - left..]));
                }
                None if letter == '"' && rest.trim_end().is_empty() => return Some((value, "")),
                _ => value.push(letter),
            },
            ']' if is_next_tag(rest) => return Some((value, rest)),
            _ => value.push(letter),
        }
    }
    up_to_bracket(text).map(|(value, rest)| (value.into(), rest))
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
        || super::xiangqi::is_its_move(&word)
        || ["O-O", "0-0", "o-o", "--"].iter().any(|start| word.starts_with(start))
}
