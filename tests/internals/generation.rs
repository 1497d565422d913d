//! Properties of the generator that the public interface doesn't show. `tests/rules` has the others.

use anyboard_chess::{Multiplayer, Position, Rules, Ruleset, Variant};
use anyboard_core::board::Shape;
use anyboard_core::cpu::Cpu;
use anyboard_core::game::{Game, Move, Play, Stage, Tactics};
use anyboard_definition::{Check, Definition};
use anyboard_library::catalogue::chess as catalogue;
use fastrand::Rng;

use super::downcast::{with_multiplayer, with_two_player};

fn start<const W: usize, S: Ruleset<W>>(definition: &Definition, cpu: Cpu) -> Position<W, S> {
    Position::start(Rules::new("test", definition, definition.board().unwrap(), cpu).unwrap()).unwrap()
}

fn chess_family() -> impl Iterator<Item = &'static str> {
    catalogue::names().into_iter().filter(|name| catalogue::definition(name).unwrap().stones.is_none())
}

fn sorted(game: &impl Game, stages: &[Stage]) -> Vec<Move> {
    let mut moves = Vec::new();
    for &stage in stages {
        game.generate(stage, &mut moves);
    }
    moves.sort_by_key(|mv| mv.0);
    moves
}

fn check_stages_and_unmaking<const W: usize>(position: &mut Position<W, impl Ruleset<W>>, random: &mut Rng) {
    let mut seen = Vec::new();
    let definition = catalogue::definition(&position.description().name).unwrap();
    // Under these rules, search takes other moves for checks too.
    let has_check = definition.check != Check::None
        && definition.endings.goal.is_none()
        && definition.endings.extinction.is_none()
        && definition.guard.is_none()
        && definition.turns.is_none();
    for _ in 0..250 {
        let moves = sorted(position, &[Stage::All]);
        assert_eq!(sorted(position, &[Stage::Noisy, Stage::Quiet]), moves, "{position:?}");
        let noisy: Vec<_> = moves.iter().copied().filter(|&mv| position.is_noisy(mv)).collect();
        assert_eq!(sorted(position, &[Stage::Noisy]), noisy, "{position:?}");
        assert_eq!(position.structure_key(), position.with_fen(&position.fen()).unwrap().structure_key());

        let near_misses = moves.iter().map(|mv| Move(mv.0 ^ 1 << random.u32(..32)));
        for mv in near_misses.chain(std::mem::replace(&mut seen, moves.clone())).chain(moves.clone()) {
            assert_eq!(position.is_legal(mv), moves.contains(&mv), "{position:?} {mv:?}");
        }

        let before = (position.placement().clone(), position.state());
        for &mv in &moves {
            let checks = has_check
                && position.description().armies == 2
                && position.checks_directly(mv)
                && position.plain(mv).is_simple()
                && !position.rules().shuns_kin(position.arrival(position.plain(mv)));
            position.make(mv);
            assert!(!checks || position.in_check(), "{position:?}");
            position.unmake();
            assert_eq!((position.placement().clone(), position.state()), before, "{position:?}");
        }
        if !position.in_check() && !moves.is_empty() {
            position.make_null();
            assert_eq!(
                position.state().key,
                position.with_fen(&position.fen()).unwrap().state().key,
                "{position:?}"
            );
            position.unmake_null();
            assert_eq!((position.placement().clone(), position.state()), before);
        }
        let Some(mv) = random.choice(moves) else { return };
        position.make(mv);
    }
}

#[test]
fn stages_part_the_moves_and_unmaking_restores_every_field() {
    for (seed, name) in (0..).zip(chess_family()) {
        let (game, mut random) = (catalogue::load(name, Cpu::best()).unwrap(), Rng::with_seed(seed));
        for _ in 0..2 {
            with_two_player!(&*game, start => check_stages_and_unmaking(&mut start.clone(), &mut random))
                .or_else(|| with_multiplayer!(&*game, start => check_stages_and_unmaking(&mut start.clone(), &mut random)))
                .unwrap();
        }
    }
}

fn assert_same_moves_along_games(first: &impl Game, second: &impl Game) {
    let mut random = Rng::with_seed(7);
    for _ in 0..4 {
        let (mut first, mut second) = (first.clone(), second.clone());
        for _ in 0..300 {
            let moves = first.legal_moves();
            assert_eq!((&moves, first.key()), (&second.legal_moves(), second.key()), "{first:?}");
            let Some(mv) = random.choice(moves) else { break };
            first.make(mv);
            second.make(mv);
        }
    }
}

/// The widest sets have scans in place of most lookups, and the portable path moves pawns one by one.
#[test]
fn the_paths_with_and_without_pext_give_the_same_moves_as_the_widest_portable_one() {
    for name in chess_family() {
        let definition = catalogue::definition(name).unwrap();
        let games = [Cpu::best(), Cpu::best().without_pext()].map(|cpu| catalogue::load(name, cpu).unwrap());
        if definition.many.is_some() {
            let plain = start::<6, Multiplayer<6>>(&definition, Cpu::PORTABLE);
            for game in games {
                with_multiplayer!(&*game, tuned => assert_same_moves_along_games(tuned, &plain)).unwrap();
            }
        } else {
            let plain = start::<6, Variant>(&definition, Cpu::PORTABLE);
            for game in games {
                with_two_player!(&*game, tuned => assert_same_moves_along_games(tuned, &plain)).unwrap();
            }
        }
    }
}

#[test]
fn a_board_of_19_by_19_fits() {
    let mut definition = catalogue::definition("space-square144").unwrap();
    definition.board = Shape::Square { files: 19, ranks: 19, corner: 0 };
    definition.start = format!("1k17/{}9Q9/{}1K17 w - - 0 1", "19/".repeat(8), "19/".repeat(8));
    let position = start::<6, Variant>(&definition, Cpu::best());
    assert_eq!(position.count_moves(), 8 * 9 + 5);
}

#[test]
fn only_the_games_with_the_rules_of_chess_are_orthodox() {
    let is_orthodox = |name: &&str| catalogue::load(name, Cpu::best()).unwrap().description().is_orthodox;
    let mut orthodox: Vec<_> = catalogue::names().into_iter().filter(is_orthodox).collect();
    orthodox.sort_unstable();
    assert_eq!(orthodox, ["chess", "chess960", "nocastle", "pair-chess"]);
}
