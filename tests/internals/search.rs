//! The searches for many seats, with their pruning off, against plain ones that try everything.

use anyboard_chess::{Multiplayer, Position};
use anyboard_core::game::{Game, ManySided, Move, Play, Seat, Tactics, TwoSided, Verdict};
use anyboard_eval::{Evaluator, MAX_EVALUATION, MultiEvaluated};
use anyboard_library::catalogue;
use anyboard_search::approach::{Approach, Searched};
use anyboard_search::many::max_n::{Shares, WHOLE, preference};
use anyboard_search::many::{Sided, SidedEvaluator};
use anyboard_search::{Control, Limits, Mode, Score, Searcher, score};
use fastrand::Rng;

use super::downcast::with_multiplayer;

fn after<G: Play, T>(game: &mut G, mv: Move, question: impl FnOnce(&mut G) -> T) -> T {
    game.make(mv);
    let answer = question(game);
    game.unmake();
    answer
}

/// The captures that quiescence looks at.
fn captures<G: MultiEvaluated>(game: &Sided<G>) -> Vec<Move> {
    let is_sound = |&mv: &Move| {
        game.is_noisy(mv) && !game.is_waiver(mv) && SidedEvaluator::new(game).see_ge(game, mv, -30)
    };
    game.legal_moves().into_iter().filter(is_sound).collect()
}

/// Minimax, for the root's side.
fn minimax<G: MultiEvaluated>(game: &mut Sided<G>, ply: usize, depth: i32) -> i32 {
    let sign = if game.side() { 1 } else { -1 };
    if let Some(verdict) = game.verdict_by_rule(ply).filter(|_| ply > 0) {
        return sign * score::of_verdict(verdict, ply);
    }
    let mut best = -score::INFINITE;
    let mut moves = game.legal_moves();
    if depth <= 0 && !game.in_check() {
        best = SidedEvaluator::new(game).evaluate(game);
        if game.ally_moves_next() {
            game.make_null();
            best = best.max((sign * minimax(game, ply + 1, 0)).min(MAX_EVALUATION));
            game.unmake_null();
        }
        moves = captures(game);
    } else if moves.is_empty() {
        return sign * score::of_verdict(game.verdict_without_moves(), ply);
    }
    for mv in moves {
        let depth = depth - i32::from(!game.is_waiver(mv));
        let toll = SidedEvaluator::new(game).toll(game, mv);
        best = best.max(score::shifted(sign * after(game, mv, |game| minimax(game, ply + 1, depth)), -toll));
    }
    sign * best
}

fn max_n<G: MultiEvaluated>(game: &mut Sided<G>, ply: usize, depth: i32) -> Shares {
    if depth == 0 {
        return max_n_captures(game, ply, game.game.playing().len(), 0);
    }
    if let Some(scores) = game.game.scores_by_rule(ply).filter(|_| ply > 0) {
        return game.final_shares(&scores, depth);
    }
    let seat = game.turn();
    let results =
        game.legal_moves().into_iter().map(|mv| after(game, mv, |game| max_n(game, ply + 1, depth - 1)));
    results.max_by_key(|&shares| preference(shares, seat)).unwrap()
}

fn max_n_captures<G: MultiEvaluated>(
    game: &mut Sided<G>,
    ply: usize,
    plies_left: u32,
    declined: u32,
) -> Shares {
    if let Some(scores) = game.game.scores_by_rule(ply) {
        return game.final_shares(&scores, 0);
    }
    let (seat, mut results) = (game.turn(), vec![game.shares_of(&game.strengths(None))]);
    if plies_left > 0 {
        let mut moves = captures(game);
        if game.in_check() {
            (moves, results) = (game.legal_moves(), Vec::new());
        } else if declined + 1 < game.game.playing().len() {
            game.make_null();
            results[0] = max_n_captures(game, ply + 1, plies_left - 1, declined + 1);
            game.unmake_null();
        }
        for mv in moves {
            results.push(after(game, mv, |game| max_n_captures(game, ply + 1, plies_left - 1, 0)));
        }
    }
    let best = results.into_iter().max_by_key(|&shares| preference(shares, seat));
    best.unwrap_or_else(|| game.final_shares(&game.game.scores_without_moves(), 0))
}

