//! Games' names for people, from art/titles.json.

use std::collections::BTreeMap;
use std::sync::LazyLock;

static TITLES: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| serde_json::from_str(include_str!("art/titles.json")).expect("a test reads the titles"));

/// A size or options may follow a known name. A user's game goes by its own.
pub fn title(name: &str) -> String {
    let known = TITLES.iter().rev().find_map(|(known, title)| match name.strip_prefix(known)? {
        "" => Some(title.clone()),
        rest if rest.starts_with(':') || rest.starts_with('-') && rest.contains(char::is_numeric) => {
            Some(format!("{title} ({})", &rest[1..]))
        }
        _ => None,
    });
    known.unwrap_or_else(|| {
        let mut letters = name.chars().map(|letter| if "-_".contains(letter) { ' ' } else { letter });
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    })
}
