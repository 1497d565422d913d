//! Sets of cells, one for each colour.

use std::collections::BTreeSet;

use anyboard_core::error::quoted;
use serde_json::json;

use super::Problem;
use super::rules::Draft;
use super::settings::COLOURS;

/// A file and a rank, counted from 1.
pub type Square = (i32, i32);
pub type Region = [BTreeSet<Square>; 2];

/// The corners of `e4`, `*8` or `h*`, or of a block `d1-f3`.
fn corners(word: &str) -> Option<[Square; 2]> {
    let file = |text: &str| match *text.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(i32::from(letter - b'a') + 1),
        _ => None,
    };
    let rank = |text: &str| text.parse::<u8>().ok().filter(|&rank| rank > 0).map(i32::from);
    if let Some((first, last)) = word.split_once('-') {
        return Some([corners(first)?[0], corners(last)?[1]]);
    }
    Some(match word.split_at_checked(1)? {
        ("*", "") => [(1, 1), (i32::MAX, i32::MAX)],
        ("*", number) => [(1, rank(number)?), (i32::MAX, rank(number)?)],
        (letter, "*") => [(file(letter)?, 1), (file(letter)?, i32::MAX)],
        (letter, number) => [(file(letter)?, rank(number)?); 2],
    })
}

impl Draft<'_> {
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let [files, ranks] = self.size.map(i32::from);
        (1..=files).flat_map(move |file| (1..=ranks).map(move |rank| (file, rank)))
    }

    /// Makes a zone of a key for each colour: `before`, the colour, `after`.
    pub fn zone_by_colour(
        &mut self,
        name: &str,
        [before, after]: [&str; 2],
        usual: [&str; 2],
    ) -> Result<Region, Problem> {
        self.zone(name, &COLOURS.map(|colour| format!("{before}{colour}{after}")), usual)
    }

    /// A region may name cells beyond the board, which we may not.
    pub fn zone(&mut self, name: &str, keys: &[String; 2], usual: [&str; 2]) -> Result<Region, Problem> {
        let (mut region, mut texts) = (Region::default(), [Vec::new(), Vec::new()]);
        for (seat, key) in keys.iter().enumerate() {
            let given = self.settings.setting(key);
            // There, a piece whose region is empty goes anywhere.
            let given = given.filter(|it| !(key.starts_with("mobilityRegion") && it.text.starts_with('-')));
            let text = given.map_or(usual[seat], |it| &it.text).to_ascii_lowercase();
            for word in text.split_whitespace().take_while(|&word| word != "-") {
                let is_theirs = given.is_none_or(|it| it.is_supplied) || word != "*" && !word.contains('-');
                let [low, high] = corners(word).filter(|_| is_theirs).ok_or_else(|| {
                    (
                        self.settings.line(key),
                        format!("`{key}` has {}, which is none of the forms e4, *8 and h*", quoted(word)),
                    )
                })?;
                let is_within = |&(file, rank): &Square| {
                    (low.0..=high.0).contains(&file) && (low.1..=high.1).contains(&rank)
                };
                let cells: Vec<_> = self.squares().filter(is_within).collect();
                texts[seat].extend((!cells.is_empty()).then(|| word.to_owned()));
                region[seat].extend(cells);
            }
        }
        self.table["zones"][name] = json!(texts.map(|words| words.join(" ")));
        Ok(region)
    }

    /// An unused zone would change the identity of games whose nets people have trained.
    pub fn forget_zone(&mut self, name: &str) {
        self.table["zones"].as_object_mut().map(|zones| zones.remove(name));
    }

    /// Makes a zone of these cells, and returns its name.
    pub fn listed_zone(&mut self, name: String, region: &Region) -> String {
        let cell = |&(file, rank): &Square| format!("{}{rank}", char::from(b'a' - 1 + file as u8));
        self.table["zones"][&name] =
            json!(region.each_ref().map(|cells| cells.iter().map(cell).collect::<Vec<_>>().join(" ")));
        name
    }
}

pub fn is_empty(region: &Region) -> bool {
    region.iter().all(BTreeSet::is_empty)
}

pub fn union(a: &Region, b: &Region) -> Region {
    [0, 1].map(|seat| &a[seat] | &b[seat])
}
