//! Castling as in chess and Chess960: king and partner end on fixed cells.

use anyboard_core::board::{Along, Bitboard, Board, Cell};
use anyboard_core::error::quoted;
use anyboard_core::game::{Description, Seat};
use anyboard_definition as definition;

use super::Setup;
use crate::generate::Sink;
use crate::rules::kind_named;
use crate::ruleset::Ruleset;
use crate::{ChessMove, Kind, Piece, Position};

#[derive(Debug)]
pub struct FixedRule {
    wings: Vec<WingRule>,
    /// Whether rights and moves are written as in Chess960.
    pub shuffled: bool,
    /// Whether king and partner may start anywhere on their rank.
    is_loose: bool,
}

/// A castling from the usual set-up.
#[derive(Debug)]
struct WingRule {
    seat: Seat,
    letter: char,
    written: String,
    king: (Cell, Cell),
    partner: (Cell, Cell),
    partner_kind: Kind,
    /// From the king's usual cell towards the partner's: the rank, end to end.
    rank: Vec<Cell>,
}

/// A castling from the set-up of the game at hand.
#[derive(Debug)]
pub struct Wing<const W: usize> {
    pub right: usize,
    pub letter: char,
    pub seat: Seat,
    pub mv: ChessMove,
    pub king: Cell,
    must_be_empty: Bitboard<W>,
    /// The cells that the king crosses, between its first and its last.
    pub crossed: Bitboard<W>,
}

impl FixedRule {
    pub fn new(
        partner: char,
        wings: &[definition::Wing],
        shuffled: bool,
        dialect: definition::Dialect,
        description: &Description,
    ) -> Result<Self, String> {
        let kind_of =
            |wing: &definition::Wing| kind_named(description, &wing.piece.unwrap_or(partner).to_string());
        let compile = |wing: &definition::Wing, partner_kind| {
            let board = &description.board;
            let (king, partner) = (board.read_leg(&wing.king)?, board.read_leg(&wing.partner)?);
            let rank = whole_line(board, king.0, partner.0, (!shuffled).then_some([king.1, partner.1]))?;
            let is_on_rank = [king.0, king.1, partner.1].iter().all(|cell| rank.contains(cell));
            let usual_name = if wing.letter.eq_ignore_ascii_case(&'k') { "O-O" } else { "O-O-O" };
            (is_on_rank && king.1 != partner.1).then_some(WingRule {
                written: wing.written.clone().unwrap_or(usual_name.into()),
                seat: description.find_seat(wing.seat)?,
                letter: wing.letter,
                king,
                partner,
                partner_kind,
                rank,
            })
        };
        let problem = |wing: &definition::Wing| {
            format!(
                "the castling {} needs a seat, and two legs on one line that end apart: if this game has none, \
                 set castling = {{ style = \"none\" }}",
                quoted(&wing.king)
            )
        };
        let compiled = wings.iter().map(|wing| compile(wing, kind_of(wing)?).ok_or_else(|| problem(wing)));
        let compiled = compiled.collect::<Result<Vec<_>, _>>()?;
        let legs = |wing: &WingRule| (wing.seat, wing.king, wing.partner);
        if let Some(i) =
            (0..wings.len()).find(|&i| compiled[..i].iter().any(|it| legs(it) == legs(&compiled[i])))
        {
            return Err(format!("the castling {} is there twice", quoted(&wings[i].king)));
        }
        Ok(Self {
            wings: compiled,
            shuffled,
            is_loose: shuffled || dialect == definition::Dialect::FairyStockfish,
        })
    }

    /// Where castling can put a piece.
    pub fn targets<const W: usize>(&self, piece: Piece, king: Kind) -> Bitboard<W> {
        let wings = self.wings.iter().filter(|wing| wing.seat == piece.seat());
        let legs = wings.flat_map(|wing| [(king, wing.king), (wing.partner_kind, wing.partner)]);
        legs.filter(|&(kind, _)| kind == piece.kind()).map(|(_, (_, to))| to).collect()
    }

