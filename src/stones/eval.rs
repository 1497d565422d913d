//! The evaluation, which follows from the rules that a game has. Weights are in hundredths of a pawn.

use anyboard_chess::ChessMove;
use anyboard_core::board::Bitboard;
use anyboard_core::cpu::Isa;
use anyboard_core::game::{Move, Seat};
use anyboard_definition::{Flips, Outcome, Placing};
use anyboard_eval::{Evaluated, Evaluator, Glance, MAX_EVALUATION, Tuning};
use anyboard_search::Mode;
use anyboard_search::approach::{Approach, Cache, Searched};

use crate::moves::near;
use crate::{Position, Rules};

/// Where neighbours are flipped: for a stone, for one beside an empty cell that the enemy can reach, and for the move.
const STONE: i32 = 30;
const EXPOSED: i32 = -9;
const TEMPO: i32 = 70;
/// Where lines are enclosed: for a move, for a stone beside an empty cell, for one that nothing can flip, and for one
/// beside an empty cell of that kind, by an edge and by a corner.
const MOBILITY: i32 = 14;
const FRONTIER: i32 = -7;
const CORNER: [i32; 3] = [130, -22, -70];
/// For a stone that is joined to an own corner along the rim.
const ANCHORED: i32 = 20;
/// There, stones count only with so few cells left.
const LAST_CELLS: i32 = 12;
/// Where a side without a move loses: for each move.
const FREEDOM: i32 = 12;
/// For having a move that makes the shape.
const WIN_IN_HAND: i32 = 1500;

#[derive(Clone)]
pub struct StoneEvaluator<const W: usize> {
    /// The cells that no line passes through.
    corners: Bitboard<W>,
    /// Those that only one does.
    rim: Bitboard<W>,
    /// 1 if more stones are better, −1 if fewer are, and else 0.
    greed: i32,
}

impl<const W: usize> StoneEvaluator<W> {
    #[inline(always)]
    fn strength(&self, position: &Position<W>, seat: Seat, isa: Isa) -> i32 {
        let (rules, now) = (&*position.rules, &position.now);
        let (own, empty, count) =
            (now.of(seat), rules.cells & !now.occupied(), |it: Bitboard<W>| it.count() as i32);
        let mut sum = match rules.stones.flips {
            Some(Flips::Enclosed) => {
                let worth = STONE * (LAST_CELLS - count(empty)).max(0) / LAST_CELLS;
                MOBILITY * count(position.placings(seat))
                    + FRONTIER * count(own & near(empty, &rules.around))
                    + self.greed * (worth * count(own) + self.corner_play(rules, own, empty))
            }
            Some(Flips::Neighbours | Flips::NeighboursIfJoined) => {
                let reached = empty & near(near(now.of(seat.opponent()), &rules.around), &rules.around);
                self.greed * (STONE * count(own) + EXPOSED * count(own & near(reached, &rules.around)))
            }
            None => self.greed * STONE * count(own),
        };
        if let Some(connections) = rules.tables.connections() {
            let sign = (2.0 * connections.outcome.0 - 1.0) as i32;
            sum += sign * connections.progress(seat.index(), own, now.occupied() ^ own, rules.cells);
        } else if self.greed == 0 && rules.stones.flips != Some(Flips::Enclosed) {
            let steps = own
                .into_iter()
                .filter(|_| rules.stones_move)
                .map(|from| count(position.targets(seat, from, isa)));
            let sign = if rules.endings.stalemate == Some(Outcome::WIN) { -1 } else { 1 };
            sum += sign * FREEDOM * (count(position.placings(seat)) + steps.sum::<i32>());
        }
        sum
    }

    #[inline(always)]
    fn corner_play(&self, rules: &Rules<W>, own: Bitboard<W>, empty: Bitboard<W>) -> i32 {
        let (open, mut anchored) = (self.corners & empty, self.corners & own);
        let (beside, mut fresh) = (near(open, &rules.beside), anchored);
        while fresh.any() {
            fresh = near(fresh, &rules.beside) & own & self.rim & !anchored;
            anchored |= fresh;
        }
        let cells = [self.corners, beside, near(open, &rules.around) & !beside];
        CORNER.into_iter().zip(cells).map(|(worth, cells)| worth * (cells & own).count() as i32).sum::<i32>()
            + ANCHORED * anchored.count() as i32
    }

