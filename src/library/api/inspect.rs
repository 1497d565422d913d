//! What a GUI shows of a position.

use anyboard_core::board::Cell;
use anyboard_core::game::{Description, Held, PlacedPiece, Seat, Seats, Status};

use super::Position;

impl Position {
    /// What stays the same throughout the game: its board, seats and kinds of piece.
    ///
    /// ```
    /// let position = anyboard::Position::start("glinski")?;
    /// let board = &position.description().board;
    /// let tile = board.tile(board.find("f6").unwrap());
    /// assert_eq!(tile.outline.len(), 6);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn description(&self) -> &Description {
        self.0.description()
    }

    /// Whose turn it is, or that the dice are due, or how the game ended.
    ///
    /// ```
    /// let position = anyboard::Position::start("chaturaji")?;
    /// assert_eq!(position.status(), anyboard::Status::Chance);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// The seat that chooses the next move, or makes the next throw.
    ///
    /// ```
    /// let position = anyboard::Position::start("chess")?;
    /// assert_eq!(position.description().seat(position.player()).name, "White");
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn player(&self) -> Seat {
        self.0.player()
    }

    /// The seats that will get no more turns.
    ///
    /// ```
    /// let mut position = anyboard::Position::start("three-player")?;
    /// position.play_text("resign:b")?;
    /// assert_eq!(position.seats_out().len(), 1);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn seats_out(&self) -> Seats {
        self.0.seats_out()
    }

    /// What stands on the board. The pieces of a stack come from the bottom up.
    ///
    /// ```
    /// let position = anyboard::Position::start("chess")?;
    /// let game = position.description();
    /// let piece = position.pieces().into_iter().find(|piece| game.board.name(piece.cell) == "d1").unwrap();
    /// assert_eq!(game.kinds[piece.kind].name, "queen");
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn pieces(&self) -> Vec<PlacedPiece> {
        self.0.pieces()
    }

    /// The pieces that are off the board, ready to be dropped.
    ///
    /// ```
    /// let mut position = anyboard::Position::start("crazyhouse")?;
    /// for text in ["e4", "d5", "exd5"] {
    ///     position.play_text(text)?;
    /// }
    /// assert_eq!(position.hands()[0].count, 1);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn hands(&self) -> Vec<Held> {
        self.0.hands()
    }

    /// The cells of the kings that are in check.
    ///
    /// ```
    /// let position = anyboard::Position::start("chess")?;
    /// let checked = position.with_fen("R6k/8/8/8/8/8/8/4K3 b")?.checked_cells();
    /// assert_eq!(position.description().board.name(checked[0]), "h8");
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn checked_cells(&self) -> Vec<Cell> {
        self.0.checked_cells()
    }

    /// How many moves can be undone.
    ///
    /// ```
    /// let mut position = anyboard::Position::start("chess")?;
    /// position.play_text("e4")?;
    /// assert_eq!(position.plies(), 1);
    /// # Ok::<(), anyboard::Error>(())
    /// ```
    pub fn plies(&self) -> usize {
        self.0.plies()
    }
}
