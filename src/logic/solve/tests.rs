//! Each method against brute force over the games' own move generators.

use ahash::AHashMap;
use anyboard_core::game::Seat;
use anyboard_tablebase::Value;
use fastrand::Rng;
use petgraph::graph::UnGraph;

use super::matching::{Adjacency, Matching};
use super::retrograde::{Node, Solution, Start};
use super::{Grundy, Listed, Progress, corner, solver};
use crate::{CatsMouse, Corner, FIRST, Piece, Puzzle, Rules, SECOND, State};

/// The values of positions that are given by their successors and exits. After each pass, those that end within
/// so many plies are known.
fn brute_force(positions: &[(Vec<usize>, Option<Value>)]) -> Vec<Value> {
    let mut values = vec![Value::Draw; positions.len()];
    let longest_exit = positions.iter().filter_map(|position| position.1?.plies()).max().unwrap_or_default();
    for plies in 0.. {
        let best = |(successors, exit): &(Vec<usize>, Option<Value>)| {
            let best = successors.iter().map(|&next| values[next].before()).chain(*exit).max();
            best.filter(|best| best.plies().is_some_and(|length| length <= plies)).unwrap_or(Value::Draw)
        };
        let next: Vec<_> = positions.iter().map(best).collect();
        if next == values && plies > longest_exit {
            break;
        }
        values = next;
    }
    values
}

/// Compares the solver with brute force in every position that follows from `starts`, and counts them.
fn compare(name: &str, starts: impl Fn(&dyn Rules) -> Vec<State>) -> usize {
    let (puzzle, size) = Puzzle::split_name(name).unwrap();
    let rules = puzzle.rules(&puzzle.read_size(&size.unwrap()).unwrap());
    let mut states = starts(&*rules);
    let solver = solver(puzzle, &rules, &states[0], &Progress::hidden()).unwrap();
    let mut numbers: AHashMap<_, _> = states.iter().cloned().zip(0..).collect();
    let mut positions = Vec::new();
    while let Some(state) = states.get(positions.len()).cloned() {
        let mut number = |after: State| {
            *numbers.entry(after).or_insert_with_key(|after| {
                states.push(after.clone());
                states.len() - 1
            })
        };
        let successors: Vec<_> =
            rules.turns(&state).iter().map(|turn| number(rules.after(&state, turn))).collect();
        let exit = successors.is_empty().then(|| Value::decided(rules.winner(&state).0 == state.turn, 0));
        positions.push((successors, exit));
    }
    let values = brute_force(&positions);
    for ((state, value), (successors, _)) in states.iter().zip(&values).zip(&positions) {
        assert_eq!(solver.value(state), *value, "{name} {state:?}");
        let expected =
            rules.turns(state).into_iter().zip(successors.iter().map(|&next| values[next].before()));
        assert_eq!(solver.options(state), expected.collect::<Vec<_>>(), "{name} {state:?}");
    }
    states.len()
}

fn from_the_start(rules: &dyn Rules) -> Vec<State> {
    vec![rules.start()]
}

fn from_every_cell(rules: &dyn Rules) -> Vec<State> {
    rules.grid().cells().flat_map(|cell| [FIRST, SECOND].map(|turn| State::with_piece(cell, turn))).collect()
}

#[test]
fn the_corner_games_equal_brute_force() {
    for piece in ["queen", "rook", "king", "knight"] {
        for size in [
            "1x1",
            "1x7",
            "7x1",
            "2x9",
            "13x5",
            "12x17",
            "hex61",
            "flathex70",
            "triangle49",
            "diamond41",
            "radial37",
        ] {
            compare(&format!("{piece}-corner-{size}"), from_every_cell);
        }
    }
}

#[test]
fn the_sweeps_equal_the_general_solver_on_a_larger_board() {
    for piece in [Piece::Queen, Piece::Rook, Piece::King, Piece::Knight] {
        let puzzle = Puzzle::Corner(piece);
        let rules = puzzle.rules(&puzzle.read_size("90x61").unwrap());
        let swept = solver(puzzle, &rules, &rules.start(), &Progress::hidden()).unwrap();
        let plies =
            rules.grid().cells().map(|cell| swept.value(&State::with_piece(cell, FIRST)).plies().unwrap());
        let exact: &Corner = (&*rules as &dyn std::any::Any).downcast_ref().unwrap();
        assert!(plies.eq(corner::retrograde(exact, &Progress::hidden())), "{piece:?}");
    }
}

#[test]
fn knight_and_camel_equals_brute_force() {
    for size in ["4", "5", "8", "4x9", "7x10", "12"] {
        compare(&format!("knight-camel-{size}"), from_every_cell);
    }
}

#[test]
fn cats_and_mouse_equals_brute_force() {
    for (size, cats) in [("3", 2), ("5x4", 1), ("5", 2), ("6x4", 2), ("4", 3), ("5x3", 3)] {
        compare(&format!("cats-mouse-{size}"), |_| vec![CatsMouse::start_with(cats)]);
    }
    // Three cats that start far from a mouse with two steps, whoever moves.
    compare("cats-mouse-5", |_| {
        let placed = |turn: Seat| State {
            crowds: [Vec::new(), vec![0, 7, 18]],
            has_head_start: true,
            ..State::with_piece(12, turn)
        };
        [FIRST, SECOND].map(placed).into()
    });
}

