//! Castling: who still may, whichever style the game has.

mod fixed;
mod free;

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{BySeat, Description, Seat};
use anyboard_core::sort::sort_by_key;
use anyboard_definition::{self as definition, Definition, ManyRules};

pub use self::fixed::file_letter;
use self::fixed::{FixedRule, Wing};
use self::free::FreeRule;
use super::generate::Sink;
use super::make::RIGHTS_KEYS;
use super::moves::ChessMove;
use super::position::Position;
use super::rules::scramble;
use super::ruleset::Ruleset;

#[derive(Debug)]
pub enum CastlingRule {
    None,
    Fixed(FixedRule),
    Free(FreeRule),
}

impl CastlingRule {
    pub fn new(definition: &Definition, description: &Description) -> Result<Self, String> {
        Ok(match &definition.castling {
            None | Some(definition::Castling::None) => Self::None,
            Some(definition::Castling::Fixed { partner, wings, shuffled, .. }) => {
                let rule = FixedRule::new(*partner, wings, *shuffled, definition.dialect, description)?;
                let has_letters = matches!(definition.many, None | Some(ManyRules::Freezing));
                if let Some(letter) = rule.shared_letter().filter(|_| has_letters) {
                    return Err(format!("{letter:?} is the letter of two castlings with different pieces"));
                }
                Self::Fixed(rule)
            }
            Some(definition::Castling::Free { long_range, short_range }) => {
                Self::Free(FreeRule::new(long_range, short_range, description)?)
            }
        })
    }
}

/// One bit for each wing in fixed castling, and for each seat in free castling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rights(u16);

impl Rights {
    #[inline(always)]
    fn has(self, right: usize) -> bool {
        self.0 >> right & 1 != 0
    }

    #[inline(always)]
    pub fn key(self) -> u64 {
        scramble(RIGHTS_KEYS + u64::from(self.0))
    }
}

/// What the first position of a game fixes about its castling.
#[derive(Debug)]
pub struct Setup<const W: usize> {
    /// The rights that end with a move from or to each cell.
    ended_at: [[Rights; 64]; W],
    wings: BySeat<Vec<Wing<W>>>,
    rights: Rights,
    /// Why a right that the position's text asked for was dropped. A game's start may drop none.
    pub unmet: Option<String>,
}

impl<const W: usize> Setup<W> {
    pub const NONE: Self = Self {
        ended_at: [[Rights(0); 64]; W],
        wings: [const { Vec::new() }; _],
        rights: Rights(0),
        unmet: None,
    };

    /// Grants a right that lasts while the pieces on `cells` stay.
    fn grant(&mut self, right: usize, cells: &[Cell]) {
        self.rights.0 |= 1 << right;
        for cell in cells {
            self.ended_at.as_flattened_mut()[cell.index()].0 |= 1 << right;
        }
    }
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    #[inline(always)]
    pub(super) fn send_castlings(&self, king: Cell, sink: &mut impl Sink<W>) {
        if self.state.rights == Rights(0) {
            return;
        }
        match &self.rules.castling {
            CastlingRule::None => {}
            CastlingRule::Fixed(_) => self.send_fixed_castlings(king, sink),
            CastlingRule::Free(rule) => self.send_free_castlings(rule, king, sink),
        }
    }

    /// Without check, the mover may have other kings besides.
    #[inline(always)]
    pub(super) fn castling_king(&self) -> Cell {
        match self.castling.wings[self.state.turn.index()].first() {
            Some(wing) if S::VARIANT => wing.king,
            _ => self.pieces.king(self.state.turn),
        }
    }

    pub(super) fn has_right_at(&self, cell: Cell) -> bool {
        self.castling.ended_at.as_flattened()[cell.index()].0 & self.state.rights.0 != 0
    }

    /// By the king, between its two cells.
    pub(super) fn cells_crossed(&self, castling: ChessMove) -> Bitboard<W> {
        self.held_wings().find(|wing| wing.mv == castling).map_or(Bitboard::EMPTY, |wing| wing.crossed)
    }

    #[inline(always)]
    pub(super) fn update_rights(&mut self, from: Cell, to: Cell) {
        let ended_at = self.castling.ended_at.as_flattened();
        let (before, ended) =
            (self.state.rights, ended_at[from.place::<W>()].0 | ended_at[to.place::<W>()].0);
        if before.0 & ended != 0 {
            self.set_rights(Rights(before.0 & !ended));
        }
    }

    #[inline(never)]
    fn set_rights(&mut self, rights: Rights) {
        self.state.key ^= std::mem::replace(&mut self.state.rights, rights).key() ^ rights.key();
    }

    /// The letter of a fixed castling that the seat has just made.
    pub(super) fn castled_letter(&self, seat: Seat, mv: ChessMove) -> Option<char> {
        self.castling.wings[seat.index()].iter().find(|wing| wing.mv == mv).map(|wing| wing.letter)
    }

    pub(super) fn end_right(&mut self, letter: char) {
        let before = self.state.rights;
        let ended =
            self.held_wings().filter(|wing| wing.letter == letter).fold(0, |all, it| all | 1 << it.right);
        self.set_rights(Rights(before.0 & !ended));
    }

