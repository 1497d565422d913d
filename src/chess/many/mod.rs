//! Three or more armies. `turns` has what all such games share, and each style of play has a file:
//! `freezing`, `regicide`, `survival`, `partners`, `teams` and `points`.

mod extra_moves;
mod fen4;
mod freezing;
mod leaving;
mod partners;
mod points;
mod race;
mod regicide;
mod survival;
mod teams;
mod turns;

use std::sync::Arc;

use anyboard_core::board::{Bitboard, ByCell, Cell};
use anyboard_core::cpu::Isa;
use anyboard_core::error::Error;
use anyboard_core::game::{BySeat, Ending, Held, ManySided, Note, Play, Seat, Seats, Stage, Status, Tactics};
use anyboard_definition::{FallenArmy, ManyRules, MatedArmy};

use self::extra_moves::DoubleSteps;
use self::points::PointRules;
pub use self::race::Race;
use super::generate::Sink;
use super::origins::Origins;
use super::piece::Class;
use super::position::{MoveInfo, Position};
use super::rules::{Rules, scramble};
use super::ruleset::Ruleset;

/// The styles with points, captured kings or lasting double steps have at most this many seats.
const FEW_SEATS: usize = 4;

#[derive(Debug)]
enum Style {
    Freezing,
    Regicide { army: FallenArmy, strict: bool },
    Survival,
    Partners(MatedArmy),
    Teams,
    Points(PointRules),
}

#[derive(Debug)]
pub struct ManyTables<const W: usize> {
    style: Style,
    race: Option<Race<W>>,
    seats: Seats,
    /// Each seat with its partners.
    teams: BySeat<Seats>,
    /// The origins of all seats in one, so that all foes are found at once.
    pub origins: Origins<W>,
    /// From where any seat's pawn attacks each cell.
    pawn_origins: ByCell<Bitboard<W>, W>,
    /// For each cell, the ends of all routes through it.
    behind: Vec<Bitboard<W>>,
    /// For each cell, those from or to which a pawn steps.
    steps: Vec<Bitboard<W>>,
}

impl<const W: usize> ManyTables<W> {
    pub fn new(definition: &ManyRules, race: Option<Race<W>>, rules: &Rules<W>) -> Result<Self, String> {
        let description = &rules.description;
        let style = match *definition {
            ManyRules::Freezing => Style::Freezing,
            ManyRules::Survival => Style::Survival,
            _ if description.armies > FEW_SEATS => {
                return Err(format!("this style of play has at most {FEW_SEATS} seats"));
            }
            ManyRules::Regicide { army, strict } => Style::Regicide { army, strict },
            ManyRules::Partners { .. } if !partners::have_plain_pawns(rules) => {
                return Err("partners need pawns that go straight ahead".into());
            }
            ManyRules::Partners { mated } => Style::Partners(mated),
            ManyRules::Teams => Style::Teams,
            ManyRules::Points(ref points) => Style::Points(PointRules::new(points, description)?),
        };
        let mut teams = BySeat::default();
        description.all_seats().for_each(|seat| teams[seat.index()] = description.team(seat));
        let pawns = || rules.pieces().filter(|piece| rules.class(piece.kind()) == Class::Pawn);
        let pawn_origins =
            |cell| pawns().fold(Bitboard::EMPTY, |all, pawn| all | rules.attack_origins(pawn, cell));
        let watches_kings = matches!(style, Style::Points(_) | Style::Teams);
        Ok(Self {
            behind: if watches_kings { cells_behind(rules) } else { Vec::new() },
            steps: partners::steps_between(rules),
            pawn_origins: rules.board().cells().map(pawn_origins).collect(),
            style,
            race,
            seats: description.all_seats().collect(),
            teams,
            origins: rules.origins.merged(rules),
        })
    }

    #[inline(always)]
    pub fn has_check(&self) -> bool {
        !matches!(self.style, Style::Regicide { .. } | Style::Survival)
    }
}

