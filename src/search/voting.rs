//! Best-thread voting: threads end at different depths and with different moves, and the weightiest move is played.

use super::{Line, Score};

/// What the lowest score counts for, so that its thread has a vote too.
const LEAST_WEIGHT: i32 = 14;

/// The line to play. `own` is the first thread's, which wins every tie.
pub fn elect<'a>(own: &'a Line, others: &'a [Line]) -> &'a Line {
    let lines = || others.iter().filter(|line| line.depth > 0).chain([own]);
    let mates = lines().filter_map(|line| match line.score {
        Score::Mate(moves @ 1..) => Some((line, -moves)),
        _ => None,
    });
    if let Some((shortest, _)) = mates.max_by_key(|&(_, haste)| haste) {
        return shortest;
    }
    // Only a thread that has not yet seen the loss would outvote one that has.
    let Score::Centipawns(_) = own.score else { return own };
    let scored = || {
        lines().filter_map(|line| match line.score {
            Score::Centipawns(score) => Some((line, score)),
            Score::Mate(_) => None,
        })
    };
    let lowest = scored().map(|(_, score)| score).min().unwrap_or_default();
    let weight =
        |(line, score): (&Line, i32)| i64::from(score - lowest + LEAST_WEIGHT) * i64::from(line.depth);
    let votes = |line: &Line| {
        scored().filter(|(voter, _)| voter.moves.first() == line.moves.first()).map(weight).sum::<i64>()
    };
    scored().max_by_key(|(line, _)| (votes(line), line.depth)).map_or(own, |(line, _)| line)
}

#[cfg(test)]
mod tests {
    use anyboard_core::game::Move;

    use super::Score::{Centipawns, Mate};
    use super::{Line, elect};

    #[test]
    fn depth_score_and_numbers_win_votes_and_a_mate_needs_none() {
        for (threads, elected) in [
            (&[(1, 10, Centipawns(20)), (2, 10, Centipawns(20))][..], 0),
            (&[(1, 10, Centipawns(20)), (2, 11, Centipawns(20))], 1),
            (&[(1, 11, Centipawns(20)), (2, 10, Centipawns(40))], 1),
            (&[(1, 12, Centipawns(20)), (2, 10, Centipawns(20)), (2, 11, Centipawns(20))], 2),
            (&[(1, 3, Centipawns(20)), (2, 0, Centipawns(900))], 0),
            (&[(1, 20, Centipawns(900)), (2, 9, Mate(5)), (3, 8, Mate(4))], 2),
            (&[(1, 12, Mate(-6)), (2, 10, Centipawns(-900))], 0),
        ] {
            let line = |&(mv, depth, score)| Line { score, depth, moves: vec![Move(mv)], shares: Vec::new() };
            let lines: Vec<_> = threads.iter().map(line).collect();
            assert_eq!(elect(&lines[0], &lines[1..]), &lines[elected], "{threads:?}");
        }
    }
}
