//! Positions as text: a FEN with towers in brackets, and a seventh field for the ratniks that haven't moved.

use anyboard_core::board::Cell;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{PlacedPiece, Seat};

use super::Rules;
use super::piece::{FIRST_PROMOTED, KINDS, MovePattern, PROMOTION, Piece};
use super::state::State;
use crate::kit::eight;
use crate::kit::text::{self, require};

/// Letters, each with the cell whose bottom piece it says is unmoved.
const CASTLING: [(char, usize); 4] = [('K', 7), ('Q', 0), ('k', 63), ('q', 56)];

fn ratnik_letters() -> impl Iterator<Item = (char, usize)> + Clone {
    ('A'..='H').zip(8..).chain(('a'..='h').zip(48..))
}

fn write_rights(letters: impl Iterator<Item = (char, usize)>, unmoved: u64) -> String {
    let text: String = letters.filter(|(_, cell)| unmoved >> cell & 1 != 0).map(|it| it.0).collect();
    if text.is_empty() { "-".into() } else { text }
}

fn read_rights(
    letters: &(impl Iterator<Item = (char, usize)> + Clone),
    text: &str,
    allowed: u64,
    lack: &str,
) -> Result<u64, Error> {
    text.chars().filter(|_| text != "-").try_fold(0, |rights, letter| {
        let Some((_, cell)) = letters.clone().find(|known| known.0 == letter) else {
            return text::bad(format!(
                "{} must be '-' or letters of {}",
                quoted(text),
                write_rights(letters.clone(), !0)
            ));
        };
        require!(allowed >> cell & 1 != 0, "the right '{letter}' needs {lack}");
        Ok(rights | 1 << cell)
    })
}

/// The cells whose bottom piece may be unmoved, for all that the board shows.
fn possible_rights(state: &State) -> u64 {
    let is_possible = |&(_, cell): &(char, usize)| {
        let seat = Seat::new(cell / 32);
        let (bottom, home) = (state.tower(cell).last().filter(|it| it.seat() == seat), cell / 8 * 8 + 4);
        bottom.is_some_and(|bottom| match cell / 8 {
            1 | 6 => {
                bottom.is_ratnik() && (state.height(cell) > 1 || state.pattern(cell) == MovePattern::Ratnik)
            }
            _ => {
                bottom.pattern(false) == MovePattern::Ratoborets
                    && state.volkhv(seat) == home
                    && state.height(home) == 1
            }
        })
    };
    ratnik_letters().chain(CASTLING).filter(is_possible).fold(0, |cells, (_, cell)| cells | 1 << cell)
}

impl Rules {
    fn write_rows(&self, pieces: &[PlacedPiece]) -> String {
        text::write_rows(&self.description.board, "", |cell| {
            let tower = text::pieces_on(pieces, cell);
            let symbols: String =
                tower.clone().map(|piece| self.description.symbol(piece.seat, piece.kind)).collect();
            if tower.count() > 1 { format!("({symbols})") } else { symbols }
        })
    }

    pub(super) fn write_fen(&self, pieces: &[PlacedPiece], state: &State) -> String {
        let passed = crate::kit::cells(state.passed);
        format!(
            "{} {} {} {} {} {} {}",
            self.write_rows(pieces),
            self.description.seat(state.turn).letter,
            write_rights(CASTLING.into_iter(), state.unmoved),
            passed.first().map_or("-", |&cell| self.description.board.name(cell)),
            state.quiet_plies,
            state.round,
            write_rights(ratnik_letters(), state.unmoved),
        )
    }

