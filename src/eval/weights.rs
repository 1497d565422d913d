//! Every constant of the derived evaluation. None belongs to one game or board.

use anyboard_core::assets::net_file;

use super::tapered::{Tapered, tapered};
use super::tunable::{Tunable, weights};

const NOTHING: Tapered = level(0);

const fn level(weight: i32) -> Tapered {
    tapered(weight, weight)
}

// `anyboard tune` fits these: see docs/guide/nets.md.
weights! {
    // Piece values. A piece's power is the number of cells that it expects to reach, on a board where
    // a king reaches as many as in chess.

    /// For ten units of power, and for a hundred of its square.
    value_per_power: Tapered = tapered(573, 583);
    value_per_power_squared: Tapered = tapered(70, 133);
    /// In thousandths, what a piece that can reach no cell at all would lose. One bound to half the board loses half of it.
    bound_loss: i32 = 231;
    /// For two pieces of a bound kind that cover different cells.
    bound_pair: Tapered = tapered(40, 61);
    pawn: Tapered = tapered(84, 101);
    /// What a pawn is worth less if it promotes to nothing rather than to a queen.
    pawn_prize: Tapered = tapered(1, -7);
    /// In hundredths, how much less its advance then counts.
    move_score_loss: i32 = 126;
    /// A piece in hand is worth so many hundredths of one on the board, and so much more.
    held: [i32; 2] = [85, 44];

    // Cell tables. Centrality runs from -1 at the rim to 1 at the centre.

    /// For reaching twice the average from this cell.
    cell_power: Tapered = tapered(13, 17);
    /// By tier: light, medium, heavy.
    centrality: [Tapered; 3] = [tapered(16, 20), tapered(19, 0), tapered(-9, -16)];
    /// For standing at the far end rather than at the centre.
    forwardness: [Tapered; 3] = [tapered(-17, -10), tapered(7, 13), tapered(-30, 25)];
    king_centrality: Tapered = tapered(-64, 36);
    /// For each of the first steps that the king has gone forward.
    king_advance: Tapered = tapered(-7, 7);
    pawn_centrality: Tapered = tapered(16, -9);

    // Activity.

    /// For four times the expected number of safe cells, by tier.
    mobility: [Tapered; 3] = [tapered(64, 25), tapered(54, 73), tapered(39, 81)];
    attacked_by_pawn: Tapered = tapered(57, 26);
    attacked_by_lesser: Tapered = tapered(70, 24);
    hanging: Tapered = tapered(24, 34);
    /// For a light piece in the other half of the board, guarded by a pawn and safe from the enemy's.
    outpost: Tapered = tapered(16, 9);
    /// For a medium piece on a cell from which none of its own pawns is in the way forward.
    open_lane: Tapered = tapered(2, 10);
    /// For each cell of the other half of the board that a pawn attacks.
    space: Tapered = tapered(0, 6);
    /// For each step that a piece stands from the enemy's king, and from its own, against four steps. By tier.
    far_from_enemy: [Tapered; 3] = [tapered(-4, 2), tapered(5, 1), tapered(-7, -9)];
    far_from_own: [Tapered; 3] = [tapered(-3, 5), tapered(-3, 6), tapered(0, -3)];
    tempo: i32 = 15;

    // Pawns. The tables go by the number of moves to promotion, from 1.

    advance: [Tapered; 5] = [tapered(29, 93), tapered(17, 53), tapered(-4, 36), tapered(-4, 13), tapered(-2, 11)];
    passed: [Tapered; 5] = [tapered(67, 151), tapered(35, 117), tapered(3, 75), tapered(-9, 35), tapered(3, 10)];
    /// For each step by which the own king is nearer to a passed pawn's next cell, in the ending.
    passed_escort: [i32; 5] = [44, 47, 32, 13, 1];
    passed_unhindered: [Tapered; 5] = [tapered(35, 120), tapered(13, 108), tapered(6, 55), tapered(3, 30), tapered(-2, 2)];
    supported: Tapered = tapered(8, 4);
    isolated: Tapered = tapered(-8, -22);
    doubled: Tapered = tapered(-9, -9);

    // King safety. Danger adds up in points, and costs their square.

    /// For each of up to three pawns one step ahead of the king, and two steps.
    shelter: [Tapered; 2] = [tapered(14, 1), tapered(9, -4)];
    /// For each piece that attacks the king's surroundings, by tier.
    danger_attacker: [i32; 3] = [31, 31, 31];
    danger_attack: i32 = 3;
    /// For each attacked cell beside the king that nothing else guards.
    danger_weak_cell: i32 = 17;
    /// For each piece that can check safely, by tier; and for each kind in hand that can.
    danger_safe_check: [i32; 3] = [42, 40, 48];
    danger_safe_drop: i32 = 26;
    /// For each kind in hand.
    danger_held: i32 = 42;
    /// For each cell of the king's surroundings that a pawn attacks.
    danger_pawn: i32 = 1;
    /// For each of its own pieces there, and for each of its own pawns that shelters it.
    danger_defender: i32 = -9;
    danger_shelter: i32 = -18;
    /// Danger is less by this without a heavy attacker on the board.
    danger_without_heavy: i32 = 28;

    // Only the sets in nets/weights/ have been fitted with the rest.

    /// For a pawn whose next cell another guards, one with an enemy pawn on its way, and one that is blocked by it.
    pawn_facts: [Tapered; 3] = [NOTHING; 3];
    /// For a piece in a lane that has an own pawn, and in one that has an enemy's. By tier.
    lanes: [[Tapered; 2]; 3] = [[NOTHING; 2]; 3];
    /// For a piece that is attacked while the enemy is to move.
    threat_at_hand: Tapered = NOTHING;
    /// A score and a danger for each of the king's safe steps, each cell of its surroundings that is guarded, each
    /// that is overrun, and each cell from which the dearest piece would see it.
    king_cells: [(Tapered, i32); 4] = [(NOTHING, 0); 4];
    /// For each piece that can check, safely or not.
    danger_check: i32 = 0;

    // Aims: the ways of winning other than mate.

    /// These are divided by the checks that a side still needs: for that alone, for each check that it could give
    /// now, for each such that is safe, for each cell round the king that it attacks, and for each from which its
    /// dearest piece would check.
    checks: [Tapered; 5] = [level(1500), level(100), level(80), level(60), level(10)];
    /// For needing only one more, and only two.
    last_checks: [Tapered; 2] = [NOTHING; 2];
    /// Divided by the square of one more than a piece's steps to the goal.
    goal: Tapered = tapered(1300, 2600);
    /// For the nearest piece, by its steps over safe cells, from 1.
    nearest: [Tapered; 6] = [NOTHING; 6];
    /// For each of those steps, for each step of each piece, and for leading the race with the move counted.
    race: [Tapered; 3] = [NOTHING; 3];
    /// Divided by how many of a group's pieces must yet be taken.
    scarcity: Tapered = level(600);
    /// For each king, where one can be taken like any piece.
    mortal_king: Tapered = level(MORTAL_KING_WORTH);
    /// For a piece that may not be left attacked, besides the king: divided by one more than its safe cells, and for
    /// standing behind no pawn of its own.
    guarded: [Tapered; 2] = [level(-100), tapered(-120, -40)];
    /// In hundredths of what the best blast would win: with the move, and without.
    blast_threat: [i32; 2] = [33, 33];
    /// For each own piece beside a vital one, each cell there that the enemy attacks, each that is both, each enemy
    /// beside it, and each of its free steps.
    fuses: [Tapered; 5] = [level(-25), level(-25), NOTHING, NOTHING, NOTHING];
    /// Where captures are forced: for each piece, each empty cell that one reaches, each of those that the enemy
    /// attacks, each enemy that it may be made to take, having any such, and a king. With the move, and without.
    shedding: [[Tapered; 6]; 2] = [[NOTHING; 6]; 2];
    /// For an army without a king: each pawn, each that another guards, each that two do, each whose step another
    /// guards, each loose cell behind them that a medium or heavy enemy attacks, and each such enemy on a file
    /// that holds at most one.
    swarm: [Tapered; 6] = [NOTHING; 6];
    /// For having more moves in a turn than the other side, whose pieces then count double too.
    extra_move: Tapered = level(2800);
    /// Where a side without a move loses: for each move, and for each empty cell that it can reach first.
    freedom: [Tapered; 2] = [level(6), level(30)];
}

