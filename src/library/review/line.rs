//! Reviews a line of moves for a GUI, which gets each position as it is done.

use std::sync::atomic::Ordering::Relaxed;

use anyboard_core::error::Error;
use anyboard_search::{Control, Limits, Score};
use engine_proto::uci::{self, Judged};

use super::annotated::verdict;
use super::finding::{Finding, Question};
use super::judgement::Judgement;
use crate::api::{Analyser, Position};
use crate::record::{Record, Stop};

pub fn review_line(
    start: &Position,
    moves: &[String],
    analyser: &mut Analyser,
    limits: &Limits,
    run: &Control,
    tell: &dyn Fn(Judged),
) -> Result<(), Error> {
    let mut record = Record::starting_at(start);
    record.play_texts(moves.iter().map(String::as_str))?;
    let (mut ply, mut before) = (0, None);
    let _stopped = record.walk(|Stop { position, turn, step }| {
        let (step, is_last) = (step.cloned(), step.is_none());
        let question = Question { position: position.clone(), turn, step, problem: None, is_last };
        let finding = question.answer(analyser, limits, None, run);
        // A search that was cut short is no finding.
        if run.stop.load(Relaxed) {
            return Err(());
        }
        let mut judged = standing(&finding);
        judged.ply = ply;
        if let Some((position, before)) = &before
            && let Some(judgement @ Judgement { fault: Some(fault), .. }) = Judgement::new(before, &finding)
        {
            (judged.fault, judged.text) = (Some(fault.name.into()), verdict(&judgement));
            judged.better = Position::line_text(position, &before.best);
        }
        tell(judged);
        (ply, before) = (ply + 1, Some((position.clone(), finding)));
        Ok(())
    });
    Ok(())
}

fn standing(finding: &Finding) -> Judged {
    let mut judged = Judged::default();
    judged.depth = Some(finding.analysis.lines[0].depth);
    judged.chances.clone_from(&finding.chances);
    judged.score = finding.score.map(|score| match score {
        Score::Centipawns(score) => uci::Score::Centipawns(score),
        Score::Mate(moves) => uci::Score::Mate(moves),
    });
    judged
}
