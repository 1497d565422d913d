//! Move text, and the reasons for captures.

use anyboard_core::board::Cell;
use anyboard_core::game::{Game, Move, Note, Play};
use anyboard_core::sort::sort_by_key;

use super::capture::{Fall, Way};
use super::fen::layers_text;
use super::field::{self, Shape};
use super::state::{decode, encode};
use super::{Counter, Rithmomachia, Victory};
use crate::kit::text::{self, joined};

impl Rithmomachia {
    pub(super) fn name(&self, cell: usize) -> &str {
        self.description().board.name(Cell::new(cell))
    }

    /// What a legal move takes, in the order of the cells. Each layer is there once.
    fn falls(&self, mv: Move) -> Vec<Fall> {
        let ((from, to), mut falls) = (decode(mv), Vec::<Fall>::new());
        self.now.falls(from, to, self.rules.has_assault, &mut |fall| {
            let known =
                falls.iter().filter(|it| it.cell == fall.cell).fold(0, |layers, it| layers | it.layers);
            falls.extend((fall.layers & !known != 0).then_some(fall));
        });
        sort_by_key(&mut falls, |fall| fall.cell);
        falls
    }

    pub(super) fn victims(&self, mv: Move) -> Vec<usize> {
        let mut cells: Vec<_> = self.falls(mv).iter().map(|fall| fall.cell).collect();
        cells.dedup();
        cells
    }

    fn write_reason(&self, fall: Fall) -> String {
        let (victim, number) = (self.now.at(fall.cell), fall.number.unwrap_or_default());
        let what = match victim.is_pyramid() {
            false => self.rules.counter_text(victim),
            true if fall.layers == victim.all_layers() => "the pyramid".into(),
            true => format!("layer {number}"),
        };
        let why = match fall.way {
            Way::Encounter => format!("encounter, {number} = {number}"),
            Way::Ambush(x, sign, y) => format!("ambush, {x} {sign} {y} = {number}"),
            Way::Assault(x, cells) => format!("assault, {x} × {cells} cells = {number}"),
            Way::Siege => "siege".into(),
        };
        format!("{what} on {} by {why}", self.name(fall.cell))
    }

    pub(super) fn write_reasons(&self, mv: Move) -> String {
        let mut reasons: Vec<_> = self.falls(mv).into_iter().map(|fall| self.write_reason(fall)).collect();
        if let Victory::Proper(triumph) = self.rules.victory {
            let ((from, to), mut after) = (decode(mv), self.now);
            after.shift(from, to, self.rules.has_assault);
            let numbers = triumph.made(&after, after.at(to), from, to);
            reasons.extend(numbers.map(|numbers| format!("triumph of {}", triumph.explain(&numbers))));
        }
        reasons.join("; ")
    }

    pub(super) fn write_notes(&self) -> Vec<Note> {
        let of_both = |fact: &dyn Fn(usize) -> String| joined([0, 1].map(fact), " ");
        let pyramid = |side| {
            let cell =
                field::members(self.now.of(anyboard_core::game::Seat::new(side)) & self.now.pyramids).next();
            cell.map_or("gone".into(), |cell| layers_text(self.now.at(cell)))
        };
        let mut notes = vec![Note { name: "pyramid", text: of_both(&pyramid) }];
        if let Victory::Common(_, targets) = self.rules.victory {
            for (index, name) in ["men", "sum", "digits"].into_iter().enumerate() {
                let target = targets.all()[index];
                let text = of_both(&|side| format!("{}/{target}", self.now.takings[side].all()[index]));
                notes.extend((target > 0).then_some(Note { name, text }));
            }
        }
        notes
    }

    /// The legal move that a text means, or why there is none.
    pub(super) fn find_move(&self, typed: &str) -> Result<Move, String> {
        if self.count_moves() == 0 {
            return Err("the game is over".into());
        }
        let path = text::path(&self.description().board, &text::bare(typed)).unwrap_or_default();
        let &[from, to, ref named @ ..] = &path[..] else {
            return Err("a move is two cells, such as c6d7, and perhaps its victims, as in d9e10xf11".into());
        };
        text::own_piece(self.description(), from, self.now.get(from).map(Counter::seat), self.turn())?;
        let (mv, mut named) = (encode(from, to), named.to_vec());
        named.sort_unstable();
        let reaches = |shape: Shape| {
            field::has(self.now.moving_as(shape), from) && shape.is_clear(from, to, self.now.occupied())
        };
        match self.is_legal(mv) {
            true if named.is_empty() || named == self.victims(mv) => Ok(mv),
            true => Err(format!("those are not its victims: it is {}", self.san(mv))),
            false if field::has(self.now.enemies(), to) && Shape::of_march(from, to).is_some_and(reaches) => {
                Err(format!(
                    "no encounter or ambush takes all of {}",
                    self.rules.counter_text(self.now.at(to))
                ))
            }
            false => Err(format!("the piece on {} cannot go to {}", self.name(from), self.name(to))),
        }
    }
}