impl Weights {
    /// A set of nets/weights/: those for a way of winning.
    pub fn named(name: &str) -> Self {
        let text = net_file(&format!("weights/{name}.txt")).and_then(|file| str::from_utf8(file).ok());
        text.and_then(|text| Self::read(text).ok()).expect("a test evaluates every game")
    }
}

// These were chosen, not fitted.

/// A king whose loss need not end the game.
pub const MORTAL_KING_WORTH: i32 = 350;
/// What a pawn hopes to become.
pub const FULL_PRIZE: i32 = 900;
/// The share of the start position's crowding that is left in the middle game and in the ending.
pub const CROWDING: [f64; 2] = [0.66, 0.52];
pub const CHESS_KING_POWER: f64 = 6.5625;
/// The least value of a medium and of a heavy piece.
pub const TIER_FLOORS: [i32; 2] = [440, 760];
/// Danger costs its square divided by these, in the middle game and in the ending.
pub const DANGER_DIVISORS: [i32; 2] = [100, 800];
/// Without pawns, a smaller lead than this rarely wins.
pub const WINNING_LEAD: i32 = 400;
/// Of 64: how much of a lead counts with no pawn and less than a winning lead.
pub const SCALE_WITHOUT_PAWNS: i32 = 8;
/// Of 64: how much of a lead counts with no pawn, and how much more with each.
pub const SCALE_BY_PAWNS: [i32; 2] = [44, 5];
/// For driving a lone king from the centre to the rim, and for each step that the other comes nearer.
pub const MOP_UP: [i32; 2] = [70, 12];
/// The lead that multiplies a seat's odds by e is so much, and so many hundredths of what its non-pawns are worth at the start.
pub const MULTI_ODDS: (i32, i32) = (600, 20);
/// For being in the game at all.
pub const MULTI_LIFE: i32 = 1200;
/// For each point, where points win.
pub const MULTI_POINT: i32 = 60;
/// What a point is worth before its term is added. Stored nets rely on it.
pub const POINT_UNDER_TERM: i32 = 120;
/// Danger costs so many times as much with three or more enemies, who all move before the king can again.
pub const CROWD_DANGER: i32 = 4;
/// A king in exchanges, where kings can be captured.
pub const MULTI_KING_WORTH: i32 = 6000;
/// Danger for each attack on a king that waits for its turn.
pub const MULTI_KING_ATTACKED: i32 = 50;
/// An attacked piece that nothing guards costs its worth divided by this.
pub const MULTI_HANGING_DIVISOR: i32 = 10;
