//! The chess family's side of the tablebases.

use std::sync::Arc;

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::game::{
    Figure, MOST_PROBED_PIECES, Movement, PlacedPiece, Reach, Seat, TablebasePosition, Traits, Way,
};

use super::make::turn_key;
use super::piece::{Class, Kind, Piece};
use super::position::Position;
use super::routes::Route;
use super::rules::Rules;
use super::ruleset::Ruleset;

fn piece(figure: Figure) -> Piece {
    Piece::new(figure.seat(), Kind::new(figure.kind.into()))
}

impl<const W: usize> Rules<W> {
    fn route(&self, figure: Figure, reach: Reach, from: Cell, to: Cell) -> &Route<W> {
        match reach {
            Reach::Quiet => self.quiet_route(piece(figure), from, to),
            Reach::Attack => self.attack_route(piece(figure), from, to),
        }
    }
}

impl<const W: usize> Movement for Rules<W> {
    fn traits(&self) -> Traits {
        let traits = self.variant.traits(self.king.index() as u8);
        Traits {
            is_complete: traits.is_complete && !self.pieces().any(|piece| self.shuns_kin(piece)),
            ..traits
        }
    }

    fn may_stand(&self, figure: Figure, cell: Cell) -> bool {
        !self.zones(piece(figure)).forbidden.has(cell)
    }

    fn ways(&self, figure: Figure, reach: Reach, from: Cell) -> Vec<Way> {
        let span = match reach {
            Reach::Quiet => self.quiet_span(piece(figure), from),
            Reach::Attack => self.attack_span(piece(figure), from),
        };
        let way = |to| Way { to, watched: self.route(figure, reach, from, to).cells.into_iter().collect() };
        span.into_iter().map(way).collect()
    }

    fn is_open(&self, figure: Figure, reach: Reach, from: Cell, to: Cell, others: &[Cell]) -> bool {
        self.route(figure, reach, from, to).is_open(others.iter().copied().collect())
    }

    fn is_simple(&self, figure: Figure, reach: Reach, from: Cell, to: Cell) -> bool {
        let route = self.route(figure, reach, from, to);
        route.cells.is_empty() || route.is_shut_by(Bitboard::ALL)
    }

    fn arrivals(&self, figure: Figure, from: Cell, to: Cell, pieces: &[Figure]) -> Vec<u8> {
        let zones = self.zones(piece(figure));
        let unchanged = Some(figure.kind).filter(|_| !zones.barred.has(to));
        let Some(promotion) = zones.promotion(from, to) else { return unchanged.into_iter().collect() };
        let is_allowed = |&(rank, _): &(usize, &Kind)| {
            promotion.limits.get(rank).is_none_or(|(counted, limit)| {
                let counts = |placed: &&Figure| {
                    placed.seat == figure.seat && counted.contains(&piece(**placed).kind())
                };
                pieces.iter().filter(counts).count() < *limit as usize
            })
        };
        let choices = promotion.choices.iter().enumerate().filter(is_allowed);
        let mut kinds: Vec<_> = choices.map(|(_, kind)| kind.index() as u8).collect();
        kinds.extend(unchanged.filter(|_| promotion.optional || promotion.or_stays && kinds.is_empty()));
        kinds
    }

    fn takes_en_passant(&self, taker: Figure, victim: Figure) -> bool {
        self.class(piece(victim).kind()) == Class::Pawn
            && self.en_passant.may_take(piece(victim).kind())
            && self.en_passant.takers.contains(&piece(taker).kind())
    }

    fn may_end_by_rule(&self, pieces: &[Figure]) -> bool {
        let is_bare = |seat| pieces.iter().filter(|placed| placed.seat == seat).count() == 1;
        let mut kinds = pieces.iter().map(|&placed| piece(placed).kind()).filter(|&kind| kind != self.king);
        self.variant.may_end_by_rule(is_bare(0) || is_bare(1))
            || kinds.all(|kind| self.draws.may_be_dead(kind))
    }
}

impl<const W: usize, S: Ruleset<W>> Position<W, S> {
    pub(super) fn two_seat_movement(&self) -> Option<Arc<dyn Movement>> {
        self.rules.many.is_none().then(|| self.rules.clone() as _)
    }

    #[inline(always)]
    pub(super) fn few_pieces(&self, most: usize) -> Option<TablebasePosition> {
        (self.pieces.occupied().count() as usize <= most.min(MOST_PROBED_PIECES))
            .then(|| self.list_few_pieces())
    }

    #[inline(never)]
    fn list_few_pieces(&self) -> TablebasePosition {
        let piece =
            |cell| (Figure::new(self.pieces.at(cell).seat(), self.pieces.at(cell).kind().index()), cell);
        TablebasePosition {
            pieces: self.pieces.occupied().into_iter().map(piece).collect(),
            turn: self.state.turn,
            quiet_plies: self.state.quiet_plies,
            plies_left: self.quiet_limit().saturating_sub(self.state.quiet_plies),
            can_castle: self.state.rights != super::castling::Rights::default(),
            passed_cell: self.state.double_step.takers.any().then(|| self.passed_cells().first()).flatten(),
            are_draws_plain: self.rules.variant.are_draws_plain(),
        }
    }

    /// For a game of two armies, with the pieces on different cells.
    pub(super) fn without_rights(&self, pieces: &[PlacedPiece], turn: Seat) -> Option<Self> {
        let mut position = Self::assemble(&self.rules, pieces, turn, ["-"; 2], self.state.ruleset).ok()?;
        position.check_pieces(anyboard_core::game::Seats::ALL).ok()?;
        let waiting_king = position.pieces.king(turn.opponent());
        let mut aiming = position.aiming_at(turn, waiting_king).into_iter();
        if aiming.any(|from| position.gets_through(from, waiting_king, position.pieces.occupied())) {
            return None;
        }
        position.state.key ^= turn_key(turn) ^ position.state.rights.key();
        position.note_threats();
        S::begin(&mut position);
        Some(position)
    }
}