fn cells_behind<const W: usize>(rules: &Rules<W>) -> Vec<Bitboard<W>> {
    let mut behind = vec![Bitboard::EMPTY; rules.board().size()];
    // Where every seat's pieces of a kind move alike, the first seat's stand for all.
    for piece in rules.pieces().filter(|it| it.seat().index() == 0 || rules.class(it.kind()) != Class::Plain)
    {
        for from in rules.board().cells() {
            for to in rules.attack_span(piece, from) {
                for cell in rules.attack_route(piece, from, to).cells {
                    behind[cell.index()] |= Bitboard::single(to);
                }
            }
        }
    }
    behind
}

/// The state of the seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Multiplayer<const W: usize> {
    /// The mover's pieces, those that it may capture, and those that may check it.
    own: Bitboard<W>,
    prey: Bitboard<W>,
    foes: Bitboard<W>,
    /// The mover's pieces that stand between a partner's king and a check, where that binds them.
    shields: Bitboard<W>,
    /// This state's share of the position's key.
    key: u64,
    /// Each seat's double step, while it may be taken en passant.
    double_steps: DoubleSteps,
    points: [u16; FEW_SEATS],
    /// Who has each seat's king: itself, unless that was captured.
    holders: [Seat; FEW_SEATS],
    /// The seats that attack each king, where checks score.
    checkers: [Seats; FEW_SEATS],
    /// The seats whose king the mover may be able to capture, in a game with check.
    exposed: Seats,
    /// Between teams: the seats whose king some move may have uncovered since they last moved.
    uncovered: Seats,
    /// Where seats are ranked by it: how many were out once each fell, or 0.
    fell: BySeat<u8>,
    /// How many each seat has given, where checks win.
    checks: BySeat<u8>,
    /// The seats that are neither out nor frozen.
    active: Seats,
    /// Whose turn it is by the order of play, even if a partner takes it.
    slot: Seat,
    /// Unlike the count of reversible plies, it goes on past a null move.
    idle_plies: u16,
    /// Passes in a row.
    passes: u8,
    must_pass: bool,
    /// Unless set, no pawn is a step away from a partner's.
    may_leap: bool,
    /// Set once a seat or team has won, or the style has declared a draw.
    ending: Option<Ending>,
}

/// A position with more than two armies.
type MultiPosition<const W: usize> = Position<W, Multiplayer<W>>;

impl<const W: usize> Multiplayer<W> {
    fn new(seats: Seats, slot: Seat) -> Self {
        Self {
            own: Bitboard::EMPTY,
            prey: Bitboard::EMPTY,
            foes: Bitboard::EMPTY,
            shields: Bitboard::EMPTY,
            key: 0,
            double_steps: DoubleSteps::default(),
            points: [0; FEW_SEATS],
            holders: std::array::from_fn(Seat::new),
            checkers: [Seats::NONE; FEW_SEATS],
            exposed: Seats::NONE,
            uncovered: seats,
            fell: BySeat::default(),
            checks: BySeat::default(),
            active: seats,
            slot,
            idle_plies: 0,
            passes: 0,
            must_pass: false,
            may_leap: true,
            ending: None,
        }
    }
}

impl<const W: usize> MultiPosition<W> {
    #[inline(always)]
    fn tables(&self) -> &ManyTables<W> {
        self.rules.many.as_ref().expect("only a game with rules for many is seated so")
    }

    #[inline(always)]
    pub fn has_check(&self) -> bool {
        self.tables().has_check()
    }

    /// Whether nothing wins but to put the others' kings out.
    #[inline(always)]
    pub fn is_won_by_mates(&self) -> bool {
        self.tables().race.is_none() && !self.is_won_on_points()
    }

