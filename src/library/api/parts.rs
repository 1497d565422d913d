//! What a move does on the board, found from its text and from the pieces before and after it.

use std::collections::BTreeMap;

use anyboard_core::board::{Board, Cell};
use anyboard_core::game::{Claim, Move, PlacedPiece, Status};

use super::Position;

/// A move as a GUI draws it. A throw of the dice has no parts.
///
/// ```
/// let position = anyboard::Position::start("chess")?.with_fen("4k3/8/8/8/8/8/8/4K2R w K")?;
/// let parts = position.parts(position.read_move("O-O")?).unwrap();
/// assert_eq!((parts.changes.len(), parts.captures.len()), (4, 0));
/// # Ok::<(), anyboard::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveParts {
    /// For each piece that the player moves, the cell where it starts and each that it lands on. A drop has only
    /// its target.
    pub legs: Vec<Vec<Cell>>,
    /// It only gives up the turn.
    pub is_pass: bool,
    /// The kind of piece that it brings onto the board.
    pub drop: Option<usize>,
    /// The kind that the moved piece turns into.
    pub promotion: Option<usize>,
    /// Where it captures.
    pub captures: Vec<Cell>,
    /// Every cell that looks different afterwards, such as the rook's two in castling.
    pub changes: Vec<Cell>,
}

impl Position {
    /// What a move does on the board, if it is legal.
    ///
    /// ```
    /// let position = anyboard::Position::start("chess")?;
    /// let position = position.with_fen("r6k/1P6/8/8/8/8/8/4K3 w")?;
    /// let (game, parts) = (position.description(), position.parts(position.read_move("bxa8=N")?).unwrap());
    /// let path: Vec<_> = parts.legs[0].iter().map(|&cell| game.board.name(cell)).collect();
    /// assert_eq!(path, ["b7", "a8"]);
    /// assert_eq!(parts.captures, [parts.legs[0][1]]);
    /// assert_eq!(game.kinds[parts.promotion.unwrap()].name, "knight");
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn parts(&self, mv: Move) -> Option<MoveParts> {
        self.is_legal(mv).then(|| self.parts_of(&[mv]).remove(0))
    }

    /// The moves must be legal.
    #[doc(hidden)]
    pub fn parts_of(&self, moves: &[Move]) -> Vec<MoveParts> {
        let (before, is_chance, mut position) =
            (Stacks::of(self), self.status() == Status::Chance, self.clone());
        moves
            .iter()
            .map(|&mv| parts(&mut position, &before, mv, is_chance || Claim::of(mv).is_some()))
            .collect()
    }
}

/// The pieces on each cell that has any, from the bottom up.
struct Stacks(BTreeMap<Cell, Vec<PlacedPiece>>);

impl Stacks {
    fn of(position: &Position) -> Self {
        let mut stacks = BTreeMap::<_, Vec<_>>::new();
        for piece in position.pieces() {
            stacks.entry(piece.cell).or_default().push(piece);
        }
        Self(stacks)
    }

    fn on(&self, cell: Cell) -> &[PlacedPiece] {
        self.0.get(&cell).map_or(&[], Vec::as_slice)
    }

    fn count_like(&self, piece: &PlacedPiece) -> usize {
        self.0.values().flatten().filter(|other| is_like(piece, other)).count()
    }
}

fn is_like(piece: &PlacedPiece, other: &PlacedPiece) -> bool {
    (piece.seat, piece.kind, piece.number) == (other.seat, other.kind, other.number)
}

fn parts(position: &mut Position, before: &Stacks, mv: Move, is_off_board: bool) -> MoveParts {
    position.make(mv);
    let after = Stacks::of(position);
    position.unmake();

    let board = &position.description().board;
    let legs = if is_off_board { Vec::new() } else { legs(board, &position.text_of(mv)) };
    let path = legs.first().map_or(&[][..], Vec::as_slice);
    let is_changed = |&cell: &Cell| {
        let (old, new) = (before.on(cell), after.on(cell));
        old.len() != new.len() || !old.iter().zip(new).all(|(old, new)| is_like(old, new))
    };
    let changes: Vec<_> = board.cells().filter(is_changed).collect();
    let is_pass = !is_off_board && changes.is_empty() && path.first() == path.last() && path.len() != 1;

    let arrival = path.last().and_then(|&cell| after.on(board.twin(cell).unwrap_or(cell)).last());
    let new_kind =
        arrival.filter(|piece| after.count_like(piece) > before.count_like(piece)).map(|piece| piece.kind);
    // A piece that turns others into its like stays what it is.
    let is_another =
        |&kind: &usize| path.first().is_some_and(|&from| before.on(from).iter().all(|it| it.kind != kind));
    let (drop, promotion) =
        if path.len() == 1 { (new_kind, None) } else { (None, new_kind.filter(is_another)) };

    let is_gone = |piece: &PlacedPiece| {
        after.count_like(piece) < before.count_like(piece)
            && !after.on(piece.cell).iter().any(|it| is_like(piece, it))
    };
    let is_taken = |&cell: &Cell| path.first() != Some(&cell) && before.on(cell).iter().any(is_gone);
    let captures = changes.iter().copied().filter(is_taken).collect();
    MoveParts { legs, is_pass, drop, promotion, captures, changes }
}

/// The cells in each part of a move's text, without what stands before a drop's `@` or after the last cell.
fn legs(board: &Board, text: &str) -> Vec<Vec<Cell>> {
    let cells = |part: &str| {
        let first = board.read_cell(part.rsplit('@').next().unwrap_or(part));
        std::iter::successors(first, |&(_, rest)| board.read_cell(rest)).map(|(cell, _)| cell).collect()
    };
    text.split(',').map(cells).filter(|leg: &Vec<_>| !leg.is_empty()).collect()
}
