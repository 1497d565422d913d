//! What a move does on the board, found from its text and from the men before and after it.

use std::collections::BTreeMap;

use anyboard_core::board::{Board, Cell};
use anyboard_core::error::Error;
use anyboard_core::game::{Claim, Man, Move, Status};
use anyboard_library::api::Position;
use engine_proto::uci::{Choice, Reply};

use super::describe::cell_names;

/// The reply to `choices`, about these moves or else all.
pub fn replies(position: &Position, texts: &[String]) -> Result<Vec<Reply>, Error> {
    let moves: Vec<_> = match texts {
        [] => position.legal_texts().into_iter().map(|(_, mv)| mv).collect(),
        _ => texts.iter().map(|text| position.read_move(text)).collect::<Result<_, _>>()?,
    };
    let (before, is_chance) = (Stacks::of(position), position.status() == Status::Chance);
    let mut position = position.clone();
    let choices = moves
        .into_iter()
        .map(|mv| Reply::Choice(choice(&mut position, &before, mv, is_chance || Claim::of(mv).is_some())));
    Ok(choices.chain([Reply::ChoicesOk]).collect())
}

/// The reply to `routes`.
pub fn routes(position: &Position) -> Vec<Reply> {
    let board = &position.description().board;
    let mut replies = Vec::new();
    for mv in position.legal_moves() {
        let routes = position.0.routes(mv);
        if routes.len() > 1 {
            let text = position.0.move_text(mv);
            let own = legs(board, &text);
            let others = routes.into_iter().filter(|route| !own.contains(route));
            replies
                .extend(others.map(|it| Reply::Route { text: text.clone(), cells: cell_names(board, it) }));
        }
    }
    replies.push(Reply::RoutesOk);
    replies
}

/// A move's text as one word of a line.
pub fn one_word(text: &str) -> String {
    text.replace(' ', "\u{a0}")
}

/// The men on each cell that has any, from the bottom up.
struct Stacks(BTreeMap<Cell, Vec<Man>>);

impl Stacks {
    fn of(position: &Position) -> Self {
        let mut stacks = BTreeMap::<_, Vec<_>>::new();
        for man in position.men() {
            stacks.entry(man.cell).or_default().push(man);
        }
        Self(stacks)
    }

    fn on(&self, cell: Cell) -> &[Man] {
        self.0.get(&cell).map_or(&[], Vec::as_slice)
    }

    fn count_like(&self, man: &Man) -> usize {
        self.0.values().flatten().filter(|other| is_like(man, other)).count()
    }
}

fn is_like(man: &Man, other: &Man) -> bool {
    (man.seat, man.kind, man.number) == (other.seat, other.kind, other.number)
}

fn choice(position: &mut Position, before: &Stacks, mv: Move, is_off_board: bool) -> Choice {
    let mut choice = Choice::default();
    (choice.text, choice.san) = (position.0.move_text(mv), Some(one_word(&position.0.san(mv))));
    position.0.make(mv);
    let after = Stacks::of(position);
    position.0.unmake();

    let (board, kinds) = (&position.description().board, &position.description().kinds);
    let legs = if is_off_board { Vec::new() } else { legs(board, &choice.text) };
    let path = legs.first().map_or(&[][..], Vec::as_slice);
    let is_changed = |&cell: &Cell| {
        let (old, new) = (before.on(cell), after.on(cell));
        old.len() != new.len() || !old.iter().zip(new).all(|(old, new)| is_like(old, new))
    };
    let changes: Vec<_> = board.cells().filter(is_changed).collect();
    choice.is_pass = !is_off_board && changes.is_empty() && path.first() == path.last() && path.len() != 1;

    let arrival = path.last().and_then(|&cell| after.on(cell).last());
    let new_kind = arrival.filter(|man| after.count_like(man) > before.count_like(man));
    let symbol = new_kind.map(|man| kinds[man.kind].symbol.clone());
    (choice.drop, choice.becomes) = if path.len() == 1 { (symbol, None) } else { (None, symbol) };

    let is_gone = |man: &Man| {
        after.count_like(man) < before.count_like(man)
            && !after.on(man.cell).iter().any(|it| is_like(man, it))
    };
    let is_taken = |&cell: &Cell| path.first() != Some(&cell) && before.on(cell).iter().any(is_gone);
    choice.takes = cell_names(board, changes.iter().copied().filter(is_taken));
    choice.changes = cell_names(board, changes);
    choice.legs = legs.into_iter().map(|leg| cell_names(board, leg)).collect();
    choice
}

/// The cells in each part of a move's text, without what stands before a drop's `@` or after the last cell.
fn legs(board: &Board, text: &str) -> Vec<Vec<Cell>> {
    let cells = |part: &str| {
        let first = board.read_cell(part.rsplit('@').next().unwrap_or(part));
        std::iter::successors(first, |&(_, rest)| board.read_cell(rest)).map(|(cell, _)| cell).collect()
    };
    text.split(',').map(cells).filter(|leg: &Vec<_>| !leg.is_empty()).collect()
}
