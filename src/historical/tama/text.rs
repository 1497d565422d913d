//! Positions and moves as text.

use anyboard_core::error::Error;
use anyboard_core::game::{Game, Move, PlacedPiece, Play};

use super::state::{MOST_PIECES, State, TamaMove};
use super::{Rules, Tama};
use crate::kit::eight::{FAR_RANKS, name};
use crate::kit::text::{self, require};

/// A message lists no more moves than this.
const MOST_SUGGESTIONS: usize = 4;

impl Rules {
    pub(super) fn read_fen(&self, fen: &str) -> Result<State, Error> {
        let description = &self.description;
        let [rows, turn, castling, en_passant, quiet_plies, round] =
            text::fields(fen, ["", "w", "-", "-", "0", "1"])?;
        let (mut sides, mut kings) = ([0_u64; 2], 0);
        text::read_rows(&description.board, rows, |cell, rest| {
            let letter = rest.chars().next().and_then(|letter| "PpKk".find(letter));
            let letter = letter.ok_or_else(|| text::no_piece(rest, "there are P, K, p and k"))?;
            let (side, is_king) = (letter % 2, letter >= 2);
            if !is_king && FAR_RANKS[side] >> cell & 1 != 0 {
                return Err("a man on its far rank would have been crowned".into());
            }
            sides[side] |= 1 << cell;
            kings |= u64::from(is_king) << cell;
            Ok(&rest[1..])
        })?;
        for (seat, count) in description.seats.iter().zip(sides.map(u64::count_ones)) {
            require!(count <= MOST_PIECES, "{} has {count} pieces, but starts with {MOST_PIECES}", seat.name);
        }
        require!([castling, en_passant] == ["-", "-"], "the third and fourth fields must be '-'");
        let mut state = State::new(sides, kings, text::seat(description, turn)?);
        require!(state.enemies() != 0, "the side that has just moved has no pieces");
        state.quiet_plies = text::count(quiet_plies, "the count of quiet plies")?;
        state.round = text::count(round, "the move number")?.max(1);
        Ok(state)
    }

    pub(super) fn write_fen(&self, pieces: &[PlacedPiece], state: &State) -> String {
        let rows = text::rows_of_pieces(&self.description, "", pieces).unwrap_or_default();
        format!(
            "{rows} {} - - {} {}",
            self.description.seat(state.turn).letter,
            state.quiet_plies,
            state.round
        )
    }
}

impl Tama {
    pub(super) fn write_move(&self, mv: TamaMove, separator: &str) -> String {
        let from = mv.from_cell();
        let landings = if self.now.must_capture {
            self.rules.hunt(&self.now, from).path(mv)
        } else {
            vec![mv.to_cell()]
        };
        text::joined([from].into_iter().chain(landings).map(name), separator)
    }

    /// The legal move that a text means, or why there is none.
    pub(super) fn find_move(&self, typed: &str) -> Result<Move, String> {
        let moves = self.legal_moves();
        if moves.is_empty() {
            return Err("the game is over".into());
        }
        let path = text::path(&self.description().board, &text::bare(typed)).unwrap_or_default();
        let &[from, to, ..] = &path[..] else {
            return Err("a move is its first cell and each that it lands on, such as c3d4 or d4d6f6".into());
        };
        text::own_piece(self.description(), from, self.now.owner(from), self.turn())?;
        let is_step = path.len() == 2 && self.steps(from) >> to & 1 != 0;
        if !self.now.must_capture {
            return match path.len() {
                _ if is_step => Ok(self.now.step(from, to).into()),
                2 => Err(format!("the piece on {} cannot go to {}", name(from), name(to))),
                _ => Err("only a capture lands more than once, and there is none".into()),
            };
        }
        let found = if is_step { Err("capture is compulsory".into()) } else { self.follow(&path, &moves) };
        found.map_err(|cause| {
            let mut choices: Vec<_> = moves.iter().map(|&mv| self.move_text(mv)).collect();
            choices.sort();
            let more = if choices.len() > MOST_SUGGESTIONS { ", ..." } else { "" };
            choices.truncate(MOST_SUGGESTIONS);
            format!("{cause} (legal: {}{more})", choices.join(", "))
        })
    }

    fn follow(&self, path: &[usize], moves: &[Move]) -> Result<Move, String> {
        let hunt = self.rules.hunt(&self.now, path[0]);
        let mut jumper = hunt.start();
        for &cell in &path[1..] {
            let no_jump = || format!("there is no jump from {} to {}", name(jumper.cell), name(cell));
            jumper = hunt.jumps(jumper).find(|next| next.cell == cell).ok_or_else(no_jump)?;
        }
        let (mv, most) = (hunt.result(jumper), TamaMove::from(moves[0]).victim_count());
        if hunt.jumps(jumper).next().is_some() {
            Err(format!("the chain is unfinished: it must go on from {}", name(jumper.cell)))
        } else if mv.victim_count() < most {
            Err(format!("it takes {}, but a chain that takes {most} must be chosen", mv.victim_count()))
        } else {
            Ok(mv.into())
        }
    }
}
