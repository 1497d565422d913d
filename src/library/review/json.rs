//! Reviews as JSON lines: an object for each position.

use std::io::{self, Write};

use anyboard_search::{Analysis, Line, MateAnswer, Score};
use serde_json::{Value, json};

use super::Review;
use super::judgement::Judgement;
use super::reasons::Reason;
use crate::api::Position;

pub fn of_analysis(position: &Position, analysis: &Analysis, mate: Option<MateAnswer>) -> Value {
    let line = |line: &Line| {
        let (unit, score) = match line.score {
            Score::Centipawns(score) => ("cp", score),
            Score::Mate(moves) => ("mate", moves),
        };
        let pv = position.line_text(&line.moves);
        let mut object = json!({ "bestmove": pv.first(), "depth": line.depth, unit: score, "pv": pv, "san": position.line_san(&line.moves) });
        if !line.shares.is_empty() {
            object["seats"] = line.shares.iter().map(|share| (share * 1e4).round() / 1e4).collect();
        }
        if let Some(why) = line.moves.first().and_then(|&mv| position.explain(mv)) {
            object["why"] = why.into();
        }
        object
    };
    let mut object = line(&analysis.lines[0]);
    for (name, figures) in &analysis.figures {
        object[name] = json!(figures);
    }
    if let Some(MateAnswer { moves, exists }) = mate {
        (object["mate_asked"], object["mate_exists"]) = (json!(moves), json!(exists));
    }
    object["game"] = json!(position.description().name);
    object["fen"] = json!(position.fen());
    object["nodes"] = json!(analysis.nodes);
    object["nps"] = json!(analysis.nodes_per_second());
    object["time"] = json!(analysis.time.as_millis() as u64);
    object["lines"] = analysis.lines.iter().map(line).collect();
    object
}

pub fn write(review: &Review, out: &mut dyn Write) -> io::Result<()> {
    for (ply, finding) in review.findings.iter().enumerate() {
        let judgement = review.findings.get(ply + 1).and_then(|after| Judgement::new(finding, after));
        let (played, judgement) = (finding.played.as_ref(), judgement.as_ref());
        let extras = [
            ("record", Some(review.record.origin.number.into())),
            ("ply", (!review.is_position()).then_some(ply.into())),
            ("id", review.record.tag("id").map(Value::from)),
            ("solved", finding.is_solved.map(Value::from)),
            ("points", finding.points.map(|[got, _]| got.into())),
            ("most_points", finding.points.map(|[_, most]| most.into())),
            (
                "reasons",
                played.filter(|it| !it.reasons.is_empty()).map(|it| it.reasons.iter().map(reason).collect()),
            ),
            ("played", played.map(|played| played.text.as_str().into())),
            ("played_san", played.map(|played| played.san.as_str().into())),
            ("loss", judgement.and_then(|it| it.loss).map(|loss| ((loss * 10.0).round() / 10.0).into())),
            (
                "verdict",
                judgement.map(Judgement::verdict).filter(|verdict| !verdict.is_empty()).map(Value::from),
            ),
            ("ending", finding.ending.as_deref().map(Value::from)),
        ];
        let mut object = finding.json.clone();
        for (key, value) in extras.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            object[key] = value;
        }
        writeln!(out, "{object}")?;
    }
    Ok(())
}

fn reason(Reason { kind, text, cells, amount }: &Reason) -> Value {
    json!({ "kind": kind, "text": text, "cells": cells, "amount": amount })
}