    /// How the game has ended, if by a rule that needs no look at the moves.
    #[inline(always)]
    fn ending_by_rule(&self, searched_plies: usize) -> Option<Ending> {
        self.state.ruleset.ending.or_else(|| self.all_passed()).or_else(|| self.draw_by_rule(searched_plies))
    }

    fn ending_without_moves(&self) -> Ending {
        self.state.ruleset.ending.unwrap_or(if self.in_check() {
            Ending::Checkmate
        } else {
            Ending::Stalemate
        })
    }

    fn scores(&self, ending: Ending) -> BySeat<f64> {
        let (mut scores, winners) = (BySeat::default(), self.race_winner().map(|(seat, _)| self.team(seat)));
        for seat in self.tables().seats {
            scores[seat.index()] = match &self.tables().style {
                _ if winners.is_some() => f64::from(winners.is_some_and(|winners| winners.has(seat))),
                Style::Freezing => freezing::score(self, seat, ending),
                Style::Regicide { .. } => regicide::score(self, seat, ending),
                Style::Survival => survival::score(self, seat, ending),
                Style::Partners(_) | Style::Teams => teams::score(self, seat, ending),
                Style::Points(rules) => rules.score(self, seat, ending),
            };
        }
        scores
    }
}

impl<const W: usize> Ruleset<W> for Multiplayer<W> {
    const SHORTEST_CYCLE: usize = 2;
    const FORBIDDEN_BECAUSE: &str = "the rules of check forbid it";

    #[inline(always)]
    fn own(position: &MultiPosition<W>) -> Bitboard<W> {
        position.state.ruleset.own
    }

    #[inline(always)]
    fn prey(position: &MultiPosition<W>) -> Bitboard<W> {
        position.state.ruleset.prey
    }

    #[inline(always)]
    fn hunted_kings(position: &MultiPosition<W>) -> Bitboard<W> {
        position.state.ruleset.foes & position.pieces.of_class(Class::Royal)
    }

    #[inline(always)]
    fn foes_aiming_at(position: &MultiPosition<W>, cell: Cell) -> Bitboard<W> {
        position.aiming_among(position.state.ruleset.foes, cell)
    }

    #[inline(always)]
    fn foes_aiming_at_king(position: &MultiPosition<W>, king: Cell) -> Bitboard<W> {
        position.those_aiming_at(position.state.aimers & position.state.ruleset.foes, king)
    }

    #[inline(always)]
    fn others_aiming_at(position: &MultiPosition<W>, seat: Seat, cell: Cell) -> Bitboard<W> {
        position.aiming_among(!position.pieces.of_seat(seat), cell)
    }

    #[inline(always)]
    fn foes_near_king(position: &MultiPosition<W>, king: Cell) -> Bitboard<W> {
        position.rules.origins_near_king.pieces(&position.pieces, Seat::new(0), king)
            & position.state.ruleset.foes
    }

    #[inline(always)]
    fn en_passant_victim(position: &MultiPosition<W>, mv: crate::ChessMove) -> Cell {
        let passed = mv.target();
        let mut double_steps = position.state.ruleset.double_steps.all();
        double_steps.find(|step| step.passed == passed).map_or(position.state.double_step.to, |step| step.to)
    }

    fn is_active(position: &MultiPosition<W>, seat: Seat) -> bool {
        position.state.ruleset.active.has(position.commander(seat))
    }

    #[inline(always)]
    fn seats_playing(position: &MultiPosition<W>) -> u32 {
        position.state.ruleset.active.len()
    }

    #[inline(always)]
    fn idle_plies(position: &MultiPosition<W>) -> u32 {
        position.state.ruleset.idle_plies.into()
    }

    #[inline(always)]
    fn history_key(position: &MultiPosition<W>) -> u64 {
        let Self { points, fell, .. } = position.state.ruleset;
        let points = points.into_iter().fold(0, |all, points| all << 16 | u64::from(points));
        scramble(points).wrapping_add(scramble(!u64::from_le_bytes(fell)))
    }

