//! The derived evaluation for three or more armies: how strong each seat is.

use std::sync::Arc;

use anyboard_core::cpu::Isa;
use anyboard_core::game::{BySeat, MAX_SEATS, ManySided, Move, Play, Seat, Seats};
use anyboard_eval::tally::{Account, Tally, Trace};
use anyboard_eval::tapered::tapered;
use anyboard_eval::term_weights::{Row, TermWeights};
use anyboard_eval::terms::Family;
use anyboard_eval::weights::{
    MOP_UP, MULTI_KING_WORTH, MULTI_LIFE, MULTI_POINT, POINT_UNDER_TERM, SCALE_BY_PAWNS, SCALE_WITHOUT_PAWNS,
    WINNING_LEAD,
};
use anyboard_eval::{Evaluator, FULL_CHANCES, Glance, MultiEvaluated, Stakes, Tuning};
use arrayvec::ArrayVec;

use super::army::{Army, Field};
use super::king_danger::Enemies;
use super::pawns::Structure;
use super::see;
use super::tables::Tables;
use crate::{ChessMove, Class, Multiplayer, Piece, Position};

/// A term counts for no more points than this, lest a lane overflow.
const MOST_POINTS: u16 = 200;

type MultiPosition<const W: usize> = Position<W, Multiplayer<W>>;

#[derive(Clone)]
pub struct MultiDerived<const W: usize>(pub(super) Arc<Tables<W>>);

impl<const W: usize> MultiEvaluated for MultiPosition<W> {
    type Evaluator = MultiDerived<W>;
}

impl<const W: usize> MultiDerived<W> {
    /// Gives `take` the account of each seat that may yet win, with the phase.
    #[inline(always)]
    fn reckon<T: Tally>(&self, multi: &MultiPosition<W>, isa: Isa, mut take: impl FnMut(Account<T>, i32)) {
        let (field, tables) = (Field { position: multi, tables: &self.0, isa }, &*self.0);
        let (mut armies, mut tallies) = (ArrayVec::<_, MAX_SEATS>::new(), BySeat::<T>::default());
        let (mut seat, mut worth) = (multi.turn(), 0);
        for wait in 0..multi.playing().len() as usize {
            seat = if wait == 0 && multi.playing().has(seat) { seat } else { multi.playing().after(seat) };
            let structure = Structure::of(field, seat, multi.army(seat), &mut tallies[seat.index()]);
            armies.push(Army::new(field, seat, multi.army(seat), wait, structure));
        }
        for place in 0..armies.len() {
            let (team, mut foes) = (multi.team(armies[place].seat), Structure::default());
            for foe in &armies {
                if !team.has(foe.seat) {
                    foes.join(&foe.structure);
                }
            }
            let army = &mut armies[place];
            army.deploy(field, &foes, &mut tallies[army.seat.index()]);
            worth += army.worth;
        }
        let mut bases = BySeat::default();
        for army in &armies {
            let (team, tally) = (multi.team(army.seat), &mut tallies[army.seat.index()]);
            let (mut enemies, mut hunted) = (Enemies::default(), 0);
            for foe in &armies {
                if team.has(foe.seat) {
                    continue;
                }
                enemies.add(foe);
                army.face(field, foe, tally);
                if army.worth < WINNING_LEAD && foe.worth - army.worth >= WINNING_LEAD {
                    let closeness = 16 - tables.distance(army.king, foe.king);
                    hunted = hunted.max(tables.round_king(army).cornered + MOP_UP[1] * closeness);
                }
            }
            army.shield_king(field, &enemies, tally);
            if let [first, second] = &armies[..] {
                army.escort(field, if first.seat == army.seat { second } else { first }, tally);
            }
            let life = MULTI_LIFE + multi.race_bonus(army.seat);
            bases[army.seat.index()] = army.value + tapered(life, life - hunted);
        }
        for seat in multi.contenders() {
            let (mut base, mut tally) = (bases[seat.index()], std::mem::take(&mut tallies[seat.index()]));
            if multi.is_won_on_points() {
                let points = multi.points(seat);
                base += tapered(POINT_UNDER_TERM, POINT_UNDER_TERM) * points.into();
                tally.add_times(&tables.rows, (Family::Point, 0, 0), points.min(MOST_POINTS) as i16);
            }
            take(Account { seat, base, tally }, tables.phase(worth));
        }
    }

    /// What the loss of a piece means between the two sides of an exchange.
    #[inline(always)]
    fn stake(&self, position: &MultiPosition<W>, piece: Piece, stakes: Stakes) -> i32 {
        if piece == Piece::NONE || !position.playing().has(position.commander(piece.seat())) {
            return 0;
        }
        let (worth, bounty) =
            (self.0.worth(piece).min(MULTI_KING_WORTH), i32::from(position.bounty(piece)) * MULTI_POINT);
        let seat = position.commander(piece.seat());
        if stakes.ours.has(seat) {
            worth + stakes.weighed(seat, bounty)
        } else {
            stakes.weighed(seat, worth) + bounty
        }
    }

    /// The seats of the mover's side, and the others.
    #[inline(always)]
    fn sides(position: &MultiPosition<W>, stakes: Stakes) -> [Seats; 2] {
        let (ours, theirs) = (position.playing().and(stakes.ours), position.playing().minus(stakes.ours));
        if stakes.ours.has(position.turn()) { [ours, theirs] } else { [theirs, ours] }
    }
}

