//! Describes a game to the general net. Each trait is about 0 in chess, or else lies between -1 and 1.

use anyboard_core::board::{Along, Bitboard, Cell};
use anyboard_core::game::Seat;
use anyboard_definition::{Check, Outcome};
use anyboard_eval::bearing::BEARINGS;
use anyboard_eval::profile::{
    GAME_TRAITS, KindProfile, Profile, Role, TERM_TRAITS, log_ratio, one_hot, traits,
};
use anyboard_eval::terms::REMOTENESS;
use anyboard_eval::weights::CHESS_KING_POWER;

use super::aims::{sheds, steps_to_goal};
use super::geometry::{Geometry, mean};
use super::tables::Tables;
use crate::{Class, Kind, Piece, Placement, Rules};

/// How a piece bears on a king is judged from so many places, the most central.
const PLACES_OF_BEARING: usize = 4;
const SEATS: [Seat; 2] = [Seat::new(0), Seat::new(1)];

struct Survey<'a, const W: usize> {
    rules: &'a Rules<W>,
    tables: &'a Tables<W>,
    geometry: &'a Geometry<'a, W>,
    start: &'a Placement<W>,
    /// By cell.
    neighbours: Vec<Bitboard<W>>,
    /// The middle of the board.
    centre: Bitboard<W>,
    /// By bearing: some places of the first seat's king, each with the cell at that bearing.
    places: Vec<Vec<[Cell; 2]>>,
    /// By feature. Empty without a goal.
    goal_steps: Vec<u8>,
}

pub fn of<const W: usize>(tables: &Tables<W>, geometry: &Geometry<W>, start: &Placement<W>) -> Profile {
    let (rules, cells) = (geometry.rules, geometry.rules.board().cells());
    let mut kings: Vec<_> = cells.clone().collect();
    kings.sort_by_key(|&cell| (-1000.0 * geometry.centrality(cell)) as i32);
    let mut places = vec![Vec::new(); BEARINGS];
    for king in kings {
        for (cell, &bearing) in cells.clone().zip(tables.bearings.from::<W>(SEATS[0], king)) {
            let places = &mut places[usize::from(bearing)];
            places.extend((places.len() < PLACES_OF_BEARING).then_some([king, cell]));
        }
    }
    let round = |cell| cells.clone().filter(|&other| tables.distance(cell, other) == 1).collect();
    let goal = rules.variant.goal.as_ref();
    let survey = Survey {
        rules,
        tables,
        geometry,
        start,
        neighbours: cells.clone().map(round).collect(),
        centre: cells.clone().filter(|&cell| geometry.centrality(cell) > 0.1).collect(),
        places,
        goal_steps: goal.map(|goal| steps_to_goal(rules, &goal.kinds, &goal.zones)).unwrap_or_default(),
    };
    let kinds: Vec<_> = rules.kinds().map(|kind| survey.kind(kind)).collect();
    Profile {
        game: survey.game(&kinds),
        cells: rules.pieces().flat_map(|piece| survey.cells(piece)).collect(),
        distances: tables.bearings.distances.map(|it| (it != u8::MAX).then_some(it)),
        neighbours: geometry.king_power,
        kinds,
    }
}

