//! The keys of one variant, laid over its parent's, and which of them have been translated.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use anyboard_core::error::quoted;

use super::Problem;
use super::pieces::{CUSTOM, KING, PAWN, piece_keys};

const MAX_KEYS: usize = 300;
const MAX_VALUE_BYTES: usize = 1000;
pub const COLOURS: [&str; 2] = ["White", "Black"];
/// Keys that stand for others.
const ALIASES: [(&str, &[&str]); 6] = [
    ("whiteFlag", &["flagRegionWhite"]),
    ("blackFlag", &["flagRegionBlack"]),
    ("whiteDropRegion", &["dropRegionWhite"]),
    ("blackDropRegion", &["dropRegionBlack"]),
    ("castlingRookPiece", &["castlingRookPieces"]),
    ("pawnTypes", &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"]),
];
/// Lists of pieces for each colour. A child keeps their pieces, whatever becomes of the letters.
const LISTS: [&str; 7] = [
    "promotionPawnTypes",
    "promotionPieceTypes",
    "enPassantTypes",
    "nMoveRuleTypes",
    "flagPiece",
    "castlingRookPieces",
    "castlingKingPiece",
];
/// The same, for both colours alike.
const SHARED_LISTS: [&str; 7] = [
    "dropNoDoubled",
    "mustDropType",
    "extinctionPieceTypes",
    "blastImmuneTypes",
    "mutuallyImmuneTypes",
    "petrifyOnCaptureTypes",
    "connectPieceTypes",
];
/// Other keys that stand for one of each colour.
const BY_COLOUR: [&str; 5] = ["flagRegion", "enPassantRegion", "wallingRegion", "pass", "passOnStalemate"];
/// Lists such as `p:g s:g`, to which a child adds.
const TABLES: [&str; 4] = ["promotedPieceType", "promotionLimit", "pieceValueMg", "pieceValueEg"];

#[derive(Clone, Default)]
pub struct Setting {
    /// As it was written.
    pub key: String,
    pub text: String,
    pub line: usize,
    /// Whether it is of one of the parents that we supply.
    pub is_supplied: bool,
    /// The keys of the pieces that it lists.
    pieces: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Settings {
    /// The line of the section's name.
    pub header: usize,
    pub values: BTreeMap<String, Setting>,
    /// The entries of the [`TABLES`], by table and piece.
    entries: BTreeMap<(String, String), String>,
    used: RefCell<BTreeSet<String>>,
}

impl Setting {
    /// Refuses what looks like one thing, and is another to Fairy-Stockfish.
    pub fn read(key: &str, value: &str, line: usize) -> Result<Self, Problem> {
        let text = value.split(" #").next().unwrap_or_default().trim();
        let is_word = ["true", "win", "loss", "draw"].contains(&text)
            || text != "none"
                && ["Rule", "Counting", "enclosingDrop", "EnclosedPieces"].iter().any(|it| {
                    key.trim().ends_with(it) && text.chars().all(char::is_alphabetic) && text != "false"
                });
        let has_moves = (key.trim() == KING || key.starts_with(CUSTOM)) && text != "-";
        let cause = if key.len() + value.len() > MAX_VALUE_BYTES {
            format!("a key and its value have at most {MAX_VALUE_BYTES} bytes")
        } else if key.trim() != key.trim_end_matches(' ') {
            format!("Fairy-Stockfish ignores {}: remove the indent or tab", quoted(key.trim()))
        } else if value.trim() != text && (is_word || has_moves) {
            format!(
                "Fairy-Stockfish takes all that follows {} for part of it: end the line there",
                quoted(text)
            )
        } else {
            return Ok(Self { key: key.trim().into(), text: text.into(), line, ..Self::default() });
        };
        Err((line, cause))
    }
}

impl Settings {
    /// Takes on a section's own keys, in the order in which Fairy-Stockfish does: pieces, then the keys that
    /// stand for several, then the rest.
    pub fn with(mut self, header: usize, own: Vec<Setting>) -> Result<Self, Problem> {
        self.header = header;
        let given = own.into_iter().filter(|setting| !setting.text.is_empty());
        let mut own: BTreeMap<_, _> = given.map(|setting| (setting.key.clone(), setting)).collect();
        if own.len() + self.values.len() > MAX_KEYS {
            return Err((header, format!("a variant has at most {MAX_KEYS} keys")));
        }
        self.settle_double_step(&own);
        self.renew(&mut own)?;
        for setting in piece_keys().filter_map(|key| own.remove(&key)) {
            self.set_piece(setting)?;
        }
        let aliases = ALIASES.iter().filter_map(|&(key, keys)| Some((own.remove(key)?, keys)));
        for (setting, keys) in aliases.collect::<Vec<_>>() {
            keys.iter().try_for_each(|key| self.set(key, setting.clone()))?;
        }
        // A key sorts before the same with a colour.
        own.into_iter().try_for_each(|(key, setting)| self.set(&key, setting))?;
        Ok(self)
    }

    /// There, a parent without the double step has no regions for it, and one without regions has no double step.
    fn settle_double_step(&mut self, own: &BTreeMap<String, Setting>) {
        let regions = COLOURS.map(|colour| format!("doubleStepRegion{colour}"));
        let is_off = self.values.get("doubleStep").is_some_and(|it| it.text != "true");
        let is_empty =
            regions.iter().all(|key| self.values.get(key).is_some_and(|it| it.text.starts_with('-')));
        let setting = |key: &str, text: &str| {
            (
                key.to_owned(),
                Setting { key: key.into(), text: text.into(), line: self.header, ..Setting::default() },
            )
        };
        if is_empty {
            self.values.extend([setting("doubleStep", "false")]);
        } else if is_off && own.get("doubleStep").is_some_and(|it| it.text == "true") {
            self.values.extend(regions.map(|key| setting(&key, "-")));
        }
    }

    fn set_piece(&mut self, setting: Setting) -> Result<(), Problem> {
        let has_moves = setting.key == KING || setting.key.starts_with(CUSTOM);
        let letter = match setting.text.as_bytes() {
            [b'-', ..] => None,
            &[letter] if letter.is_ascii_alphabetic() => Some(char::from(letter)),
            &[letter, b':', ..] if letter.is_ascii_alphabetic() && has_moves => Some(char::from(letter)),
            _ => {
                let form = if has_moves { "a letter with its moves, as in n:NW," } else { "a letter" };
                let cause =
                    format!("`{}` is {}, but must be {form} or -", setting.key, quoted(&setting.text));
                return Err((setting.line, cause));
            }
        };
        // A piece takes its letter from any other, or from itself, and pawns no longer promote to that one.
        if let Some(loser) = letter.map_or(Some(setting.key.clone()), |letter| self.piece_called(letter)) {
            self.values.remove(&loser);
            for colour in COLOURS {
                if let Some(choices) = self.values.get_mut(&format!("promotionPieceTypes{colour}")) {
                    choices.pieces.retain(|piece| *piece != loser);
                }
            }
        }
        if setting.key.starts_with(CUSTOM) && setting.text.get(2..).is_some_and(|moves| moves.contains('e')) {
            for colour in COLOURS {
                let usual = || Setting { pieces: vec![PAWN.into()], ..setting.clone() };
                let takers = self.values.entry(format!("enPassantTypes{colour}")).or_insert_with(usual);
                takers.pieces.push(setting.key.clone());
            }
        }
        self.values.extend(letter.map(|_| (setting.key.clone(), setting)));
        Ok(())
    }

    pub fn piece_called(&self, letter: char) -> Option<String> {
        let has_it = |it: &Setting| it.text.starts_with(|own: char| own.eq_ignore_ascii_case(&letter));
        piece_keys().find(|key| self.values.get(key).is_some_and(has_it))
    }

    fn set(&mut self, key: &str, mut setting: Setting) -> Result<(), Problem> {
        if LISTS.contains(&key) || BY_COLOUR.contains(&key) {
            return COLOURS
                .iter()
                .try_for_each(|colour| self.set(&format!("{key}{colour}"), setting.clone()));
        }
        let wrong = |cause: String| (setting.line, format!("`{}` {cause}", setting.key));
        let piece = |letter| {
            self.piece_called(letter).ok_or_else(|| wrong(format!("has {letter:?}, which is no piece")))
        };
        let mut entries = Vec::new();
        if SHARED_LISTS.contains(&key)
            || COLOURS.iter().filter_map(|it| key.strip_suffix(it)).any(|it| LISTS.contains(&it))
        {
            let letters = setting.text.chars().filter(|it| !it.is_whitespace());
            let letters = letters.take_while(|&it| {
                it != '-'
                    && !(it == '*'
                        && ["flagPiece", "extinction", "connect"].iter().any(|it| key.starts_with(it)))
            });
            setting.pieces = letters.map(piece).collect::<Result<_, _>>()?;
        } else if TABLES.contains(&key) {
            for word in setting.text.split_whitespace().filter(|&word| word != "-") {
                let mut letters = word.chars();
                let value = match (letters.next(), letters.next(), letters.as_str()) {
                    (Some(of), Some(':'), "-") if key == TABLES[0] => (piece(of)?, String::new()),
                    (Some(of), Some(':'), to) if key == TABLES[0] && to.len() == 1 => {
                        (piece(of)?, piece(char::from(to.as_bytes()[0]))?)
                    }
                    (Some(of), Some(':'), it) if key != TABLES[0] && it.parse::<i32>().is_ok() => {
                        (piece(of)?, it.into())
                    }
                    _ => {
                        return Err(wrong(format!(
                            "has {}, which is no pair such as p:g or q:1",
                            quoted(word)
                        )));
                    }
                };
                entries.push(((key.to_owned(), value.0), value.1));
            }
        }
        self.entries.extend(entries);
        self.values.insert(key.into(), setting);
        Ok(())
    }

    /// For settings that are not the file's own.
    pub fn all_at(mut self, line: usize) -> Self {
        self.values.values_mut().for_each(|it| (it.line, it.is_supplied) = (line, true));
        self
    }

    pub fn setting(&self, key: &str) -> Option<&Setting> {
        self.used.borrow_mut().insert(key.into());
        self.values.get(key)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.setting(key).map(|setting| setting.text.as_str())
    }

    pub fn line(&self, key: &str) -> usize {
        self.written(key).map_or(self.header, |setting| setting.line)
    }

    /// The setting of a key, or of the same for a colour.
    fn written(&self, key: &str) -> Option<&Setting> {
        let settings = ["", COLOURS[0], COLOURS[1]].map(|colour| self.values.get(&format!("{key}{colour}")));
        settings.into_iter().flatten().max_by_key(|setting| setting.line)
    }

    pub fn lacks<T>(&self, key: &str) -> Result<T, Problem> {
        self.lacks_with(key, "")
    }

    /// For a rule that we have, but not in some `case`.
    pub fn lacks_with<T>(&self, key: &str, case: &str) -> Result<T, Problem> {
        let rule =
            self.written(key).map_or(format!("`{key}`"), |it| format!("`{}` = {}", it.key, quoted(&it.text)));
        Err((self.line(key), format!("anyboard lacks the rule {rule} {case}").trim_end().into()))
    }

    fn wrong<T>(&self, key: &str, expected: &str) -> Result<T, Problem> {
        let Setting { key, text, line, .. } = &self.values[key];
        Err((*line, format!("`{key}` is {}, but must be {expected}", quoted(text))))
    }

    pub fn flag(&self, key: &str, default: bool) -> Result<bool, Problem> {
        match self.get(key) {
            None => Ok(default),
            Some("true") => Ok(true),
            Some(value) if value.eq_ignore_ascii_case("false") => Ok(false),
            Some(_) => self.wrong(key, "true or false: Fairy-Stockfish reads all but `true` as false"),
        }
    }

    pub fn number(&self, key: &str, default: u16) -> Result<u16, Problem> {
        self.get(key).map_or(Ok(default), |value| value.parse().or_else(|_| self.wrong(key, "a number")))
    }

    /// Counted from 1, whether given as a letter or a number.
    pub fn file(&self, key: &str, default: u16) -> Result<u16, Problem> {
        match self.get(key) {
            None => Ok(default),
            Some(text) => match *text.as_bytes() {
                [letter @ b'a'..=b'z'] => Ok(u16::from(letter - b'a' + 1)),
                _ => text.parse().or_else(|_| self.wrong(key, "a file's small letter or its number")),
            },
        }
    }

    /// A value that is given for each colour, if it is the same for both.
    pub fn for_both<T: PartialEq>(
        &self,
        key: &str,
        read: impl Fn(&str) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let [white, black] = COLOURS.map(|colour| read(&format!("{key}{colour}")));
        let white = white?;
        if white == black? { Ok(white) } else { self.lacks_with(key, "for one colour alone") }
    }

    /// The keys of the pieces that a key lists.
    pub fn pieces(&self, key: &str, usual: &[&str]) -> Vec<String> {
        self.setting(key).map_or_else(|| usual.iter().map(|&it| it.into()).collect(), |it| it.pieces.clone())
    }

    /// Those of one of the [`LISTS`] that the variant has.
    pub fn list(&self, key: &str, usual: &[&str]) -> Result<Vec<String>, Problem> {
        self.for_both(key, |key| Ok(self.present(key, usual)))
    }

    /// The same for one colour.
    pub fn list_of(&self, seat: usize, key: &str, usual: &[&str]) -> Vec<String> {
        self.present(&format!("{key}{}", COLOURS[seat]), usual)
    }

    fn present(&self, key: &str, usual: &[&str]) -> Vec<String> {
        let (mut seen, mut pieces) = (BTreeSet::new(), self.pieces(key, usual));
        pieces.retain(|piece| self.values.contains_key(piece) && seen.insert(piece.clone()));
        pieces
    }

    /// What a key's word stands for, unless that is `none`.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, Problem> {
        let Some(word) = self.get(key).filter(|&word| word != "none") else { return Ok(None) };
        let words: Vec<_> = choices.iter().map(|it| it.0).collect();
        let chosen = choices.iter().find(|it| it.0 == word);
        chosen.map_or_else(
            || self.wrong(key, &format!("one of {}, none", words.join(", "))),
            |it| Ok(Some(it.1)),
        )
    }

    /// The keys that Fairy-Stockfish still reads from its older files.
    fn renew(&mut self, own: &mut BTreeMap<String, Setting>) -> Result<(), Problem> {
        let number = |setting: Option<&Setting>, usual: u16| {
            setting.map_or(Ok(usual), |it| {
                let cause = || (it.line, format!("`{}` is {}, but must be a rank", it.key, quoted(&it.text)));
                it.text.parse().ok().filter(|rank| (1..=99).contains(rank)).ok_or_else(cause)
            })
        };
        let ranks = number(own.get("maxRank").or(self.values.get("maxRank")), 8).unwrap_or(8);
        let [promotion, last, first] =
            ["promotionRank", "doubleStepRank", "doubleStepRankMin"].map(|it| own.remove(it));
        // There, the second of these is read only if the first is missing.
        let steps = number(first.as_ref().filter(|_| last.is_none()), 2)?..=number(last.as_ref(), 2)?;
        let regions = [
            ("promotionRegion", number(promotion.as_ref(), 8)?..=ranks, promotion),
            ("doubleStepRegion", steps, last.or(first)),
        ];
        for (key, rows, setting) in regions {
            for (seat, (colour, setting)) in
                COLOURS.iter().filter_map(|it| Some((it, setting.clone()?))).enumerate()
            {
                let rows = rows
                    .clone()
                    .filter(|&row| row <= ranks)
                    .map(|row| if seat == 0 { row } else { ranks + 1 - row });
                let text =
                    rows.map(|row| format!("*{row}")).chain(["-".into()]).collect::<Vec<_>>().join(" ");
                self.values.insert(format!("{key}{colour}"), Setting { text, ..setting });
            }
        }
        if let Some(setting) = own.remove("dropOnTop").filter(|it| it.text == "true") {
            self.values.insert("enclosingDrop".into(), Setting { text: "top".into(), ..setting });
        }
        Ok(())
    }

    /// What one of the [`TABLES`] has for a piece.
    pub fn entry(&self, table: &str, piece: &str) -> Option<&str> {
        self.get(table);
        self.entries.get(&(table.into(), piece.into())).map(String::as_str).filter(|it| !it.is_empty())
    }

    pub fn check_all_used(&self) -> Result<(), Problem> {
        let is_unused = |key: &String| !self.used.borrow().contains(key) && !TABLES.contains(&&**key);
        let unused = self.values.iter().filter(|(key, _)| is_unused(key));
        let unused: BTreeSet<_> = unused.map(|(_, it)| (it.line, it.key.as_str())).collect();
        let Some(&(line, first)) = unused.first() else { return Ok(()) };
        if ["promotionRegion", "doubleStepRegion", "dropRegion"].contains(&first) {
            return Err((
                line,
                format!("Fairy-Stockfish ignores `{first}`: give `{first}White` and `{first}Black`"),
            ));
        }
        let keys: Vec<_> = unused.iter().map(|(_, key)| format!("`{}`", key.escape_debug())).collect();
        Err((line, format!("anyboard lacks {}", keys.join(", "))))
    }
}