/// Late in a random game that prefers captures, so that few pieces are left and the trees are small.
fn sparse_position<G: Game + MultiEvaluated>(start: &G, random: &mut Rng) -> G {
    loop {
        let mut game = start.clone();
        while game.scores_by_rule(0).is_none() && game.count_moves() > 0 {
            if game.pieces().iter().filter(|piece| piece.is_active).count()
                <= 3 * game.playing().len() as usize
            {
                return game.with_fen(&game.fen()).unwrap();
            }
            let moves = game.legal_moves();
            let noisy: Vec<_> = moves.iter().copied().filter(|&mv| game.is_noisy(mv)).collect();
            game.make(random.choice(noisy).or_else(|| random.choice(moves)).unwrap());
        }
    }
}

/// One table serves every root seat and mode in turn, so an entry that misled another would show.
fn compare<G: Game + MultiEvaluated + Approach<Searched = Sided<G>>>(start: &G) {
    // The plain search of the royal game would take a minute.
    let deepest = if start.description().board.size() > 192 { 2 } else { 3 };
    let (mut random, mut searcher) = (Rng::with_seed(5), Searcher::new(1, 4).unwrap());
    searcher.set_net(anyboard_nnue::Choice::None);
    let mut game = sparse_position(start, &mut random);
    for depth in [deepest, deepest - 1] {
        for mode in [Mode::Paranoid, Mode::BestReply, Mode::MaxN] {
            let limits = Limits { depth: Some(depth as u32), mode, is_exact: true, ..Limits::default() };
            let found = searcher.search(&game, &limits, &Control::default(), &mut |_| ());
            let mut plain = searcher.prepare(&game, mode);
            plain.make_exact();
            let expected = match plain.mode {
                Mode::MaxN => {
                    let share = max_n(&mut plain, 0, depth)[game.turn().index()];
                    plain.scale.score(f64::from(share) / f64::from(WHOLE))
                }
                _ => minimax(&mut plain, 0, depth),
            };
            match (found.lines[0].score, Score::new(expected)) {
                (Score::Mate(found), Score::Mate(expected)) => assert_eq!(found > 0, expected > 0),
                (found, expected) => assert_eq!(found, expected, "{game:?} {mode:?} depth {depth}"),
            }
        }
        let Some(mv) = random.choice(game.legal_moves()) else { break };
        game.make(mv);
    }
}

#[test]
fn every_search_of_every_game_for_many_equals_a_plain_one() {
    let mut compared = 0;
    for name in catalogue::names() {
        compared +=
            with_multiplayer!(&*catalogue::load(name).unwrap(), start => compare(start)).iter().count();
    }
    assert_eq!(compared, 33);
}

/// Whether the root's side wins with so many moves of its own, by trying everything.
fn mates<G: MultiEvaluated>(game: &mut Sided<G>, moves: u32) -> bool {
    let legal = game.legal_moves();
    if legal.is_empty() {
        return game.verdict_without_moves() == if game.side() { Verdict::Win } else { Verdict::Loss };
    }
    let is_ours = game.side();
    if game.verdict_by_rule(0).is_some() || is_ours && moves == 0 {
        return false;
    }
    let mut wins =
        legal.into_iter().map(|mv| after(game, mv, |game| mates(game, moves - u32::from(is_ours))));
    if is_ours { wins.any(|win| win) } else { wins.all(|win| win) }
}

/// The answers for the last plies of a random game, so far as only two sides are playing.
fn compare_mates<G: Game + MultiEvaluated + Approach<Searched = Sided<G>>>(
    start: &G,
    seed: u64,
) -> Vec<bool> {
    let (mut random, mut searcher) = (Rng::with_seed(seed), Searcher::new(1, 1).unwrap());
    let (mut game, mut answers) = (sparse_position(start, &mut random), Vec::new());
    while game.scores_by_rule(0).is_none() && game.count_moves() > 0 {
        let limits = Limits { depth: Some(1), ..Limits::default() };
        let best = searcher.search(&game, &limits, &Control::default(), &mut |_| ()).best_move();
        game.make(
            best.filter(|_| game.turn().index() % 2 == 0).or(random.choice(game.legal_moves())).unwrap(),
        );
    }
    for _ in 0..game.plies().min(4) {
        game.unmake();
        let mut plain = searcher.prepare(&game, Mode::Auto);
        if plain.can_prove_mates() {
            let limits = Limits { mate: Some(2), ..Limits::default() };
            let found = searcher.search(&game, &limits, &Control::default(), &mut |_| ());
            answers.push(mates(&mut plain, 2));
            assert_eq!(found.mate_answer(2).exists, answers.last().copied(), "{game:?}");
        }
    }
    answers
}