impl<const W: usize> Survey<'_, W> {
    fn size(&self) -> f64 {
        self.rules.board().size() as f64
    }

    fn game(&self, kinds: &[KindProfile]) -> [f32; GAME_TRAITS] {
        let Self { rules, geometry, start, .. } = self;
        let (variant, board) = (&rules.variant, rules.board());
        let army: Vec<_> =
            start.armies().into_iter().map(|cell| &kinds[start.at(cell).kind().index()]).collect();
        let others = || army.iter().filter(|kind| kind.role == Role::Other);
        let (pieces, description) = (army.len().max(1) as f64, &rules.description);
        // Sums over the armies count as if there were two.
        let (pairs, team) = (description.armies as f64 / 2.0, description.team(SEATS[0]).len());
        let enemies = if description.armies == 2 { 1.0 } else { 2.0 * pairs - f64::from(team) };
        let edges: Vec<_> =
            board.cells().map(|cell| board.neighbours(cell, Along::Orthogonal).len() as f64).collect();
        let pawns = rules.pieces().filter(|piece| rules.class(piece.kind()) == Class::Pawn);
        let king = Piece::new(SEATS[0], rules.king);
        let of_king = |number: f64| if rules.has_king() { number } else { 0.0 };
        traits(&[
            log_ratio(self.size(), 64.0),
            log_ratio(pieces / pairs, 32.0),
            log_ratio(pieces / self.size(), 0.5),
            2.0 * log_ratio(geometry.king_power, CHESS_KING_POWER),
            log_ratio(mean(&edges), 3.5),
            log_ratio(others().map(|kind| kind.worth).sum::<f64>() / pairs + 200.0, 6500.0),
            log_ratio(others().map(|kind| kind.power).sum::<f64>() / self.size() + 0.1, 1.5),
            log_ratio(others().map(|kind| kind.worth).fold(100.0, f64::max), 950.0),
            2.0 * army.iter().filter(|kind| kind.role == Role::Pawn).count() as f64 / pieces - 1.0,
            pawns.map(|pawn| self.tables.shortfall(rules, pawn)).fold(1.0, f64::min),
            of_king(log_ratio(kinds[rules.king.index()].power, geometry.king_power) / 2.0),
            of_king(1.0 - f64::from(geometry.domain(king).count()) / self.size()),
            variant.checks.map_or(0.0, |checks| 3.0 / f64::from(checks.max(2))),
            variant.captures_to_hand().into(),
            (!rules.hand_kinds().is_empty()).into(),
            (!rules.has_king()).into(),
            (variant.is_kingless[0] != variant.is_kingless[1]).into(),
            variant.goal.is_some().into(),
            variant.extinction.is_some().into(),
            sheds(rules).into(),
            variant.blast.is_some().into(),
            variant.forces_captures.into(),
            (variant.check == Check::None || rules.many.as_ref().is_some_and(|it| !it.has_check())).into(),
            (variant.check == Check::Forbidden).into(),
            (variant.stalemate == Some(Outcome::LOSS)).into(),
            variant.bare_king.is_some().into(),
            variant.walls.as_ref().is_some_and(|walls| walls.placed.is_some()).into(),
            variant.turns.is_some().into(),
            variant.twins.is_some().into(),
            variant.guard.is_some().into(),
            log_ratio(enemies, 1.0),
            (description.armies > 2 && team > 1).into(),
        ])
    }

    fn kind(&self, kind: Kind) -> KindProfile {
        let Self { rules, tables, geometry, start, .. } = self;
        let (piece, board) = (Piece::new(SEATS[0], kind), rules.board());
        let role = match rules.class(kind) {
            Class::Royal => Role::King,
            Class::Pawn => Role::Pawn,
            Class::Plain | Class::Special => Role::Other,
        };
        // Of its attacks on an empty board: all, and those of each sort.
        let (mut all, mut sorts) = (0.01, [0.0; 7]);
        for from in board.cells() {
            for to in rules.attack_span(piece, from) {
                let route = rules.attack_route(piece, from, to);
                let rise = geometry.height(SEATS[0], to) - geometry.height(SEATS[0], from);
                let facts = [
                    route.cells.is_empty(),
                    !route.is_open(Bitboard::EMPTY),
                    !rules.quiet_span(piece, from).has(to),
                    rise > 0.1,
                    rise < -0.1,
                    self.neighbours[from.index()].has(to),
                    rise.abs() > 0.1 && board.way(from, to).length() - rise.abs() < 0.01,
                ];
                all += 1.0;
                sorts.iter_mut().zip(facts).for_each(|(sum, fact)| *sum += f64::from(fact));
            }
        }
        let [leaps, hops, only_captures, rising, falling, near, straight] = sorts.map(|sum| sum / all);
        let worth = f64::from(tables.kind(piece).worth.clamp(20, 3000));
        let (power, steps) = (mean(&geometry.attack_powers(piece, 0)), geometry.king_power);
        let choices = rules.zones(piece).promotions.iter().flat_map(|promotion| &promotion.choices);
        let prize = choices.map(|kind| f64::from(tables.kinds[kind.index()].worth)).fold(worth, f64::max);
        let of_value = |number: f64| if role == Role::King { 0.0 } else { number };
        let variant = &rules.variant;
        let number = f64::from(start.of_kind(kind).count()) / rules.description.armies as f64;
        let is_vital =
            variant.extinction.as_ref().is_some_and(|it| it.groups.iter().any(|it| it.contains(&kind)))
                || variant.guard.as_ref().is_some_and(|it| it.groups.iter().any(|it| it.contains(&kind)));
        let is_held = rules.hand_kinds().contains(&kind);
        let traits = traits(&[
            (role == Role::King).into(),
            (role == Role::Pawn).into(),
            of_value(log_ratio(worth, 320.0)),
            of_value(worth / 600.0 - 0.5),
            log_ratio(power + 0.5, steps),
            log_ratio(mean(&geometry.quiet_powers(piece, 0)) + 0.5, steps),
            log_ratio(all / self.size() + 0.5, steps),
            log_ratio(power + 0.5, self.size() / 10.0),
            2.0 * leaps - 1.0,
            hops,
            only_captures,
            rising - falling,
            2.0 * (1.0 - rising - falling),
            2.0 * near - 1.0,
            2.0 * near * all / self.size() / steps - 1.0,
            2.0 * straight,
            2.0 - 2.0 * f64::from(geometry.domain(piece).count()) / self.size(),
            log_ratio(prize, worth) / 2.0,
            log_ratio(number + 1.0, 3.0),
            is_held.into(),
            is_vital.into(),
            variant.goal.as_ref().is_some_and(|goal| goal.kinds.contains(&kind)).into(),
            (tables.bound.iter().any(|it| it.0 == kind)).into(),
        ]);
        let widest = board.cells().map(|cell| rules.attack_span(piece, cell).count()).max().unwrap_or(0);
        let bearings =
            SEATS.map(|seat| self.places.iter().map(|it| self.bearing(Piece::new(seat, kind), it)).collect());
        KindProfile { traits, role, worth, power, widest: widest as usize, is_held, bearings }
    }

    /// On an empty board: whether it attacks the king's cell, how many of those round it, and from how many cells it could next.
    fn bearing(&self, piece: Piece, places: &[[Cell; 2]]) -> [f64; 3] {
        let mut sums = [0.0; 3];
        for &[king, cell] in places {
            let span = self.rules.attack_span(piece, cell);
            sums[0] += f64::from(span.has(king));
            sums[1] += f64::from((span & self.neighbours[king.index()]).count()) / 2.0;
            sums[2] += f64::from((span & self.rules.attack_origins(piece, king)).count()).sqrt();
        }
        sums.map(|sum| sum / places.len().max(1) as f64)
    }

    fn cells(&self, piece: Piece) -> Vec<[f32; TERM_TRAITS]> {
        let Self { rules, tables, geometry, start, .. } = self;
        let (board, seat) = (rules.board(), piece.seat());
        let heights = || board.cells().map(|cell| geometry.height(seat, cell));
        let (rear, front) = (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
        let (powers, own) = (geometry.attack_powers(piece, 0), start.of_seat(seat));
        let (usual_power, homes) = (mean(&powers) + 0.5, own & start.of_kind(piece.kind()));
        let one_move_out =
            homes.into_iter().fold(Bitboard::EMPTY, |all, home| all | rules.quiet_span(piece, home));
        let zones = rules.zones(piece);
        let to_promotion =
            if rules.class(piece.kind()) == Class::Pawn { Bitboard::EMPTY } else { zones.promoting };
        let most_neighbours = self.neighbours.iter().map(|it| it.count()).max().unwrap_or(1).max(1);
        let nearness = |cells: Bitboard<W>, cell| {
            cells
                .into_iter()
                .map(|other| 2.0 / f64::from(1 + tables.distance(other, cell)))
                .fold(0.0, f64::max)
        };
        let (kings, pawns) = (start.of_class(Class::Royal), start.of_class(Class::Pawn));
        let describe = |cell: Cell| {
            let (height, span) = (geometry.height(seat, cell), rules.attack_span(piece, cell));
            let feature = rules.feature(piece, cell);
            let mut numbers = vec![
                1.5 * geometry.centrality(cell),
                3.0 * (height - rear) / (front - rear).max(1.0) - 1.5,
                2.0 * geometry.sideways(seat, cell) - 1.0,
                (2.0 - (height - rear)).max(0.0),
                (2.0 - (front - height)).max(0.0),
                3.0 - 3.0 * f64::from(self.neighbours[cell.index()].count()) / f64::from(most_neighbours),
                2.0 * log_ratio(powers[cell.index()] + 0.5, usual_power),
                2.0 * f64::from((span & self.centre).count()) / f64::from(span.count().max(1)),
                homes.has(cell).into(),
                one_move_out.has(cell).into(),
                own.has(cell).into(),
                nearness(own & kings, cell),
                2.0 * nearness(kings & !own, cell),
                nearness(own & pawns, cell),
                nearness(pawns & !own, cell),
                to_promotion.has(cell).into(),
                rules.quiet_span(piece, cell).meets(to_promotion).into(),
                self.goal_steps.get(feature).map_or(0.0, |&steps| 3.0 / (1.0 + f64::from(steps))),
                (height > 0.0).into(),
            ];
            if tables.pawns[feature].way.any() {
                numbers.extend(one_hot(tables.pawns[feature].remoteness.into(), REMOTENESS));
            }
            traits(&numbers)
        };
        board.cells().map(describe).collect()
    }
}
