//! Tables against the games' own move generators.
//!
//! Only one assignment of values makes each position's value the best of its moves', so that check proves a table.

use anyboard_core::board::Cell;
use anyboard_core::budget::Budget;
use anyboard_core::error::Error;
use anyboard_core::game::Seat;
use anyboard_logic::solve::Progress;
use anyboard_tablebase::{Label, Plan, Table, Value};
use fastrand::Rng;
use rayon::prelude::*;

use super::{Store, Workshop};
use crate::api::{Guide, Position};

/// Notes the endings that are built.
#[derive(Default)]
struct Names(Vec<String>);

impl Store for Names {
    type Failure = Error;

    fn load(&mut self, _: &Label) -> Result<Option<Table>, Error> {
        Ok(None)
    }

    fn save(&mut self, table: Table) -> Result<Table, Error> {
        self.0.push(table.label.ending.clone());
        Ok(table)
    }
}

fn defined(definition: &str) -> Position {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tiny.toml");
    std::fs::write(&path, format!("version = 1\n{definition}")).unwrap();
    Position::start(path.to_str().unwrap()).unwrap_or_else(|cause| panic!("{cause}"))
}

/// Checks the placing with some number, counting by cells and then by turn. Returns its value if it is legal.
fn check_placing(workshop: &Workshop, guide: &Guide, plan: &Plan, mut number: usize) -> Option<Value> {
    let mut pieces = Vec::new();
    for (&piece, domain) in plan.pieces.iter().zip(&plan.domains) {
        let cell = Cell::new(domain[number % domain.len()].into());
        if pieces.iter().any(|&(_, taken)| taken == cell) {
            return None;
        }
        pieces.push((piece, cell));
        number /= domain.len();
    }
    let stored = workshop.tablebases.probe(&pieces, Seat::new(number));
    let position = workshop.subject.set_out(pieces.iter().copied(), Seat::new(number));
    assert_eq!(stored.is_some(), position.is_some(), "{pieces:?} {number}");
    let mut position = position?;
    let best = workshop.subject.result(&position).or_else(|| Some(guide.options(&mut position)?[0].1));
    assert_eq!(stored, best, "{position:?}");
    stored
}

/// Builds some endings, and checks them and all that they lead to, in every placing or in a sample of so many.
fn check(start: Position, endings: &str, sample: usize) {
    let mut workshop = Workshop::new(start, Budget::of_machine(), &Progress::hidden()).unwrap();
    let mut built = Names::default();
    for ending in endings.split(' ') {
        workshop.provide(&workshop.subject.read_ending(ending).unwrap(), &mut built).unwrap();
    }
    let (start, mut wins) = (&workshop.subject.start, 0);
    let guide = Guide::new(&workshop.tablebases, start, false);
    for ending in built
        .0
        .iter()
        .map(String::as_str)
        .chain(endings.split(' ').filter(|&it| !built.0.iter().any(|name| name == it)))
    {
        let material = workshop.subject.read_ending(ending).unwrap();
        let plan = workshop.subject.layout(&material).plan;
        let placings = 2 * plan.domains.iter().map(Vec::len).product::<usize>();
        let pick = |turn: usize| {
            if placings <= sample { turn } else { Rng::with_seed(turn as u64).usize(..placings) }
        };
        let numbers = (0..placings.min(sample)).into_par_iter().map(pick);
        let values: Vec<_> =
            numbers.filter_map(|number| check_placing(&workshop, &guide, &plan, number)).collect();
        let won = values.iter().filter(|value| value.is_win()).count() as u64;
        if placings <= sample {
            // The census counts pieces that are alike in one order only.
            let orders: usize = material
                .pieces()
                .chunk_by(PartialEq::eq)
                .map(|alike| (1..=alike.len()).product::<usize>())
                .product();
            assert_eq!(
                workshop.census(&material).iter().map(|it| it.won * orders as u64).sum::<u64>(),
                won,
                "{ending}"
            );
        }
        wins += won;
    }
    assert!(wins > 0, "{start:?}");
}

const EVERY: usize = usize::MAX;

/// Chess on so many files and ranks, with some keys added.
fn small_chess(files: usize, ranks: usize, keys: &str) -> Position {
    let empty = format!("{files}/").repeat(ranks - 2);
    defined(&format!(
        "extends = 'chess'\ncastling = {{ style = 'none' }}\nboard = {{ shape = 'square', files = {files}, ranks = {ranks} }}\n\
         start = 'k{0}/{empty}{0}K w'\n{keys}",
        files - 1
    ))
}

#[test]
fn every_position_with_symmetry_like_pieces_and_dead_material() {
    check(small_chess(4, 4, ""), "KRvKQ KBBvK KBvKN", EVERY);
}

#[test]
fn every_position_with_promotion_and_en_passant() {
    check(small_chess(3, 5, "without = 'QB'"), "KPvKP", EVERY);
}

#[test]
fn long_runs_past_doggies_and_birds() {
    let definition = "extends = 'space-square64'\nwithout = 'QDTMSB'\ncastling = { style = 'none' }\n\
                      endings = { stalemate = 'loss' }\n\
                      board = { shape = 'square', files = 2, ranks = 10 }\nstart = 'k1/2/2/2/2/2/2/2/2/1K w'";
    check(defined(definition), "KGvKG KGvKV", 40_000);
}

#[test]
fn hoppers_limits_on_promotion_and_other_ways_to_win() {
    let hoppers = "pieces.C = { name = 'cannon', moves = 'mRcpR' }\npieces.G = { name = 'grasshopper', moves = 'gQ' }\n\
                   pieces.H = { name = 'horse', moves = 'nN' }\nendings = { stalemate = 'loss' }";
    check(small_chess(4, 4, hoppers), "KCvKG KHvKC", 20_000);
    let limited = "pieces.P = { name = 'pawn', role = 'foot', moves = 'fmWfcF', promotions = [\
                   { zone = 'last-rank', to = 'R', limits = { R = 1 } }] }";
    check(small_chess(4, 4, limited), "KPPvK", 20_000);
    let goal = "zones.hill = 'b3'\nendings = { goal = { zone = 'hill', pieces = 'K' } }";
    check(small_chess(4, 5, goal), "KRvKN", 20_000);
    check(small_chess(4, 4, "endings = { stalemate = 'loss', bare-king = 'loss' }"), "KRvKN KNNvK", 20_000);
}

#[test]
fn games_that_are_played_out() {
    check(small_chess(4, 4, "endings = { passing = true }\nwithout = 'QB'"), "KRvKN KvKP", 20_000);
    check(Position::start("janggi").unwrap(), "KRRvK KCvKA", 5_000);
    check(Position::start("tama").unwrap(), "KvP", EVERY);
}

#[test]
fn every_kind_of_board() {
    for (game, endings) in [
        ("space-radial37", "KRvKN KvKG"),
        ("space-triangle36", "KSvK KvKG"),
        ("space-diamond41", "KSvK KvKD"),
        ("space-hex61", "KvKR KGvK"),
        ("space-flathex70", "KMvK KvKS"),
        ("glinski", "KRvK"),
        ("xiangqi", "KCAvK KNvKA KvKP"),
        ("makruk", "KRvK"),
    ] {
        check(Position::start(game).unwrap(), endings, 3000);
    }
}
