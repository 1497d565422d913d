//! Expectimax for two sides and dice, with Star1 and Star2 pruning.
//!
//! Only expected results may be averaged, so a value here is one: from -[`SURE`] for a loss to [`SURE`] for
//! a win. As all values are bounded, some throws can settle an average without the rest (Star1). One move
//! after each throw gives a better lower bound cheaply, which often settles it alone (Star2).
//!
//! A throw is a ply, and a line is evaluated only where a throw is due, so that no turn is cut in half.

use anyboard_core::game::{Diced, Move, Verdict};
use anyboard_eval::{Evaluated, Evaluator};
use arrayvec::ArrayVec;

use super::alpha_beta::Query;
use super::history::{History, Quiet};
use super::many::shares::Scale;
use super::movepick::Picker;
use super::params::{CHANCE_FULL_MOVES, CHANCE_MARGIN, CHANCE_REDUCTION};
use super::score::{MAX_PLY, Score};
use super::transposition::{Bound, Entry};
use super::worker::Worker;
use super::{Line, approach};

/// No evaluation is worth more. A win is, by the depth that is left, so that a sooner one is better.
pub const SURE: i32 = 30_000;
/// Beyond every value.
const LIMIT: i32 = SURE + MAX_PLY as i32;
/// No turn has more plies, and no game more throws.
const LONGEST_TURN: usize = 8;
const MOST_THROWS: usize = 36;

/// The expected result for a score in hundredths of a pawn.
pub fn value_of(score: i32) -> i32 {
    (f64::from(LIMIT) * (2.0 * Scale::EVEN.share(score) - 1.0)) as i32
}

pub fn score_of(value: i32) -> i32 {
    Scale::EVEN.score(f64::from(value + LIMIT) / f64::from(2 * LIMIT))
}

pub fn value_of_verdict(verdict: Verdict, depth: i32) -> i32 {
    match verdict {
        Verdict::Win => SURE + depth.max(0),
        Verdict::Loss => -SURE - depth.max(0),
        Verdict::Worth(score) => value_of(score),
    }
}

/// Shows a line that ends the game before any throw as the mate that it is.
pub fn complete<G: Diced>(game: &G, line: &mut Line) {
    if game.is_throw_due() {
        line.moves.clear();
    }
    let mut end = game.clone();
    line.moves.iter().for_each(|&mv| end.make(mv));
    if let Some(verdict @ (Verdict::Win | Verdict::Loss)) =
        end.verdict_by_rule(0).filter(|_| !line.moves.is_empty())
    {
        let wins = (verdict == Verdict::Win) == (end.side() == game.side());
        line.score = Score::Mate(if wins { 1 } else { -1 });
    }
    line.shares = approach::team_shares(game, line.score);
}

/// A question about a node. Its answer is exact between `alpha` and `beta`, and a bound outside them.
#[derive(Clone, Copy)]
struct Ask {
    ply: usize,
    depth: i32,
    alpha: i32,
    beta: i32,
    /// Only the likeliest move is tried until the next throw, so the answer is a lower bound.
    is_probe: bool,
}

