//! The calls to pyrrhic-rs, which keeps its tables in statics.

use std::sync::{PoisonError, RwLock};

use anyboard_core::board::Cell;
use pyrrhic_rs::{Color, DtzProbeValue, EngineAdapter, Piece, TableBases, WdlProbeResult};

use super::{RootMove, Sets, Wdl};

/// Probes at the root need the library to themselves.
static OPEN: RwLock<Option<TableBases<Attacks>>> = RwLock::new(None);

const STRAIGHT: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const SLANTING: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
const LEAPS: [(i32, i32); 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const FULL: u64 = u64::MAX;

/// The library asks for attacks without a game at hand. Decoding a table takes far longer than these do.
#[derive(Clone)]
struct Attacks;

fn rays(square: u64, occupied: u64, ways: &[(i32, i32)]) -> u64 {
    let mut reached = 0;
    for (right, up) in ways {
        let (mut file, mut rank) = (square as i32 % 8 + right, square as i32 / 8 + up);
        while (0..8).contains(&file) && (0..8).contains(&rank) {
            reached |= 1 << (8 * rank + file);
            if occupied >> (8 * rank + file) & 1 != 0 {
                break;
            }
            (file, rank) = (file + right, rank + up);
        }
    }
    reached
}

impl EngineAdapter for Attacks {
    fn pawn_attacks(color: Color, square: u64) -> u64 {
        let ahead = if color == Color::White { 1 } else { -1 };
        rays(square, FULL, &[(-1, ahead), (1, ahead)])
    }

    fn knight_attacks(square: u64) -> u64 {
        rays(square, FULL, &LEAPS)
    }

    fn bishop_attacks(square: u64, occupied: u64) -> u64 {
        rays(square, occupied, &SLANTING)
    }

    fn rook_attacks(square: u64, occupied: u64) -> u64 {
        rays(square, occupied, &STRAIGHT)
    }

    fn queen_attacks(square: u64, occupied: u64) -> u64 {
        Self::bishop_attacks(square, occupied) | Self::rook_attacks(square, occupied)
    }

    fn king_attacks(square: u64) -> u64 {
        Self::queen_attacks(square, FULL)
    }
}

/// Returns the most pieces of any table.
pub fn open(folders: &str) -> Result<usize, &'static str> {
    let mut open = OPEN.write().unwrap_or_else(PoisonError::into_inner);
    *open = None;
    let tables = TableBases::new(folders).map_err(|_| "the Syzygy tables cannot be read")?;
    Ok(open.insert(tables).max_pieces() as usize)
}

fn wdl(result: WdlProbeResult) -> Wdl {
    match result {
        WdlProbeResult::Loss => Wdl::Loss,
        WdlProbeResult::BlessedLoss => Wdl::BlessedLoss,
        WdlProbeResult::Draw => Wdl::Draw,
        WdlProbeResult::CursedWin => Wdl::CursedWin,
        WdlProbeResult::Win => Wdl::Win,
    }
}

pub fn probe(sets: &Sets) -> Option<Wdl> {
    let Sets {
        seats: [white, black],
        kinds: [kings, queens, rooks, bishops, knights, pawns],
        passed_cell,
        is_whites_turn,
    } = *sets;
    let open = OPEN.read().unwrap_or_else(PoisonError::into_inner);
    open.as_ref()?
        .probe_wdl(white, black, kings, queens, rooks, bishops, knights, pawns, passed_cell, is_whites_turn)
        .ok()
        .map(wdl)
}

pub fn root_moves(sets: &Sets, quiet_plies: u32) -> Option<Vec<RootMove>> {
    let Sets {
        seats: [white, black],
        kinds: [kings, queens, rooks, bishops, knights, pawns],
        passed_cell,
        is_whites_turn,
    } = *sets;
    let open = OPEN.write().unwrap_or_else(PoisonError::into_inner);
    let found = open
        .as_ref()?
        .probe_root(
            white,
            black,
            kings,
            queens,
            rooks,
            bishops,
            knights,
            pawns,
            quiet_plies,
            passed_cell,
            is_whites_turn,
        )
        .ok()?;
    let root_move = |value: &DtzProbeValue| {
        let DtzProbeValue::DtzResult(found) = value else { return None };
        let letters = [(Piece::Queen, 'q'), (Piece::Rook, 'r'), (Piece::Bishop, 'b'), (Piece::Knight, 'n')];
        Some(RootMove {
            from: Cell::new(found.from_square.into()),
            to: Cell::new(found.to_square.into()),
            promotion: letters
                .into_iter()
                .find(|&(piece, _)| piece == found.promotion)
                .map(|(_, letter)| letter),
            result: wdl(found.wdl),
            plies_to_zero: found.dtz.into(),
        })
    };
    found.moves[..found.num_moves].iter().map(root_move).collect()
}
