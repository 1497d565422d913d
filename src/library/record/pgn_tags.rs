//! PGN's tags, whole or damaged, and the tags that forums put round a game.

/// What forums put round a game.
const FORUM_TAGS: [&str; 7] = ["pgn", "pgn4", "code", "pre", "quote", "spoiler", "game"];
/// Tags that are known for tags even without their quotes.
const USUAL_TAGS: [&str; 9] =
    ["Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "Variant"];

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