impl<G: Diced + Evaluated> Worker<'_, G> {
    /// The score of the root move that was just made. If that is a throw, it stands for them all.
    pub fn expect_root_move(&mut self, query: Query, late: Option<(i32, i32)>) -> i32 {
        // Rounding must not turn a bound at alpha into a better score.
        let alpha = (value_of(query.alpha - 1) - 1).max(-LIMIT);
        let ask = Ask { ply: 0, depth: query.depth, alpha, beta: LIMIT, is_probe: false };
        if !self.game.has_just_thrown() {
            let reduction = if late.is_some() && self.is_selective { CHANCE_REDUCTION } else { 0 };
            return score_of(self.expect_reduced(ask, reduction));
        }
        self.game.unmake();
        let value = self.average(ask);
        self.game.make(G::THROWS[0].0);
        self.lines[1].clear();
        score_of(value)
    }

    pub fn static_value(&mut self) -> i32 {
        let score = self.evaluate();
        value_of(if self.is_selective { self.evaluator.fade(&self.game, score) } else { score })
            .clamp(-SURE, SURE)
    }

    /// The value of the position after the move just made, for the side that made it. `ask` is that side's.
    fn expect_after(&mut self, ask: Ask) -> i32 {
        let child = Ask { ply: ask.ply + 1, depth: ask.depth - 1, ..ask };
        if self.side_changed(ask.ply) {
            -self.expect(Ask { alpha: -ask.beta, beta: -ask.alpha, is_probe: false, ..child })
        } else {
            self.expect(child)
        }
    }

    /// A move that comes late gets its full depth only if it looks the best with less.
    fn expect_reduced(&mut self, ask: Ask, reduction: i32) -> i32 {
        if reduction > 0 && ask.depth > 1 {
            let value = self.expect_after(Ask { depth: ask.depth - reduction, ..ask });
            if value <= ask.alpha || self.is_stopped {
                return value;
            }
        }
        self.expect_after(ask)
    }

    fn expect(&mut self, ask: Ask) -> i32 {
        self.lines[ask.ply].clear();
        self.deepest_ply = self.deepest_ply.max(ask.ply);
        if let Some(verdict) = self.game.verdict_by_rule(ask.ply) {
            return value_of_verdict(verdict, ask.depth);
        }
        let is_due = self.game.is_throw_due();
        if is_due && (ask.depth <= 0 || ask.ply + LONGEST_TURN >= MAX_PLY) {
            return self.static_value();
        }
        if is_due && self.is_selective {
            let (value, margin) = (self.static_value(), CHANCE_MARGIN * (ask.depth + 2));
            if value - margin >= ask.beta || value + margin <= ask.alpha {
                return value;
            }
        }

        // The root's own turn makes the line that is shown, so the table may not cut it short.
        let (key, depth) = (self.game.key(), ask.depth.max(0));
        let entry = self.table.probe(key, 0);
        let is_outside = entry.score >= ask.beta && entry.settles(ask.beta)
            || entry.score <= ask.alpha && entry.settles(ask.alpha + 1);
        if self.is_deep_enough(&entry, depth)
            && (is_outside || entry.bound == Bound::Exact)
            && (is_due || ask.ply > 1)
        {
            return entry.score;
        }

        let (score, mv) = if is_due { (self.average(ask), Move::NONE) } else { self.choose(ask, entry.mv) };
        let is_partial = ask.is_probe && !is_due;
        let bound = match score {
            _ if score <= ask.alpha => Bound::Upper,
            _ if score >= ask.beta || is_partial => Bound::Lower,
            _ => Bound::Exact,
        };
        if !self.is_stopped {
            self.table.store(key, 0, Entry { mv, score, depth, bound, ..Entry::NONE });
        }
        score
    }

    fn choose(&mut self, mut ask: Ask, table_move: Move) -> (i32, Move) {
        let mut picker = Picker::all(ask.ply, table_move, Move::NONE);
        let (mut best, mut best_move, mut number) = (-LIMIT, Move::NONE, 0);
        while let Some(mv) = picker.next(self) {
            number += 1;
            let is_late = self.is_selective && number > CHANCE_FULL_MOVES;
            self.make(ask.ply, mv);
            let value = self.expect_reduced(ask, if is_late { CHANCE_REDUCTION } else { 0 });
            self.game.unmake();
            if value > best {
                (best, best_move, ask.alpha) = (value, mv, ask.alpha.max(value));
                self.extend_line(ask.ply, mv);
            }
            if best >= ask.beta || ask.is_probe || self.is_stopped {
                break;
            }
        }
        if number > 1 && !self.game.is_noisy(best_move) {
            let (feature, bonus) = (self.game.move_feature(best_move), History::bonus(ask.depth.max(1)));
            self.history.reward_quiet(self.context(ask.ply), Quiet::unexposed(best_move, feature), bonus);
        }
        (best, best_move)
    }

    /// The average over the throws, rounded down.
    fn average(&mut self, ask: Ask) -> i32 {
        let ways: i32 = G::THROWS.iter().map(|throw| throw.1 as i32).sum();
        // The average reaches beta if the sum reaches `enough`, and beats alpha if it passes `too_little`.
        let (enough, too_little) = (ask.beta * ways, (ask.alpha + 1) * ways - 1);
        let mut floors: ArrayVec<i32, MOST_THROWS> = G::THROWS.iter().map(|_| -LIMIT).collect();
        let (mut least, mut most) = (-LIMIT * ways, LIMIT * ways);
        for is_probe in [true, false] {
            if is_probe && ask.beta >= LIMIT {
                continue;
            }
            for (&(throw, weight), floor) in G::THROWS.iter().zip(&mut floors) {
                let weight = weight as i32;
                let (others_least, others_most) = (least - weight * *floor, most - weight * LIMIT);
                let beta = (enough - others_least + weight - 1).div_euclid(weight).min(LIMIT);
                let alpha =
                    if is_probe { -LIMIT } else { (too_little - others_most).div_euclid(weight).max(-LIMIT) };
                self.make(ask.ply, throw);
                let value = self.expect_after(Ask { alpha, beta, is_probe, ..ask });
                self.game.unmake();
                if value <= alpha && !is_probe {
                    return (others_most + weight * value).div_euclid(ways);
                }
                (*floor, least) = (value, others_least + weight * value);
                if least >= enough || self.is_stopped {
                    return least.div_euclid(ways);
                }
                most = if is_probe { most } else { others_most + weight * value };
            }
        }
        least.div_euclid(ways)
    }
}
