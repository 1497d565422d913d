//! The quiet positions of stored games, each with the shares that it should be given.

use anyboard_core::game::{BySeat, Features, Status};
use anyboard_library::api::Position;
use anyboard_nnue::{Choice, Layout, Perspective};
use anyboard_queue::RunError;
use anyboard_search::Observation;
use rayon::prelude::*;

use super::played::{Reckoning, SelfPlayGame};
use super::self_play::{analyser_with, is_first_side};

/// Marks an item that is a count, and no piece.
const COUNT: u8 = 0x80;
/// The strength of a seat that cannot win.
pub const OUT: i16 = i16::MIN;

/// Its strengths and shares are counted from the seat to move. With two sides, they are the mover's and the other's.
#[derive(Clone)]
pub struct Sample {
    /// Pieces as the two bytes of their place and their code; counts as their seat, their number and their value.
    items: Box<[[u8; 3]]>,
    kings: BySeat<u16>,
    turn: u8,
    pub strengths: BySeat<i16>,
    shares: BySeat<u16>,
}

/// Every view of a layout, by seat and by its king's cell.
pub struct Views {
    all: Vec<Perspective>,
    armies: usize,
    cells: usize,
}

impl Views {
    pub fn new(layout: &Layout) -> Self {
        let (armies, cells) = (layout.armies, layout.cells());
        Self {
            all: (0..armies * cells).map(|it| layout.view(it / cells, it % cells)).collect(),
            armies,
            cells,
        }
    }
}

impl Sample {
    pub fn new(observation: &Observation, layout: &Layout, shares: BySeat<f32>) -> Self {
        let (Features { pieces, counts, kings }, turn) = (&observation.features, observation.turn.index());
        let pieces =
            pieces[..layout.places()].iter().enumerate().filter(|&(_, &code)| code != Features::EMPTY);
        let pieces = pieces.map(|(place, &code)| [(place >> 8) as u8, place as u8, code]);
        let counts = (0..layout.armies).flat_map(|seat| {
            (0..layout.counts).map(move |count| [COUNT | seat as u8, count as u8, counts[seat][count]])
        });
        let mut strengths = BySeat::default();
        strengths[0] = observation.evaluation as i16;
        if let Some((all, contenders)) = observation.strengths.filter(|_| layout.outputs > 1) {
            strengths = [OUT; _];
            for seat in contenders {
                let lead = (all[seat.index()] - all[turn]).clamp((OUT + 1).into(), i16::MAX.into());
                strengths[(seat.index() + layout.armies - turn) % layout.armies] = lead as i16;
            }
        }
        Self {
            items: pieces.chain(counts.filter(|count| count[2] > 0)).collect(),
            kings: kings.map(|king| king.index() as u16),
            turn: turn as u8,
            strengths,
            shares: shares.map(|share| (share * f32::from(u16::MAX)) as u16),
        }
    }

    #[inline(always)]
    pub fn shares(&self) -> BySeat<f32> {
        self.shares.map(|share| f32::from(share) / f32::from(u16::MAX))
    }

    /// Appends the rows that are on for the seat so many places after the mover.
    #[inline(always)]
    pub fn list_rows(&self, views: &Views, place: usize, rows: &mut Vec<usize>) {
        let seat = (usize::from(self.turn) + place) % views.armies;
        let view = &views.all[seat * views.cells + usize::from(self.kings[seat])];
        for &[high, low, value] in &self.items {
            if high & COUNT == 0 {
                view.piece(u16::from_be_bytes([high, low]).into(), value, |row| rows.push(row));
            } else {
                rows.extend(view.units((high ^ COUNT).into(), low.into(), 0, value));
            }
        }
    }
}

/// What `keep` makes of each game's quiet positions and their shares. A game is read as far as it is legal.
pub fn replay<T: Send>(
    start: &Position,
    games: &[SelfPlayGame],
    reckoning: Reckoning,
    net: &Choice,
    keep: impl Fn(&Position, &Observation, BySeat<f32>) -> Option<T> + Sync,
) -> Result<Vec<T>, RunError> {
    let replay_some = |games: &[SelfPlayGame]| {
        let (mut analyser, mut kept) = (analyser_with(net.clone())?, Vec::new());
        for game in games {
            let Ok(mut position) = start.set_up(game.fen.as_deref(), std::iter::empty()) else { continue };
            let mut targets = reckoning.targets(game).into_iter();
            for (ply, text) in game.moves.split(' ').enumerate() {
                let Ok(mv) = position.read_move(text) else { break };
                if ply >= game.random
                    && position.status() != Status::Chance
                    && let Some(mut shares) = targets.next()
                    && let Some(observation) = analyser.observation(&position, mv)
                {
                    let first = if reckoning.outputs > 1 {
                        observation.turn.index()
                    } else {
                        (!is_first_side(&position)).into()
                    };
                    shares[..reckoning.sides()].rotate_left(first);
                    kept.extend(keep(&position, &observation, shares));
                }
                position.make(mv);
            }
        }
        Ok(kept)
    };
    let parts: Result<Vec<_>, RunError> = games.par_chunks(500).map(replay_some).collect();
    Ok(parts?.into_iter().flatten().collect())
}
