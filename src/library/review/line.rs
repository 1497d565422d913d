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
        let finding = question.answer(analyser, limits, None, &run.stop);
        // A search that was cut short is no finding.
        if run.stop.load(Relaxed) {
            return Err(());
        }
        let mut judged = standing(&finding);
        judged.ply = ply;
        if let Some((position, before)) = &mut before {
            Finding::explain(before, position, &finding);
            if let Some(judgement) = Judgement::new(before, &finding) {
                add_judgement(&mut judged, position, &judgement);
            }
        }
        tell(judged);
        (ply, before) = (ply + 1, Some((position.clone(), finding)));
        Ok(())
    });
    Ok(())
}

fn add_judgement(judged: &mut Judged, position: &Position, judgement: &Judgement) {
    let sentences: Vec<_> = verdict(judgement).into_iter().chain(judgement.reasons_in_a_sentence()).collect();
    judged.text = Some(sentences.join(" ")).filter(|text| !text.is_empty());
    judged.is_only_move = judgement.is_only_move();
    if let Some(fault) = judgement.fault {
        (judged.fault, judged.better) = (Some(fault.name.into()), position.line_text(&judgement.before.best));
    }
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