    /// Takes one piece off a text.
    fn read_piece<'a>(
        &self,
        cell: usize,
        text: &'a str,
        pieces: &mut Vec<PlacedPiece>,
    ) -> Result<&'a str, String> {
        let mut all = (0..2).flat_map(|seat| (0..KINDS.len()).map(move |kind| (Seat::new(seat), kind)));
        let found = all.find_map(|(seat, kind)| {
            Some((
                PlacedPiece::new(Cell::new(cell), seat, kind),
                text.strip_prefix(&self.description.symbol(seat, kind))?,
            ))
        });
        let hint = "there are K, Q, R, B and N, and ratniks such as PQ, PH or, promoted, +PH";
        let (piece, rest) = found.ok_or_else(|| text::no_piece(text, hint))?;
        pieces.push(piece);
        Ok(rest)
    }

    fn read_pieces(&self, rows: &str) -> Result<Vec<PlacedPiece>, Error> {
        let mut placed_pieces = Vec::new();
        text::read_rows(&self.description.board, rows, |cell, text| {
            let Some(tower) = text.strip_prefix('(') else {
                return self.read_piece(cell, text, &mut placed_pieces);
            };
            let (mut pieces, rest) = tower.split_once(')').ok_or("the tower's bracket is never closed")?;
            loop {
                pieces = self.read_piece(cell, pieces, &mut placed_pieces)?;
                if pieces.is_empty() {
                    return Ok(rest);
                }
            }
        })?;
        Ok(placed_pieces)
    }

    /// Piles up the pieces, each cell's from the bottom.
    fn built(&self, pieces: &[PlacedPiece], turn: Seat) -> Result<State, Error> {
        let (description, mut state, mut used) = (&self.description, State::empty(), 0_u32);
        for (index, placed) in pieces.iter().enumerate() {
            let (cell, place, seat) =
                (placed.cell.index(), description.board.name(placed.cell), description.seat(placed.seat));
            let is_promoted = placed.kind >= FIRST_PROMOTED;
            let kind = placed.kind - PROMOTION * usize::from(is_promoted);
            let Some(piece) = Piece::all_of(placed.seat, kind).find(|piece| used >> piece.index() & 1 == 0)
            else {
                let (most, (symbol, name)) = (Piece::all_of(placed.seat, kind).count(), KINDS[kind]);
                return text::bad(format!(
                    "{} has too many of {symbol} ({name}): a side has {most}",
                    seat.name
                ));
            };
            used |= 1 << piece.index();
            if text::pieces_on(&pieces[index + 1..], cell).next().is_some() {
                require!(
                    piece.pattern(false) != MovePattern::Volkhv,
                    "the volkhv on {place} is covered, but nothing may land on it"
                );
                require!(
                    !is_promoted,
                    "the promoted ratnik on {place} is covered, so it would have turned back"
                );
            } else {
                require!(
                    is_promoted || !piece.promotes_on(cell),
                    "the ratnik on {place} would have been promoted"
                );
            }
            state.add(cell, piece, is_promoted);
        }
        for seat in description.all_seats() {
            let has_volkhv = state.of(seat) & state.with_pattern(MovePattern::Volkhv) != 0;
            require!(has_volkhv, "{} has no volkhv", description.seat(seat).name);
        }
        let checkers = state.attackers(state.volkhv(turn.opponent()), turn, state.occupied());
        require!(checkers == 0, "{} is in check, but has just moved", description.seat(turn.opponent()).name);
        Ok(state)
    }

    pub(super) fn with_every_right(&self, pieces: &[PlacedPiece], turn: Seat) -> Result<State, Error> {
        let mut state = self.built(pieces, turn)?;
        state.unmoved = possible_rights(&state);
        state.begin_turn(turn, 0);
        Ok(state)
    }

    fn read_passed(&self, name: &str, state: &State, mover: Seat) -> Result<u64, Error> {
        if name == "-" {
            return Ok(0);
        }
        let cell =
            self.description.board.find(name).map(Cell::index).filter(|it| it / 8 == 2 + 3 * mover.index());
        let (passed, forward) = (cell.map_or(0, |cell| 1 << cell), eight::forward(mover));
        let has_stepped =
            eight::step(passed, forward) & state.with_pattern(MovePattern::Ratnik) & state.of(mover) != 0;
        let is_clear = (passed | eight::step(passed, forward ^ 2)) & state.occupied() == 0;
        require!(has_stepped && is_clear, "no ratnik can just have passed {}", quoted(name));
        Ok(passed)
    }

    pub(super) fn read_fen(&self, fen: &str) -> Result<State, Error> {
        let [rows, turn, castling, passed, quiet_plies, round, ratniks] =
            text::fields(fen, ["", "w", "-", "-", "0", "1", ""])?;
        let (pieces, turn) = (self.read_pieces(rows)?, text::seat(&self.description, turn)?);
        let mut state = self.built(&pieces, turn)?;
        let possible = possible_rights(&state);
        let every_ratnik = write_rights(ratnik_letters(), possible);
        let ratniks = if ratniks.is_empty() { &every_ratnik } else { ratniks };
        let lack = "the volkhv alone on its first cell, and a ratoborets at the bottom of its corner";
        state.unmoved = read_rights(&CASTLING.into_iter(), castling, possible, lack)?
            | read_rights(&ratnik_letters(), ratniks, possible, "a ratnik at the bottom of its first cell")?;
        state.quiet_plies = text::count(quiet_plies, "the count of quiet plies")?;
        state.round = text::count(round, "the move number")?.max(1);
        state.begin_turn(turn, self.read_passed(passed, &state, turn.opponent())?);
        Ok(state)
    }
}
