//! The positions just after a step past a piece that may take en passant. They are nodes that no table stores.
//!
//! Only an ending with one piece beside each king has any, so they are the third and the fourth.

use anyboard_core::board::Cell;
use anyboard_core::game::{Movement, Reach, Seat};
use anyboard_tablebase::{Cells, Layout};

/// A step, with the cell of the taker, who is to move.
pub struct Passing {
    pub victim: usize,
    pub from: u16,
    pub to: u16,
    pub taker_cell: u16,
    pub passed: Vec<u16>,
}

impl Passing {
    pub fn taker(&self) -> usize {
        other_of(self.victim)
    }
}

fn other_of(piece: usize) -> usize {
    2 + 3 - piece
}

pub struct Passings<'a> {
    layout: &'a Layout,
    all: Vec<Passing>,
    /// The numbers of those that end with the pieces on some cells and a seat to move. Empty if there are none.
    by_place: Vec<Vec<u32>>,
}

impl<'a> Passings<'a> {
    pub fn new(movement: &dyn Movement, layout: &'a Layout) -> Self {
        let (pieces, domains) = (layout.pieces(), &layout.plan.domains);
        let mut passings = Self { layout, all: Vec::new(), by_place: Vec::new() };
        for victim in (2..4).filter(|_| pieces.len() == 4 && pieces[2].seat != pieces[3].seat) {
            let taker = other_of(victim);
            if !movement.takes_en_passant(pieces[taker], pieces[victim]) {
                continue;
            }
            let cell = |number: u16| Cell::new(number.into());
            let attacks: Vec<_> = domains[taker]
                .iter()
                .map(|&it| (it, movement.ways(pieces[taker], Reach::Attack, cell(it))))
                .collect();
            for &from in &domains[victim] {
                let steps = movement.ways(pieces[victim], Reach::Quiet, cell(from)).into_iter();
                for step in steps.filter(|step| {
                    movement
                        .arrivals(pieces[victim], cell(from), step.to, pieces)
                        .contains(&pieces[victim].kind)
                }) {
                    for (taker_cell, _) in attacks
                        .iter()
                        .filter(|(_, ways)| ways.iter().any(|way| step.watched.contains(&way.to)))
                    {
                        let passed = step.watched.iter().map(|cell| cell.index() as u16).collect();
                        passings.add(Passing {
                            victim,
                            from,
                            to: step.to.index() as u16,
                            taker_cell: *taker_cell,
                            passed,
                        });
                    }
                }
            }
        }
        passings
    }

    fn add(&mut self, passing: Passing) {
        self.by_place.resize(2 * self.layout.cells().pow(2), Vec::new());
        let (cells, turn) = self.arrange([0; 2], &passing);
        let place = self.place(cells, turn);
        self.by_place[place].push(self.all.len() as u32);
        self.all.push(passing);
    }

    fn arrange(&self, [first, second]: [u16; 2], passing: &Passing) -> (Cells, Seat) {
        let mut cells = [first, second, 0, 0];
        (cells[passing.victim], cells[passing.taker()]) = (passing.to, passing.taker_cell);
        (cells, self.layout.pieces()[passing.taker()].seat())
    }

    #[inline(always)]
    fn place(&self, cells: Cells, turn: Seat) -> usize {
        (turn.index() * self.layout.cells() + usize::from(cells[2])) * self.layout.cells()
            + usize::from(cells[3])
    }

    pub fn nodes(&self) -> usize {
        self.layout.slots() * self.all.len()
    }

    /// The steps that may have led to stored cells, each with its node.
    #[inline(always)]
    pub fn ending_in(&self, cells: Cells, turn: Seat) -> impl Iterator<Item = (u32, &Passing)> + Clone {
        let numbers = self.by_place.get(self.place(cells, turn)).map_or(&[][..], Vec::as_slice);
        numbers.iter().map(move |&number| {
            let first = self.layout.len() as u32 + self.layout.slot_of(cells) * self.all.len() as u32;
            (first + number, &self.all[number as usize])
        })
    }

    /// For a node past the layout's. Missing if two pieces share a cell, or one stands where the step began.
    pub fn position(&self, node: u32) -> Option<(Cells, Seat, &Passing)> {
        let number = node as usize - self.layout.len();
        let passing = &self.all[number % self.all.len()];
        let (cells, turn) = self.arrange(self.layout.pair_of(number / self.all.len()), passing);
        let are_apart = (1..cells.len()).all(|piece| !cells[..piece].contains(&cells[piece]));
        (are_apart && !cells.contains(&passing.from)).then_some((cells, turn, passing))
    }
}
