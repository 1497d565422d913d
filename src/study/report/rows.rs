//! What a report says, whatever it is written in. A table's first row is its heading.

use anyboard_arena::Estimate;

use crate::findings::{Findings, Play};
use crate::forced::Proof;
use crate::verdict::{LEAST_GAMES, Verdict};

pub type Table = Vec<Vec<String>>;

/// Of a list in a sentence.
const MOST_NAMED: usize = 6;
const MOST_PLIES_SHOWN: usize = 30;

pub fn percent(share: f64) -> String {
    format!("{:.1$}%", 100.0 * share, usize::from(share > 0.0 && share < 0.01))
}

fn spread(Estimate { value, error }: Estimate) -> String {
    format!("{:.1}% ± {:.1}", 100.0 * value, 100.0 * error)
}

fn verdict(study: &Findings) -> String {
    match study.verdict {
        Verdict::Fair => "fair".into(),
        Verdict::Drawish => "drawish".into(),
        Verdict::Lopsided => format!("lopsided, for {}", study.favours.as_deref().unwrap_or_default()),
        Verdict::Dead => "dead".into(),
        Verdict::TooFewGames => "too few games to tell".into(),
    }
}

/// A study of other parts alone was not meant to have a verdict.
fn lacks_games(study: &Findings) -> bool {
    study.verdict == Verdict::TooFewGames
        && (study.play.is_some() || study.values.is_none() && study.depth.is_none())
}

/// A row for each study.
pub fn overview(studies: &[Findings]) -> Table {
    let row = |study: &Findings| {
        let of_play = |cell: &dyn Fn(&Play) -> String| study.play.as_ref().map(cell).unwrap_or_default();
        let scores = &study.balance.scores[..if study.sides.len() == 2 { 1 } else { study.sides.len() }];
        let error = scores.iter().map(|score| score.error).fold(0.0, f64::max);
        let scores: Vec<_> = scores.iter().map(|score| format!("{:.0}", 100.0 * score.value)).collect();
        vec![
            study.name.clone(),
            study.balance.games.to_string(),
            of_play(&|_| format!("{}% ± {:.0}", scores.join(" "), 100.0 * error)),
            of_play(&|_| percent(study.balance.draws.value)),
            of_play(&|play| play.length[1].to_string()),
            of_play(&|play| format!("{:.0}", play.branching)),
            verdict(study),
        ]
    };
    let heading = ["game", "games", "scores", "draws", "plies", "moves", "verdict"].map(String::from);
    [heading.into()].into_iter().chain(studies.iter().map(row)).collect()
}

/// A column for each study.
pub fn details(studies: &[Findings]) -> Table {
    let heading = [String::new()].into_iter().chain(studies.iter().map(|study| study.name.clone()));
    let mut rows: Vec<(usize, Vec<String>)> = Vec::new();
    for (column, study) in (1..).zip(studies) {
        for (rank, label, cell) in figures(study) {
            let known = rows.iter().position(|(known, row)| *known == rank && row[0] == label);
            let at = known.unwrap_or(rows.len());
            rows.extend(
                known.is_none().then(|| (rank, [vec![label], vec![String::new(); studies.len()]].concat())),
            );
            rows[at].1[column] = cell;
        }
    }
    rows.sort_by_key(|&(rank, _)| rank);
    [heading.collect()].into_iter().chain(rows.into_iter().map(|(_, row)| row)).collect()
}

/// Each with the rank of its group of rows, and its label.
fn figures(study: &Findings) -> Vec<(usize, String, String)> {
    let mut figures = Vec::new();
    let mut add = |rank, label: &str, cell| figures.push((rank, label.into(), cell));
    if study.verdict != Verdict::TooFewGames || lacks_games(study) {
        add(0, "verdict", verdict(study));
    }
    if let Some(play) = &study.play {
        add(1, "games", format!("{} ({} distinct)", study.balance.games, play.distinct_games));
        for (side, &score) in study.sides.iter().zip(&study.balance.scores) {
            add(2, &format!("score of {side}"), spread(score));
        }
        add(3, "draws", spread(study.balance.draws));
        for (ending, share) in &play.endings {
            add(4, &format!("ended by {}", ending.replace('-', " ")), percent(*share));
        }
        let [short, usual, long] = play.length;
        add(5, "plies", format!("{usual} ({short} to {long})"));
        add(5, "legal moves", format!("{:.1}", play.branching));
        add(5, "changes of the lead", format!("{:.2} a game", play.lead_changes));
    }
    if let Some(depth) = &study.depth {
        let elo = depth.elo.map(|elo| format!(", {elo:+.0} Elo")).unwrap_or_default();
        add(6, "score with twice the nodes", spread(depth.score) + &elo);
    }
    if let Some(values) = &study.values {
        add(7, "games with uneven material", values.games.to_string());
        for kind in &values.kinds {
            let cell = match kind.value {
                Some(_) if values.unit.as_ref() == Some(&kind.name) => {
                    format!("1, or {:.0} ± {:.0} Elo", kind.elo.value, kind.elo.error)
                }
                Some(Estimate { value, error }) => format!("{value:.2} ± {error:.2}"),
                None => format!("{:.0} ± {:.0} Elo", kind.elo.value, kind.elo.error),
            };
            add(8, &format!("value of the {}", kind.name), cell);
        }
    }
    figures
}

