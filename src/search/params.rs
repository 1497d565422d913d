//! The constants of the search. Margins are in hundredths of a pawn, depths in plies, and reductions in parts of [`PLY`].

use super::tunable::{Tunable, tunable};

pub const PLY: i32 = 1024;
pub const HISTORY_LIMIT: i32 = 16_384;

tunable! {
    aspiration_depth = 5 in 2..=10;
    aspiration_window = 14 in 4..=60;

    reverse_futility_depth = 8 in 0..=16;
    reverse_futility_margin = 68 in 20..=200;
    razor_depth = 3 in 0..=8;
    razor_margin = 280 in 80..=800;

    null_depth = 3 in 1..=8;
    null_reduction = 4 in 1..=8;
    /// A null move is reduced by a ply more for each such lead over beta.
    null_lead = 190 in 50..=600;
    /// From this depth, a null move's cut must be confirmed by real moves.
    null_confirm_depth = 12 in 6..=30;

    probcut_depth = 5 in 5..=12;
    probcut_margin = 190 in 60..=600;

    /// From this depth, a node without a move from the table is searched a ply less.
    no_table_move_depth = 4 in 2..=12;

    late_move_base = 5 in 1..=16;
    futility_depth = 8 in 0..=16;
    futility_base = 160 in 0..=500;
    futility_margin = 95 in 20..=300;
    history_pruning_depth = 4 in 0..=10;
    history_pruning_margin = 3500 in 500..=10_000;
    /// What a quiet move may lose in exchanges, by the square of the depth.
    quiet_loss = 22 in 0..=100;
    /// What a noisy move may lose in exchanges, by depth.
    noisy_loss = 95 in 20..=300;

    singular_depth = 5 in 3..=12;
    double_extension_margin = 22 in 0..=200;
    /// Only for a quiet move.
    triple_extension_margin = 100 in 20..=400;

    reduction_base = 870 in 0..=2048;
    /// Times the logarithms of the depth and of the move's number.
    reduction_slope = 445 in 100..=1024;
    reduction_at_cut_node = 1500 in 0..=3072;
    reduction_not_improving = 700 in 0..=2048;
    /// Where the replies to a node's other moves have often reached beta.
    reduction_after_cuts = 900 in 0..=2048;
    many_cuts = 2 in 0..=8;
    /// In whole plies. Below 0, a late move with much relief is extended.
    least_reduction = -1 in -1..=0;
    /// A move reduced by so many plies gets one back if it raised the evaluation. One that lost the margin loses another.
    hindsight_reduction = 3 in 1..=8;
    hindsight_margin = 80 in 0..=300;
    relief_on_pv = 1024 in 0..=3072;
    relief_for_check = 1024 in 0..=3072;
    relief_for_noisy = 1024 in 0..=3072;
    /// A move's history is divided by this to give its relief.
    history_per_relief = 8 in 2..=32;
    /// A reduced move that beats the best by this much is searched a ply deeper.
    deeper_margin = 50 in 0..=200;

    quiescence_futility = 160 in 0..=500;
    /// Quiescence tries this many captures; more only if they check.
    quiescence_moves = 3 in 1..=10;

    history_per_depth = 280 in 100..=800;
    history_offset = 200 in 0..=400;
    max_history_bonus = 2200 in 500..=5000;
    /// History's bonus for each hundredth of a pawn that a quiet move gains, beyond the loss of the tempo.
    gain_bonus = 14 in 0..=50;
    usual_loss = 30 in 0..=100;
    max_gain_bonus = 1200 in 0..=4000;
    /// The order's bonus for each hundredth of a pawn that a quiet move promises, and for one that checks.
    order_per_move_score = 40 in 0..=120;
    check_order_bonus = 8000 in 0..=24_000;
    /// An entry of correction history is divided by this to give centipawns.
    correction_grain = 220 in 60..=800;
    /// The same for those that go by an army's pieces.
    army_correction_grain = 300 in 60..=1200;

    /// No opponent of a lone seat is expected to lose more than this in an exchange.
    credible_loss = 400 in 0..=1000;
    /// In hundredths: how much of a smaller loss, or of what an even trade costs it, is charged to its move.
    toll_rate = 120 in 0..=400;
    /// A seat that plays alone takes a draw for this much less than it is worth.
    draw_aversion = 300 in 0..=2000;
}

/// An exchange that loses no more than this is as good as even.
pub const FREE_LOSS: i32 = 30;

/// With this lead, the exhaustive search looks for a mate in so many moves, with one node
/// in so many.
pub const MATE_SEARCH_LEAD: i32 = 600;
pub const MATE_SEARCH_MOVES: i32 = 5;
pub const MATE_SEARCH_DIVISOR: u64 = 4;
/// When a mate is asked for, each turn of the search by proof numbers has at least so many nodes.
pub const PROOF_NODES: u64 = 2000;

/// The lead that multiplies a team's odds of winning by e. For a lone seat, the evaluation says.
pub const TEAM_STRENGTH_PER_ODDS: f64 = 600.0;
/// Where points win, rivals are weighed as if they differed so many times less.
pub const PLACING_SOFTNESS: f64 = 1.5;
/// Max-n searches this many moves in full, and as many again for each ply of depth at less.
pub const MAX_N_FULL_MOVES: i32 = 3;
/// Its quiescence lasts a round. It tries this many captures at a node, or answers to a check.
pub const MAX_N_CAPTURES: i32 = 2;
pub const MAX_N_EVASIONS: i32 = 3;
/// Of what max-n promises beyond a round of best-reply search, one part in so many counts.
pub const MAX_N_DOUBT: i32 = 6;
/// So many root moves have playouts, which get so many nodes for each that best-reply search has had.
pub const ENTRANTS: usize = 4;
pub const PLAYOUT_RATIO: u64 = 6;
/// At this depth, best-reply search has as much say as the playouts.
pub const TRUSTED_DEPTH: i32 = 12;
/// The constant of UCT, in shares.
pub const EXPLORATION: f64 = 0.015;
/// A node of the tree gets its second move after so many visits.
pub const FIRST_WIDENING: u32 = 32;
pub const MOST_TREE_NODES: usize = 1 << 17;
/// Where points win: the score for ending last, and what each place above that adds, short of the first.
pub const LAST_PLACE: i32 = -7000;
pub const PLACE: i32 = 1500;

/// With dice, moves after this many are first searched so many plies less.
pub const CHANCE_FULL_MOVES: i32 = 1;
pub const CHANCE_REDUCTION: i32 = 2;
/// A throw isn't searched if the evaluation is outside the window by this much for each ply, of 30,000 for a win.
pub const CHANCE_MARGIN: i32 = 800;
