//! The search for magic factors, which runs when a game is loaded and so cares more for time than for room.

use anyboard_core::board::Bitboard;

use super::rules::scramble;

/// After so many, the table gets twice the room.
const TRIES: u64 = 48;
const MOST_SPARE_BITS: u64 = 3;

/// Finds factors and a shift that send no two subsets of `blockers` with different `outcomes` to one slot, and
/// appends the slots. The outcomes are in the order of [`Bitboard::subsets`].
///
/// There may be none: a product can only move a bit up, so the top bits of two words cannot be told apart.
pub fn find_magic<const W: usize>(
    blockers: Bitboard<W>,
    outcomes: &[u16],
    slots: &mut Vec<u16>,
) -> Option<(Bitboard<W>, u8)> {
    let singles: Vec<_> = blockers.into_iter().map(Bitboard::single).collect();
    // A slot holds its outcome under the number of the try, so that none needs clearing.
    let (mut table, mut products) = (Vec::<u32>::new(), vec![0_u64; outcomes.len()]);
    'tries: for attempt in 0..TRIES * (MOST_SPARE_BITS + 1) {
        let bits = blockers.count().max(1) + (attempt / TRIES) as u32;
        let (factors, mark) = (guess(blockers, bits, attempt), (attempt as u32 + 1) << u16::BITS);
        table.resize(1 << bits, 0);
        table[0] = mark | u32::from(outcomes[0]);
        for (nth, single) in singles.iter().enumerate() {
            let (term, (earlier, later)) = (single.times(factors), products.split_at_mut(1 << nth));
            for ((earlier, product), &outcome) in earlier.iter().zip(later).zip(&outcomes[1 << nth..]) {
                *product = earlier.wrapping_add(term);
                let (slot, wanted) =
                    (&mut table[(*product >> (64 - bits)) as usize], mark | u32::from(outcome));
                if (1..1 << u16::BITS).contains(&(*slot ^ wanted)) {
                    continue 'tries;
                }
                *slot = wanted;
            }
        }
        slots.extend(table.iter().map(|&slot| slot as u16));
        return Some((factors, 64 - bits as u8));
    }
    None
}

/// Factors that send each blocker to a bit of the index that no other has. Only the carries are left to luck.
fn guess<const W: usize>(blockers: Bitboard<W>, bits: u32, attempt: u64) -> Bitboard<W> {
    let (mut factors, mut free, mut random) = ([0_u64; W], u64::MAX << (64 - bits), scramble(attempt));
    for (word, factor) in factors.iter_mut().enumerate() {
        let mut rest = blockers.word(word);
        // The highest blockers have the fewest bits above them.
        while let Some(place) = rest.checked_ilog2() {
            rest ^= 1 << place;
            if *factor << place & free == 0 {
                random = random.wrapping_mul(0x9e37_79b9_7f4a_7c15);
                // The first try keeps their order, which is perfect for most straight lines.
                let turn = if attempt == 0 { 0 } else { (random >> 32) as u32 % bits };
                let choices = (free & u64::MAX << place).rotate_left(turn);
                *factor |=
                    choices.checked_ilog2().map_or(0, |bit| (1_u64 << bit).rotate_right(turn) >> place);
            }
            free ^= (*factor << place & free).checked_ilog2().map_or(0, |bit| 1 << bit);
        }
    }
    factors.into()
}
