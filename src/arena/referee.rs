//! One game, from its opening to its result.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyboard_core::error::quoted;
use anyboard_core::game::{Claim, Ending, Forfeit, MAX_GAME_PLIES, Move, Status};
use anyboard_engine::{DECLARATION, RESIGNATION};
use anyboard_library::api::Position;
use anyboard_library::play::{Scoresheet, play_out};
use engine_proto::uci::{Info, Score};

use super::RunError;
use super::adjudication::{Adjudicator, Ruling};
use super::clock::{Clock, now, seconds};
use super::plan::{Detail, Fixture};
use super::played::{FinishedGame, Foul, Ply, Termination};
use super::player::{Answer, Player, Table};
use super::process::Fault;
use super::schedule::Sides;

/// A mate's score in adjudication: beyond any bound.
const MATE: i64 = 1 << 40;
const ADJUDICATION: Ending = Ending::Rule("adjudication");

pub struct Referee<'a> {
    fixture: &'a Fixture,
    sides: Sides,
    table: Table,
    adjudicator: Adjudicator,
    plies: Vec<Ply>,
    /// The sides that have left, in order.
    exits: Vec<Foul>,
    ruling: Option<Ruling>,
    started: (u64, Instant),
    checks_mates: bool,
    pub warnings: Vec<String>,
}

/// Why a side leaves a game.
struct Exit {
    termination: Termination,
    /// What it did, as in `loses on time`.
    offence: String,
}

/// Nothing if the match is being stopped.
type Leaving = Option<Exit>;

impl Exit {
    fn of(fault: &Fault) -> Leaving {
        let termination = match fault {
            Fault::Stopped => return None,
            Fault::Exited(_) | Fault::Unfit(_) => Termination::Crash,
            Fault::Late => Termination::Hang,
            Fault::Flood | Fault::NotText => Termination::BadOutput,
        };
        Some(Self { termination, offence: fault.offence() })
    }
}

impl Scoresheet for Referee<'_> {
    fn position(&self) -> &Position {
        &self.table.position
    }

    fn write(&mut self, mv: Move) {
        self.make(mv, Ply::default());
    }
}

impl<'a> Referee<'a> {
    pub fn new(fixture: &'a Fixture, start: &Position, checks_mates: bool) -> Result<Self, RunError> {
        let sides = Sides::of(start.description());
        if fixture.engines.len() != sides.count() {
            return Err(RunError::Failed(format!(
                "a game of {} needs {} engines",
                fixture.game.name,
                sides.count()
            )));
        }
        let origin = fixture.opening.origin(start)?;
        let clocks: Vec<_> =
            sides.by_seat().iter().map(|&side| Clock::new(fixture.engines[side].pace)).collect();
        let mut table = Table::new(origin, clocks);
        for text in &fixture.opening.moves {
            table.make(table.position.read_move(text)?);
        }
        let adjudicator = Adjudicator::new(fixture.adjudication, table.clocks.len());
        Ok(Self {
            fixture,
            sides,
            table,
            adjudicator,
            plies: Vec::new(),
            exits: Vec::new(),
            ruling: None,
            started: (now(), Instant::now()),
            checks_mates,
            warnings: Vec::new(),
        })
    }

