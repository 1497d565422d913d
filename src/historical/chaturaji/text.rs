//! Positions and actions as text.

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Diced, Play, Seat};

use super::stakes::Stakes;
use super::state::{ARMIES, Action, Kind, State};
use super::{Chaturaji, Rules};
use crate::kit::eight::name;
use crate::kit::text::{self, joined, require};

const PASS_TEXTS: [&str; 3] = ["0000", "pass", "--"];
/// More than an army can earn in a game.
const MOST_TAKINGS: u32 = 999;

/// One or two faces, as a state keeps them.
fn read_dice(text: &str) -> Option<[u8; 2]> {
    match *text.as_bytes() {
        [face @ b'2'..=b'5'] => Some([0, face - b'0']),
        [a @ b'2'..=b'5', b @ b'2'..=b'5'] => Some([a.min(b) - b'0', a.max(b) - b'0']),
        _ => None,
    }
}

fn write_dice(dice: [u8; 2]) -> String {
    or_dash(joined(dice.into_iter().filter(|&face| face > 0), ""))
}

fn or_dash(text: String) -> String {
    if text.is_empty() { "-".into() } else { text }
}

pub fn protocol_text(action: Action) -> String {
    match action {
        Action::Step { from, to } => [name(from), name(to)].concat(),
        Action::Throw(dice) => format!("@{}", write_dice(dice)),
        Action::Pass => PASS_TEXTS[0].into(),
    }
}

impl Rules {
    pub(super) fn write_fen(&self, state: &State) -> String {
        let description = &self.description;
        let symbol = |cell| state.owner(cell).map(|army| description.symbol(army, state.kind(cell) as usize));
        let mut fen = format!(
            "{} {} {} {}{} {}",
            text::write_rows(&description.board, ",", |cell| symbol(cell).unwrap_or_default()),
            description.seat(state.turn).letter,
            write_dice(state.dice),
            state.quiet_turns,
            if state.is_eventful { "*" } else { "" },
            state.turn_number,
        );
        if let Some(Stakes { takings, kings }) = state.stakes {
            let letters = |kings: u8| {
                let armies = description.all_seats().filter(|army| kings >> army.index() & 1 != 0);
                or_dash(armies.map(|army| description.seat(army).letter).collect())
            };
            fen = format!("{fen} {} {}", joined(takings, ","), joined(kings.map(letters), ","));
        }
        fen
    }

    fn read_pieces(&self, rows: &str) -> Result<State, Error> {
        let (description, mut state) = (&self.description, State::default());
        text::read_rows(&description.board, rows, |cell, text| {
            let army = text.chars().next().and_then(|letter| description.find_seat(letter));
            let kind = text.get(1..2).and_then(|symbol| description.find_kind(symbol));
            let hint = "each is one of r, g, y and b, then one of K, R, N, E and P";
            let (army, kind) = army.zip(kind).ok_or_else(|| text::no_piece(text, hint))?;
            state.toggle(army, Kind::ALL[kind], cell);
            Ok(&text[2..])
        })?;
        for army in description.all_seats() {
            let owner = &description.seat(army).name;
            for (kind, info) in Kind::ALL.into_iter().zip(&description.kinds) {
                let (count, most) =
                    ((state.army(army) & state.of_kind(kind)).count_ones(), [4, 1, 1, 1, 1][kind as usize]);
                require!(
                    count <= most,
                    "{owner} has {count} {}s, but an army never has more than {most}",
                    info.name
                );
            }
            if let Some(cell) = state.due_promotion(army) {
                return text::bad(format!("{owner}'s pawn on {} would have been promoted", name(cell)));
            }
        }
        Ok(state)
    }

    fn read_stakes(&self, takings: &str, kings: &str) -> Result<Stakes, Error> {
        let mut stakes = Stakes::default();
        let (takings, kings) =
            (text::list::<ARMIES>(takings, "the stakes")?, text::list::<ARMIES>(kings, "the kings")?);
        for (army, info) in self.description.seats.iter().enumerate() {
            let earned = text::count(takings[army], "an army's stakes")?;
            require!(earned <= MOST_TAKINGS, "{} cannot have earned {earned} stakes", info.name);
            stakes.takings[army] = earned as u16;
            for letter in kings[army].chars().filter(|_| kings[army] != "-") {
                let enemy = self.description.find_seat(letter).filter(|it| it.index() % 2 != army % 2);
                let cause =
                    || format!("{} can take only enemies' kings, not {}", info.name, quoted(kings[army]));
                stakes.kings[army] |= 1 << enemy.ok_or_else(|| Error::Fen(cause()))?.index();
            }
        }
        Ok(stakes)
    }

