//! Captures that explode, as in atomic chess, or that turn the captor to stone.

use anyboard_core::board::{Along, Bitboard, Cell};
use anyboard_definition::Blast;

use super::Game;
use super::rules::Context;
use crate::position::MoveInfo;
use crate::{ChessMove, Kind, Piece, Placement};

#[derive(Debug)]
pub struct BlastRule<const W: usize> {
    /// By cell: its neighbours by edge or corner.
    rings: Vec<Bitboard<W>>,
    /// The immune ones too.
    spared: Vec<Kind>,
    immune: Vec<Kind>,
    pub petrifies: bool,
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
            petrifies: blast.petrifies,
        })
    }

    #[inline(always)]
    pub fn ring(&self, cell: Cell) -> Bitboard<W> {
        self.rings[cell.index()]
    }

    /// The pieces round a cell that a capture there removes.
    #[inline(always)]
    pub fn bystanders(&self, pieces: &Placement<W>, cell: Cell) -> Bitboard<W> {
        self.ring(cell) & pieces.armies() & !pieces.of_kinds(&self.spared)
    }

    #[inline(always)]
    pub fn is_immune(&self, piece: Piece) -> bool {
        self.immune.contains(&piece.kind())
    }
}

impl<const W: usize> Game<W> {
    /// For a capture.
    #[inline(always)]
    pub fn petrifies(&self, mv: ChessMove) -> bool {
        self.turns_to_stone(self.pieces.at(mv.origin()), self.arrival(mv))
    }

    /// A blast finds the captor promoted.
    #[inline(always)]
    fn turns_to_stone(&self, captor: Piece, arrival: Piece) -> bool {
        let rules = &self.rules.variant;
        rules.petrified.contains(&arrival.kind())
            && (rules.blast.is_some() || rules.petrified.contains(&captor.kind()))
    }

    /// After a capture has been made as usual.
    #[inline(never)]
    pub(super) fn explode(&mut self, info: &MoveInfo) {
        let (centre, mut cells, mut walls) = (info.mv.target(), Bitboard::EMPTY, Bitboard::EMPTY);
        if let Some(blast) = &self.rules.variant.blast {
            cells = blast.bystanders(&self.pieces, centre);
            walls = if blast.petrifies { cells } else { walls };
            if !blast.is_immune(self.pieces.at(centre)) {
                cells = cells.with(centre);
            }
        }
        if self.turns_to_stone(info.moved, self.pieces.at(centre)) {
            (cells, walls) = (cells.with(centre), walls.with(centre));
        }
        self.take_snapshot();
        for cell in cells {
            let piece = self.pieces.at(cell);
            self.remove(piece, cell);
            self.update_rights(cell, cell);
            self.give_to_captor(piece);
        }
        walls.into_iter().for_each(|cell| self.toggle_wall(cell));
    }
}
