//! Positions and moves as text, as Fairy-Stockfish writes them.

use std::sync::Arc;

use anyboard_chess::fen::{Fields, read_counter, read_pieces, read_turn, write_rows};
use anyboard_chess::{ChessMove, Piece};
use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Held, Move, PlacedPiece, Play, Seat};

use crate::moves::{TURN_KEY, hand_key};
use crate::{Position, Rules, State};

pub const PASS: &str = "pass";
const MOST_IN_HAND: u32 = 1000;

impl<const W: usize> Position<W> {
    /// The two fields that chess has for castling and en passant may be left out.
    pub fn read(rules: &Arc<Rules<W>>, text: &str) -> Result<Self, Error> {
        let mut fields = Fields::new(text);
        let passes = fields.0.iter().rev().take_while(|&&word| word == PASS).count();
        fields.0.truncate(fields.0.len() - passes);
        let first = fields.0.first().ok_or_else(|| Error::Fen("it is empty".into()))?;
        // A board alone has the hands of the start, since nobody could play on without any.
        let start = rules.tables.description.start.split([' ', '[']).nth(1).filter(|it| it.ends_with(']'));
        let (board, hands) = first.split_once('[').unwrap_or((first, start.unwrap_or("]")));
        let hands = hands.strip_suffix(']').ok_or_else(|| Error::Fen("the hands' `[` has no `]`".into()))?;
        let (pieces, hands) = (read_pieces(&rules.tables, board)?, rules.tables.read_hands(hands)?);
        let turn = read_turn(&rules.tables.description, fields.0.get(1).copied())?;
        let mut position = Self::assemble(rules, &pieces, &hands, turn)?;

        let mut counters = fields.0.iter().skip(2).skip_while(|&&field| field == "-");
        let mut counter = |name| read_counter(name, counters.next().unwrap_or(&"-"));
        (position.now.quiet_plies, position.now.round) =
            (counter("halfmove clock")?, counter("move number")?.max(1));
        if let Some(extra) = counters.next() {
            return Err(Error::Fen(format!("{} follows the last of its fields", quoted(extra))));
        }
        if passes > 0 && !rules.endings.passing && !rules.endings.passing_when_stuck {
            return Err(Error::Fen(format!("it ends in {}, but this game has no passing", quoted(PASS))));
        }
        position.now.passes = passes.min(2) as u8;
        position.now.end = position.sudden_end(Bitboard::ALL);
        Ok(position)
    }

    pub fn assemble(
        rules: &Arc<Rules<W>>,
        pieces: &[PlacedPiece],
        hands: &[Held],
        turn: Seat,
    ) -> Result<Self, Error> {
        let now = State {
            sides: [Bitboard::EMPTY; 2],
            walls: Bitboard::EMPTY,
            hands: [0; 2],
            turn,
            quiet_plies: 0,
            reversible_plies: 0,
            round: 1,
            passes: 0,
            key: TURN_KEY * turn.index() as u64,
            end: None,
        };
        let mut position = Self { rules: rules.clone(), now, earlier: Vec::new() };
        for &PlacedPiece { cell, seat, kind, .. } in pieces {
            if position.now.occupied().has(cell) {
                return Err(Error::Fen(format!("two pieces stand on {}", rules.tables.board().name(cell))));
            } else if kind == rules.kind.index() {
                position.toggle(seat, Bitboard::single(cell));
            } else {
                position.now.walls |= Bitboard::single(cell);
                position.now.key ^= rules.tables.key(Piece::WALL, cell);
            }
        }
        for held in hands {
            let hand = &mut position.now.hands[held.seat.index() % 2];
            let count = held.count.saturating_add((*hand).into());
            if !rules.has_hands || held.kind != rules.kind.index() {
                let name = &rules.tables.description.kinds[held.kind].name;
                return Err(Error::Fen(format!("no hand can hold a {name} in this game")));
            } else if count > MOST_IN_HAND {
                return Err(Error::Fen(format!("a hand holds at most {MOST_IN_HAND} stones")));
            }
            *hand = count as u16;
        }
        let [first, second] = position.now.hands;
        position.now.key ^= hand_key(Seat::new(0), first) ^ hand_key(Seat::new(1), second);
        position.now.end = position.sudden_end(Bitboard::ALL);
        Ok(position)
    }

    pub fn at(&self, cell: Cell) -> Piece {
        let owner = [0, 1].map(Seat::new).into_iter().find(|&seat| self.now.of(seat).has(cell));
        owner.map_or(if self.now.walls.has(cell) { Piece::WALL } else { Piece::NONE }, |seat| {
            self.rules.stone(seat)
        })
    }

    pub fn write(&self) -> String {
        let (description, now) = (self.description(), &self.now);
        let hand = |seat| {
            description.symbol(Seat::new(seat), self.rules.kind.index()).repeat(now.hands[seat].into())
        };
        let hands = if self.rules.has_hands { format!("[{}{}]", hand(0), hand(1)) } else { String::new() };
        let (board, turn) =
            (write_rows(description, &|cell| self.at(cell)), description.seat(now.turn).letter);
        let passes = format!(" {PASS}").repeat(now.passes.into());
        format!("{board}{hands} {turn} - - {} {}{passes}", now.quiet_plies, now.round)
    }

    /// A move's cells, with something between them.
    pub fn write_move(&self, mv: ChessMove, joint: &str) -> String {
        let (description, name) = (self.description(), |cell| self.description().board.name(cell));
        match mv.dropped() {
            Some(kind) => format!("{}@{}", description.kinds[kind.index()].symbol, name(mv.target())),
            None => [name(mv.origin()), joint, name(mv.target())].concat(),
        }
    }

    /// A new stone may be written as its cell alone.
    pub fn find_move(&self, text: &str) -> Result<Move, String> {
        let (board, bare) =
            (&self.description().board, text.trim_end_matches(['+', '#', '!', '?']).to_ascii_lowercase());
        let (symbol, cells) = bare.split_once(['@', '*']).unwrap_or(("", &bare));
        let is_stone = symbol.is_empty()
            || self.description().kinds[self.rules.kind.index()].symbol.eq_ignore_ascii_case(symbol);
        let leg = || {
            let (from, rest) = board.read_cell(&bare)?;
            let to = board.find(rest).or_else(|| board.find(rest.strip_prefix(['-', 'x'])?))?;
            Some(if from == to { ChessMove::pass(from) } else { ChessMove::new(from, to) })
        };
        let mv = if [PASS, "0000", "--"].contains(&&*bare) {
            ChessMove::pass(self.now.of(self.now.turn).first().unwrap_or_default())
        } else {
            let placing =
                board.find(cells).filter(|_| is_stone).map(|cell| ChessMove::drop(self.rules.kind, cell));
            placing.or_else(leg).ok_or("it is neither one cell of this board nor two")?
        };
        let [from, to] = [mv.origin(), mv.target()].map(|cell| board.name(cell));
        Err(match () {
            () if self.is_legal(mv.into()) => return Ok(mv.into()),
            () if self.count_moves() == 0 => "the game is over".into(),
            () if mv.is_pass() => "a side that has a move may not pass here".into(),
            () if mv.dropped().is_some() => format!("no stone may be placed on {to}"),
            () if !self.now.of(self.now.turn).has(mv.origin()) => format!("the mover has no stone on {from}"),
            () => format!("the stone on {from} cannot go to {to}"),
        })
    }
}
