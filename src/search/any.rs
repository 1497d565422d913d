//! A position whose game is known only at run time. The call through it is the one dispatch: all within is static.

use std::any::Any;
use std::fmt::Debug;

use anyboard_core::error::Error;
use anyboard_core::game::{
    Description, Diagram, Division, FeatureShape, Game, Held, Move, Note, Perft, PlacedPiece, Play, Refereed,
    Seat, Seats, Status,
};
use anyboard_eval::term_weights::TermWeights;

use crate::{Analysis, Approach, Control, Event, Limits, Mode, Portrait, Searcher, Solution};

/// A game in which the engine can find a move: by search, or by a method of the game's own.
pub trait Analysed: Game {
    /// Builds whatever the game needs, so that its next analysis starts at once.
    fn prepare(&self, searcher: &mut Searcher);

    /// The evaluation without any search, for the seat to move.
    fn evaluate(&self, searcher: &mut Searcher) -> i32;

    /// Missing if the game can have no net.
    fn feature_shape(&self) -> Option<FeatureShape> {
        None
    }

    /// Whether the game is worked out exactly, and not searched.
    fn is_solved(&self) -> bool {
        false
    }

    /// Empty unless [`Self::is_solved`].
    fn solution(&self) -> Solution {
        Solution::default()
    }

    fn term_weights(&self, _searcher: &mut Searcher) -> Option<TermWeights> {
        None
    }

    fn portrait(&self, _searcher: &mut Searcher, _best: Move) -> Option<Portrait> {
        None
    }

    fn analyse(
        &self,
        searcher: &mut Searcher,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Event),
    ) -> Analysis;
}

impl<G: Game + Approach> Analysed for G {
    fn prepare(&self, searcher: &mut Searcher) {
        searcher.prepare(self, Mode::Auto);
    }

    fn evaluate(&self, searcher: &mut Searcher) -> i32 {
        searcher.evaluate(self)
    }

    fn feature_shape(&self) -> Option<FeatureShape> {
        Some(anyboard_core::game::Tactics::feature_shape(self))
    }

    fn term_weights(&self, searcher: &mut Searcher) -> Option<TermWeights> {
        searcher.term_weights(self)
    }

    fn portrait(&self, searcher: &mut Searcher, best: Move) -> Option<Portrait> {
        searcher.portrait(self, best)
    }

    fn analyse(
        &self,
        searcher: &mut Searcher,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Event),
    ) -> Analysis {
        searcher.search(self, limits, control, report)
    }
}

/// Hides the type of a game.
pub fn erased<G: Analysed>(game: G) -> Box<dyn AnyGame> {
    Box::new(Refereed::new(game))
}

/// Declares [`AnyGame`]. The first list of methods is passed on to [`Refereed`], and the second to the
/// traits that document them.
macro_rules! any_game {
    (
        [$($refereed:ident($($given:ident: $Given:ty),*) -> $Ruling:ty;)*]
        [$($Trait:ident::$name:ident($($argument:ident: $Type:ty),*) $(-> $Result:ty)?;)*]
    ) => {
        /// [`Analysed`] as a trait object.
        pub trait AnyGame: Any + Debug + Send + Sync {
            $(fn $refereed(&self, $($given: $Given),*) -> $Ruling;)*
            $(fn $name(&self, $($argument: $Type),*) $(-> $Result)?;)*
            fn boxed(&self) -> Box<dyn AnyGame>;
            fn make(&mut self, mv: Move);
            fn unmake(&mut self);
            fn with_fen(&self, text: &str) -> Result<Box<dyn AnyGame>, Error>;
            fn arranged(&self, pieces: &[PlacedPiece], hands: &[Held], turn: Seat) -> Result<Box<dyn AnyGame>, Error>;
            fn set_out(&self, pieces: &[PlacedPiece], turn: Seat) -> Option<Box<dyn AnyGame>>;
            fn after_dead_king_step(&self, text: &str) -> Option<(Box<dyn AnyGame>, Seat)>;
            fn divide(&self, perft: &Perft, depth: u32) -> Result<Division, Error>;
        }

        impl<G: Analysed> AnyGame for Refereed<G> {
            $(fn $refereed(&self, $($given: $Given),*) -> $Ruling { Refereed::$refereed(self, $($given),*) })*

            $(fn $name(&self, $($argument: $Type),*) $(-> $Result)? { $Trait::$name(&self.game, $($argument),*) })*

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

            fn arranged(&self, pieces: &[PlacedPiece], hands: &[Held], turn: Seat) -> Result<Box<dyn AnyGame>, Error> {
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
    };
}

any_game! {
    [
        is_legal(mv: Move) -> bool;
        legal_moves() -> Vec<Move>;
        plies() -> usize;
        status() -> Status;
        is_stopped() -> bool;
        seats_out() -> Seats;
        move_text(mv: Move) -> String;
        san(mv: Move) -> String;
        explain(mv: Move) -> Option<String>;
        read_move(text: &str) -> Result<Move, Error>;
    ]
    [
        Play::description() -> &Description;
        Play::turn() -> Seat;
        Play::key() -> u64;
        Play::tablebase_position(most_pieces: usize) -> Option<anyboard_core::game::TablebasePosition>;
        Game::movement() -> Option<std::sync::Arc<dyn anyboard_core::game::Movement>>;
        Game::player() -> Seat;
        Game::counters() -> Option<[u32; 2]>;
        Game::pieces() -> Vec<PlacedPiece>;
        Game::hands() -> Vec<Held>;
        Game::notes() -> Vec<Note>;
        Game::passed_cell() -> Option<anyboard_core::board::Cell>;
        Game::checked_cells() -> Vec<anyboard_core::board::Cell>;
        Game::attacks(piece: &PlacedPiece) -> Vec<anyboard_core::board::Cell>;
        Game::diagram(kind: usize) -> Option<Diagram>;
        Game::routes(mv: Move) -> Vec<Vec<anyboard_core::board::Cell>>;
        Game::odds(mv: Move) -> u32;
        Game::fen() -> String;
        Analysed::prepare(searcher: &mut Searcher);
        Analysed::evaluate(searcher: &mut Searcher) -> i32;
        Analysed::is_solved() -> bool;
        Analysed::solution() -> Solution;
        Analysed::feature_shape() -> Option<FeatureShape>;
        Analysed::term_weights(searcher: &mut Searcher) -> Option<TermWeights>;
        Analysed::portrait(searcher: &mut Searcher, best: Move) -> Option<Portrait>;
        Analysed::analyse(searcher: &mut Searcher, limits: &Limits, control: &Control, report: &mut dyn FnMut(Event)) -> Analysis;
    ]
}

impl dyn AnyGame {
    pub fn downcast_ref<G: Game>(&self) -> Option<&G> {
        (self as &dyn Any).downcast_ref().map(|refereed: &Refereed<G>| &refereed.game)
    }
}

impl Clone for Box<dyn AnyGame> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}