    /// A letter that position text would have to give to two rights, of which either can be lost alone.
    pub fn shared_letter(&self) -> Option<char> {
        let differ = |a: &WingRule, b: &WingRule| {
            a.seat != b.seat || a.king.0 == b.king.0 && a.partner.0 != b.partner.0
        };
        let clashes = |a: &&WingRule| self.wings.iter().any(|b| a.letter == b.letter && differ(a, b));
        self.wings.iter().find(clashes).map(|wing| wing.letter)
    }

    /// The letter of a right in position text: its partner's file where its own would mean another partner.
    pub fn letter<const W: usize>(&self, wing: &Wing<W>, position: &Position<W, impl Ruleset<W>>) -> char {
        let (rule, partner) = (&self.wings[wing.right], wing.mv.origin());
        let usual = Self::partners(rule, position).find(|&cell| cell == rule.partner.0);
        let meant = usual.or_else(|| Self::partners(rule, position).last());
        if self.shuffled || self.is_loose && meant != Some(partner) {
            file_letter(position.rules.board(), wing.seat, partner)
        } else {
            wing.letter
        }
    }

    /// The partners on the king's side of a wing, the outermost last.
    fn partners<const W: usize>(
        wing: &WingRule,
        position: &Position<W, impl Ruleset<W>>,
    ) -> impl Iterator<Item = Cell> + Clone {
        let (pieces, partner) = (&position.pieces, Piece::new(wing.seat, wing.partner_kind));
        let king = Piece::new(wing.seat, position.rules.king);
        let outward = wing.rank.iter().copied().skip_while(move |&cell| pieces.at(cell) != king).skip(1);
        outward.filter(move |&cell| pieces.at(cell) == partner)
    }

    /// Why a right that was asked for is not granted, unless its partner has been given as odds.
    fn unmet<const W: usize>(
        &self,
        asked: impl Fn(&WingRule) -> bool,
        position: &Position<W, impl Ruleset<W>>,
        setup: &Setup<W>,
    ) -> Option<String> {
        // One letter may stand for the wings of several set-ups.
        let is_met =
            |wing: &WingRule| setup.wings[wing.seat.index()].iter().any(|it| it.letter == wing.letter);
        let mut unmet = self.wings.iter().filter(|wing| asked(wing) && !is_met(wing));
        unmet.find_map(|wing| self.cause(wing, position))
    }

    fn cause<const W: usize>(
        &self,
        wing: &WingRule,
        position: &Position<W, impl Ruleset<W>>,
    ) -> Option<String> {
        let (description, board) = (&position.rules.description, position.rules.board());
        let is_at_home =
            |it: &&WingRule| it.letter == wing.letter && position.pieces.king(it.seat) == it.king.0;
        let is_odds = self
            .wings
            .iter()
            .filter(is_at_home)
            .any(|it| it.seat == wing.seat && Self::partners(it, position).count() == 0);
        let [king, partner] =
            [position.rules.king, wing.partner_kind].map(|it| &description.kinds[it.index()].name);
        let (owner, [from, corner]) =
            (&description.seat(wing.seat).name, [wing.king.0, wing.partner.0].map(|cell| board.name(cell)));
        let has_partner =
            position.pieces.of_seat(wing.seat).meets(position.pieces.of_kind(wing.partner_kind));
        (has_partner && !is_odds).then(|| {
            format!(
                "the castling right {:?} needs {owner}'s {king} on {from} and a {partner} on {corner}: give \
                 `castling` the `wings` of this start, or leave the right out",
                wing.letter
            )
        })
    }