    #[inline(always)]
    fn can_connect(position: &Position<W>) -> bool {
        let (us, own) = (position.now.turn, position.now.of(position.now.turn));
        position.rules.tables.connections().filter(|it| it.outcome == Outcome::WIN).is_some_and(
            |connections| {
                let mut shapes =
                    position.placings(us).into_iter().flat_map(|cell| connections.shapes_at(cell));
                shapes.any(|shape| (shape.cells & own).count() + 1 >= shape.needed)
            },
        )
    }
}

impl<const W: usize> Evaluator<Position<W>> for StoneEvaluator<W> {
    fn new(position: &Position<W>) -> Self {
        let (rules, mut crossings) = (&position.rules, vec![0; position.rules.rays.len()]);
        // A line through a cell is a ray of both its neighbours there.
        rules.rays.iter().flatten().for_each(|ray| crossings[ray[0].index()] += 1);
        let crossed =
            |times| rules.cells.into_iter().filter(|cell| crossings[cell.index()] == times).collect();
        let by_stalemate = match rules.endings.stalemate.filter(|_| rules.endings.stalemate_for_fewer) {
            Some(Outcome::LOSS) => 1,
            Some(Outcome::WIN) => -1,
            _ => 0,
        };
        let counts = rules.endings.points.as_ref().is_some_and(|it| !it.values.is_empty());
        let changes = rules.stones.flips.is_some();
        Self { corners: crossed(0), rim: crossed(2), greed: if counts && changes { 1 } else { by_stalemate } }
    }

    fn evaluate(&mut self, position: &Position<W>) -> i32 {
        let (rules, us) = (&position.rules, position.now.turn);
        let flips_neighbours = rules.stones.flips.is_some_and(|flips| flips != Flips::Enclosed);
        rules.tables.cpu.run(
            #[inline(always)]
            |isa| {
                let mut lead = self.greed * TEMPO * i32::from(flips_neighbours);
                for (seat, sign) in [(us, 1), (us.opponent(), -1)] {
                    lead += sign * self.strength(position, seat, isa);
                }
                (lead + WIN_IN_HAND * i32::from(Self::can_connect(position)))
                    .clamp(-MAX_EVALUATION, MAX_EVALUATION)
            },
        )
    }

    fn fade(&self, _: &Position<W>, evaluation: i32) -> i32 {
        evaluation
    }

    fn gain(&self, _: &Position<W>, _: Move) -> i32 {
        0
    }

    fn see_ge(&self, _: &Position<W>, _: Move, threshold: i32) -> bool {
        threshold <= 0
    }

    fn glance(&self, position: &Position<W>) -> impl Fn(Move) -> Glance {
        let (rules, own) = (&*position.rules, position.now.of(position.now.turn));
        let risky = near(self.corners & !position.now.occupied(), &rules.around);
        move |mv| {
            let (mv, to) = (ChessMove::from(mv), ChessMove::from(mv).target());
            let by_flips = match rules.stones.flips {
                Some(Flips::Enclosed) => {
                    CORNER[0] * i32::from(self.corners.has(to)) + CORNER[2] * i32::from(risky.has(to))
                }
                _ => STONE * (2 * position.flips(mv).count() as i32 + i32::from(mv.dropped().is_some())),
            };
            let shapes = rules.tables.connections().map_or(&[][..], |it| it.shapes_at(to));
            let stake = |cells: Bitboard<W>| {
                let held =
                    [own, position.now.of(position.now.turn.opponent())].map(|it| (it & cells).count());
                if held.contains(&0) { 1 << (2 * (held[0] + held[1]).min(4)) } else { 0 }
            };
            Glance::from(self.greed * by_flips + shapes.iter().map(|shape| stake(shape.cells)).sum::<i32>())
        }
    }

    /// Only a stone that may go anywhere, or grows its own, is never a burden.
    fn risks_zugzwang(&self, position: &Position<W>) -> bool {
        let rules = &position.rules;
        let is_misere =
            self.greed < 0 || rules.tables.connections().is_some_and(|it| it.outcome != Outcome::WIN);
        is_misere
            || !matches!(rules.stones.placed, Placing::Anywhere | Placing::BesideOwn)
            || position.placings(position.now.turn).count() < 3
    }
}

impl<const W: usize> Evaluated for Position<W> {
    type Evaluator = StoneEvaluator<W>;
}

impl<const W: usize> Searched for Position<W> {}

impl<const W: usize> Approach for Position<W> {
    type Searched = Self;

    fn approach(&self, _: Mode, _: Tuning, _: &mut Cache) -> Self {
        self.clone()
    }
}
