//! Which turns and reflections of a board leave an ending as it is. They are found from the pieces' moves.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use ahash::RandomState;
use anyboard_core::board::{Board, Cell};
use anyboard_core::game::{Description, Figure, Movement, Reach};
use anyboard_tablebase::Permutation;

/// What a piece does, seen through each of the board's symmetries.
struct Conduct {
    /// A hash of all its moves for each symmetry.
    prints: Vec<u64>,
    /// The kinds that it can turn into in one move.
    promotions: BTreeSet<u8>,
}

pub struct Symmetries {
    /// Missing if the identity is the only symmetry that can be trusted.
    movement: Option<Arc<dyn Movement>>,
    /// The identity first.
    of_board: Vec<Permutation>,
    /// By kind and seat.
    conducts: Vec<[OnceLock<Conduct>; 2]>,
}

fn board_symmetries(board: &Board) -> Vec<Permutation> {
    let mut symmetries = Vec::new();
    for (_, images) in board.symmetries() {
        // On a board of one row, different turns move the cells alike.
        symmetries.extend(Some(images).filter(|it| !symmetries.contains(it)));
    }
    symmetries
}

impl Symmetries {
    pub fn new(description: &Description, movement: Option<Arc<dyn Movement>>) -> Self {
        let conducts = description.kinds.iter().map(|_| Default::default()).collect();
        Self { movement, of_board: board_symmetries(&description.board), conducts }
    }

    /// The symmetries of an ending, and one that goes with exchanging the seats, if any does.
    pub fn of(&self, pieces: &[Figure]) -> (Vec<Permutation>, Option<Permutation>) {
        let Some(movement) = &self.movement else { return (self.of_board[..1].into(), None) };
        let conduct = |piece: Figure| {
            self.conducts[usize::from(piece.kind)][piece.seat().index()]
                .get_or_init(|| self.observe(&**movement, piece))
        };
        // Whatever the pieces may become must be symmetric too.
        let mut all = pieces.to_vec();
        for next in 0.. {
            let Some(&piece) = all.get(next) else { break };
            let promoted = conduct(piece).promotions.iter().map(|&kind| Figure { kind, ..piece });
            all.extend(promoted.filter(|promoted| !all.contains(promoted)).collect::<Vec<_>>());
        }
        let those = |origin: fn(Figure) -> Figure| {
            let holds = |symmetry: usize| {
                all.iter().all(|&piece| conduct(origin(piece)).prints[symmetry] == conduct(piece).prints[0])
            };
            (0..self.of_board.len())
                .filter(|&it| holds(it))
                .map(|it| self.of_board[it].clone())
                .collect::<Vec<_>>()
        };
        (those(|piece| piece), those(Figure::counterpart).into_iter().next())
    }

    fn observe(&self, movement: &dyn Movement, piece: Figure) -> Conduct {
        let hasher = RandomState::with_seeds(1, 2, 3, 4);
        let mut conduct = Conduct { prints: vec![0; self.of_board.len()], promotions: BTreeSet::new() };
        let mut note = |fact: u64, cells: [Cell; 3]| {
            for (print, map) in conduct.prints.iter_mut().zip(&self.of_board) {
                *print = print.wrapping_add(hasher.hash_one((fact, cells.map(|cell| map[cell.index()]))));
            }
        };
        for from in (0..self.of_board[0].len()).map(Cell::new).filter(|&from| movement.may_stand(piece, from))
        {
            note(0, [from; 3]);
            for reach in [Reach::Quiet, Reach::Attack] {
                for way in movement.ways(piece, reach, from) {
                    let arrivals = movement.arrivals(piece, from, way.to, &[]);
                    // The target stands for no piece at all, since it is never watched.
                    for other in way.watched.into_iter().chain([way.to]) {
                        let is_open = movement.is_open(piece, reach, from, way.to, &[other]);
                        note(hasher.hash_one((reach as u8, is_open, &arrivals)), [from, way.to, other]);
                    }
                    conduct.promotions.extend(arrivals);
                }
            }
        }
        conduct
    }
}
