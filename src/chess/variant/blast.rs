//! Captures that explode, as in atomic chess.

use anyboard_core::board::{Along, Bitboard, Cell};
use anyboard_definition::Blast;

use super::Game;
use super::rules::Context;
use crate::position::MoveInfo;
use crate::{Kind, Piece, Placement};

#[derive(Debug)]
pub struct BlastRule<const W: usize> {
    /// By cell: its neighbours by edge or corner.
    rings: Vec<Bitboard<W>>,
    /// The immune ones too.
    spared: Vec<Kind>,
    immune: Vec<Kind>,
}

impl<const W: usize> BlastRule<W> {
    pub(super) fn new(blast: &Blast, context: &Context<W>) -> Result<Self, String> {
        let board = context.rules.board();
        let ring = |cell| {
            [Along::Orthogonal, Along::Corner].into_iter().flat_map(move |it| board.neighbours(cell, it))
        };
        let immune = context.kinds(&blast.immune)?;
        Ok(Self {
            rings: board.cells().map(|cell| ring(cell).collect()).collect(),
            spared: [context.kinds(&blast.spares)?, immune.clone()].concat(),
            immune,
        })
    }

    #[inline(always)]
    pub fn ring(&self, cell: Cell) -> Bitboard<W> {
        self.rings[cell.index()]
    }

    /// The pieces round a cell that a capture there removes.
    #[inline(always)]
    pub fn bystanders(&self, pieces: &Placement<W>, cell: Cell) -> Bitboard<W> {
        self.ring(cell) & pieces.occupied() & !pieces.of_kinds(&self.spared)
    }

    #[inline(always)]
    pub fn is_immune(&self, piece: Piece) -> bool {
        self.immune.contains(&piece.kind())
    }
}

impl<const W: usize> Game<W> {
    /// After a capture has been made as usual.
    #[inline(never)]
    pub(super) fn explode(&mut self, info: &MoveInfo) {
        let Some(blast) = &self.rules.variant.blast else { return };
        let centre = info.mv.target();
        let mut cells = blast.bystanders(&self.pieces, centre);
        if !blast.is_immune(self.pieces.at(centre)) {
            cells |= Bitboard::single(centre);
        }
        self.take_snapshot();
        for cell in cells {
            self.remove(self.pieces.at(cell), cell);
            self.update_rights(cell, cell);
        }
    }
}
