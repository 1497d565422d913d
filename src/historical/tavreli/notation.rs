//! Move text: the protocol's (`d6a3:1`), and that of Russian game scores (`d6(1)-a3`).

use anyboard_core::game::Play;

use super::Tavreli;
use super::state::{TavreliMove, WHOLE};
use crate::kit::eight::name;
use crate::kit::text;

const FORM: &str = "a move is two cells and, for part of a tower, how many pieces: e2e4, d6a3:1 or d6(1)-a3";

impl Tavreli {
    pub(super) fn protocol_text(mv: TavreliMove) -> String {
        let lift = if mv.lift == WHOLE { String::new() } else { format!(":{}", mv.lift) };
        format!("{}{}{lift}", name(mv.from), name(mv.to))
    }

    pub(super) fn score_text(&self, mv: TavreliMove) -> String {
        let (mut after, mut can_answer) = (self.now, false);
        after.play(mv);
        after.legal(!0, &mut |_, _, targets| can_answer |= targets != 0);
        let mark = match (after.checkers, can_answer) {
            (0, _) => "",
            (_, true) => "+",
            (_, false) => "#",
        };
        match mv.lift {
            _ if self.now.is_castling(mv) => format!("O-O{}{mark}", if mv.to < mv.from { "-O" } else { "" }),
            WHOLE => format!("{}-{}{mark}", name(mv.from), name(mv.to)),
            lift => format!("{}({lift})-{}{mark}", name(mv.from), name(mv.to)),
        }
    }

    /// The cells of a move's text, and its number of pieces if it gives one.
    fn parse(&self, bare: &str) -> Option<(usize, usize, Option<usize>)> {
        let board = &self.description().board;
        let (from, rest) = text::next_cell(board, bare)?;
        let bracketed = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let (to, rest) = text::next_cell(board, bracketed.map_or(rest, |(_, rest)| rest))?;
        // Russian scores mark mate with an x.
        let lift = match (bracketed, rest.trim_end_matches('x')) {
            (None, "") => return Some((from, to, None)),
            (Some((lift, _)), "") => lift,
            (None, rest) => rest.strip_prefix(':')?,
            _ => return None,
        };
        Some((from, to, Some(lift.parse().ok()?)))
    }

    /// The legal move that a text means, or why there is none.
    pub(super) fn find_move(&self, typed: &str) -> Result<TavreliMove, String> {
        let (state, bare) = (&self.now, text::bare(typed));
        if self.count_moves() == 0 {
            return Err("the game is over".into());
        }
        if let Some(wing) = ["o-o-o", "o-o"].iter().position(|&it| it == bare.replace('0', "o")) {
            let from = 4 + 56 * self.turn().index();
            let mv = TavreliMove { from, to: from - 2 + 4 * wing, lift: WHOLE };
            let is_legal = self.is_legal(mv.into()) && state.is_castling(mv);
            return is_legal.then_some(mv).ok_or_else(|| "that castling is not allowed here".into());
        }
        let (from, to, lift) = self.parse(&bare).ok_or(FORM)?;
        text::own_piece(
            self.description(),
            from,
            state.tower(from).next().map(super::Piece::seat),
            self.turn(),
        )?;
        let height = state.height(from);
        let lift = lift.unwrap_or(height);
        if !(1..=height).contains(&lift) {
            return Err(format!("the tower on {} is {height} high, so {lift} cannot be lifted", name(from)));
        }
        let mv = TavreliMove { from, to, lift: lift % height };
        if self.is_legal(mv.into()) {
            Ok(mv)
        } else if state.targets(from) >> to & 1 != 0 {
            Err("it would leave the volkhv attacked".into())
        } else if self.description().all_seats().any(|seat| state.volkhv(seat) == to) && from != to {
            Err("nothing may land on a volkhv".into())
        } else {
            Err(format!("the tower on {} cannot go to {}", name(from), name(to)))
        }
    }
}