    fn notes(position: &MultiPosition<W>) -> Vec<Note> {
        let points = position.tables().seats.into_iter().map(|seat| position.points(seat).to_string());
        let note = || Note { name: "points", text: points.collect::<Vec<_>>().join(" ") };
        let checks = position.checks_text(" ").map(|text| Note { name: "checks-left", text });
        position.is_won_on_points().then(note).into_iter().chain(checks).collect()
    }

    fn checked_kings(position: &MultiPosition<W>) -> Vec<Cell> {
        let checked =
            position.state.ruleset.active.into_iter().filter(|&seat| position.checkers_of(seat).any());
        checked.map(|seat| position.pieces.king(seat)).collect()
    }

    fn rearrange(position: &mut MultiPosition<W>, hands: &[Held]) -> Result<(), Error> {
        position.state.ruleset.slot = position.state.turn;
        if hands.is_empty() { Ok(()) } else { Err(Error::Fen("this game has no hands".into())) }
    }

    #[inline(always)]
    fn send_moves(
        position: &MultiPosition<W>,
        stage: Stage,
        movers: Bitboard<W>,
        sink: &mut impl Sink<W>,
        isa: Isa,
    ) {
        position.send_all_moves(stage, movers, sink, isa);
    }

    #[inline(always)]
    fn hand_over(position: &mut MultiPosition<W>, info: Option<&MoveInfo>, isa: Isa) {
        let slot = position.state.ruleset.slot;
        let ruleset = &mut position.state.ruleset;
        ruleset.passes = if ruleset.must_pass { ruleset.passes.saturating_add(1) } else { 0 };
        let is_idle = info.is_none() || position.state.reversible_plies > 0;
        ruleset.idle_plies = if is_idle { ruleset.idle_plies.saturating_add(1) } else { 0 };
        // Best-reply search has most seats pass, and must still see the draw by the count come.
        position.state.quiet_plies += u32::from(info.is_none());
        if let Some(info) = info.filter(|_| position.has_check()) {
            position.update_aimers(info, isa);
        }
        let is_race = position.tables().race.is_some();
        if is_race && info.is_some() {
            position.count_check();
        }
        match position.tables().style {
            Style::Freezing => freezing::hand_over(position, info),
            Style::Regicide { army, strict } => regicide::hand_over(position, info, army, strict),
            Style::Survival => survival::hand_over(position, info),
            Style::Partners(mated) => partners::hand_over(position, info, mated),
            Style::Teams => teams::hand_over(position, info),
            Style::Points(_) => points::hand_over(position, info, isa),
        }
        if is_race {
            position.end_race();
        }
        position.state.round += u32::from(position.state.ruleset.slot.index() <= slot.index());
        position.refresh_key();
    }

    #[inline(always)]
    fn restore_armies(position: &mut MultiPosition<W>) {
        position.restore_snapshots();
    }

    fn status(position: &MultiPosition<W>) -> Status {
        let stuck = (position.count_moves() == 0).then(|| position.ending_without_moves());
        stuck.or_else(|| position.ending_by_rule(0)).map_or(Status::Turn(position.state.turn), |ending| {
            Status::Over {
                scores: position.scores(ending)[..position.rules.description.armies].into(),
                ending,
            }
        })
    }

    fn seats_out(position: &MultiPosition<W>) -> Seats {
        position.seats_out_for_good()
    }

    fn walk_dead_king(position: &mut MultiPosition<W>, text: &str) -> Option<Seat> {
        position.let_dead_king_walk(text)
    }

    fn put_out(position: &mut MultiPosition<W>, seat: Seat) -> bool {
        position.leave(seat)
    }

    fn drawn_scores(position: &MultiPosition<W>) -> Vec<f64> {
        position.scores_if_drawn()
    }

