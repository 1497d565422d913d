//! Positions and payments as text.

use anyboard_core::board::historical::SIGNS;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Note, Play, Seat};

use super::state::{PLANETS, State, aspect, ring_size, signs_apart};
use super::{Astronomical, Rules};
use crate::kit::text::{self, joined, require};

/// Far more than a game of the greatest length can pay, and far from overflowing.
const MOST_STAKES: i32 = 100_000_000;

const SIGN_NAMES: [&str; SIGNS] = [
    "Aries",
    "Taurus",
    "Gemini",
    "Cancer",
    "Leo",
    "Virgo",
    "Libra",
    "Scorpio",
    "Sagittarius",
    "Capricorn",
    "Aquarius",
    "Pisces",
];

pub fn write_fen(state: &State) -> String {
    let State { places, balances, round, turn } = state;
    format!("{} {} {} {round}", joined(places, ","), turn.index() + 1, joined(balances, ","))
}

impl Rules {
    pub(super) fn read_fen(&self, fen: &str) -> Result<State, Error> {
        let [places, seat, balances, round] = text::fields(fen, ["", "1", "0,0,0,0,0,0,0", "1"])?;
        let places = text::list::<PLANETS>(places, "the planets' cells")?;
        let balances = text::list::<PLANETS>(balances, "the balances")?;
        let Ok(seat @ 1..=PLANETS) = seat.parse() else {
            return text::bad(format!("the seat to move must be 1 to {PLANETS}, not {}", quoted(seat)));
        };
        let round = text::count(round, "the round")?.max(1);
        let mut state = State { places: [0; _], balances: [0; _], round, turn: Seat::new(seat - 1) };
        for (planet, info) in self.description.seats.iter().enumerate() {
            let (name, last) = (&info.name, ring_size(planet) as u8 - 1);
            state.places[planet] =
                places[planet].parse().ok().filter(|&place| place <= last).ok_or_else(|| {
                    Error::Fen(format!("{name}'s cell must be 0 to {last}, not {}", quoted(places[planet])))
                })?;
            let balance =
                balances[planet].parse().ok().filter(|it| (-MOST_STAKES..=MOST_STAKES).contains(it));
            state.balances[planet] = balance.ok_or_else(|| {
                let given = quoted(balances[planet]);
                Error::Fen(format!(
                    "{name}'s balance must be a whole number within {MOST_STAKES} of 0, not {given}"
                ))
            })?;
        }
        let total: i32 = state.balances.iter().sum();
        require!(
            total == 0,
            "the balances add up to {total}, but stakes only change hands: they must add up to 0"
        );
        if let Some(rounds) = self.rounds {
            require!(
                (round, seat) <= (rounds + 1, 1),
                "the game ends after round {rounds}; a longer one is astronomical:rounds=N"
            );
        }
        Ok(state)
    }
}

impl Astronomical {
    fn planet(&self, planet: usize) -> &str {
        &self.description().seats[planet].name
    }

    pub(super) fn write_notes(&self) -> Vec<Note> {
        let signs = (0..PLANETS).map(|planet| SIGN_NAMES[self.now.sign(planet)]);
        let round = match self.rules.rounds {
            Some(rounds) => format!("{} of {rounds}", self.now.round.min(rounds)),
            None => self.now.round.to_string(),
        };
        vec![
            Note { name: "round", text: round },
            Note { name: "sign", text: joined(signs, " ") },
            Note { name: "balance", text: joined(self.now.balances, " ") },
        ]
    }

    /// What a throw pays, if it brings the planet into a new sign.
    pub(super) fn write_payments(&self, face: usize) -> Option<String> {
        let (mover, mut after) = (self.turn().index(), self.now);
        after.play(face);
        let sign = Some(after.sign(mover)).filter(|&sign| sign != self.now.sign(mover))?;
        let payment = |other: usize| {
            let (aspect, stakes) = aspect(sign, after.sign(other));
            let distance = match signs_apart(sign, after.sign(other)) {
                0 => "same sign".into(),
                signs => format!("{signs} signs apart"),
            };
            (other != mover && stakes != 0)
                .then(|| format!("{aspect} with {} ({distance}) {stakes:+}, ", self.planet(other)))
        };
        let (payments, total) = (
            (0..PLANETS).filter_map(payment).collect::<String>(),
            after.balances[mover] - self.now.balances[mover],
        );
        Some(format!("{} enters {}: {payments}in all {total:+}", self.planet(mover), SIGN_NAMES[sign]))
    }
}
