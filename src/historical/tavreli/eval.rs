//! Tavreli's evaluation. Whoever owns a tower can set free any piece of theirs in it, so a piece's worth
//! depends on everything above it.

use anyboard_core::game::{Move, Seat};
use anyboard_eval::{Evaluated, Evaluator};
use arrayvec::ArrayVec;

use crate::kit::eight::{self, KING};
use crate::kit::members;
use crate::tavreli::{MOST_QUIET_PLIES, MovePattern, Piece, State, Tavreli, TavreliMove, WHOLE};

/// By move pattern.
const VALUE: [i32; MovePattern::COUNT] = [0, 900, 480, 320, 320, 1200, 100];
const MOBILITY: [i32; MovePattern::COUNT] = [0, 2, 3, 4, 5, 2, 0];
const MENACE: [i32; MovePattern::COUNT] = [0, 4, 3, 2, 3, 6, 1];

/// What a covered piece keeps of its worth, in sixteenths: under its own side alone, under its own side's
/// top with enemies between, and under an enemy's top.
const CARRIED: i32 = 15;
const ENTANGLED: i32 = 13;
const CAPTIVE: i32 = 2;
/// What changes hands with a tower, in sixteenths of all that is in it.
const SWING: i32 = CARRIED - CAPTIVE;

/// What a ratnik on top has of its promotion, in 256ths, by its rank.
const MOVE_SCORE: [i32; 8] = [0, 2, 3, 6, 12, 26, 56, 0];
/// For each rank that the volkhv has come out.
const EXPOSURE: i32 = 22;
/// The menace to the volkhv's neighbours is squared, and divided by this.
const MENACE_DIVISOR: i32 = 3;
const MOST_DANGER: i32 = 600;
/// A tower that a ratnik attacks costs so many 256ths of what would change hands.
const HARASSED: i32 = 14;
const TEMPO: i32 = 15;

#[derive(Clone)]
pub struct TavreliEvaluator;

impl Evaluated for Tavreli {
    type Evaluator = TavreliEvaluator;
}

fn value(pattern: MovePattern) -> i32 {
    VALUE[pattern as usize]
}

/// What would change hands with these pieces, were they covered.
fn stake(pieces: impl Iterator<Item = Piece>) -> i32 {
    pieces.map(|piece| value(piece.pattern(false))).sum::<i32>() * SWING / 16
}

/// What the pieces under a tower's top are worth to its owner.
fn buried(state: &State, cell: usize, owner: Seat) -> i32 {
    let (mut sixteenths, mut own_share) = (0, CARRIED);
    for piece in state.tower(cell).skip(1) {
        let is_own = piece.seat() == owner;
        own_share = if is_own { own_share } else { ENTANGLED };
        sixteenths += value(piece.pattern(false)) * if is_own { own_share } else { -CAPTIVE };
    }
    sixteenths / 16
}

fn strength(state: &State, seat: Seat) -> i32 {
    let (them, occupied) = (seat.opponent(), state.occupied());
    let rank = |cell: usize| if seat.index() == 0 { cell / 8 } else { 7 - cell / 8 };
    let guarded =
        eight::forks(state.of(them) & state.with_pattern(MovePattern::Ratnik), eight::forward(them));
    let court = KING[state.volkhv(them)];
    let (mut total, mut menace) = (-EXPOSURE * rank(state.volkhv(seat)) as i32, 0);
    for cell in state.towers(seat) {
        let pattern = state.pattern(cell);
        let attacks = pattern.attacks(seat, cell, occupied);
        total += value(pattern) + buried(state, cell, seat);
        total += MOBILITY[pattern as usize] * (attacks & !guarded).count_ones() as i32;
        menace += MENACE[pattern as usize] * (attacks & court).count_ones() as i32;
        if let (MovePattern::Ratnik, Some(top)) = (pattern, state.tower(cell).next()) {
            total += MOVE_SCORE[rank(cell)] * value(top.pattern(true)) / 256 + 2 * eight::centrality(cell);
        }
        if guarded >> cell & 1 != 0 {
            total -= HARASSED * stake(state.tower(cell)) / 256;
        }
    }
    total + (menace * menace / MENACE_DIVISOR).min(MOST_DANGER)
}

