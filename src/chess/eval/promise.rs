//! How good quiet moves look at a glance, for the order in which search tries them.

use anyboard_core::board::Bits;
use anyboard_core::cpu::Isa;
use anyboard_core::game::Move;

use super::tables::Tables;
use crate::{ChessMove, Class, Position, Seating};

/// For leaving a cell that a lesser man attacks, by tier. Going to one costs as much.
const ESCAPE: [i32; 3] = [450, 600, 800];
/// For leaving a cell on which the man is attacked and unguarded.
const RESCUE: i32 = 350;

/// Where the mover's men are in danger.
struct Hazards<const W: usize> {
    /// By tier: the cells that lesser men attack.
    by_lesser: [Bits<W>; 3],
    hanging: Bits<W>,
}

impl<const W: usize> Hazards<W> {
    #[inline(always)]
    fn find(
        position: &Position<W, impl Seating<W>>,
        tables: &Tables<W>,
        [own, foes]: [Bits<W>; 2],
        isa: Isa,
    ) -> Self {
        let (rules, men) = (position.rules(), position.placement());
        // Foot soldiers first, then each tier.
        let mut attacks = [Bits::EMPTY; 4];
        for cell in foes & men.of_class(Class::Foot) {
            attacks[0] |= rules.short_attacks(men.at(cell), cell, men.occupied(), isa);
        }
        for cell in foes & (men.of_class(Class::Plain) | men.of_class(Class::Special)) {
            let man = men.at(cell);
            attacks[(tables.kind(man).tier + 1) % 4] |= rules.attacks(man, cell, men.occupied(), isa);
        }
        let [feet, light, medium, heavy] = attacks;
        let mut hanging = own & !men.of_class(Class::Foot) & (light | medium | heavy);
        for cell in hanging {
            for guard in position.aiming_at(men.at(cell).seat(), cell) {
                if position.gets_through(guard, cell, men.occupied()) {
                    hanging = hanging.without(cell);
                    break;
                }
            }
        }
        Self { by_lesser: [feet, feet | light, feet | light | medium], hanging }
    }
}

/// In hundredths of a pawn. `armies` are the mover's men, and those of its enemies.
#[inline(always)]
pub fn of_moves<const W: usize>(
    position: &Position<W, impl Seating<W>>,
    tables: &Tables<W>,
    armies: [Bits<W>; 2],
) -> impl Fn(Move) -> i32 {
    let hazards = position.rules().cpu.run(
        #[inline(always)]
        |isa| Hazards::find(position, tables, armies, isa),
    );
    let officers = armies[0]
        & !(position.placement().of_class(Class::Foot) | position.placement().of_class(Class::Royal));
    move |mv| {
        let mv = ChessMove::from(mv);
        let mut promise = tables.betterment(position, mv);
        if mv.is_simple() && officers.has(mv.origin()) {
            let tier = tables.kind(position.arrival(mv)).tier;
            let is_attacked = |cell| i32::from(hazards.by_lesser[tier].has(cell));
            promise += ESCAPE[tier] * (is_attacked(mv.origin()) - is_attacked(mv.target()))
                + RESCUE * i32::from(hazards.hanging.has(mv.origin()));
        }
        promise
    }
}