    /// Reads one letter of position text: a wing's own (X-FEN) or its partner's file (Shredder).
    /// A right whose pieces aren't there is dropped, as GUIs leave such.
    pub fn grant<const W: usize>(
        &self,
        letter: char,
        position: &Position<W, impl Ruleset<W>>,
        setup: &mut Setup<W>,
    ) -> Result<(), String> {
        let board = position.rules.board();
        let (mut is_known, names_wing) = (false, self.wings.iter().any(|wing| wing.letter == letter));
        for (right, wing) in self.wings.iter().enumerate() {
            let by_wing = wing.letter == letter;
            // On a wide board a wing's letter is a file's too, and means that file only in Shredder's form.
            let by_file =
                |cell| (self.shuffled || !names_wing) && file_letter(board, wing.seat, cell) == letter;
            is_known |= by_wing || wing.rank.iter().any(|&cell| by_file(cell));
            let is_home = position.pieces.at(wing.king.0) == Piece::new(wing.seat, position.rules.king);
            let king = if is_home { wing.king.0 } else { position.pieces.king(wing.seat) };
            let partners = Self::partners(wing, position);
            let usual = partners.clone().find(|&cell| by_wing && !self.shuffled && cell == wing.partner.0);
            let on_file = partners.clone().filter(|&cell| by_file(cell)).last();
            let meant = usual.or(on_file).or_else(|| partners.filter(|_| by_wing).last());
            let is_usual = meant.is_some_and(|partner| (king, partner) == (wing.king.0, wing.partner.0));
            let Some(partner) = meant.filter(|_| !setup.rights.has(right)) else { continue };
            if self.is_loose || is_usual {
                setup.grant(right, &[king, partner]);
                setup.wings[wing.seat.index()].push(wing.placed(right, king, partner));
            } else if !by_wing {
                return Err(format!(
                    "{letter:?} castles from a shuffled set-up, which needs the game chess960"
                ));
            }
        }
        let is_asked = |wing: &WingRule| wing.letter == letter;
        setup.unmet = setup.unmet.take().or_else(|| self.unmet(is_asked, position, setup));
        if is_known { Ok(()) } else { Err(format!("{letter:?} is neither a wing nor a file")) }
    }

    pub fn grant_wanted<const W: usize>(
        &self,
        is_wanted: impl Fn(Seat, char, Cell) -> bool,
        position: &Position<W, impl Ruleset<W>>,
        setup: &mut Setup<W>,
    ) {
        for (right, wing) in self.wings.iter().enumerate() {
            let (king, partner) = (wing.king.0, wing.partner.0);
            let pieces = [position.rules.king, wing.partner_kind].map(|kind| Piece::new(wing.seat, kind));
            if is_wanted(wing.seat, wing.letter, partner)
                && [king, partner].map(|cell| position.pieces.at(cell)) == pieces
            {
                setup.grant(right, &[king, partner]);
                setup.wings[wing.seat.index()].push(wing.placed(right, king, partner));
            }
        }
        setup.unmet = self.unmet(|wing| is_wanted(wing.seat, wing.letter, wing.partner.0), position, setup);
    }

    /// Every wing of the usual set-up, with none of their rights.
    pub fn dormant<const W: usize>(&self) -> Setup<W> {
        let mut setup = Setup::NONE;
        for (right, wing) in self.wings.iter().enumerate() {
            setup.grant(right, &[wing.king.0, wing.partner.0]);
            setup.wings[wing.seat.index()].push(wing.placed(right, wing.king.0, wing.partner.0));
        }
        setup
    }

    /// The rights whose two pieces stand on their cells, one of them on `cell`.
    pub fn completed_by<const W: usize>(
        &self,
        cell: Cell,
        position: &Position<W, impl Ruleset<W>>,
    ) -> impl Iterator<Item = usize> {
        let is_complete = move |wing: &WingRule| {
            let (cells, kinds) = ([wing.king.0, wing.partner.0], [position.rules.king, wing.partner_kind]);
            cells.contains(&cell)
                && cells.map(|it| position.pieces.at(it)) == kinds.map(|it| Piece::new(wing.seat, it))
        };
        (0..self.wings.len()).filter(move |&right| is_complete(&self.wings[right]))
    }

    pub fn san<const W: usize>(&self, wing: &Wing<W>) -> &str {
        &self.wings[wing.right].written
    }
}

