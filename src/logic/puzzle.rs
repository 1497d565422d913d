//! The nine games by name, with the sizes that each allows and its rules in words.

use std::sync::Arc;

use super::{CatsMouse, Corner, Dawson, Grid, KnightCamel, KnightWalk, Piece, Rules, Size};

const USUAL_SIDE: u64 = 8;
const DAWSON_RANKS: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzle {
    Corner(Piece),
    KnightCamel,
    CatsMouse,
    KnightWalk,
    Dawson { is_misere: bool },
}

impl Puzzle {
    pub const ALL: [Self; 9] = [
        Self::Corner(Piece::Queen),
        Self::Corner(Piece::Rook),
        Self::Corner(Piece::King),
        Self::Corner(Piece::Knight),
        Self::KnightCamel,
        Self::CatsMouse,
        Self::KnightWalk,
        Self::Dawson { is_misere: false },
        Self::Dawson { is_misere: true },
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Corner(Piece::Queen) => "queen-corner",
            Self::Corner(Piece::Rook) => "rook-corner",
            Self::Corner(Piece::King) => "king-corner",
            Self::Corner(Piece::Knight) => "knight-corner",
            Self::KnightCamel => "knight-camel",
            Self::CatsMouse => "cats-mouse",
            Self::KnightWalk => "knight-walk",
            Self::Dawson { is_misere: false } => "dawson",
            Self::Dawson { is_misere: true } => "dawson-misere",
        }
    }

    /// Splits a name such as `dawson-misere-14` into the puzzle and the text of its size, if it has one.
    pub fn split_name(name: &str) -> Option<(Self, Option<String>)> {
        let name = name.trim().to_lowercase().replace('è', "e");
        // From the end, so that `dawson` comes after its longer namesake.
        Self::ALL.into_iter().rev().find_map(|puzzle| match name.strip_prefix(puzzle.name())? {
            "" => Some((puzzle, None)),
            rest if !rest.contains(|letter: char| letter.is_ascii_digit()) => None,
            rest => Some((puzzle, Some(rest.strip_prefix('-')?.into()))),
        })
    }

    /// The name of the game on a grid of some size.
    pub fn name_with(self, size: &Size) -> String {
        match (self, size) {
            _ if size.to_string() == self.usual_size().to_string() => self.name().into(),
            (Self::Dawson { .. }, Size::Rectangle { files, .. }) => format!("{}-{files}", self.name()),
            _ => format!("{}-{size}", self.name()),
        }
    }

    fn ranks_for(self, files: u64) -> u64 {
        if matches!(self, Self::Dawson { .. }) { DAWSON_RANKS } else { files }
    }

    pub fn usual_size(self) -> Size {
        Size::Rectangle { files: USUAL_SIDE, ranks: self.ranks_for(USUAL_SIDE) }
    }

    pub fn read_size(self, text: &str) -> Result<Size, String> {
        let size = Size::read(text, |files| self.ranks_for(files))?;
        self.check_size(&size).map(|()| size)
    }

    pub fn check_size(self, size: &Size) -> Result<(), String> {
        let needed = match (self, size) {
            (Self::Corner(_) | Self::KnightWalk, _) => return Ok(()),
            (_, Size::Named(..)) => "a board of squares",
            (Self::Dawson { .. }, &Size::Rectangle { ranks, .. }) if ranks != DAWSON_RANKS => "3 ranks",
            (Self::KnightCamel, &Size::Rectangle { files, ranks }) if files.min(ranks) < 4 => {
                "sides of 4 or more"
            }
            (Self::CatsMouse, &Size::Rectangle { files, ranks }) if files.min(ranks) < 3 => {
                "sides of 3 or more"
            }
            _ => return Ok(()),
        };
        Err(format!("{} needs {needed}, not {size}", self.name()))
    }

    /// The size must be allowed, and have fewer cells than a cell's number has values.
    pub fn rules(self, size: &Size) -> Arc<dyn Rules> {
        let grid = Grid::new(size);
        match self {
            Self::Corner(piece) => Arc::new(Corner::new(grid, piece)),
            Self::KnightCamel => Arc::new(KnightCamel(grid)),
            Self::CatsMouse => Arc::new(CatsMouse(grid)),
            Self::KnightWalk => Arc::new(KnightWalk(grid)),
            Self::Dawson { is_misere } => Arc::new(Dawson { grid, is_misere }),
        }
    }

    pub(super) fn summary(self) -> &'static str {
        match self {
            Self::Corner(Piece::Queen) => "Logic game: who brings the shared queen to the corner wins",
            Self::Corner(Piece::Rook) => "Logic game: who brings the shared rook to the corner wins",
            Self::Corner(Piece::King) => "Logic game: who brings the shared king to the corner wins",
            Self::Corner(Piece::Knight) => "Logic game: who makes the shared knight's last leap forward wins",
            Self::KnightCamel => {
                "Logic game: Black wins by bringing the shared piece to the corner, and White by keeping it out"
            }
            Self::CatsMouse => "Logic game: two cats must catch a mouse before it reaches the rim",
            Self::KnightWalk => "Logic game: move the shared knight, never to a visited cell",
            Self::Dawson { is_misere: false } => {
                "Logic game: pawns that must capture, and the last move wins"
            }
            Self::Dawson { is_misere: true } => {
                "Logic game: pawns that must capture, and the last move loses"
            }
        }
    }

    pub(super) fn rules_text(self) -> String {
        let text = match self {
            Self::Corner(_) => {
                "Both players move the same piece, and every step of a move must lead towards the top right \
                 corner: on squares, it must raise the sum of file and rank.\n\n\
                 Who brings the piece to that corner wins. Who has no move loses."
            }
            Self::KnightCamel => {
                "Both players move the same piece. White moves it as a camel, which leaps one cell one way and \
                 three the other. Black then makes two knight's leaps with it.\n\n\
                 Black wins as soon as the piece stands in the top right corner, or if White has no move. White \
                 wins by holding out for ever, which the third repetition of a position stands for."
            }
            Self::CatsMouse => {
                "The mouse is placed on an inner cell, and then two cats on the rim. The mouse steps first, to a \
                 cell that shares an edge with its own. Then every cat must step likewise. Cats may share a \
                 cell.\n\nThe cats win when the mouse is on a cat's cell. The mouse wins when it is on the rim \
                 at its turn, and jumps off. The third repetition of a position is a draw."
            }
            Self::KnightWalk => {
                "White places a knight on any cell. Then the players move it in turn, never to a cell on which \
                 it has stood.\n\nWho has no move loses."
            }
            Self::Dawson { is_misere } => {
                return format!(
                    "Pawns step and capture as in chess, and never promote. A player who can capture must.\n\n\
                     Who has no move {}.",
                    if is_misere { "wins" } else { "loses" }
                );
            }
        };
        text.into()
    }
}