impl<const W: usize> Evaluator<MultiPosition<W>, BySeat<i32>> for MultiDerived<W> {
    fn new(position: &MultiPosition<W>) -> Self {
        Self::tuned(position, Tuning::USUAL)
    }

    fn tuned(position: &MultiPosition<W>, tuning: Tuning) -> Self {
        Self(Arc::new(Tables::new(position, tuning)))
    }

    fn evaluate(&mut self, position: &MultiPosition<W>) -> BySeat<i32> {
        let mut strengths = BySeat::default();
        position.rules().cpu.run(
            #[inline(always)]
            |isa| {
                self.reckon::<Row>(
                    position,
                    isa,
                    #[inline(always)]
                    |account, phase| {
                        strengths[account.seat.index()] = account.score(&self.0.term_weights).blended(phase);
                    },
                );
            },
        );
        strengths
    }

    fn term_weights(&self, _: &MultiPosition<W>) -> Option<TermWeights> {
        Some(self.0.term_weights.clone())
    }

    fn kind_values(&self) -> Vec<i32> {
        self.0.kind_values()
    }

    fn trace(&self, position: &MultiPosition<W>) -> Option<Trace> {
        let mut trace = Trace { accounts: Vec::new(), phase: 0, ending: None };
        self.reckon(position, Isa::BASELINE, |account, phase| {
            trace.accounts.push(account);
            trace.phase = phase;
        });
        Some(trace)
    }

    fn fade(&self, position: &MultiPosition<W>, evaluation: i32) -> i32 {
        super::faded(position, evaluation)
    }

    fn gain(&self, position: &MultiPosition<W>, mv: Move) -> i32 {
        self.gain_at(position, mv, Stakes::even(position.turn()))
    }

    fn see_ge(&self, position: &MultiPosition<W>, mv: Move, threshold: i32) -> bool {
        self.see_ge_at(position, mv, threshold, Stakes::even(position.turn()))
    }

    fn gain_at(&self, position: &MultiPosition<W>, mv: Move, stakes: Stakes) -> i32 {
        let (mv, stake) = (ChessMove::from(mv), |piece| self.stake(position, piece, stakes));
        let victim = position.victim(mv);
        let is_own_side =
            victim != Piece::NONE && Self::sides(position, stakes)[0].has(position.commander(victim.seat()));
        let promotion = mv
            .promotion()
            .map_or(0, |_| stake(position.arrival(mv)) - stake(position.placement().at(mv.origin())));
        promotion + if is_own_side { -stake(victim) } else { stake(victim) }
    }

    fn see_ge_at(&self, position: &MultiPosition<W>, mv: Move, threshold: i32, stakes: Stakes) -> bool {
        let surplus = self.gain_at(position, mv, stakes) - threshold;
        let mv = ChessMove::from(mv);
        position.rules().cpu.run(
            #[inline(always)]
            |_| {
                see::keeps(
                    position,
                    mv,
                    surplus,
                    #[inline(always)]
                    |piece| self.stake(position, piece, stakes),
                    #[inline(always)]
                    |theirs| {
                        let takers =
                            Self::sides(position, stakes)[usize::from(theirs)].minus(stakes.hindered);
                        position.aiming_among(position.armies(takers), mv.target())
                    },
                )
            },
        )
    }

    fn risk(&self, position: &MultiPosition<W>, mv: Move, stakes: Stakes) -> i32 {
        self.stake(position, position.arrival(mv.into()), stakes)
    }

    fn reflex(
        &self,
        position: &MultiPosition<W>,
        foe: Seat,
        stakes: Stakes,
        must_move: bool,
        room: &mut Vec<Move>,
    ) -> Option<Move> {
        super::reflex::find(self, position, foe, stakes, must_move, room)
    }

    fn strength_per_odds(&self) -> i32 {
        self.0.strength_per_odds
    }

    fn winning_chances(&self, position: &MultiPosition<W>, seat: Seat) -> i32 {
        if !position.is_won_by_mates() {
            return FULL_CHANCES;
        }
        let pieces = position.placement();
        let pawns = (position.army(seat) & pieces.of_class(Class::Pawn)).count() as i32;
        let worth = |seat| {
            let non_pawns =
                position.army(seat) & (pieces.of_class(Class::Plain) | pieces.of_class(Class::Special));
            non_pawns.into_iter().map(|cell| self.0.worth(pieces.at(cell))).sum::<i32>()
        };
        if position.playing().len() > 2 {
            // The rivals may yet wear each other down.
            return if pawns > 0 || worth(seat) >= WINNING_LEAD { FULL_CHANCES } else { SCALE_WITHOUT_PAWNS };
        }
        if pawns == 0 {
            let is_enough = worth(seat) - worth(position.playing().after(seat)) >= WINNING_LEAD;
            return if is_enough { FULL_CHANCES } else { SCALE_WITHOUT_PAWNS };
        }
        (SCALE_BY_PAWNS[0] + SCALE_BY_PAWNS[1] * pawns).min(FULL_CHANCES)
    }

    fn glance(&self, position: &MultiPosition<W>) -> impl Fn(Move) -> Glance {
        let foes = position.armies(position.playing().minus(position.team(position.turn())));
        let glance = super::glance::at_moves(position, &self.0, [position.army(position.turn()), foes]);
        move |mv| glance(mv).score.into()
    }

    fn risks_zugzwang(&self, position: &MultiPosition<W>) -> bool {
        let pieces = position.placement();
        !position.army(position.turn()).meets(pieces.of_class(Class::Plain) | pieces.of_class(Class::Special))
    }
}
