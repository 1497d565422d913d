//! Games of stones, against counts and results that are known of them.

use anyboard::{Analyser, Limits, Position, Score};

use crate::{after, ending, load, move_texts};

fn stones(board: &str, start: &str, stones: &str, connection: &str) -> Position {
    let keys = "pieces = { P = { name = 'stone' } }\ndrops = { pieces = 'P', no-captures = true }";
    let text = format!(
        "version = 1\nboard = {{ {board} }}\nstart = '{start}'\n{keys}\nstones = {{ endless = true, {stones} }}\n\
         zones = {{ near = ['*1', 'a*'], far = ['*3', 'c*'] }}\nendings = {{ connection = {{ {connection} }} }}"
    );
    load("game.toml", &text).unwrap()
}

fn squares(files: usize, ranks: usize) -> String {
    format!("shape = 'square', files = {files}, ranks = {ranks}")
}

/// The games that the first seat wins, the second, and nobody.
fn count_games(position: &mut Position) -> [u32; 3] {
    if let Some(outcome) = position.outcome() {
        return [1.0, 0.0, 0.5].map(|score| u32::from(outcome.scores[0].total_cmp(&score).is_eq()));
    }
    position.legal_moves().into_iter().fold([0; 3], |sum, mv| {
        position.play(mv).unwrap();
        let games = count_games(position);
        position.undo();
        [0, 1, 2].map(|i| sum[i] + games[i])
    })
}

#[test]
fn tic_tac_toe_has_its_255_168_games() {
    assert_eq!(
        count_games(&mut stones(&squares(3, 3), "3/3/3", "placed = 'anywhere'", "row = 3")),
        [131_184, 77_904, 46_080]
    );
}

/// Reversi's is in OEIS A124004.
#[test]
fn connect_four_and_reversi_have_their_known_counts() {
    let four = stones(&squares(7, 6), "7/7/7/7/7/7", "placed = 'falling'", "row = 4");
    assert_eq!([7, 8].map(|depth| four.perft(depth).unwrap()), [823_536, 5_673_234]);
    assert_eq!(Position::start("flipello").unwrap().perft(9).unwrap(), 3_005_288);
}

/// Hexagons have no even steps between their cells' indexes, so their lines are walked.
#[test]
fn stones_enclose_on_hexagons() {
    let board = "shape = 'flat-hex', rows = 5, longest = 6";
    let start = stones(board, "4/5/1Ppp2/5/4", "placed = 'enclosing', flips = 'enclosed'", "row = 9");
    let [only] = &move_texts(&start)[..] else { panic!("{:?}", move_texts(&start)) };
    assert!(after(start, only).fen().starts_with("4/5/1PPPP1/5/4"));
}

/// Fairy-Stockfish gives the same move.
#[test]
fn a_run_of_walls_is_enclosed_only_beside_an_enemy_stone() {
    let text = "[walled:flipello]\nmaxRank = 3\nmaxFile = 5\nenclosingDropStart = -\n\
                startFen = P*3/5/P*1p1[PPPppp] w 0 1";
    assert_eq!(move_texts(&load("walled.ini", text).unwrap()), ["P@c1"]);
}

#[test]
fn a_chain_may_wind_and_a_pushed_stone_stops_at_the_first() {
    let chain =
        stones(&squares(3, 3), "3/3/3", "placed = 'anywhere'", "chain = ['near', 'far'], diagonals = false");
    assert_eq!(ending(&after(chain.clone(), "c1 a1 c2 b1 b2 c3")), "none");
    assert_eq!(ending(&after(chain, "c1 a1 c2 b1 b2 c3 b3")), "[1.0, 0.0] connection");
    let pushed = stones(&squares(5, 3), "ppppp/1P1P1/ppppp", "placed = 'pushed'", "row = 9");
    assert_eq!(move_texts(&pushed), ["P@a2", "P@e2"]);
}

#[test]
fn search_finds_the_win_of_three_in_a_row_on_hexagons() {
    let start = stones(
        "shape = 'flat-hex', rows = 5, longest = 6",
        "4/5/6/5/4",
        "placed = 'anywhere'",
        "row = 3, diagonals = false",
    );
    let analysis =
        Analyser::new(1, 1).unwrap().analyse(&start, &Limits { depth: Some(9), ..Limits::default() });
    assert!(matches!(analysis.lines[0].score, Score::Mate(3..=4)), "{:?}", analysis.lines[0].score);
}

#[test]
fn a_jump_that_flips_stones_is_no_promotion() {
    let position = anyboard::Position::start("ataxx").unwrap().with_fen("7/7/7/3p3/7/7/P6 w").unwrap();
    let parts = position.parts(position.read_move("a1c3").unwrap()).unwrap();
    assert_eq!((parts.promotion, parts.changes.len()), (None, 3));
}
