//! How much of its player's chances a move threw away.

use super::finding::{Finding, PlayedMove};
use super::{Review, reasons};
use crate::api::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub name: &'static str,
    pub plural: &'static str,
    pub sign: &'static str,
    pub glyph: u8,
    /// The least loss, in hundredths of a win between two sides.
    threshold: u8,
}

/// The mildest first, with the thresholds of Lichess.
const FAULTS: [Fault; 3] = [
    Fault { name: "inaccuracy", plural: "inaccuracies", sign: "?!", glyph: 6, threshold: 5 },
    Fault { name: "mistake", plural: "mistakes", sign: "?", glyph: 2, threshold: 10 },
    Fault { name: "blunder", plural: "blunders", sign: "??", glyph: 4, threshold: 15 },
];

pub struct Judgement<'a> {
    pub before: &'a Finding,
    pub played: &'a PlayedMove,
    pub after: &'a Finding,
    /// In hundredths of a win, if the step was a choice.
    pub loss: Option<f64>,
    pub fault: Option<Fault>,
}

impl<'a> Judgement<'a> {
    pub fn new(before: &'a Finding, after: &'a Finding) -> Option<Self> {
        let played = before.played.as_ref()?;
        let chance = |finding: &Finding| finding.chances.get(before.turn.seat.index()).copied();
        let loss = || {
            // After the best move, a lower score only shows that the next search saw further.
            let is_faultless = played.is_in_book || played.choice? == before.analysis.best_move()?;
            Some(if is_faultless { 0.0 } else { 100.0 * (chance(before)? - chance(after)?).max(0.0) })
        };
        // Among more seats, each has less to lose.
        let weight = if before.score.is_some() { 1.0 } else { before.chances.len() as f64 / 2.0 };
        let fault = loss()
            .and_then(|loss| FAULTS.into_iter().rfind(|fault| weight * loss >= f64::from(fault.threshold)));
        Some(Self { before, played, after, loss: loss(), fault })
    }

    /// `12... Nf6??`
    pub fn label(&self) -> String {
        format!(
            "{} {}{}",
            self.before.turn.label(),
            self.played.san,
            self.fault.map_or(if self.is_only_move() { "!" } else { "" }, |fault| fault.sign)
        )
    }

    pub fn is_only_move(&self) -> bool {
        self.played.probes.is_only_move
    }

    /// `forks the king on e8 and the rook on a8, wins a rook`
    pub fn reasons(&self) -> String {
        self.played.reasons.iter().map(|reason| reason.text.as_str()).collect::<Vec<_>>().join(", ")
    }

    pub fn reasons_in_a_sentence(&self) -> Option<String> {
        let (last, others) = self.played.reasons.split_last()?;
        let others: Vec<_> = others.iter().map(|reason| format!("{}, ", reason.text)).collect();
        // A fault's verdict ends with the better move, which "It" would seem to mean.
        let subject = if self.fault.is_some() { "The move played" } else { "It" };
        let link = if others.is_empty() { "" } else { "and " };
        Some(format!("{subject} {}{link}{}.", others.concat(), last.text))
    }

    pub fn verdict(&self) -> &'static str {
        self.fault.map_or(if self.played.is_in_book { "book" } else { "" }, |fault| fault.name)
    }
}

impl Finding {
    /// Finds the reasons for the move that was played in its position.
    pub(super) fn explain(&mut self, position: &Position, after: &Self) {
        let reasons = Judgement::new(self, after).map(|judgement| reasons::of(position, &judgement));
        if let Some((played, reasons)) = self.played.as_mut().zip(reasons) {
            (played.reasons, played.probes.threat) = (reasons, None);
        }
    }
}

impl Review {
    pub(super) fn explain(&mut self) {
        let mut rest = &mut self.findings[..];
        let _ended = self.record.walk(|stop| {
            let (before, later) = std::mem::take(&mut rest).split_first_mut().ok_or(())?;
            before.explain(stop.position, later.first().ok_or(())?);
            rest = later;
            Ok::<_, ()>(())
        });
    }

    /// For each player that made a choice: the name, and a sentence on its faults.
    pub(super) fn summaries(&self) -> Vec<(String, String)> {
        let summary = |(seat, name)| {
            let own: Vec<_> = self
                .judgements()
                .filter(|it| it.before.player.index() == seat && it.loss.is_some())
                .collect();
            let counts = FAULTS.map(|fault| match own.iter().filter(|it| it.fault == Some(fault)).count() {
                1 => format!("1 {}", fault.name),
                count => format!("{count} {}", fault.plural),
            });
            let mean = own.iter().filter_map(|it| it.loss).sum::<f64>() / own.len() as f64;
            (!own.is_empty())
                .then(|| (name, format!("{}; lost {mean:.1}% of a win a move", counts.join(", "))))
        };
        self.record.players().into_iter().enumerate().filter_map(summary).collect()
    }

    /// The move that lost most, if any was a fault.
    pub(super) fn turning_point(&self) -> Option<Judgement<'_>> {
        let faults = self.judgements().filter(|it| it.fault.is_some());
        faults.reduce(|worst, next| if next.loss > worst.loss { next } else { worst })
    }
}
