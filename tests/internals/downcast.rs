//! From a game of any type back to its own.

/// Evaluates an expression with a name bound to the position inside a `&dyn AnyGame`, if it is of one of
/// these types.
macro_rules! with_type {
    ($any:expr, [$($Type:ty),*], $game:ident => $body:expr) => {{
        let any: &dyn anyboard_search::AnyGame = $any;
        $(if let Some($game) = any.downcast_ref::<$Type>() { Some($body) } else)* { None }
    }};
}

/// As [`with_type!`], for the games of two armies.
macro_rules! with_two_player {
    ($any:expr, $game:ident => $body:expr) => {{
        use anyboard_chess::{Position as P, Variant as V};
        $crate::downcast::with_type!($any, [P<1>, P<2>, P<3>, P<1, V>, P<2, V>, P<6, V>], $game => $body)
    }};
}

/// As [`with_type!`], for the games of more armies.
macro_rules! with_multiplayer {
    ($any:expr, $game:ident => $body:expr) => {{
        use anyboard_chess::{Multiplayer, Position as P};
        $crate::downcast::with_type!($any, [P<1, Multiplayer<1>>, P<2, Multiplayer<2>>, P<3, Multiplayer<3>>, P<6, Multiplayer<6>>], $game => $body)
    }};
}
pub(crate) use with_multiplayer;
pub(crate) use with_two_player;
pub(crate) use with_type;
