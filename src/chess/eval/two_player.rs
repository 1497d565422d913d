//! The derived evaluation between two armies.

use anyboard_core::cpu::prefetch;
use anyboard_core::game::{Play, Seat, Tactics};
use anyboard_eval::tally::{Account, Tally};
use anyboard_eval::tapered::{FULL_PHASE, Tapered, tapered};
use anyboard_eval::term_weights::{FULL_SCALE, Row};
use anyboard_eval::terms::{Family, lead_column};
use anyboard_eval::weights::{MOP_UP, WINNING_LEAD};

use super::army::{Army, Field};
use super::king_danger::Enemies;
use super::pawns::Structure;
use crate::{Class, Paired};

const CACHE_ENTRIES: usize = 1 << 13;

/// By seat: the structure of its pawns, and the terms of all pawns that bear on it.
pub type Pawns<const W: usize, T> = [(Structure<W>, T); 2];

#[inline(always)]
pub fn pawns<const W: usize, T: Tally>(field: Field<W, impl Paired<W>>) -> Pawns<W, T> {
    let (pieces, mut pawns) = (field.position.placement(), Pawns::<W, T>::default());
    for (seat, (structure, tally)) in pawns.iter_mut().enumerate() {
        let seat = Seat::new(seat);
        *structure = Structure::of(field, seat, pieces.of_seat(seat), tally);
        let Some(king) = field.king(seat) else { continue };
        let bearings = field.tables.bearings.from::<W>(seat, king);
        for cell in pieces.of_class(Class::Pawn) & pieces.of_seat(seat.opponent()) {
            field.note(
                tally,
                Family::Siege,
                pieces.at(cell).kind().index(),
                bearings[cell.place::<W>()].into(),
            );
        }
    }
    pawns
}

/// Pawns and kings move seldom, so most positions find their [`Pawns`] here.
#[derive(Clone)]
pub struct PawnsCache<const W: usize>(Vec<(u64, Pawns<W, Row>)>);

impl<const W: usize> PawnsCache<W> {
    pub fn new() -> Self {
        Self(vec![Default::default(); CACHE_ENTRIES / W.next_power_of_two()])
    }