    pub(super) fn read_fen(&self, fen: &str) -> Result<State, Error> {
        if !self.has_stakes {
            text::fields(fen, [""; 5])?;
        }
        let [rows, army, dice, clock, number, takings, kings] =
            text::fields(fen, ["", "r", "-", "0", "1", "0,0,0,0", "-,-,-,-"])?;
        let mut state = self.read_pieces(rows)?;
        state.turn = text::seat(&self.description, army)?;
        if dice != "-" {
            require!(self.has_dice, "this game has no dice, so the third field must be '-'");
            let cause =
                || format!("the dice must be '-', or one or two faces from 2 to 5, not {}", quoted(dice));
            state.dice = read_dice(dice).ok_or_else(|| Error::Fen(cause()))?;
        }
        state.is_eventful = clock == "0*";
        let is_mid_turn = state.dice[0] == 0 && state.dice[1] > 0;
        require!(is_mid_turn || !state.is_eventful, "the clock is '0*' only while a turn has one die left");
        state.quiet_turns =
            if state.is_eventful { 0 } else { text::count(clock, "the count of quiet turns")? };
        state.turn_number = text::count(number, "the turn's number")?.max(1);
        state.stakes = self.has_stakes.then(|| self.read_stakes(takings, kings)).transpose()?;
        require!(
            state.army(state.turn) != 0,
            "{} has no pieces, so it gets no turn",
            self.description.seat(state.turn).name
        );
        Ok(state)
    }
}

impl Chaturaji {
    fn symbol(&self, kind: Kind) -> &str {
        if kind == Kind::Pawn { "" } else { &self.description().kinds[kind as usize].symbol }
    }

    /// The faces that are left, each once.
    fn faces(&self) -> Vec<u8> {
        (2..=5).filter(|face| self.now.dice.contains(face)).collect()
    }

    fn kinds_of(&self, face: u8) -> impl Iterator<Item = &str> {
        let kinds = Kind::ALL.into_iter().rev().filter(move |kind| kind.face() == face);
        kinds.map(|kind| &*self.description().kinds[kind as usize].name)
    }

    /// As `knight (3), king or pawn (5)`.
    pub(super) fn what_dice_allow(&self) -> Option<String> {
        let part = |face| format!("{} ({face})", joined(self.kinds_of(face), " or "));
        Some(joined(self.faces().into_iter().map(part), ", ")).filter(|text| !text.is_empty())
    }

    pub(super) fn why_pass(&self) -> String {
        let kinds = joined(self.faces().into_iter().flat_map(|face| self.kinds_of(face)), " or ");
        let mover = &self.description().seat(self.turn()).name;
        format!("{mover} has no {} that can move", if kinds.is_empty() { "piece" } else { &kinds })
    }

    /// As `Nh2-f3` or `b4xa5=K`.
    pub(super) fn long_text(&self, action: Action) -> String {
        let Action::Step { from, to } = action else {
            return if action == Action::Pass { PASS_TEXTS[1].into() } else { protocol_text(action) };
        };
        let (kind, mut after) = (self.now.kind(from), self.now);
        after.play(action);
        let sign = if after.occupied().count_ones() < self.now.occupied().count_ones() { 'x' } else { '-' };
        let promotion =
            if after.kind(to) == kind { String::new() } else { format!("={}", self.symbol(after.kind(to))) };
        format!("{}{}{sign}{}{promotion}", self.symbol(kind), name(from), name(to))
    }

    fn parse(&self, bare: &str) -> Result<Action, String> {
        if PASS_TEXTS.contains(&bare) {
            return Ok(Action::Pass);
        }
        if let Some(faces) = bare.strip_prefix('@') {
            let dice = read_dice(faces).filter(|dice| dice[0] > 0);
            return dice
                .map(Action::Throw)
                .ok_or_else(|| "a throw is two faces from 2 to 5, such as @35".into());
        }
        let (board, cells) = (&self.description().board, bare.split('=').next().unwrap_or(bare));
        let after_letter = || {
            let path = text::path(board, cells.get(1..)?)?;
            let symbol = &self.description().kinds[self.now.kind(*path.first()?) as usize].symbol;
            cells[..1].eq_ignore_ascii_case(symbol).then_some(path)
        };
        match text::path(board, cells).or_else(after_letter).as_deref() {
            Some(&[from, to]) => Ok(Action::Step { from, to }),
            _ => Err("it is none of a move (h2f3 or Nh2-f3), a throw (@35) and a pass (0000)".into()),
        }
    }

    /// The legal action that a text means, or why there is none.
    pub(super) fn find_action(&self, typed: &str) -> Result<Action, String> {
        let (state, action) = (&self.now, self.parse(&text::bare(typed))?);
        if self.is_legal(action.encoded()) {
            return Ok(action);
        }
        let name_of = |army: Seat| &self.description().seat(army).name;
        let (mover, dice) = (name_of(state.turn), write_dice(state.dice));
        Err(match action {
            _ if state.is_decided() => "the game is over".into(),
            _ if self.is_throw_due() => format!("{mover} must throw the dice first, such as @35"),
            Action::Throw(_) if !self.has_dice() => "this game has no dice".into(),
            Action::Throw(_) => format!("the throw is out of turn: {mover} has yet to use the dice {dice}"),
            Action::Pass => format!("{mover} has a move, and so may not pass"),
            Action::Step { from, to } => {
                text::own_piece(self.description(), from, state.owner(from), state.turn)?;
                let kind = &self.description().kinds[state.kind(from) as usize].name;
                if state.movers() >> from & 1 == 0 {
                    format!("the {kind} moves on a {}, and the dice left are {dice}", state.kind(from).face())
                } else if (state.team(state.turn) ^ state.army(state.turn)) >> to & 1 != 0 {
                    format!("the piece on {} is an ally's", name(to))
                } else {
                    format!("the {kind} on {} cannot go to {}", name(from), name(to))
                }
            }
        })
    }
}
