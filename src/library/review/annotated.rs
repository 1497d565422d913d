//! Reviews as PGN, with evaluations and verdicts as Lichess writes them.

use anyboard_search::Score;

use super::Review;
use super::finding::Finding;
use super::judgement::Judgement;
use crate::record::{Record, Remark};

/// The glyph for `!`.
const GOOD_MOVE: u8 = 1;

pub fn record(review: &Review) -> Record {
    let mut record = Record::clone(&review.record);
    if record.tag("Annotator").is_none() {
        record.set_tag("Annotator", concat!("anyboard ", env!("CARGO_PKG_VERSION")));
    }
    if let (true, [finding]) = (review.is_position(), &review.findings[..]) {
        // A position has no moves of its own, so the best line stands for them.
        record.comment(command(finding).unwrap_or_default());
        finding.best.iter().try_for_each(|&mv| record.play(mv)).ok();
    } else {
        record.annotate(review.judgements().map(|judgement| remark(&judgement)));
    }
    record
}

fn remark(judgement: &Judgement) -> Remark {
    let mut remark = Remark { evaluation: command(judgement.after), ..Remark::default() };
    remark.glyph = judgement.is_only_move().then_some(GOOD_MOVE);
    if let (Some(fault), Some(verdict)) = (judgement.fault, verdict(judgement)) {
        remark.comments.push(verdict);
        (remark.glyph, remark.better) = (Some(fault.glyph), judgement.before.best.clone());
    }
    remark.comments.extend(judgement.reasons_in_a_sentence());
    remark
}

/// A fault in words: `(0.30 → #1) Blunder. g6 was best.`
pub fn verdict(&Judgement { before, after, fault, .. }: &Judgement) -> Option<String> {
    let (name, best) = (fault?.name, before.best_san.first()?);
    let change = before.score.zip(after.score).filter(|_| after.ending.is_none());
    let change = change.map(|(from, to)| format!("({} → {}) ", evaluation(from), evaluation(to)));
    Some(format!(
        "{}{}{}. {best} was best.",
        change.unwrap_or_default(),
        name[..1].to_uppercase(),
        &name[1..]
    ))
}

/// A game that is won has no evaluation.
fn command(finding: &Finding) -> Option<String> {
    let shares = || finding.chances.iter().map(|share| format!("{share:.3}")).collect::<Vec<_>>().join(",");
    match finding.score {
        Some(Score::Mate(0)) => None,
        Some(score) => Some(format!("[%eval {}]", evaluation(score))),
        None => (!finding.chances.is_empty()).then(|| format!("[%seats {}]", shares())),
    }
}

fn evaluation(score: Score) -> String {
    match score {
        Score::Centipawns(score) => format!("{:.2}", f64::from(score) / 100.0),
        Score::Mate(moves) => format!("#{moves}"),
    }
}
