//! Where PGN4, the record of the four-player games that are played online, differs from PGN.

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::{Claim, Forfeit, Move, Seat};

use super::game::Record;
use super::tags::Tags;
use crate::api::Position;

/// The tag `Variant`, its game, and the `RuleVariants` that describe that game.
const VARIANTS: [(&str, &str, &str); 2] =
    [("Teams", "4pc-teams", "EnPassant"), ("FFA", "4pc-ffa", "EnPassant PromoteTo=D")];
/// `RuleVariants` that change nothing in the reading of a game.
const HARMLESS_RULES: [&str; 4] = ["DeadKingWalking", "Anonymous", "Blindfold", "EnPassant"];

/// What stands in place of a seat's move when it gives up.
const FORFEITS: [(&str, Forfeit); 2] = [("R", Forfeit::Resignation), ("T", Forfeit::Time)];

/// The site's names for set-ups, each with the seats whose king and queen are the other way round.
const SET_UPS: [(&str, &str); 3] = [("4PC", ""), ("4PCo", "bg"), ("4PCn", "byg")];

fn variant_of(position: &Position) -> Option<(&'static str, &'static str, &'static str)> {
    VARIANTS.into_iter().find(|(_, game, _)| *game == position.description().name)
}

pub fn is_its_game(position: &Position) -> bool {
    variant_of(position).is_some()
}

pub fn game_named(variant: &str) -> Option<&'static str> {
    VARIANTS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(variant)).map(|&(_, game, _)| game)
}

/// The games that a record without the tag `Variant` may be of.
pub fn games_of(tags: &Tags) -> Vec<&'static str> {
    let [teams, free_for_all] = VARIANTS.map(|(_, game, _)| game);
    let has_points = tags.get("Result").is_some_and(|result| result.contains(':'));
    if has_points { vec![free_for_all] } else { vec![teams, free_for_all] }
}

/// Describes a start in the tags, if its game is one of this format's.
pub fn add_tags(start: &Position, tags: &mut Tags) -> bool {
    let Some((variant, _, rules)) = variant_of(start) else { return false };
    let set_up = if start.fen() == start.description().start { SET_UPS[0].0.into() } else { start.fen() };
    for (name, value) in [("Variant", variant), ("RuleVariants", rules), ("StartFen4", &set_up)] {
        if tags.get(name).is_none() {
            tags.push(name, value);
        }
    }
    true
}

pub fn starts(game: &Position, tags: &Tags) -> Vec<Result<Position, Error>> {
    let (_, name, rules) = variant_of(game).unwrap_or_default();
    let is_known =
        |rule: &&str| HARMLESS_RULES.contains(rule) || rules.split(' ').any(|known| known == *rule);
    if let Some(rule) =
        tags.get("RuleVariants").unwrap_or_default().split_whitespace().find(|rule| !is_known(rule))
    {
        return vec![Err(Error::Record(format!(
            "the rule variant {} is not one of {name}'s rules",
            quoted(rule)
        )))];
    }
    // Records from before the modern set-up don't name theirs.
    let named = tags.get("StartFen4").or_else(|| tags.get("FEN"));
    let set_ups = named.map_or_else(|| vec![SET_UPS[0].0, SET_UPS[1].0], |set_up| vec![set_up]);
    set_ups.into_iter().map(|set_up| game.with_fen(&named_set_up(game, set_up))).collect()
}

/// The FEN4 that a name stands for. Any other text is one already.
fn named_set_up(game: &Position, name: &str) -> String {
    let Some((_, swapped)) = SET_UPS.iter().find(|(known, _)| *known == name) else { return name.into() };
    swapped.chars().fold(game.description().start.clone(), |fen, seat| {
        let [king, queen, aside] = ['K', 'Q', '?'].map(|kind| format!("{seat}{kind}"));
        fen.replace(&king, &aside).replace(&queen, &king).replace(&aside, &queen)
    })
}

/// Without the signs of a check, a mate and a stalemate.
fn bare(word: &str) -> &str {
    word.trim_end_matches(['+', '#', 'S'])
}

pub fn read_move(position: &Position, word: &str) -> Result<Move, Error> {
    let cause = FORFEITS.iter().find(|known| known.0 == bare(word));
    let forfeit = cause.and_then(|&(_, cause)| position.forfeit(position.turn(), cause));
    forfeit.map_or_else(|| position.read_move(word), Ok)
}

/// `R` or `T`, if the game is one of this format's and the move is the mover's forfeit.
pub fn forfeit_letter(position: &Position, mv: Move) -> Option<&'static str> {
    let is_meant = |known: &&(_, Forfeit)| Claim::of(mv) == Some(Claim::Forfeit(position.turn(), known.1));
    FORFEITS.iter().find(is_meant).filter(|_| is_its_game(position)).map(|known| known.0)
}

/// The position after a word that is no legal move, and the seat whose word it is.
pub fn act(position: &Position, text: &str) -> Option<(Position, Option<Seat>)> {
    let (position, text) = (Some(position).filter(|it| is_its_game(it))?, bare(text));
    // The rules have seen the mate, the stalemate or the end of the game for themselves.
    if text.is_empty() || FORFEITS.iter().any(|known| known.0 == text) && position.outcome().is_some() {
        return Some((position.clone(), None));
    }
    // On the site, the king of a seat that has resigned goes on moving.
    position.after_dead_king_step(text).map(|(after, seat)| (after, Some(seat)))
}

/// The value of the tag `Result`, if the game is one of this format's.
pub fn result(record: &Record, scores: &[f64]) -> Option<String> {
    if variant_of(record.start())? == VARIANTS[0] {
        return ["0-1", "Draw", "1-0"].get((2.0 * scores.first()?) as usize).map(|&result| result.into());
    }
    let score = |(player, points)| format!("{player}: {points}");
    Some(record.players().into_iter().zip(scores).map(score).collect::<Vec<_>>().join(" - "))
}
