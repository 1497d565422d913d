//! A variant's castling, and the fields of its start.

use serde_json::{Value, json};

use super::Problem;
use super::pieces::KING;
use super::rules::Draft;

impl Draft<'_> {
    pub fn add_castling(&mut self, start: &str) -> Result<(), Problem> {
        let settings = self.settings;
        if settings
            .list("castlingKingPiece", &[KING])?
            .iter()
            .any(|key| *key != self.royal && !self.guards_king)
        {
            return settings.lacks("castlingKingPiece");
        }
        let (partners, is_given) =
            (settings.list("castlingRookPieces", &["rook"])?, settings.flag("castlingDroppedPiece", false)?);
        let partners = self.letters(&partners.iter().map(String::as_str).collect::<Vec<_>>());
        let mut wings =
            [self.wings(start, 0, &partners, is_given)?, self.wings(start, 1, &partners, is_given)?].concat();
        let is_named = start.split(' ').nth(2).is_some_and(|it| it != "-");
        if !settings.flag("castling", true)? || !is_named && !is_given {
            wings.clear();
        }
        self.table["start"] = completed(start, &wings, self.table["gates"].is_object()).into();
        let (shuffled, opposite) =
            (settings.flag("chess960", false)?, settings.flag("oppositeCastling", false)?);
        if let Some(partner) = partners.get(..1).filter(|_| !wings.is_empty()) {
            self.table["castling"] =
                json!({ "style": "fixed", "partner": partner, "wings": wings, "shuffled": shuffled });
            if opposite {
                self.table["castling"]["opposite"] = true.into();
            }
            self.note("castling", "castlingKingsideFile");
        }
        Ok(())
    }

    /// Those of a seat's king and outermost partners. If drops give the right, they are in the corners.
    fn wings(&self, start: &str, seat: usize, partners: &str, is_given: bool) -> Result<Vec<Value>, Problem> {
        let (settings, [files, ranks]) = (self.settings, self.size);
        let targets = [settings.file("castlingKingsideFile", 7)?, settings.file("castlingQueensideFile", 3)?];
        let bounds = settings.file("castlingRookQueensideFile", 1)?
            ..=settings.file("castlingRookKingsideFile", files)?;
        let (usual, rank) = (settings.file("castlingKingFile", 5)?, settings.number("castlingRank", 1)?);
        let rank = if seat == 0 { rank } else { (ranks + 1).saturating_sub(rank) };
        let board = start.split([' ', '[']).next().unwrap_or_default();
        let row = board.split('/').rev().nth(usize::from(rank.max(1)) - 1).unwrap_or_default();
        let own = |letters: &str| {
            pieces_on(row, &if seat == 0 { letters.into() } else { letters.to_ascii_lowercase() })
        };
        let (kings, mut found) = (own(&self.letters(&[&self.royal])), own(partners));
        found.retain(|(file, _)| bounds.contains(file));
        let mut king =
            kings.iter().map(|it| it.0).find(|&file| file == usual).or(kings.first().map(|it| it.0));
        if let Some(partner) = partners.chars().next().filter(|_| is_given && king.is_none()) {
            (king, found) = (Some(usual), vec![(1, partner), (files, partner)]);
        }
        let Some(king) = king else { return Ok(Vec::new()) };
        let leg = |files: [u16; 2]| {
            files.map(|file| format!("{}{rank}", char::from(b'a' - 1 + file.min(26) as u8))).concat()
        };
        let sides = [
            found
                .last()
                .filter(|it| it.0 > king)
                .map(|&(file, piece)| ([file, targets[0].saturating_sub(1)], piece)),
            found
                .first()
                .filter(|it| it.0 < king)
                .map(|&(file, piece)| ([file, targets[1].saturating_add(1)], piece)),
        ];
        let wing = |(side, letter): (usize, char)| {
            let target = targets[side];
            let ((partner, piece), owner) = (sides[side]?, ["w", "b"][seat]);
            let mut wing = json!({ "seat": owner, "letter": letter, "king": leg([king, target]), "partner": leg(partner) });
            if !partners.starts_with(piece) {
                wing["piece"] = piece.to_string().into();
            }
            Some(wing)
        };
        Ok(["KQ", "kq"][seat].chars().enumerate().filter_map(wing).collect())
    }
}

/// Fairy-Stockfish takes a start without its turn, or without the two fields after that. It drops the rights that
/// the start cannot have.
fn completed(start: &str, wings: &[Value], has_gates: bool) -> String {
    let mut fields: Vec<String> = start.split_whitespace().map(String::from).collect();
    fields.extend((fields.len() == 1).then(|| "w".into()));
    while (4..6).contains(&fields.len()) && fields[fields.len() - 2].parse::<u32>().is_ok() {
        fields.insert(fields.len() - 2, "-".into());
    }
    if let Some(rights) = fields.get_mut(2).filter(|rights| rights.contains(char::is_alphabetic)) {
        // Where a wing has no partner, its letter stands for the other wing's.
        let has_wing = |letter: &char| wings.iter().any(|wing| wing["letter"] == letter.to_string());
        let given = std::mem::take(rights);
        for letter in given.chars().filter(|_| !wings.is_empty() || has_gates) {
            let other = "KQkq".find(letter).map(|at| char::from(b"QKqk"[at]));
            let meant = other.map_or(Some(letter), |other| [letter, other].into_iter().find(has_wing));
            rights.extend(meant.filter(|&it| it == letter || !given.contains(it)));
        }
        rights.extend(rights.is_empty().then_some('-'));
    }
    fields.join(" ")
}

/// The files, counted from 1, on which a rank of position text has one of some letters, each with that in upper case.
fn pieces_on(row: &str, letters: &str) -> Vec<(u16, char)> {
    let (mut found, mut file, mut gap) = (Vec::new(), 0_u16, 0_u16);
    for c in row.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '*') {
        if let Some(digit) = c.to_digit(10) {
            gap = gap.saturating_mul(10).saturating_add(digit as u16);
        } else {
            file = file.saturating_add(std::mem::take(&mut gap)).saturating_add(1);
            found.extend(letters.contains(c).then_some((file, c.to_ascii_uppercase())));
        }
    }
    found
}