/// A row for each kind of piece.
pub fn kinds(play: &Play) -> Table {
    let rows = play
        .kinds
        .iter()
        .map(|it| vec![it.name.clone(), percent(it.moves), percent(it.captures), percent(it.finishes)]);
    [["piece", "moves", "captures", "winning moves"].map(String::from).into()]
        .into_iter()
        .chain(rows)
        .collect()
}

/// What no table has room for.
pub fn sentences(study: &Findings) -> Vec<String> {
    let mut sentences = Vec::new();
    if lacks_games(study) {
        sentences.push("There were too few games to tell whether it is fair. The same command with more --minutes goes on.".into());
    }
    if let Some(forced) = &study.forced {
        let trap = |(san, proof): &(String, Proof)| {
            proof.moves.map_or(san.clone(), |moves| format!("{san} in {moves}"))
        };
        sentences.push(
            forced
                .start
                .as_ref()
                .map_or("No forced result was found from the start.".into(), |it| proved(study, it)),
        );
        let traps = listed(forced.traps.iter().map(trap));
        sentences.extend(traps.map(|it| {
            format!("{} of {} first moves lose by force: {it}.", forced.traps.len(), forced.first_moves)
        }));
    }
    if let Some(play) = &study.play {
        let shortest =
            |moves: &Vec<String>| format!("The shortest win took {} plies{}", moves.len(), line(moves));
        sentences.extend(play.shortest_win.as_ref().map(shortest));
        let finisher =
            play.kinds.iter().max_by(|a, b| a.finishes.total_cmp(&b.finishes)).filter(|it| it.finishes > 0.0);
        sentences.extend(
            finisher
                .map(|it| format!("The {} makes {} of the winning moves.", it.name, percent(it.finishes))),
        );
        let is_sure = study.balance.games >= LEAST_GAMES;
        let never = listed(
            play.kinds.iter().filter(|kind| kind.moves == 0.0 && is_sure).map(|kind| kind.name.clone()),
        );
        sentences.extend(never.map(|kinds| format!("These kinds never moved: {kinds}.")));
        let idle =
            listed(play.idle.iter().map(|(piece, share)| format!("the {piece} in {}", percent(*share))));
        sentences.extend(idle.map(|pieces| format!("These pieces stay at home in most games: {pieces}.")));
    }
    sentences.extend(study.values.as_ref().and_then(|values| match (values.games, &values.unit) {
        (0, _) => {
            Some("No piece has a value: no level position came up in which one could be taken off.".into())
        }
        _ if values.kinds.is_empty() => {
            Some("There were too few games to tell what the pieces are worth.".into())
        }
        (_, None) => {
            Some("The commonest piece has no sure worth, so values are in Elo and not in that.".into())
        }
        _ => None,
    }));
    sentences
}

fn proved(study: &Findings, proof: &Proof) -> String {
    let result = proof.winner.map_or("It is drawn".into(), |side| format!("{} wins", study.sides[side]));
    let moves = proof.moves.map(|moves| format!(" in {moves}")).unwrap_or_default();
    format!("{result} by force{moves}{}", line(&proof.line))
}

/// The end of a sentence.
fn line(moves: &[String]) -> String {
    if (1..=MOST_PLIES_SHOWN).contains(&moves.len()) { format!(": {}", moves.join(" ")) } else { ".".into() }
}

fn listed(items: impl Iterator<Item = String>) -> Option<String> {
    let mut items: Vec<_> = items.collect();
    let more = items.len().checked_sub(MOST_NAMED + 1).map(|more| format!("and {} more", more + 1));
    items.truncate(MOST_NAMED);
    items.extend(more);
    (!items.is_empty()).then(|| items.join(", "))
}