    /// The cells of the pieces that may still castle. Shredder's letters imply only the partners'.
    pub(super) fn cells_in_rights(&self) -> Bitboard<W> {
        let kings = self.held_wings().filter(|_| !self.rules.description.is_shuffled).map(|wing| wing.king);
        kings.chain(self.held_wings().map(|wing| wing.mv.origin())).collect()
    }

    /// For a game in which drops give rights: the set-up must know every wing that may come.
    pub(super) fn add_dormant_wings(&mut self) {
        if let CastlingRule::Fixed(rule) = &self.rules.castling {
            self.castling = Setup { unmet: self.castling.unmet.clone(), ..rule.dormant() }.into();
        }
    }

    /// After a drop on a cell.
    #[cold]
    pub(super) fn wake_wings(&mut self, cell: Cell) {
        let CastlingRule::Fixed(rule) = &self.rules.castling else { return };
        let held = rule.completed_by(cell, self).fold(self.state.rights.0, |all, right| all | 1 << right);
        self.set_rights(Rights(held));
    }

    pub(super) fn read_rights(&mut self, text: &str) -> Result<(), Error> {
        let mut setup = Setup::NONE;
        for letter in text.chars().filter(|_| text != "-") {
            match &self.rules.castling {
                CastlingRule::None => Err("this game has no castling".to_owned()),
                CastlingRule::Fixed(rule) => rule.grant(letter, self, &mut setup),
                CastlingRule::Free(_) => free::grant(letter, self, &mut setup),
            }
            .map_err(|cause| Error::Fen(format!("in the castling field {}, {cause}", quoted(text))))?;
        }
        self.install(setup);
        Ok(())
    }

    /// Grants each castling of the usual set-up whose pieces are there, and that `is_wanted` by its seat,
    /// its letter and its partner's cell.
    pub(super) fn grant_wings(&mut self, is_wanted: impl Fn(Seat, char, Cell) -> bool) {
        let mut setup = Setup::NONE;
        if let CastlingRule::Fixed(rule) = &self.rules.castling {
            rule.grant_wanted(is_wanted, self, &mut setup);
        } else if let CastlingRule::Free(_) = &self.rules.castling {
            setup.unmet =
                Some("this style of play has no free castling: give `castling` another style".into());
        }
        self.install(setup);
    }

    /// The seat, letter and partner's cell of each fixed castling that is still allowed.
    pub(super) fn wings(&self) -> impl Iterator<Item = (Seat, char, Cell)> {
        self.held_wings().map(|wing| (wing.seat, wing.letter, wing.mv.origin()))
    }

    fn held_wings(&self) -> impl Iterator<Item = &Wing<W>> {
        self.castling.wings.iter().flatten().filter(|wing| self.state.rights.has(wing.right))
    }

    fn install(&mut self, mut setup: Setup<W>) {
        for wings in &mut setup.wings {
            sort_by_key(wings, |wing| wing.right);
        }
        self.state.rights = setup.rights;
        self.state.key ^= setup.rights.key();
        self.castling = setup.into();
    }

    pub(super) fn write_rights(&self) -> String {
        let held = |right: &usize| self.state.rights.has(*right);
        let seats = &self.rules.description.seats;
        let mut letters: Vec<_> = match &self.rules.castling {
            CastlingRule::Free(_) => (0..seats.len()).filter(held).map(|seat| seats[seat].letter).collect(),
            CastlingRule::Fixed(rule) => self.held_wings().map(|wing| rule.letter(wing, self)).collect(),
            CastlingRule::None => Vec::new(),
        };
        // Two castlings may share their pieces, and so their letter.
        letters.dedup();
        if letters.is_empty() { "-".into() } else { letters.into_iter().collect() }
    }

    pub(super) fn castling_texts(&self, mv: ChessMove) -> Vec<String> {
        let name = |cell| self.rules.board().name(cell);
        let leg = |from, to| format!("{}{}", name(from), name(to));
        let king = self.castling_king();
        let (kings_leg, onto_partner) = (leg(king, mv.target()), leg(king, mv.origin()));
        let both_legs = format!("{kings_leg},{}", leg(mv.origin(), mv.partner_target()));
        match &self.rules.castling {
            CastlingRule::Fixed(rule) if rule.shuffled => vec![onto_partner, kings_leg, both_legs],
            CastlingRule::Fixed(_) => vec![kings_leg, onto_partner, both_legs],
            _ => vec![both_legs],
        }
    }

    pub(super) fn castling_san(&self, mv: ChessMove) -> String {
        if let CastlingRule::Fixed(rule) = &self.rules.castling {
            return self.held_wings().find(|wing| wing.mv == mv).map_or("", |wing| rule.san(wing)).into();
        }
        let (description, board) = (&self.rules.description, self.rules.board());
        let letter = |cell| &description.kinds[self.pieces.at(cell).kind().index()].symbol;
        let (king, partner) = (letter(self.pieces.king(self.state.turn)), letter(mv.origin()));
        let [king_to, from, to] =
            [mv.target(), mv.origin(), mv.partner_target()].map(|cell| board.name(cell));
        format!("{king}{king_to},{partner}{from}{to}")
    }
}
