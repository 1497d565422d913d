//! CSA, the shogi record of the Computer Shogi Association.

use anyboard_core::error::quoted;

use super::draft::{Draft, Kind};
use super::pgn_tags;
use super::pgn_words::is_space;
use super::shogi::{Ending, Layout, csa_kind, square};
use super::text::Text;

const TAGS: [(&str, &str); 4] =
    [("EVENT", "Event"), ("SITE", "Site"), ("START_TIME", "StartTime"), ("OPENING", "Opening")];

pub fn is_its_line(line: &str) -> bool {
    let line = line.trim_end();
    matches!(
        line.as_bytes(),
        [b'V', b'2' | b'3']
            | [b'V', b'2' | b'3', b'.', _]
            | [b'N' | b'P', b'+' | b'-', ..]
            | [b'P', b'I']
            | [b'P', b'I', b'1'..=b'9', ..]
    ) || ["P1 *", "P1-", "P1+", "$EVENT:", "$SITE:", "$START_TIME:"]
        .iter()
        .any(|start| line.starts_with(start))
        || is_move(line.split(',').next().unwrap_or_default())
}

fn is_move(statement: &str) -> bool {
    matches!(statement.as_bytes(), [b'+' | b'-', b'0'..=b'9', _, _, _, b'A'..=b'Z', _])
}

#[derive(Default)]
struct Game {
    draft: Draft,
    layout: Option<Layout>,
    plies: usize,
    has_ended: bool,
}

pub fn next_game(text: &mut Text) -> Option<Draft> {
    let mut game: Option<Game> = None;
    loop {
        let number = text.line();
        match (text.whole_line().map(|line| line.map(|line| line.trim_start_matches(is_space))), &mut game) {
            (None, _) => break,
            (Some(Ok(line)), Some(_)) if line.trim_end() == "/" => {
                text.skip_line();
                break;
            }
            // Files are often joined without the slash.
            (Some(Ok(line)), Some(game))
                if (game.plies > 0 || game.has_ended)
                    && is_its_line(line)
                    && !line.starts_with(['+', '-']) =>
            {
                break;
            }
            (Some(Ok(line)), Some(game)) => game.read_line(number, line),
            (Some(Ok(line)), None) if is_its_line(line) => {
                game.insert(Game { draft: Draft::at(number), ..Game::default() }).read_line(number, line);
            }
            (Some(Err(cause)), Some(game)) => game.draft.fail(number, cause),
            (Some(_), None) => {}
        }
        text.skip_line();
    }
    let Game { mut draft, layout, .. } = game?;
    layout.unwrap_or_else(Layout::even).describe(&mut draft);
    Some(draft)
}

impl Game {
    fn read_line(&mut self, number: u64, line: &str) {
        if let Some(comment) = line.strip_prefix("'*") {
            self.draft.push(number, Kind::Comment, comment.trim_start_matches('*'));
        } else if let Some((name, value)) = line.strip_prefix('$').and_then(|line| line.split_once(':')) {
            let known = TAGS.iter().find(|tag| tag.0 == name).map(|tag| tag.1);
            self.draft.add_foreign_tag(number, known, name, value);
        } else if let Some((tag, name)) = [("White", "N+"), ("Black", "N-")]
            .iter()
            .find_map(|(tag, start)| Some((tag, line.strip_prefix(start)?)))
        {
            self.draft.add_foreign_tag(number, Some(tag), "", name);
        } else if !self.has_ended {
            let statements = line.split('\'').next().unwrap_or_default();
            for statement in statements.split(',').map(str::trim).filter(|it| !it.is_empty()) {
                if self.read_statement(number, statement).is_none() {
                    self.draft.fail(number, format!("{} is not a statement of CSA", quoted(statement)));
                }
            }
        }
    }

    fn read_statement(&mut self, number: u64, statement: &str) -> Option<()> {
        match statement.as_bytes() {
            _ if pgn_tags::forum_tag(statement).is_some() => {}
            [b'V' | b'T', b'0'..=b'9', ..] => {}
            [sign @ (b'+' | b'-')] if self.plies == 0 => {
                self.layout.get_or_insert_with(Layout::even).turn = usize::from(*sign == b'-');
            }
            [b'+' | b'-', _, ..] if is_move(statement) => {
                self.plies += 1;
                self.draft.push(number, Kind::Word, statement);
            }
            [b'%', ..] => self.end_with(&statement[1..]),
            [b'P', b'I', ..] => {
                let layout = self.layout.insert(Layout::even());
                for piece in parts(&statement[2..], 4) {
                    layout.at(square(piece?)?.0).take()?;
                }
            }
            [b'P', sign @ (b'+' | b'-'), ..] => {
                let (layout, seat) = (self.layout.get_or_insert_default(), usize::from(*sign == b'-'));
                for piece in parts(&statement[2..], 4) {
                    match piece?.strip_prefix("00") {
                        Some("AL") => layout.takes_the_rest = Some(seat),
                        Some(name) => layout.give(seat, csa_kind(name)?).then_some(())?,
                        None => square(piece?).and_then(|(at, name)| {
                            csa_kind(name).map(|kind| *layout.at(at) = Some((seat, kind)))
                        })?,
                    }
                }
            }
            [b'P', rank @ b'1'..=b'9', ..] => {
                // Editors and mail take liberties with the spaces.
                let (layout, row) = (
                    self.layout.get_or_insert_default(),
                    statement[2..].replace(is_space, "").replace('*', "***"),
                );
                let cells: Vec<_> =
                    parts(&row, 3).collect::<Option<_>>().filter(|cells: &Vec<_>| cells.len() == 9)?;
                for (file, cell) in (1..=9).rev().zip(cells).filter(|(_, cell)| *cell != "***") {
                    let kind = csa_kind(cell.strip_prefix(['+', '-'])?)?;
                    *layout.at((file, usize::from(rank - b'0'))) =
                        Some((usize::from(cell.starts_with('-')), kind));
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn end_with(&mut self, word: &str) {
        let turn = self.layout.as_ref().map_or(0, |layout| layout.turn) + self.plies;
        let result = match word {
            "TORYO" | "TIME_UP" | "ILLEGAL_MOVE" | "TSUMI" => Ending::Loss.result(turn),
            "KACHI" => Ending::Win.result(turn),
            "SENNICHITE" | "JISHOGI" | "HIKIWAKE" | "MAX_MOVES" => Ending::Draw.result(turn),
            "+ILLEGAL_ACTION" => Ending::Loss.result(0),
            "-ILLEGAL_ACTION" => Ending::Loss.result(1),
            _ => Ending::Open.result(turn),
        };
        // A game that was broken off may go on.
        self.has_ended = result != Ending::Open.result(turn);
        self.draft.ends_in_foul = word.contains("ILLEGAL");
        self.draft.tags.set("Result", result);
        self.draft.tags.set("Termination", word);
    }
}

/// A text in parts of so many bytes.
fn parts(text: &str, length: usize) -> impl Iterator<Item = Option<&str>> {
    (0..text.len()).step_by(length).map(move |start| text.get(start..start + length))
}