/// What a seat loses by lifting so many pieces off a cell: all the rest, if an enemy comes to the top.
fn forfeit(state: &State, cell: usize, lift: usize, seat: Seat) -> i32 {
    let rest = state.tower(cell).skip(lift);
    if rest.clone().next().is_some_and(|top| top.seat() != seat) { stake(rest) } else { 0 }
}

/// The least that a seat must put at stake to land on a cell from one of `towers`, and from where.
fn cheapest(state: &State, towers: u64, seat: Seat) -> Option<(i32, usize)> {
    let cost = |cell: usize| {
        let keeps_the_rest = state.tower(cell).nth(1).is_none_or(|below| below.seat() == seat);
        let risked = stake(state.tower(cell).take(if keeps_the_rest { 1 } else { usize::MAX }));
        // The volkhv comes last, since it may land only where nothing can follow.
        (
            if state.pattern(cell) == MovePattern::Volkhv { anyboard_eval::MAX_EVALUATION } else { risked },
            cell,
        )
    };
    members(towers).map(cost).min()
}

fn lifted(state: &State, mv: TavreliMove) -> usize {
    if mv.lift == WHOLE { state.height(mv.from) } else { mv.lift }
}

/// What a move wins at once, less what it sets free.
fn balance(state: &State, mv: TavreliMove) -> i32 {
    let is_capture = state.of(state.turn.opponent()) >> mv.to & 1 != 0;
    let taken = match () {
        () if is_capture => {
            stake(state.tower(mv.to)) + value(state.pattern(mv.to)) - value(top(state, mv.to).pattern(false))
        }
        () if state.is_en_passant(mv) => value(MovePattern::Ratnik),
        () => 0,
    };
    let mover = top(state, mv.from);
    let promotion =
        if mover.promotes_on(mv.to) { value(mover.pattern(true)) - value(state.pattern(mv.from)) } else { 0 };
    taken + promotion - forfeit(state, mv.from, lifted(state, mv), state.turn)
}

fn top(state: &State, cell: usize) -> Piece {
    state.tower(cell).next().unwrap_or_default()
}

impl Evaluator<Tavreli> for TavreliEvaluator {
    fn new(_: &Tavreli) -> Self {
        Self
    }

    fn evaluate(&mut self, game: &Tavreli) -> i32 {
        strength(&game.now, game.now.turn) - strength(&game.now, game.now.turn.opponent()) + TEMPO
    }

    fn fade(&self, game: &Tavreli, evaluation: i32) -> i32 {
        anyboard_eval::faded(evaluation, game.now.quiet_plies, MOST_QUIET_PLIES)
    }

    fn gain(&self, game: &Tavreli, mv: Move) -> i32 {
        balance(&game.now, mv.into()).max(0)
    }

    /// Each capture takes the whole tower, and adds to it.
    fn see_ge(&self, game: &Tavreli, mv: Move, threshold: i32) -> bool {
        let (state, mv) = (&game.now, TavreliMove::from(mv));
        let first = balance(state, mv);
        if first < threshold || state.pattern(mv.from) == MovePattern::Volkhv {
            return first >= threshold;
        }
        let mut pot = stake(state.tower(mv.to)) + stake(state.tower(mv.from).take(lifted(state, mv)));
        let mut occupied = state.occupied() ^ u64::from(mv.lift == WHOLE) << mv.from;
        let (mut used, mut seat) = (1 << mv.from, state.turn.opponent());
        let mut pots = ArrayVec::<i32, 32>::new();
        while let Some((risked, cell)) = cheapest(state, state.attackers(mv.to, seat, occupied) & !used, seat)
        {
            pots.push(pot);
            (pot, seat, used) = (pot + risked, seat.opponent(), used | 1 << cell);
            occupied ^= u64::from(state.height(cell) == 1) << cell;
        }
        first - pots.iter().rev().fold(0, |reply, pot| (pot - reply).max(0)) >= threshold
    }

    fn risks_zugzwang(&self, game: &Tavreli) -> bool {
        game.now.of(game.now.turn)
            & !game.now.with_pattern(MovePattern::Ratnik)
            & !game.now.with_pattern(MovePattern::Volkhv)
            == 0
    }
}
