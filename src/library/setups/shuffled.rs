//! The starts of Chess960.

use crate::api::Position;

/// In Chess960, one of its starts. Other games begin at their own.
pub fn shuffled_start(start: &Position, mut random: u64) -> Option<String> {
    let game = start.description();
    if !(game.is_orthodox && game.is_shuffled && game.start.starts_with(&array("rnbqkbnr"))) {
        return None;
    }
    let mut draw = |choices: u64| {
        let choice = random % choices;
        random /= choices;
        choice as usize
    };
    let mut rank = vec!['r', 'k', 'r'];
    for piece in ['n', 'n', 'q'] {
        rank.insert(draw(rank.len() as u64 + 1), piece);
    }
    let (even, odd) = (2 * draw(4), 2 * draw(4) + 1);
    rank.insert(even.min(odd), 'b');
    rank.insert(even.max(odd), 'b');
    Some(array(&String::from_iter(rank)) + " KQkq - 0 1")
}

fn array(rank: &str) -> String {
    format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w", rank.to_uppercase())
}
