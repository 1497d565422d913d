//! Wins that any style but `points` may have too: by giving so many checks, or by reaching a goal.

use anyboard_core::board::Bitboard;
use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{BySeat, Ending, PlacedPiece, Seat, Seats};
use anyboard_definition::Definition;

use super::MultiPosition;
use crate::eval::steps_to_goal;
use crate::rules::kinds_named;
use crate::zones::SeatView;
use crate::{Class, Kind, Rules};

/// Before each seat's checks to go, in the last word of position text.
const CHECKS: &str = "checks=";
/// A seat's strength gains these: the first divided by its checks to go, the second by the square of one more than
/// its steps to the goal.
const BONUS: [i32; 2] = [2400, 2600];

#[derive(Debug)]
pub struct Race<const W: usize> {
    checks: Option<u8>,
    runners: Vec<Kind>,
    goals: BySeat<Bitboard<W>>,
    /// By feature: the steps to the goal on an empty board.
    steps: Vec<u8>,
}

impl<const W: usize> Race<W> {
    pub fn new(
        definition: &Definition,
        rules: &Rules<W>,
        start: &[PlacedPiece],
    ) -> Result<Option<Self>, String> {
        let (endings, description) = (&definition.endings, &rules.description);
        let mut race =
            Self { checks: endings.checks, runners: Vec::new(), goals: BySeat::default(), steps: Vec::new() };
        if let Some(goal) = &endings.goal {
            race.runners = kinds_named(description, &goal.pieces)?;
            for seat in description.all_seats() {
                race.goals[seat.index()] =
                    SeatView::new(description, definition, start, seat).zone(&goal.zone)?;
            }
            race.steps = steps_to_goal(rules, &race.runners, &race.goals);
        }
        Ok((endings.checks.is_some() || endings.goal.is_some()).then_some(race))
    }
}

impl<const W: usize> MultiPosition<W> {
    /// After the pieces have moved. A move counts once, however many kings it checks.
    #[cold]
    pub(super) fn count_check(&mut self) {
        let (mover, ruleset) = (self.state.turn, &self.state.ruleset);
        let kings =
            self.pieces_of(ruleset.active.minus(self.team(mover))) & self.pieces.of_class(Class::Royal);
        if self.checks_to_go(mover).is_some()
            && kings.into_iter().any(|it| self.checkers_among(self.army(mover), it).any())
        {
            self.state.ruleset.checks[mover.index()] += 1;
        }
    }

    /// After the turn is handed over.
    #[cold]
    pub(super) fn end_race(&mut self) {
        if let Some((_, ending)) = self.race_winner() {
            self.state.ruleset.ending = Some(ending);
        }
    }

    fn checks_to_go(&self, seat: Seat) -> Option<u8> {
        Some(self.tables().race.as_ref()?.checks?.saturating_sub(self.state.ruleset.checks[seat.index()]))
    }

    pub(super) fn race_winner(&self) -> Option<(Seat, Ending)> {
        let race = self.tables().race.as_ref()?;
        self.state.ruleset.active.into_iter().find_map(|seat| {
            let runners = self.pieces.of_kinds(&race.runners) & self.pieces.of_seat(seat);
            let by_checks = (self.checks_to_go(seat) == Some(0)).then_some("checks");
            let rule = by_checks.or(runners.meets(race.goals[seat.index()]).then_some("goal"))?;
            Some((seat, Ending::Rule(rule)))
        })
    }

    /// What a seat's progress in the race adds to its strength.
    #[inline(always)]
    pub fn race_bonus(&self, seat: Seat) -> i32 {
        self.tables().race.as_ref().map_or(0, |race| self.progress(race, seat))
    }

    #[inline(never)]
    fn progress(&self, race: &Race<W>, seat: Seat) -> i32 {
        let runners = (self.pieces.of_kinds(&race.runners) & self.pieces.of_seat(seat)).into_iter();
        let steps = runners.map(|cell| i32::from(race.steps[self.rules.feature(self.pieces.at(cell), cell)]));
        self.checks_to_go(seat).map_or(0, |checks| BONUS[0] / i32::from(checks.max(1)))
            + steps.map(|steps| BONUS[1] / (steps + 1).pow(2)).sum::<i32>()
    }

    /// Each seat's checks to go, where checks win.
    pub(super) fn checks_text(&self, separator: &str) -> Option<String> {
        let to_go = self.tables().seats.into_iter().map(|seat| Some(self.checks_to_go(seat)?.to_string()));
        Some(to_go.collect::<Option<Vec<_>>>()?.join(separator))
    }

    pub(super) fn with_checks_word(&self, text: String) -> String {
        text + &self.checks_text(",").map(|checks| format!(" {CHECKS}{checks}")).unwrap_or_default()
    }

    pub(super) fn read_checks(&mut self, word: &str) -> Result<(), Error> {
        let (seats, most): (Seats, _) =
            (self.tables().seats, self.tables().race.as_ref().and_then(|race| race.checks));
        let given: Option<Vec<_>> =
            word.split(',').map(|to_go| most?.checked_sub(to_go.parse().ok()?)).collect();
        let given = given.filter(|given| given.len() == seats.len() as usize).ok_or_else(|| {
            let expected =
                most.map_or("this game counts none".into(), |most| format!("each seat needs 0 to {most}"));
            Error::Fen(format!("the checks to go are {}, but {expected}", quoted(word)))
        })?;
        self.state.ruleset.checks[..given.len()].copy_from_slice(&given);
        Ok(())
    }
}

/// Position text without its word for the checks, and that word's numbers.
pub fn split_checks(text: &str) -> (&str, Option<&str>) {
    text.rsplit_once(CHECKS).map_or((text, None), |(rest, checks)| (rest.trim_end(), Some(checks.trim())))
}
