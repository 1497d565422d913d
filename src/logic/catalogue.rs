//! The logic games. A name may end in a size, as in `dawson-14`, `queen-corner-12x10` or `knight-walk-hex91`.

use anyboard_core::error::Error;
use anyboard_search::{
    Analysed, Analysis, AnyGame, BestPlay, Control, Event, Limits, Searcher, Solution, erased,
};
use anyboard_tablebase::Value;

use crate::solve::player;
use crate::{Position, Puzzle};

pub fn names() -> Vec<&'static str> {
    Puzzle::ALL.map(Puzzle::name).into()
}

/// The start, if the name is a logic game's.
pub fn load(name: &str) -> Option<Result<Box<dyn AnyGame>, Error>> {
    let (puzzle, size) = Puzzle::split_name(name)?;
    let size = size.map_or_else(|| Ok(puzzle.usual_size()), |size| puzzle.read_size(&size));
    Some(size.map_err(Error::UnknownGame).and_then(|size| Position::start(puzzle, &size).map(erased)))
}

impl Analysed for Position {
    fn prepare(&self, _: &mut Searcher) {
        player::solved(self);
    }

    fn evaluate(&self, _: &mut Searcher) -> i32 {
        player::evaluate(self)
    }

    fn is_solved(&self) -> bool {
        true
    }

    fn solution(&self) -> Solution {
        let best_play = |value: Value| BestPlay { winner: player::winner(self, value), plies: value.plies() };
        let (grid, arrivals) = (self.rules().grid(), player::solved(self).arrivals(self.state()));
        Solution {
            moves: player::options(self).into_iter().map(|(mv, value)| (mv, best_play(value))).collect(),
            cells: grid
                .cells()
                .filter_map(|cell| Some((grid.cell_name(cell), best_play(arrivals(cell)?))))
                .collect(),
        }
    }

    fn analyse(
        &self,
        _: &mut Searcher,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Event),
    ) -> Analysis {
        let analysis = player::analyse(self, limits, control);
        report(Event::Iteration(&analysis));
        analysis
    }
}
