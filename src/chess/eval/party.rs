//! The derived evaluation for three or more armies: how strong each seat is.

use std::sync::Arc;

use anyboard_core::cpu::Isa;
use anyboard_core::game::{BySeat, MAX_SEATS, ManySided, Move, Play, Seats};
use anyboard_eval::sheet::{Row, Sheet};
use anyboard_eval::tally::{Account, Tally, Trace};
use anyboard_eval::tapered::tapered;
use anyboard_eval::terms::Family;
use anyboard_eval::weights::{
    MOP_UP, PARTY_KING_WORTH, PARTY_LIFE, PARTY_POINT, POINT_UNDER_TERM, WINNING_LEAD,
};
use anyboard_eval::{Contested, Judge, Stakes, Tuning};
use arrayvec::ArrayVec;

use super::army::{Army, Field};
use super::exchange;
use super::feet::Structure;
use super::peril::Enemies;
use super::tables::Tables;
use crate::{ChessMove, Class, Many, Piece, Position};

/// A term counts for no more points than this, lest a lane overflow.
const MOST_POINTS: u16 = 200;

type Party<const W: usize> = Position<W, Many<W>>;

#[derive(Clone)]
pub struct DerivedForMany<const W: usize>(Arc<Tables<W>>);

impl<const W: usize> Contested for Party<W> {
    type Judge = DerivedForMany<W>;
}

impl<const W: usize> DerivedForMany<W> {
    /// Gives `take` the account of each seat that may yet win, with the phase.
    #[inline(always)]
    fn reckon<T: Tally>(&self, party: &Party<W>, isa: Isa, mut take: impl FnMut(Account<T>, i32)) {
        let (field, tables) = (Field { position: party, tables: &self.0, isa }, &*self.0);
        let (mut armies, mut tallies) = (ArrayVec::<_, MAX_SEATS>::new(), BySeat::<T>::default());
        let (mut seat, mut worth) = (party.turn(), 0);
        for wait in 0..party.playing().len() as usize {
            seat = if wait == 0 && party.playing().has(seat) { seat } else { party.playing().after(seat) };
            let structure = Structure::of(field, seat, party.army(seat), &mut tallies[seat.index()]);
            armies.push(Army::new(field, seat, party.army(seat), wait, structure));
        }
        for place in 0..armies.len() {
            let (team, mut foes) = (party.team(armies[place].seat), Structure::default());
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
            let (team, tally) = (party.team(army.seat), &mut tallies[army.seat.index()]);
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
            bases[army.seat.index()] = army.value + tapered(PARTY_LIFE, PARTY_LIFE - hunted);
        }
        for seat in party.contenders() {
            let (mut base, mut tally) = (bases[seat.index()], std::mem::take(&mut tallies[seat.index()]));
            if party.is_won_on_points() {
                let (points, sheet) = (party.points(seat), &tables.sheet);
                base += tapered(POINT_UNDER_TERM, POINT_UNDER_TERM) * points.into();
                tally.add_times(sheet, sheet.terms.term(Family::Point, 0, 0), points.min(MOST_POINTS) as i16);
            }
            take(Account { seat, base, tally }, tables.phase(worth));
        }
    }

    /// What the loss of a man means between the two sides of an exchange.
    #[inline(always)]
    fn stake(&self, party: &Party<W>, man: Piece, stakes: Stakes) -> i32 {
        if man == Piece::NONE || !party.playing().has(party.commander(man.seat())) {
            return 0;
        }
        let (worth, bounty) =
            (self.0.worth(man).min(PARTY_KING_WORTH), i32::from(party.bounty(man)) * PARTY_POINT);
        if stakes.ours.has(party.commander(man.seat())) {
            worth + bounty / stakes.rivals
        } else {
            worth / stakes.rivals + bounty
        }
    }

    /// The seats of the mover's side, and the others.
    #[inline(always)]
    fn sides(party: &Party<W>, stakes: Stakes) -> [Seats; 2] {
        let (ours, theirs) = (party.playing().and(stakes.ours), party.playing().minus(stakes.ours));
        if stakes.ours.has(party.turn()) { [ours, theirs] } else { [theirs, ours] }
    }
}

impl<const W: usize> Judge<Party<W>> for DerivedForMany<W> {
    fn new(party: &Party<W>, tuning: Tuning) -> Self {
        Self(Arc::new(Tables::new(party, tuning)))
    }

    fn strengths(&self, party: &Party<W>) -> BySeat<i32> {
        let mut strengths = BySeat::default();
        party.rules().cpu.run(
            #[inline(always)]
            |isa| {
                self.reckon::<Row>(
                    party,
                    isa,
                    #[inline(always)]
                    |account, phase| {
                        strengths[account.seat.index()] = account.score(&self.0.sheet).blended(phase);
                    },
                );
            },
        );
        strengths
    }

    fn sheet(&self) -> Sheet {
        self.0.sheet.clone()
    }

    fn trace(&self, party: &Party<W>) -> Trace {
        let mut trace = Trace { accounts: Vec::new(), phase: 0, ending: None };
        self.reckon(party, party.rules().cpu.out_of_line(), |account, phase| {
            trace.accounts.push(account);
            trace.phase = phase;
        });
        trace
    }

    fn fade(&self, party: &Party<W>, evaluation: i32) -> i32 {
        super::faded(party, evaluation)
    }

    fn gain(&self, party: &Party<W>, mv: Move, stakes: Stakes) -> i32 {
        let (mv, stake) = (ChessMove::from(mv), |man| self.stake(party, man, stakes));
        let victim = party.victim(mv);
        let is_own_side =
            victim != Piece::NONE && Self::sides(party, stakes)[0].has(party.commander(victim.seat()));
        let promotion =
            mv.promotion().map_or(0, |_| stake(party.arrival(mv)) - stake(party.placement().at(mv.origin())));
        promotion + if is_own_side { -stake(victim) } else { stake(victim) }
    }

    fn exchange_reaches(&self, party: &Party<W>, mv: Move, threshold: i32, stakes: Stakes) -> bool {
        let surplus = self.gain(party, mv, stakes) - threshold;
        let mv = ChessMove::from(mv);
        party.rules().cpu.run(
            #[inline(always)]
            |_| {
                exchange::keeps(
                    party,
                    mv,
                    surplus,
                    #[inline(always)]
                    |man| self.stake(party, man, stakes),
                    #[inline(always)]
                    |theirs| {
                        party.aiming_among(
                            party.armies(Self::sides(party, stakes)[usize::from(theirs)]),
                            mv.target(),
                        )
                    },
                )
            },
        )
    }

    fn betterment(&self, party: &Party<W>, mv: Move) -> i32 {
        self.0.betterment(party, mv.into())
    }

    fn promise(&self, party: &Party<W>) -> impl Fn(Move) -> i32 {
        let foes = party.armies(party.playing().minus(party.team(party.turn())));
        super::promise::of_moves(party, &self.0, [party.army(party.turn()), foes])
    }

    fn risks_zugzwang(&self, party: &Party<W>) -> bool {
        let men = party.placement();
        !party.army(party.turn()).meets(men.of_class(Class::Plain) | men.of_class(Class::Special))
    }
}