#[test]
fn the_knights_walk_equals_brute_force() {
    let sizes = ["1x1", "2x5", "3x3", "3x4", "3x5", "4x4", "3x6", "hex10", "triangle16", "diamond13"];
    let positions: usize =
        sizes.map(|size| compare(&format!("knight-walk-{size}"), from_the_start)).iter().sum();
    assert!(positions > 10_000, "{positions}");
    // These have odd cycles, and too many positions unless some cells are visited.
    for (seed, board) in (0..).zip(["hex19", "hex37", "radial37", "triangle36", "flathex24"]) {
        compare(&format!("knight-walk-{board}"), |rules| {
            let (mut random, mut cells) = (Rng::with_seed(seed), rules.grid().cells().collect::<Vec<_>>());
            let with_few_cells = |_| {
                random.shuffle(&mut cells);
                let mut visited = cells[11..].to_vec();
                visited.sort_unstable();
                State { crowds: [visited, Vec::new()], ..State::default() }
            };
            (0..8).map(with_few_cells).collect()
        });
    }
}

#[test]
fn dawsons_chess_equals_brute_force() {
    for game in ["dawson", "dawson-misere"] {
        for files in 1..=13 {
            compare(&format!("{game}-{files}"), from_the_start);
        }
    }
}

#[test]
fn the_proved_period_holds_for_values_that_are_computed_one_by_one() {
    let (grundy, mut values) = (Grundy::new(), vec![0_u8]);
    for row in 1..1500_usize {
        let after = |file: usize| values[file.saturating_sub(1)] ^ values[(row - file).saturating_sub(2)];
        let reached: Vec<_> = (0..row).map(after).collect();
        values.extend((0..=u8::MAX).find(|value| !reached.contains(value)));
        assert_eq!(grundy.of(row), values[row]);
        assert_eq!(grundy.first_winning_file(row), reached.iter().position(|&value| value == 0));
    }
}

#[test]
fn retrograde_analysis_equals_brute_force_on_random_graphs_with_cycles_and_exits() {
    let (mut random, pool) = (Rng::with_seed(1), anyboard_core::threads::pool(4).unwrap());
    for nodes in (1..60).chain([30_000]) {
        let mut position = |_| {
            let successors: Vec<_> = (0..random.usize(..4)).map(|_| random.usize(..nodes)).collect();
            let exits =
                [Value::Win(random.u32(..9)), Value::Draw, Value::Loss(random.u32(..9)), Value::Loss(0)];
            let exit = random.choice(exits).filter(|_| successors.is_empty() || random.u8(..4) == 0);
            (successors, exit)
        };
        let positions: Vec<_> = (0..nodes).map(&mut position).collect();
        let successors = |node: Node, targets: &mut Vec<Node>| {
            let (successors, exit) = &positions[node as usize];
            targets.extend(successors.iter().map(|&next| next as Node));
            Start::Node { moves: successors.len() as u32, exit: *exit }
        };
        let progress = &Progress::hidden();
        let solution = pool.install(|| Solution::new(&Listed::new(nodes, &successors, progress), progress));
        assert!((0..nodes as Node).map(|node| solution.value(node)).eq(brute_force(&positions)), "{nodes}");
    }
}

#[test]
fn matchings_and_the_vertices_that_they_can_miss_agree_with_petgraph() {
    let mut random = Rng::with_seed(2);
    for _ in 0..1500 {
        let vertices = random.u32(1..40);
        let edges = (0..random.u32(..2 * vertices)).map(|_| (random.u32(..vertices), random.u32(..vertices)));
        let edges: Vec<_> = edges.filter(|(one, other)| one != other).collect();
        let most_without = |gone: u32| {
            let kept = edges.iter().filter(|&&(one, other)| one != gone && other != gone);
            petgraph::algo::maximum_matching(&UnGraph::<(), ()>::from_edges(kept)).len()
        };
        let graph = Adjacency::new(vertices as usize, |from| {
            edges
                .iter()
                .flat_map(|&(one, other)| [(one, other), (other, one)])
                .filter(move |it| it.0 == from)
                .map(|it| it.1)
        });
        let (matching, most) = (Matching::maximum(&graph, &Progress::hidden()), most_without(vertices));
        assert_eq!((0..vertices).filter_map(|vertex| matching.mate(vertex)).count(), 2 * most, "{edges:?}");
        for vertex in 0..vertices {
            let is_sound = |mate| matching.mate(mate) == Some(vertex) && graph.of(vertex).contains(&mate);
            assert!(matching.mate(vertex).is_none_or(is_sound), "{edges:?}");
            assert_eq!(matching.can_miss(vertex), most_without(vertex) == most, "{vertex} in {edges:?}");
        }
    }
}