    /// A mark for each king that the move mates or newly checks.
    fn check_marks(before: &MultiPosition<W>, after: &MultiPosition<W>) -> String {
        let team = before.tables().teams[before.state.turn.index()];
        let mark = |seat| {
            let (was_out, is_out) =
                (!before.state.ruleset.active.has(seat), !after.state.ruleset.active.has(seat));
            let is_stuck = after.state.turn == seat && after.in_check() && after.count_moves() == 0;
            let checkers = |position: &MultiPosition<W>| {
                position.checkers_of(seat) & position.pieces.of_seat(before.state.turn)
            };
            let is_new = (checkers(after) & !checkers(before)).any();
            if was_out {
                None
            } else if is_stuck || is_out && is_new {
                Some('#')
            } else {
                is_new.then_some('+')
            }
        };
        let mut marks: Vec<_> = before.tables().seats.minus(team).into_iter().filter_map(mark).collect();
        anyboard_core::sort::sort_by_key(&mut marks, |&mark| mark == '#');
        marks.into_iter().collect()
    }

    fn read_fen(rules: &Arc<Rules<W>>, text: &str) -> Result<MultiPosition<W>, Error> {
        let tables =
            rules.many.as_ref().ok_or_else(|| Error::Definition("the table [many] is missing".into()))?;
        let (text, checks) = race::split_checks(text);
        let mut position = match tables.style {
            Style::Freezing => freezing::read_fen(rules, tables.seats, text),
            Style::Regicide { army, .. } => regicide::read_fen(rules, tables.seats, army, text),
            Style::Survival => survival::read_fen(rules, tables.seats, text),
            Style::Partners(_) | Style::Teams | Style::Points(_) => fen4::read(rules, tables, text),
        }?;
        checks.map_or(Ok(()), |checks| position.read_checks(checks))?;
        position.end_race();
        position.snapshots.clear();
        position.find_aimers(Isa::BASELINE);
        position.refresh_key();
        Ok(position)
    }

    fn write_fen(position: &MultiPosition<W>) -> String {
        position.with_checks_word(match position.tables().style {
            Style::Freezing => freezing::write_fen(position),
            Style::Regicide { .. } => regicide::write_fen(position),
            Style::Survival => survival::write_fen(position),
            Style::Partners(_) | Style::Teams | Style::Points(_) => fen4::write(position),
        })
    }
}

impl<const W: usize> ManySided for MultiPosition<W> {
    #[inline(always)]
    fn playing(&self) -> Seats {
        self.state.ruleset.active
    }

    #[inline(always)]
    fn next_turn(&self) -> Seat {
        match self.tables().style {
            Style::Partners(mated) => partners::next_turn(self, mated),
            _ => self.state.ruleset.active.after(self.state.turn),
        }
    }

    #[inline(always)]
    fn is_king_attacked(&self, seat: Seat) -> bool {
        if self.tables().has_check() && seat == self.state.turn {
            return self.in_check();
        }
        let foes = self.armies(self.playing().minus(self.team(seat)));
        self.checkers_among(foes, self.pieces.king(seat)).any()
    }

    #[inline(always)]
    fn is_won_on_points(&self) -> bool {
        matches!(self.tables().style, Style::Points(_))
    }

    #[inline(always)]
    fn is_won_by_first_mate(&self) -> bool {
        matches!(self.tables().style, Style::Teams)
    }

    #[inline(always)]
    fn points(&self, seat: Seat) -> u16 {
        self.state.ruleset.points[seat.index() % FEW_SEATS]
    }

    fn bounty_on(&self, seat: Seat) -> u32 {
        self.army(seat).into_iter().map(|cell| u32::from(self.bounty(self.pieces.at(cell)))).sum()
    }

    #[inline(always)]
    fn scores_by_rule(&self, searched_plies: usize) -> Option<BySeat<f64>> {
        self.ending_by_rule(searched_plies).map(|ending| self.scores(ending))
    }

    fn scores_without_moves(&self) -> BySeat<f64> {
        self.scores(self.ending_without_moves())
    }
}
