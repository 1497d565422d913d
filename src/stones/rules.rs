//! A definition of stones, compiled.

use std::collections::BTreeMap;

use anyboard_chess::{Kind, Piece};
use anyboard_core::board::{Along, Bitboard, Board, Cell, TOLERANCE};
use anyboard_core::game::Seat;
use anyboard_definition::{At, Definition, Dialect, Endings, Flaw, Stones};

/// Past any count that a position can have.
const NO_LIMIT: u32 = 2_000_000_000;

pub struct Rules<const W: usize> {
    /// The description, the keys, the connections and how a stone moves.
    pub tables: anyboard_chess::Rules<W>,
    pub stones: Stones,
    pub endings: Endings,
    /// The stone's. It follows that of any walls.
    pub kind: Kind,
    pub cells: Bitboard<W>,
    /// By seat: where a stone may be placed. Empty if nowhere.
    pub zones: [Bitboard<W>; 2],
    pub first: [Bitboard<W>; 2],
    pub has_hands: bool,
    /// Whether no stone moves while one can be placed.
    pub places_first: bool,
    pub stones_move: bool,
    /// By cell: its neighbours by an edge, and by an edge or a corner.
    pub beside: Vec<Bitboard<W>>,
    pub around: Vec<Bitboard<W>>,
    /// By cell: its lines that are long enough to enclose a stone.
    pub rays: Vec<Vec<Vec<Cell>>>,
    /// The same lines, if each keeps one step between the indexes of its cells: that step, and the cells that have it.
    pub strides: Option<Vec<(i32, Bitboard<W>)>>,
    /// By cell: the one that a stone on it rests on, if any.
    pub below: Vec<Option<Cell>>,
    /// Each whole line through the edges, from both ends.
    pub lanes: Vec<Vec<Cell>>,
    pub dialect: Dialect,
    pub repetitions: usize,
    pub quiet_limit: u32,
}

impl<const W: usize> Rules<W> {
    pub fn new(tables: anyboard_chess::Rules<W>, definition: &Definition) -> Result<Self, Flaw> {
        let (board, draws) = (tables.board(), &definition.draws);
        let (stones, kind) =
            (definition.stones.clone().unwrap_or_default(), Kind::new(tables.kinds().count() - 1));
        let pieces = [0, 1].map(|seat| Piece::new(Seat::new(seat), kind));
        let neighbours = |cell, along| board.neighbours(cell, along).into_iter().collect::<Bitboard<W>>();
        let rays = |cell| lines_from(board, cell).filter(|line| line.len() > 1).cloned().collect();
        let first = |seat| {
            stones.first.as_ref().map_or(Ok(Bitboard::EMPTY), |name| tables.zone(definition, seat, name))
        };
        let can_move = |piece, cell| (tables.quiet_span(piece, cell) | tables.attack_span(piece, cell)).any();
        let quiet_limit = u32::from(draws.quiet_plies) + 2 * u32::from(draws.quiet_rounds);
        Ok(Self {
            endings: definition.endings.clone(),
            kind,
            cells: board.cells().collect(),
            zones: pieces.map(|piece| tables.drop_cells(piece)),
            first: [first(Seat::new(0)).at("stones.first")?, first(Seat::new(1)).at("stones.first")?],
            has_hands: definition.drops.is_some() && !stones.endless,
            places_first: definition.drops.as_ref().is_some_and(|drops| !drops.forced.is_empty()),
            stones_move: pieces.iter().any(|&piece| board.cells().any(|cell| can_move(piece, cell))),
            beside: board.cells().map(|cell| neighbours(cell, Along::Orthogonal)).collect(),
            around: board
                .cells()
                .map(|it| neighbours(it, Along::Orthogonal) | neighbours(it, Along::Corner))
                .collect(),
            rays: board.cells().map(rays).collect(),
            strides: strides(board),
            below: board.cells().map(|cell| below(board, cell)).collect(),
            lanes: lanes(board),
            dialect: definition.dialect,
            repetitions: if draws.repetitions == 0 { usize::MAX } else { draws.repetitions },
            quiet_limit: if quiet_limit == 0 { NO_LIMIT } else { quiet_limit },
            stones,
            tables,
        })
    }

    #[inline(always)]
    pub fn stone(&self, seat: Seat) -> Piece {
        Piece::new(seat, self.kind)
    }
}

fn lines_from(board: &Board, cell: Cell) -> impl Iterator<Item = &Vec<Cell>> {
    [Along::Orthogonal, Along::Diagonal].into_iter().flat_map(move |along| board.lines(cell, along))
}

fn strides<const W: usize>(board: &Board) -> Option<Vec<(i32, Bitboard<W>)>> {
    let index = |cell: Cell| cell.index() as i32;
    let lines = || {
        let with_stride = move |cell, line: &[Cell]| Some(index(*line.first()?) - index(cell));
        let from = move |cell| {
            lines_from(board, cell).filter_map(move |line| Some((with_stride(cell, line)?, cell, line)))
        };
        board.cells().flat_map(from)
    };
    let mut strides = BTreeMap::<_, Bitboard<W>>::new();
    for (stride, cell, _) in lines() {
        *strides.entry(stride).or_default() |= Bitboard::single(cell);
    }
    let is_even = |(stride, cell, line): (i32, Cell, &Vec<Cell>)| {
        let leads_back = strides.get(&-stride).is_some_and(|cells| cells.has(line[0]));
        let keeps_stride = (1..).zip(line).all(|(steps, &it)| index(it) == index(cell) + steps * stride);
        stride.abs() < 64 && leads_back && keeps_stride && !strides[&stride].has(line[line.len() - 1])
    };
    lines().all(is_even).then(|| strides.into_iter().collect())
}

fn below(board: &Board, cell: Cell) -> Option<Cell> {
    let is_below = |&other: &Cell| {
        let way = board.offset(other) - board.offset(cell);
        way.y < 0.0 && way.x.abs() < TOLERANCE
    };
    board.neighbours(cell, Along::Orthogonal).into_iter().find(is_below)
}

fn lanes(board: &Board) -> Vec<Vec<Cell>> {
    let lines =
        |cell| board.lines(cell, Along::Orthogonal).iter().map(move |line| [&[cell], &line[..]].concat());
    let is_whole = |lane: &Vec<Cell>| {
        let mut before = board.neighbours(lane[0], Along::Orthogonal).into_iter();
        !before.any(|cell| board.lines(cell, Along::Orthogonal).contains(lane))
    };
    board.cells().flat_map(lines).filter(is_whole).collect()
}