    /// Plays the game with a player a side, or the fault with which that did not start. Gives back those that are
    /// fit for another game, or `None` if `stop` was raised.
    pub fn play<'p>(
        &mut self,
        players: Vec<Result<Player<'p>, Fault>>,
        stop: &AtomicBool,
    ) -> Option<Vec<Player<'p>>> {
        let mut seated = Vec::new();
        for (side, player) in players.into_iter().enumerate() {
            let player = player.and_then(|mut player| player.begin_game(stop).map(|()| player));
            if let Err(fault) = &player {
                self.put_out(side, Exit::of(fault)?);
            }
            seated.push(player.ok());
        }
        let mut is_stopped = false;
        play_out(self, self.fixture.dice, MAX_GAME_PLIES, |referee| {
            let side = referee.sides.side(referee.table.position.player());
            let player = seated[side].as_mut().expect("a side that is out has no turn");
            match referee.turn(side, player, stop) {
                Ok(()) => {}
                Err(None) => is_stopped = true,
                Err(Some(exit)) => {
                    // Whoever forfeited may be in any state, and must not think on in the others' time.
                    seated[side].take_if(|_| exit.termination != Termination::Resignation);
                    referee.put_out(side, exit);
                }
            }
            !is_stopped && referee.ruling.is_none()
        });
        (!is_stopped).then(|| seated.into_iter().flatten().collect())
    }

    pub fn into_played(self) -> FinishedGame {
        let (scores, termination, reason) = self.verdict();
        let mut forfeits = self.exits;
        forfeits.retain(|exit| exit.termination != Termination::Resignation);
        FinishedGame {
            engines: self.fixture.engines.iter().map(|engine| engine.name.clone()).collect(),
            scores,
            termination,
            reason,
            culprit: forfeits.first().map(|foul| foul.side),
            forfeits: if self.sides.count() > 2 { forfeits } else { Vec::new() },
            started: self.started.0,
            ms: self.started.1.elapsed().as_millis() as u64,
            opening: self.fixture.opening.clone(),
            moves: self.plies,
        }
    }

    /// The game's rules say what follows.
    fn put_out(&mut self, side: usize, Exit { termination, offence }: Exit) {
        let cause = match termination {
            Termination::Resignation => Forfeit::Resignation,
            Termination::Time => Forfeit::Time,
            _ => Forfeit::Foul,
        };
        let plies = self.table.position.plies();
        for seat in self.table.position.description().team(self.sides.first_seats()[side]) {
            match self.table.position.forfeit(seat, cause) {
                Some(mv) if self.sides.count() > 2 => self.write(mv),
                // Between two sides it ends the game, and the result says it all.
                Some(mv) => drop(self.table.make(mv)),
                None => {}
            }
        }
        if self.table.position.plies() > plies {
            self.exits.push(Foul { side, termination, reason: format!("{} {offence}", self.name(side)) });
        }
    }

    fn turn(&mut self, side: usize, player: &mut Player, stop: &AtomicBool) -> Result<(), Leaving> {
        let (seat, exit) = (self.table.position.player(), |termination, offence: &str| {
            Some(Exit { termination, offence: offence.into() })
        });
        let Answer { text, objection, info, taken } =
            player.think(&self.table, stop).map_err(|fault| match fault {
                Fault::Late if self.table.clock().pace.is_timed() => exit(Termination::Time, "loses on time"),
                fault => Exit::of(&fault),
            })?;
        let foul = |offence: &str| exit(Termination::IllegalMove, offence);
        // An engine may not resign for another, or agree to a draw for all.
        let mv = self.table.position.read_move(&text).ok();
        let resigns = text == RESIGNATION || mv == Some(Claim::Forfeit(seat, Forfeit::Resignation).into());
        let mv = mv.filter(|&mv| Claim::of(mv).is_none()).ok_or_else(|| match (&*text, objection) {
            _ if resigns && self.table.position.claim_of_win().is_some() => {
                exit(Termination::Resignation, "claims the win")
            }
            _ if resigns => exit(Termination::Resignation, "resigns"),
            // A true claim would have ended the game before it was made.
            (DECLARATION, _) => foul("makes a false claim of a win"),
            ("(none)", Some(objection)) => foul(&format!("makes no move, and says {}", quoted(&objection))),
            _ => foul(&format!("makes an illegal move: {}", quoted(&text))),
        })?;
        if let Some(flaw) = self.checks_mates.then(|| flaw_in_mate(&self.table.position, &info)).flatten() {
            let (name, fen) = (&self.fixture.engines[side].name, self.table.position.fen());
            self.warnings.push(format!("the mating line of {name} {flaw}, from {fen}"));
        }
        self.table.clocks[seat.index()].charge(taken);
        let ply = self.ply(&info, taken);
        let score = ply.mate.map(|moves| if moves > 0 { MATE } else { -MATE }).or(ply.cp.map(i64::from));
        let count_pieces =
            |this: &Self| this.fixture.adjudication.draw.map(|_| this.table.position.pieces().len());
        let pieces = count_pieces(self);
        self.make(mv, ply);
        let counters = self.table.position.counters().unwrap_or_else(|| {
            [
                1 + (self.table.position.plies() / self.table.clocks.len()) as u32,
                u32::from(count_pieces(self) >= pieces),
            ]
        });
        self.ruling = self.adjudicator.note(side, score.filter(|_| self.sides.count() == 2), counters);
        Ok(())
    }

    fn make(&mut self, mv: Move, ply: Ply) {
        self.plies.push(Ply { text: self.table.make(mv), ..ply });
    }

    fn ply(&self, info: &Info, taken: Duration) -> Ply {
        let ms = (taken.as_secs_f64() * 1000.0).round() as u64;
        let detail = |detail: &Detail| match detail {
            Detail::TimeLeft => self.table.clock().left().map(|left| format!("tl={:.3}s", seconds(left))),
            Detail::Latency => info.time.map(|own| format!("latency={:.3}s", seconds(ms) - seconds(own))),
            Detail::Nodes => info.nodes.map(|nodes| format!("n={nodes}")),
            Detail::SelDepth => info.seldepth.map(|depth| format!("sd={depth}")),
            Detail::Nps => info.nps.map(|nps| format!("nps={nps}")),
            Detail::HashFull => info.hashfull.map(|hashfull| format!("hashfull={hashfull}")),
            Detail::TbHits => info.tbhits.map(|hits| format!("tbhits={hits}")),
            Detail::Pv => Some(format!("pv=\"{}\"", info.pv[..info.pv.len().min(256)].join(" "))),
        };
        let mut ply = Ply { depth: info.depth, ms: Some(ms), ..Ply::default() };
        ply.details = self.fixture.details.iter().filter_map(detail).collect::<Vec<_>>().join(", ");
        match info.score {
            Some(Score::Centipawns(cp)) => ply.cp = Some(cp),
            Some(Score::Mate(moves)) => ply.mate = Some(moves),
            _ => {}
        }
        ply
    }

    /// Each side's score, and how the game ended.
    fn verdict(&self) -> (Vec<f64>, Termination, String) {
        let position = &self.table.position;
        let mut scores = self.sides.scores(&position.scores_now());
        let mut reasons: Vec<_> = self.exits.iter().map(|exit| exit.reason.clone()).collect();
        let termination = match (position.status(), self.exits.last()) {
            (Status::Over { ending, .. }, Some(exit)) if position.is_stopped() => {
                if ending == Ending::TimeAgainstInsufficientMaterial {
                    reasons = vec!["Draw by timeout vs insufficient material".into()];
                }
                exit.termination
            }
            (Status::Over { ending, .. }, _) => {
                reasons.push(self.reason(&scores, ending));
                Termination::Normal
            }
            _ => {
                if let Some(Ruling::Loss(loser)) = self.ruling {
                    scores = [0, 1].map(|side| f64::from(side != loser)).into();
                }
                reasons.push(self.reason(&scores, ADJUDICATION));
                Termination::Adjudication
            }
        };
        (scores, termination, reasons.join("; "))
    }

    fn reason(&self, scores: &[f64], ending: Ending) -> String {
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        let winners: Vec<_> =
            (0..scores.len()).filter(|&side| scores[side] >= best).map(|side| self.name(side)).collect();
        let cause = match ending {
            Ending::Repetition if self.table.position.description().is_orthodox => "3-fold repetition".into(),
            Ending::FiftyMoves => "fifty moves rule".into(),
            Ending::InsufficientMaterial => "insufficient mating material".into(),
            other => other.to_string().replace('-', " "),
        };
        match &winners[..] {
            all if all.len() == scores.len() => format!("Draw by {cause}"),
            [winner] if ending == Ending::Checkmate => format!("{winner} mates"),
            [winner] if ending == ADJUDICATION => format!("{winner} wins by {cause}"),
            [winner] => format!("{winner} wins: {cause}"),
            several => format!("{} share the win: {cause}", several.join(" and ")),
        }
    }

    fn name(&self, side: usize) -> &str {
        &self.table.position.description().seat(self.sides.first_seats()[side]).name
    }
}

/// What is wrong with the line that goes with an exact mate score, between two seats.
fn flaw_in_mate(position: &Position, info: &Info) -> Option<String> {
    let (Some(Score::Mate(moves)), None, 2) = (info.score, info.bound, position.description().seats.len())
    else {
        return None;
    };
    let plies = 2 * u64::from(moves.unsigned_abs()) - u64::from(moves > 0);
    let is_won = |end: &Position| {
        end.outcome().is_some_and(|outcome| outcome.scores[0].total_cmp(&outcome.scores[1]).is_ne())
    };
    match position.set_up(None, info.pv.iter().map(String::as_str)) {
        Err(cause) => Some(format!("is not legal ({cause})")),
        Ok(_) if info.pv.len() as u64 != plies => {
            Some(format!("has {} plies for mate {moves}", info.pv.len()))
        }
        Ok(end) => (!is_won(&end)).then(|| "does not end in mate".into()),
    }
}
