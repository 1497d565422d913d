//! A position whose game is known only at run time. The call through it is the one dispatch: all within is static.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use anyboard_core::board::Cell;
use anyboard_core::error::Error;
use anyboard_core::game::{
    Description, Diagram, Division, FeatureShape, Game, Held, Move, Movement, Note, Perft, PlacedPiece,
    Refereed, Seat, Seats, Status, TablebasePosition,
};
use anyboard_eval::Trace;
use anyboard_eval::term_weights::TermWeights;

use crate::{Analysed, Analysis, Control, Event, Limits, Observation, Proved, Searcher, Solution};

/// Hides the type of a game.
pub fn erased<G: Analysed>(game: G) -> Box<dyn AnyGame> {
    Box::new(Refereed::new(game))
}

/// Declares a trait whose methods are those of the same names in [`Refereed`] or, after `game.`, in the game's own
/// traits, which document them. So are those after `search.`, which are most of the code of a game: the build of
/// WebAssembly that only knows the rules leaves them out.
macro_rules! forward {
    ($(#[$doc:meta])* $Trait:ident { $(fn $($part:ident).+($($argument:ident: $Type:ty),*) -> $Answer:ty;)* }) => {
        $(#[$doc])*
        pub trait $Trait {
            $(forward!(@declare $($part)+ ($($argument: $Type),*) $Answer);)*
        }

        impl<G: Analysed> $Trait for Refereed<G> {
            $(forward!(@define $($part)+ ($($argument: $Type),*) $Answer);)*
        }
    };
    (@declare game $name:ident $($rest:tt)*) => { forward!(@declare $name $($rest)*); };
    (@declare search $name:ident $($rest:tt)*) => { forward!(@declare $name $($rest)*); };
    (@declare $name:ident ($($argument:ident: $Type:ty),*) $Answer:ty) => {
        fn $name(&self, $($argument: $Type),*) -> $Answer;
    };
    (@define game $name:ident ($($argument:ident: $Type:ty),*) $Answer:ty) => {
        fn $name(&self, $($argument: $Type),*) -> $Answer { self.game.$name($($argument),*) }
    };
    (@define search $name:ident ($($argument:ident: $Type:ty),*) $Answer:ty) => {
        fn $name(&self, $($argument: $Type),*) -> $Answer {
            if cfg!(rules_only) { unreachable!("this build cannot search") } else { self.game.$name($($argument),*) }
        }
    };
    (@define $name:ident ($($argument:ident: $Type:ty),*) $Answer:ty) => {
        fn $name(&self, $($argument: $Type),*) -> $Answer { Refereed::$name(self, $($argument),*) }
    };
}

forward! {
    /// Who may do what.
    AnyRules {
        fn is_legal(mv: Move) -> bool;
        fn legal_moves() -> Vec<Move>;
        fn plies() -> usize;
        fn status() -> Status;
        fn is_stopped() -> bool;
        fn seats_out() -> Seats;
        fn game.turn() -> Seat;
        fn game.player() -> Seat;
        fn game.key() -> u64;
        fn game.counters() -> Option<[u32; 2]>;
        fn game.passed_cell() -> Option<Cell>;
        fn game.unmoved_cells() -> Vec<Cell>;
        fn game.has_winning_material(seat: Seat) -> bool;
        fn game.odds(mv: Move) -> u32;
    }
}

forward! {
    /// Moves and positions as text.
    AnyNotation {
        fn move_text(mv: Move) -> String;
        fn san(mv: Move) -> String;
        fn explain(mv: Move) -> Option<String>;
        fn read_move(text: &str) -> Result<Move, Error>;
        fn game.has_fixed_text(mv: Move) -> bool;
        fn game.fen() -> String;
    }
}

forward! {
    /// What a picture shows.
    AnyDisplay {
        fn game.description() -> &Description;
        fn game.pieces() -> Vec<PlacedPiece>;
        fn game.hands() -> Vec<Held>;
        fn game.notes() -> Vec<Note>;
        fn game.checked_cells() -> Vec<Cell>;
        fn game.attacks(piece: &PlacedPiece) -> Vec<Cell>;
        fn game.diagram(kind: usize) -> Option<Diagram>;
        fn game.routes(mv: Move) -> Vec<Vec<Cell>>;
    }
}

forward! {
    /// Search, and exact answers.
    AnyAnalysis {
        fn search.prepare(searcher: &mut Searcher) -> ();
        fn search.evaluate(searcher: &mut Searcher) -> i32;
        fn search.trace(searcher: &mut Searcher) -> Option<(i32, Trace)>;
        fn search.kind_values(searcher: &mut Searcher) -> Vec<i32>;
        fn search.analyse(searcher: &mut Searcher, limits: &Limits, control: &Control, report: &mut dyn FnMut(Event)) -> Analysis;
        fn search.mate_by_checks(searcher: &mut Searcher, must_stop: &mut dyn FnMut() -> bool) -> Proved;
        fn game.is_solved() -> bool;
        fn game.solution() -> Solution;
        fn game.tablebase_position(most_pieces: usize) -> Option<TablebasePosition>;
        fn game.movement() -> Option<Arc<dyn Movement>>;
    }
}

forward! {
    /// What a net learns from.
    AnyTraining {
        fn game.feature_shape() -> Option<FeatureShape>;
        fn search.term_weights(searcher: &mut Searcher) -> Option<TermWeights>;
        fn search.observation(searcher: &mut Searcher, best: Move) -> Option<Observation>;
    }
}

/// [`Analysed`] as a trait object. Its own methods are those that change a position or make another.
pub trait AnyGame:
    AnyRules + AnyNotation + AnyDisplay + AnyAnalysis + AnyTraining + Any + Debug + Send + Sync
{
    fn boxed(&self) -> Box<dyn AnyGame>;
    fn make(&mut self, mv: Move);
    fn unmake(&mut self);
    fn with_fen(&self, text: &str) -> Result<Box<dyn AnyGame>, Error>;
    fn arranged(&self, pieces: &[PlacedPiece], hands: &[Held], turn: Seat)
    -> Result<Box<dyn AnyGame>, Error>;
    fn set_out(&self, pieces: &[PlacedPiece], turn: Seat) -> Option<Box<dyn AnyGame>>;
    fn after_dead_king_step(&self, text: &str) -> Option<(Box<dyn AnyGame>, Seat)>;
    fn divide(&self, perft: &Perft, depth: u32) -> Result<Division, Error>;
}

impl<G: Analysed> AnyGame for Refereed<G> {
    fn boxed(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }

    fn make(&mut self, mv: Move) {
        Refereed::make(self, mv);
    }

    fn unmake(&mut self) {
        Refereed::unmake(self);
    }

    fn with_fen(&self, text: &str) -> Result<Box<dyn AnyGame>, Error> {
        self.game.with_fen(text).map(erased)
    }

    fn arranged(
        &self,
        pieces: &[PlacedPiece],
        hands: &[Held],
        turn: Seat,
    ) -> Result<Box<dyn AnyGame>, Error> {
        self.game.arranged(pieces, hands, turn).map(erased)
    }

    fn set_out(&self, pieces: &[PlacedPiece], turn: Seat) -> Option<Box<dyn AnyGame>> {
        self.game.set_out(pieces, turn).map(erased)
    }

    fn after_dead_king_step(&self, text: &str) -> Option<(Box<dyn AnyGame>, Seat)> {
        self.game.after_dead_king_step(text).map(|(game, seat)| (erased(game), seat))
    }

    fn divide(&self, perft: &Perft, depth: u32) -> Result<Division, Error> {
        if self.is_stopped() {
            return Ok(Division { total: Some(u64::from(depth == 0)), moves: Vec::new() });
        }
        perft.divide(&self.game, depth)
    }
}

impl dyn AnyGame {
    /// For tests of one game's own code.
    pub fn downcast_ref<G: Game>(&self) -> Option<&G> {
        (self as &dyn Any).downcast_ref().map(|refereed: &Refereed<G>| &refereed.game)
    }
}

impl Clone for Box<dyn AnyGame> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}
