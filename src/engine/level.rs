//! Weaker play, in any game: a shorter search, and mistakes of the sizes that people make.
//!
//! Each move draws some luck, and the level plays the one whose luck most exceeds what it loses. So a small
//! mistake is common and a large one rare. docs/guide/levels.md says how the scale was measured.

use anyboard_core::game::Move;
use anyboard_library::api::{Analyser, Position};
use anyboard_search::{Analysis, Clock, Control, Event, Limits, Line, Mode, Score};

use super::report::mate_plies;

/// The `Skill Level` that is no handicap.
pub const FULL: u32 = 20;
pub const LEAST_ELO: u32 = 100;
const ELO_PER_LEVEL: u32 = 120;
pub const MOST_ELO: u32 = LEAST_ELO + ELO_PER_LEVEL * (FULL - 1);
pub const DEFAULT_ELO: u32 = 1500;

/// For some levels, the nodes of the search and the usual size of the luck. Those between are interpolated.
const ANCHORS: [(f64, f64, f64); 8] = [
    (0.0, 30.0, 1200.0),
    (1.0, 33.0, 540.0),
    (3.0, 41.0, 230.0),
    (6.0, 88.0, 102.0),
    (10.0, 330.0, 47.0),
    (14.0, 1350.0, 25.0),
    (16.0, 5000.0, 13.0),
    (19.0, 28_000.0, 1.5),
];
/// Attention comes and goes: from move to move, the luck is up to this many times larger or smaller.
const LAPSE: f64 = 2.5;

/// What mistakes about mates count as, in hundredths of a pawn.
const MATE_WORTH: i32 = 2000;
const LEAST_MATE_LOSS: i32 = 500;
const SLOWER_MATE_LOSS: i32 = 60;
/// In a solved position, what it counts as to spoil the result, if that shows only after more plies than the level sees.
const FAR_SPOILING_LOSS: i32 = 150;

#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// From 0 to 19, and not always whole.
    skill: f64,
    /// 0 asks for fresh luck.
    seed: u64,
}

impl Level {
    pub fn of_skill(skill: u32) -> Option<Self> {
        (skill < FULL).then_some(Self { skill: skill.into(), seed: 0 })
    }

    pub fn of_elo(elo: u32) -> Self {
        Self {
            skill: f64::from(elo.clamp(LEAST_ELO, MOST_ELO) - LEAST_ELO) / f64::from(ELO_PER_LEVEL),
            seed: 0,
        }
    }