    /// The key, and the place of its entry.
    #[inline(always)]
    fn find(field: Field<W, impl Paired<W>>) -> (u64, usize) {
        let [first, second] =
            [0, 1].map(|seat| field.king(Seat::new(seat)).map_or(0xffff, |king| king.index() as u64));
        let key =
            field.position.structure_key() ^ ((first << 16 | second) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (key, (key >> 32) as usize % (CACHE_ENTRIES / W.next_power_of_two()))
    }

    #[inline(always)]
    pub fn prefetch(&self, field: Field<W, impl Paired<W>>) {
        prefetch(&self.0[Self::find(field).1]);
    }

    #[inline(always)]
    pub fn get(&mut self, field: Field<W, impl Paired<W>>) -> Pawns<W, Row> {
        let (key, place) = Self::find(field);
        let (stored_key, stored) = &mut self.0[place];
        if *stored_key != key {
            *stored_key = key;
            field.isa.run(
                #[inline(always)]
                |isa| *stored = pawns(Field { isa, ..field }),
            );
        }
        *stored
    }
}

/// An evaluation for the seat to move, and its parts. See [`super::Trace`].
pub struct Balance<T> {
    pub score: i32,
    pub accounts: [Account<T>; 2],
    pub phase: i32,
    pub ending: Option<(T, i32)>,
}

#[inline(always)]
pub fn balance<const W: usize, S: Paired<W>, T: Tally>(
    field: Field<W, S>,
    [first, second]: Pawns<W, T>,
) -> Balance<T> {
    let Field { position, tables, .. } = field;
    let (pieces, mover) = (position.placement(), position.turn());
    let ((our_pawns, ours), (their_pawns, theirs)) =
        if mover.index() == 0 { (first, second) } else { (second, first) };
    let mut armies = [
        Army::new(field, mover, pieces.of_seat(mover), 0, our_pawns),
        Army::new(field, mover.opponent(), pieces.of_seat(mover.opponent()), 1, their_pawns),
    ];
    let mut accounts = [
        Account { seat: mover, base: Tapered::default(), tally: ours },
        Account { seat: mover.opponent(), base: Tapered::default(), tally: theirs },
    ];
    // As loops, so that the code is there once.
    for side in 0..2 {
        let foes = armies[1 - side].structure;
        armies[side].deploy(field, &foes, &mut accounts[side].tally);
    }
    let mut worth = armies[0].worth + armies[1].worth;
    for side in 0..2 {
        if S::VARIANT {
            worth += hand(field, &mut accounts[side]);
        }
        complete(field, &armies[side], &armies[1 - side], &mut accounts[side]);
    }
    let [us, them] = &armies;
    let Tapered { middle, end } =
        accounts[0].score(&tables.term_weights) - accounts[1].score(&tables.term_weights);
    if S::VARIANT && position.rules().variant.captures_to_hand() {
        // Pieces come back, so there is no ending.
        return Balance { score: middle, accounts, phase: FULL_PHASE, ending: None };
    }
    if S::VARIANT
        && let Some(aims) = &tables.aims
    {
        // The last pieces can still win in another way, so no lead shrinks.
        let phase = if aims.counts_pieces {
            (pieces.armies().count() as i32 * FULL_PHASE / tables.start_pieces).min(FULL_PHASE)
        } else {
            tables.phase(worth)
        };
        return Balance { score: tapered(middle, end).blended(phase), accounts, phase, ending: None };
    }
    let (leader, other, sign) = if end >= 0 { (us, them, 1) } else { (them, us, -1) };
    let (scale, bonus) = (scale::<W, T>(field, leader, other), sign * mop_up(field, leader, other));
    let end = end * i32::from(scale.sum().to_array()[0]).clamp(0, 2 * FULL_SCALE) / FULL_SCALE + bonus;
    let phase = tables.phase(worth);
    Balance { score: tapered(middle, end).blended(phase), accounts, phase, ending: Some((scale, bonus)) }
}

#[inline(always)]
fn complete<const W: usize, S: Paired<W>, T: Tally>(
    field: Field<W, S>,
    army: &Army<W>,
    foe: &Army<W>,
    Account { base, tally, .. }: &mut Account<T>,
) {
    let mut enemies = Enemies::default();
    *base += army.value;
    enemies.add(foe);
    army.face(field, foe, tally);
    if !S::VARIANT || army.has_king {
        army.shield_king(field, &enemies, tally);
    }
    if !S::VARIANT || army.has_king && foe.has_king {
        army.escort(field, foe, tally);
    }
    if S::VARIANT
        && let Some(aims) = &field.tables.aims
    {
        *base += aims.bonus(field, army, foe);
    }
}

/// Adds the pieces in a seat's hand to its account, and gives their worth.
#[inline(always)]
fn hand<const W: usize, S: Paired<W>, T: Tally>(field: Field<W, S>, account: &mut Account<T>) -> i32 {
    let (kinds, mut sum) = (field.position.rules().hand_kinds().iter(), Tapered::default());
    for ((kind, value), count) in kinds.zip(&field.tables.held).zip(S::hand(field.position, account.seat)) {
        sum += value.times(count.into());
        field.note(&mut account.tally, Family::Held, kind.index(), count.into());
    }
    account.base += sum;
    sum.middle
}

/// The terms that say how much of a lead counts in the ending.
#[inline(always)]
fn scale<const W: usize, T: Tally>(field: Field<W, impl Paired<W>>, leader: &Army<W>, other: &Army<W>) -> T {
    let (pieces, mut tally) = (field.position.placement(), T::default());
    let pawns = (pieces.of_class(Class::Pawn) & leader.pieces).count().min(8) as usize;
    field.note(&mut tally, Family::Lead, pawns, lead_column(leader.worth - other.worth));
    if field.needs::<T>(Family::Winning) {
        for kind in field.position.rules().kinds() {
            field.note(
                &mut tally,
                Family::Winning,
                kind.index(),
                (pieces.of_kind(kind) & leader.pieces).count() as usize,
            );
            field.note(
                &mut tally,
                Family::Holding,
                kind.index(),
                (pieces.of_kind(kind) & other.pieces).count() as usize,
            );
        }
    }
    for &(kind, domain) in &field.tables.bound {
        let (ours, theirs) = (pieces.of_kind(kind) & leader.pieces, pieces.of_kind(kind) & other.pieces);
        let meet_on = |part| ours.meets(part) & theirs.meets(part);
        if ours.any() & theirs.any() & !meet_on(domain) & !meet_on(!domain) {
            field.note(&mut tally, Family::Unlike, 0, leader.non_pawns.len() + other.non_pawns.len());
        }
    }
    tally
}

/// With a lead that must win: the bonus for driving the other king to the rim.
#[inline(always)]
fn mop_up<const W: usize>(field: Field<W, impl Paired<W>>, leader: &Army<W>, other: &Army<W>) -> i32 {
    let has_pawns = field.position.placement().of_class(Class::Pawn).meets(other.pieces);
    if has_pawns || leader.worth - other.worth < WINNING_LEAD {
        return 0;
    }
    WINNING_LEAD / 2 + field.tables.round_king(other).cornered
        - MOP_UP[1] * field.tables.distance(leader.king, other.king)
}