pub fn file_letter(board: &Board, seat: Seat, cell: Cell) -> char {
    let file = board.name(cell).chars().rfind(char::is_ascii_alphabetic).unwrap_or_default();
    if seat.index() == 0 { file.to_ascii_uppercase() } else { file }
}

impl WingRule {
    fn placed<const W: usize>(&self, right: usize, king: Cell, partner: Cell) -> Wing<W> {
        let stretch = |a: Cell, b: Cell| -> Bitboard<W> {
            let [a, b] = [a, b].map(|end| self.rank.iter().position(|&cell| cell == end).unwrap_or_default());
            self.rank[a.min(b)..=a.max(b)].iter().copied().collect()
        };
        let kings_way = stretch(king, self.king.1);
        Wing {
            right,
            letter: self.letter,
            seat: self.seat,
            mv: ChessMove::castling(self.king.1, partner, self.partner.1),
            king,
            must_be_empty: (kings_way | stretch(partner, self.partner.1)).without(king).without(partner),
            crossed: kings_way.without(king).without(self.king.1),
        }
    }
}

/// The orthogonal line through two cells, from border to border, running from the first to the second.
/// A ring is cut where that leaves these cells and the `targets` closest together. Without targets, the pieces
/// may start anywhere, and it is cut at the seam.
fn whole_line(board: &Board, from: Cell, towards: Cell, targets: Option<[Cell; 2]>) -> Option<Vec<Cell>> {
    let lines = |from| board.lines(from, Along::Orthogonal).iter();
    let line_to = |from, to| lines(from).find(|line| line.contains(&to));
    let line = line_to(from, towards)?;
    let is_ring = line.len() > 1 && lines(from).any(|other| other.iter().eq(line.iter().rev()));
    if !is_ring {
        let far_end = *line.last()?;
        return Some(line_to(far_end, from)?.iter().rev().copied().chain([far_end]).collect());
    }
    let ring: Vec<_> = [from].into_iter().chain(line.iter().copied()).collect();
    let cut = |at| [&ring[at..], &ring[..at]].concat();
    let place = |rank: &[Cell], cell| rank.iter().position(|&it| it == cell).unwrap_or_default();
    // Of equal cuts, that between the two cells which are drawn farthest apart is the board's own seam.
    let merit = |rank: &Vec<Cell>| {
        let span = targets.map(|[a, b]| {
            let places = [from, towards, a, b].map(|cell| place(rank, cell));
            places.iter().max().unwrap_or(&0) - places.iter().min().unwrap_or(&0)
        });
        let seam = (board.offset(rank[0]) - board.offset(rank[rank.len() - 1])).length();
        (span, std::cmp::Reverse((seam * 64.0) as u32))
    };
    let mut rank = (0..ring.len()).map(cut).min_by_key(merit)?;
    if place(&rank, from) > place(&rank, towards) {
        rank.reverse();
    }
    Some(rank)
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    #[inline(always)]
    pub(super) fn send_fixed_castlings(&self, king: Cell, sink: &mut impl Sink<W>) {
        for wing in &self.castling.wings[self.state.turn.index()] {
            let is_clear =
                self.state.rights.has(wing.right) & !wing.must_be_empty.meets(self.pieces.occupied());
            if is_clear && self.is_castling_safe(wing, king) {
                sink.take(wing.mv);
            }
        }
    }

    #[inline(never)]
    fn is_castling_safe(&self, wing: &Wing<W>, king: Cell) -> bool {
        // Without a king's check, the guard decides.
        if S::in_check(self) && !(S::VARIANT && self.rules.variant.check == definition::Check::None) {
            return false;
        }
        let occupied = self.pieces.occupied().without(king);
        for cell in wing.crossed {
            if self.is_attacked(cell, occupied, Bitboard::EMPTY) {
                return false;
            }
        }
        let after = occupied.without(king).without(wing.mv.origin()).with(wing.mv.partner_target());
        !self.is_attacked(wing.mv.target(), after, Bitboard::EMPTY)
    }
}