#[test]
fn between_two_teams_or_the_last_two_seats_a_mate_is_found_or_disproved() {
    let mut answers = Vec::new();
    for (name, seed) in
        ["4pc-teams", "four-player", "three-player", "space-square64-4p"].repeat(3).into_iter().zip(0..)
    {
        answers.extend(
            with_multiplayer!(&*catalogue::load(name).unwrap(), start => compare_mates(start, seed)).unwrap(),
        );
    }
    assert!(
        [false, true].iter().all(|kind| answers.iter().filter(|&it| it == kind).count() >= 4),
        "{answers:?}"
    );
}

/// Red is to move on a board of 8 by 8, with Green out.
fn three_seats(board: &str, mode: Mode) -> Sided<Position<1, Multiplayer<1>>> {
    let game =
        catalogue::load("space-square64-4p").unwrap().with_fen(&format!("{board} r - - 0 1 g")).unwrap();
    Searcher::new(1, 1).unwrap().prepare(game.downcast_ref::<Position<1, Multiplayer<1>>>().unwrap(), mode)
}

#[test]
fn an_even_trade_costs_nothing_with_a_seat_that_is_far_ahead() {
    let is_even = |board| {
        let game = three_seats(board, Mode::BestReply);
        SidedEvaluator::new(&game).see_ge(&game, game.game.read_move("h4h7").unwrap(), 0)
    };
    assert!(!is_even("gK,5,wK,1/7,wR/8/8/7,rR/8/bR,7/bK,2,rK,4"));
    assert!(is_even("gK,4,wQ,wK,wQ/5,wQ,1,wR/8/8/7,rR/8/bR,7/bK,2,rK,4"));
}

#[test]
fn an_opponent_may_trade_evenly_but_pays_for_it() {
    let toll = |board| {
        let mut game = three_seats(board, Mode::BestReply);
        game.make(game.game.read_move("d1c1").unwrap());
        let (trade, evaluator) = (game.game.read_move("h7h4").unwrap(), SidedEvaluator::new(&game));
        assert!(evaluator.is_credible(&game, trade));
        evaluator.toll(&game, trade)
    };
    // Red's rook is guarded, and then it hangs.
    assert!(toll("gK,5,wK,1/7,wR/8/8/7,rR/6,rP,1/bR,7/bK,2,rK,4") > 200);
    assert_eq!(toll("gK,5,wK,1/7,wR/8/8/7,rR/8/bR,7/bK,2,rK,4"), 0);
}

#[test]
fn seats_that_do_not_choose_save_their_pieces_and_otherwise_pass() {
    // The knight will attack White's rook and Black's.
    let mut game = three_seats("gK,5,wK,1/8/2,bR,1,wR,3/8/8/5,rN,2/8/bK,5,rK,1", Mode::BestReply);
    let fen = game.game.fen();
    let mut moved_and_hanging = |text| {
        let mv = game.game.read_move(text).unwrap();
        after(&mut game, mv, |game| {
            let before = game.game.placement().occupied();
            game.make_null();
            assert!(game.side());
            let moved = (game.game.placement().occupied() & !before).count();
            let answer = (moved, captures(game).len());
            game.unmake_null();
            answer
        })
    };
    assert_eq!(moved_and_hanging("f3d4"), (2, 0));
    assert_eq!(moved_and_hanging("g1g2"), (0, 0));
    assert_eq!(game.game.fen(), fen);
}

#[test]
fn without_check_a_reflex_still_shields_the_king() {
    let mut game = catalogue::load("three-player").unwrap();
    // White's queen can attack Black's king, which has no safe step.
    for text in "We2We3 Bf2Bf3 Ra2Ra3 Wc2Wc3 Ba2Ba3 Rb2Rb3 Wd1Wa4 Bb2Bb3 Rc2Rc3".split(' ') {
        game.make(game.read_move(text).unwrap());
    }
    let game = game.downcast_ref::<Position<2, Multiplayer<2>>>().unwrap();
    let (mut game, black) = (Searcher::new(1, 1).unwrap().prepare(game, Mode::BestReply), Seat::new(1));
    let mut attacks = 0;
    for mv in game.legal_moves() {
        after(&mut game, mv, |game| {
            attacks += usize::from(game.game.is_king_attacked(black));
            game.make_null();
            assert!(!game.game.is_king_attacked(black), "{game:?}");
            game.unmake_null();
        });
    }
    assert!(attacks > 0);
}