    pub fn seeded(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn nodes_and_luck(self) -> (u64, f64) {
        let next = ANCHORS.iter().position(|anchor| anchor.0 > self.skill).unwrap_or(ANCHORS.len() - 1);
        let (low, high) = (ANCHORS[next - 1], ANCHORS[next]);
        let between =
            |from: f64, to: f64| from * libm::pow(to / from, (self.skill - low.0) / (high.0 - low.0));
        (between(low.1, high.1) as u64, between(low.2, high.2))
    }

    /// Searches as [`Analyser::search`] does, but the first line of the result is that of the move to play.
    pub fn search(
        self,
        analyser: &mut Analyser,
        position: &Position,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(Event),
    ) -> Analysis {
        let nodes = self.nodes_and_luck().0.min(limits.nodes.unwrap_or(u64::MAX));
        let halved = |clock: Clock| Clock { left: clock.left / 2, increment: clock.increment / 2, ..clock };
        // The scores of playouts cannot be compared from one search to the next.
        let mode = if limits.mode == Mode::Auto { Mode::BestReply } else { limits.mode };
        let first_limits = Limits {
            mode,
            nodes: Some(nodes),
            clock: limits.clock.map(halved),
            move_time: limits.move_time.map(|time| time / 2),
            ..limits.clone()
        };
        // Scores are only comparable at one depth, so a last iteration that was cut short is left out.
        let mut whole = None;
        let mut analysis = analyser.search(position, &first_limits, control, &mut |event| {
            if let Event::Iteration(analysis) = event {
                whole = analysis.lines.first().cloned();
            }
            report(event);
        });
        let best = whole.unwrap_or_else(|| analysis.lines[0].clone());
        let Some(&best_move) = best.moves.first() else { return analysis };

        let spare = |clock: Clock| {
            let usable = clock.left.saturating_sub(clock.overhead);
            (2 * analysis.time).clamp(usable / 50, usable / 2)
        };
        let mut rival_limits = Limits {
            depth: Some(best.depth),
            nodes: Some(4 * nodes),
            move_time: limits.clock.map(spare).into_iter().chain(limits.move_time).min(),
            mode,
            ..Limits::default()
        };
        let mut rivals = self.draw_luck(position, &limits.moves);
        let luck_of = |rivals: &[(Move, f64)], mv| rivals.iter().find(|it| it.0 == mv).map(|it| it.1);
        let (mut chosen, mut most) = (best.clone(), luck_of(&rivals, best_move).unwrap_or(f64::INFINITY));
        let (is_solved, mut least_loss) = (analysis.deepest_ply == 0, 0.0);
        // Only a luckier move can do better, and the best of those loses the least. So a few searches do.
        loop {
            rivals.retain(|(_, luck)| luck - least_loss > most);
            rival_limits.moves = rivals.iter().map(|(mv, _)| *mv).collect();
            if rivals.is_empty() {
                break;
            }
            let mut found = analyser.search(position, &rival_limits, control, &mut |_| ());
            (analysis.nodes, analysis.time) = (analysis.nodes + found.nodes, found.time);
            let line = found.lines.swap_remove(0);
            let luck = line.moves.first().and_then(|&mv| luck_of(&rivals, mv));
            let Some(luck) = luck.filter(|_| is_solved || line.depth + 1 >= best.depth) else { break };
            let loss = if is_solved {
                self.solved_loss(best.score, line.score)
            } else {
                loss(best.score, line.score)
            };
            least_loss = f64::from(loss.max(0));
            rivals.retain(|(mv, _)| *mv != line.moves[0]);
            if luck - least_loss > most {
                (chosen, most) = (line, luck - least_loss);
            }
        }
        put_first(&mut analysis.lines, chosen);
        analysis
    }

    /// Gumbel's distribution, under which a move's chance falls by a constant factor for each pawn that it loses.
    fn draw_luck(self, position: &Position, allowed: &[Move]) -> Vec<(Move, f64)> {
        let mut random = match self.seed {
            0 => fastrand::Rng::new(),
            seed => fastrand::Rng::with_seed(seed ^ position.key() ^ (position.plies() as u64) << 32),
        };
        let size = self.nodes_and_luck().1 * libm::pow(LAPSE, 2.0 * random.f64() - 1.0);
        let moves = if allowed.is_empty() { position.legal_moves() } else { allowed.to_vec() };
        moves.into_iter().map(|mv| (mv, -size * libm::log(-libm::log(random.f64())))).collect()
    }

    /// A result that is looked up needs no search to be seen, so the level's sight is cut short here.
    fn solved_loss(self, best: Score, other: Score) -> i32 {
        let is_seen = |score| matches!(score, Score::Mate(moves) if f64::from(mate_plies(moves).abs()) <= 1.0 + self.skill / 2.0);
        let result = |score| match score {
            Score::Centipawns(lead) => lead.signum(),
            Score::Mate(moves) => {
                if moves > 0 {
                    1
                } else {
                    -1
                }
            }
        };
        if is_seen(best) || is_seen(other) {
            loss(best, other)
        } else if result(best) > result(other) {
            FAR_SPOILING_LOSS
        } else {
            loss(best, other).min(FAR_SPOILING_LOSS / 2)
        }
    }
}

fn loss(best: Score, other: Score) -> i32 {
    match (best, other) {
        (Score::Centipawns(best), Score::Centipawns(other)) => best - other,
        (Score::Mate(1..), Score::Centipawns(other)) => (MATE_WORTH - other).max(LEAST_MATE_LOSS),
        (Score::Centipawns(best), Score::Mate(..=0)) => (MATE_WORTH + best).max(LEAST_MATE_LOSS),
        (Score::Mate(1..), Score::Mate(..=0)) => 2 * MATE_WORTH,
        (Score::Mate(best), Score::Mate(other)) if (best > 0) == (other > 0) => {
            SLOWER_MATE_LOSS * (other - best)
        }
        // The second search has seen more than the first.
        _ => 0,
    }
}

fn put_first(lines: &mut Vec<Line>, chosen: Line) {
    let place = lines.iter().position(|line| line.moves.first() == chosen.moves.first());
    lines.remove(place.unwrap_or(lines.len() - 1));
    lines.insert(0, chosen);
}
