//! Astronomical chess: seven planets go round their rings by the die, and pay by their aspects.

mod expectation;
pub mod forecast;
mod state;
mod text;

use std::sync::Arc;

use anyboard_core::board::historical::{zodiac, zodiac_cell};
use anyboard_core::error::Error;
use anyboard_core::game::{
    Description, Ending, Game, Held, MAX_GAME_PLIES, Move, Note, PlacedPiece, Play, Seat, Stage, Status,
};

pub use self::state::{FACES, PLANETS, State};
use super::kit::{self, Blueprint, Options, Trail, play_by_trail};

const DEFAULT_ROUNDS: u32 = 12;

const BLUEPRINT: Blueprint = Blueprint {
    look: "sky",
    start: "3,10,3,16,35,48,70 1 0,0,0,0,0,0,0 1",
    seats: &[
        ('l', "Moon", 90.0, None),
        ('m', "Mercury", 90.0, None),
        ('v', "Venus", 90.0, None),
        ('s', "Sun", 90.0, None),
        ('a', "Mars", 90.0, None),
        ('j', "Jupiter", 90.0, None),
        ('t', "Saturn", 90.0, None),
    ],
    kinds: &[
        ("L", "Moon"),
        ("M", "Mercury"),
        ("V", "Venus"),
        ("S", "Sun"),
        ("A", "Mars"),
        ("J", "Jupiter"),
        ("T", "Saturn"),
    ],
};

const TURNS: &str = "There is nothing to decide. Each seat in turn, from the Moon outwards, throws a seven-sided die, \
    and its planet goes so many cells round its ring in the order of the signs (order and direction are our choice).";
const STAKES: &str = "A planet that enters a new sign settles with each of the others. It pays 12 stakes for a \
    conjunction, 3 for a quadrature and 6 for an opposition, and receives 2 for a sextile and 3 for a trine.";
const ASPECTS: &str = "These aspects are distances between two planets' signs. In a conjunction they share a sign. In a \
    sextile they are two signs apart, in a quadrature three, in a trine four and in an opposition six. Planets that \
    are one or five signs apart settle nothing.";
const AMULI: &str =
    "The game ends when the Sun and Jupiter share a sign, and Venus and Mars are both opposite them.";
const WINNER: &str = "The highest balance wins (our choice).";

pub struct Rules {
    description: Description,
    /// None if the game goes on until al-Amuli's constellation.
    rounds: Option<u32>,
}

pub type Astronomical = Trail<Rules, State>;

pub fn start(mut options: Options) -> Result<Astronomical, Error> {
    let rounds = options.number("rounds", 1..=(MAX_GAME_PLIES / PLANETS) as u32)?;
    let rounds = match (options.flag("amuli")?, rounds) {
        (true, Some(_)) => return Err(options.error("amuli and rounds are two different ends: choose one")),
        (true, None) => None,
        (false, rounds) => rounds.or(Some(DEFAULT_ROUNDS)),
    };
    options.finish()?;
    let end =
        rounds.map_or(AMULI.into(), |rounds| format!("The game ends after round {rounds} (our choice)."));
    let summary = "Alfonso X's game of the planets: seven seats, a die, stakes and no decisions";
    let description = BLUEPRINT.describe(
        options.name,
        zodiac(PLANETS),
        summary,
        &[TURNS, STAKES, ASPECTS, &format!("{end} {WINNER}")],
    );
    let rules = Rules { description, rounds };
    let state = rules.read_fen(BLUEPRINT.start)?;
    Ok(Trail::new(Arc::new(rules), state))
}

impl Rules {
    #[inline(always)]
    pub fn is_over(&self, state: &State) -> bool {
        self.rounds.map_or_else(|| state.shows_amuli(), |rounds| state.round > rounds)
    }
}

impl Astronomical {
    /// Each seat's exact expected balance at the end, if the game has a set length.
    pub fn expected_balances(&self) -> Option<[f64; PLANETS]> {
        let turns = (self.rules.rounds? + 1 - self.now.round) as usize * PLANETS - self.turn().index();
        Some(expectation::balances(&self.now, turns))
    }
}

/// A move's bits are the face of the die.
impl Play for Astronomical {
    play_by_trail!();

    fn key(&self) -> u64 {
        self.now.key()
    }

    fn generate(&self, stage: Stage, moves: &mut Vec<Move>) {
        if stage != Stage::Noisy {
            moves.extend((1..=self.count_moves() as u32).map(Move));
        }
    }

    fn count_moves(&self) -> u64 {
        if self.rules.is_over(&self.now) { 0 } else { FACES as u64 }
    }

    fn is_legal(&self, mv: Move) -> bool {
        (1..=self.count_moves()).contains(&mv.0.into())
    }

    fn make(&mut self, mv: Move) {
        self.save();
        self.now.play(mv.0 as usize);
    }
}

impl Game for Astronomical {
    fn plies(&self) -> usize {
        self.earlier().len()
    }

    fn status(&self) -> Status {
        if !self.rules.is_over(&self.now) {
            return Status::Chance;
        }
        let ending = Ending::Rule(if self.rules.rounds.is_some() { "last-round" } else { "constellation" });
        Status::Over { scores: self.drawn_scores(), ending }
    }

    fn drawn_scores(&self) -> Vec<f64> {
        self.now.balances.map(f64::from).into()
    }

    fn pieces(&self) -> Vec<PlacedPiece> {
        let piece = |(planet, &place): (usize, &u8)| {
            PlacedPiece::new(zodiac_cell(planet + 1, place.into()), Seat::new(planet), planet)
        };
        self.now.places.iter().enumerate().map(piece).collect()
    }

    fn fen(&self) -> String {
        text::write_fen(&self.now)
    }

    fn with_fen(&self, text: &str) -> Result<Self, Error> {
        Ok(self.restarted(self.rules.read_fen(text)?))
    }

    fn move_text(&self, mv: Move) -> String {
        format!("@{}", mv.0)
    }

    fn san(&self, mv: Move) -> String {
        self.move_text(mv)
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        let throw = self.legal_moves().into_iter().find(|&mv| self.move_text(mv) == text.trim());
        let cause = if self.count_moves() == 0 {
            "the game is over"
        } else {
            "the only moves are the throws @1 to @7"
        };
        throw.ok_or_else(|| kit::text::illegal(text, cause))
    }

    fn notes(&self) -> Vec<Note> {
        self.write_notes()
    }

    fn explain(&self, mv: Move) -> Option<String> {
        self.write_payments(mv.0 as usize)
    }

    fn arranged(&self, pieces: &[PlacedPiece], _: &[Held], turn: Seat) -> Result<Self, Error> {
        let mut state = State { places: [0; PLANETS], balances: [0; PLANETS], round: 1, turn };
        for (planet, seat) in self.description().seats.iter().enumerate() {
            let tiles = pieces
                .iter()
                .filter(|piece| piece.kind == planet)
                .map(|piece| self.description().board.tile(piece.cell));
            match tiles.collect::<Vec<_>>()[..] {
                [tile] if tile.file == planet => state.places[planet] = tile.rank as u8,
                _ => return kit::text::bad(format!("{} must stand once, in ring {}", seat.name, planet + 1)),
            }
        }
        Ok(self.restarted(state))
    }
}
