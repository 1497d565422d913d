//! Why a move is good or bad. The rules suggest a reason, and it is given only if the searches' lines bear it out.

use anyboard_core::board::Cell;
use anyboard_core::game::{Move, PlacedPiece, Seats};
use anyboard_search::Score;

use super::exchange::{Exchange, Haul};
use super::finding::negated;
use super::judgement::Judgement;
use super::probes::is_burden;
use crate::api::Position;

/// A longer mate is not what a move threatens.
const LONGEST_THREAT: i32 = 3;

#[derive(Clone, Debug, Default)]
pub struct Reason {
    /// One word, as the manual lists them.
    pub kind: &'static str,
    /// What follows "It", as in `hangs the knight on f3`.
    pub text: String,
    /// Those of the pieces that the text names.
    pub cells: Vec<String>,
    /// The moves of a mate, or the material in hundredths of a pawn.
    pub amount: Option<i32>,
}

pub const ONLY_MOVE: &str = "only-move";

/// For the move that was judged in `position`.
pub fn of(position: &Position, judgement: &Judgement) -> Vec<Reason> {
    let Some(played) = judgement.played.choice else { return Vec::new() };
    let (side, values) = (position.description().team(position.turn()), &judgement.played.probes.values);
    let mut after = position.clone();
    after.make(played);
    let line = [played].into_iter().chain(judgement.after.analysis.lines[0].moves.iter().copied());
    let pawn =
        position.pieces().iter().map(|piece| values[piece.kind]).filter(|&it| it > 0).min().unwrap_or(100);
    let exchange = Exchange::along(position, line, side, values);
    let case = Case { position, after, judgement, side, values, least: (pawn * 3 / 4).max(1), exchange };
    let mut reasons = match case.mate() {
        _ if case.after.outcome().is_some() => Vec::new(),
        Some(reasons) => reasons,
        None if is_burden(values) => Vec::new(),
        None if judgement.fault.is_some() => case.loss().into_iter().collect(),
        None => case.gain().or_else(|| case.threat().map(|it| vec![it])).unwrap_or_default(),
    };
    if judgement.played.probes.is_only_move {
        reasons.push(Reason { kind: ONLY_MOVE, text: "is the only good move".into(), ..Reason::default() });
    }
    reasons
}

struct Case<'a> {
    position: &'a Position,
    after: Position,
    judgement: &'a Judgement<'a>,
    side: Seats,
    values: &'a [i32],
    /// The least material that is worth a word.
    least: i32,
    /// Along the move and the best play after it.
    exchange: Exchange<'a>,
}

impl Case<'_> {
    /// The mover's, before and after, in a game of two sides.
    fn scores(&self) -> Option<[Score; 2]> {
        let is_first = self.side.into_iter().any(|seat| seat.index() == 0);
        let scores = [self.judgement.before.score?, self.judgement.after.score?];
        Some(scores.map(|score| if is_first { score } else { negated(score) }))
    }

    /// Beside a mate, material is no reason.
    fn mate(&self) -> Option<Vec<Reason>> {
        let reason = |kind, verb: &str, moves: i32| {
            vec![Reason {
                kind,
                text: format!("{verb} mate in {moves}"),
                cells: Vec::new(),
                amount: Some(moves),
            }]
        };
        Some(match self.scores()? {
            [Score::Mate(..=0), _] => Vec::new(),
            [_, Score::Mate(moves @ ..=-1)] => reason("allows-mate", "allows", -moves),
            [_, Score::Mate(moves @ 1..)] => {
                reason("mates", "forces", self.turns_to_end().unwrap_or(moves + 1))
            }
            [Score::Mate(moves), _] if self.judgement.fault.is_some() => {
                reason("misses-mate", "misses", moves)
            }
            [Score::Mate(_), _] | [_, Score::Mate(0)] => Vec::new(),
            _ => return None,
        })
    }

    /// The side's turns along the line, if that ends the game. The loser may move last, and a turn have several moves.
    fn turns_to_end(&self) -> Option<i32> {
        let (mut position, mut turns, mut was_ours) = (self.after.clone(), 1, true);
        for &mv in &self.judgement.after.analysis.lines[0].moves {
            let is_ours = self.side.has(position.turn());
            turns += i32::from(is_ours && !was_ours);
            was_ours = is_ours;
            position.make(mv);
        }
        position.outcome().map(|_| turns)
    }

    /// Along the line that the search preferred before the move.
    fn along_best(&self) -> Exchange<'_> {
        let best = self.judgement.before.analysis.lines[0].moves.iter().copied();
        Exchange::along(self.position, best, self.side, self.values)
    }

    fn loss(&self) -> Option<Reason> {
        let haul = self.exchange.lasting(&Haul::default(), -self.least)?;
        // What would have been lost anyway is not this move's doing, and nor is paying for what was just taken.
        let anyway = self.along_best().outcome();
        let earlier = Exchange::before(self.position, self.side, self.values).balance.max(0);
        if haul.balance - anyway.min(0) + earlier > -self.least {
            return None;
        }
        let reply = self.exchange.steps.iter().find(|(_, is_ours)| !is_ours);
        // In a scuffle, a pawn more or less is within what a search gets wrong.
        if haul.balance > -2 * self.least && (reply?.0.is_quiet() || !self.exchange.is_plain(2)) {
            return None;
        }
        let hung = reply.and_then(|(effect, _)| effect.taken.iter().find(|piece| self.side.has(piece.seat)));
        Some(
            match hung.filter(|piece| haul.won.is_empty() && -4 * haul.balance >= 3 * self.values[piece.kind])
            {
                Some(piece) => {
                    Reason { amount: Some(self.values[piece.kind]), ..self.about("hangs", &[*piece], "") }
                }
                None => self.material("loses", &haul),
            },
        )
    }

    fn gain(&self) -> Option<Vec<Reason>> {
        // Taking back wins nothing.
        let earlier =
            Some(Exchange::before(self.position, self.side, self.values)).filter(|it| it.balance < 0);
        let earlier = earlier.unwrap_or_default();
        let haul = self.exchange.lasting(&earlier, self.least)?;
        if !self.is_borne_out(
            self.scores().map(|[_, after]| after),
            self.position,
            haul.balance - earlier.balance,
        ) {
            return None;
        }
        let is_slight = haul.balance < 2 * self.least;
        if is_slight && (earlier.balance < 0 || !self.exchange.is_plain(1)) || !self.was_foreseen(&earlier) {
            return None;
        }
        let (first, at_once) = (&self.exchange.steps[0].0, self.exchange.haul(earlier, 1));
        // A pawn that is yet to be won may as well be left, so it takes more than that.
        let is_yet_to_come = haul.balance - at_once.balance >= 2 * self.least;
        let motif = is_yet_to_come.then(|| self.motif(&haul)).flatten();
        // Otherwise the move must have a hand in it: by taking, by a check, or by attacking what is taken next.
        let prey = self.exchange.steps[self.next_turn()?].0.taken.first();
        let is_attacked =
            |prey: &PlacedPiece| first.landed.is_some_and(|it| self.after.attacks(&it).contains(&prey.cell));
        let is_hunted = prey.is_some_and(|prey| is_attacked(prey) || !self.after.checked_cells().is_empty());
        let has_a_hand = if first.is_quiet() {
            is_yet_to_come && is_hunted
        } else {
            is_yet_to_come || at_once.balance >= self.least
        };
        (motif.is_some() || has_a_hand)
            .then(|| motif.into_iter().chain([self.material("wins", &haul)]).collect())
    }

    /// Whether the search before the move found the gain too. If it chose another move, the case must be plain.
    fn was_foreseen(&self, earlier: &Haul) -> bool {
        if self.judgement.before.analysis.best_move() == self.judgement.played.choice {
            self.along_best().lasting(earlier, self.least).is_some()
        } else {
            self.exchange.is_plain(1) || self.exchange.is_plain(2)
        }
    }

    /// Whether the search rates a position at least half a gain better than its material stood.
    fn is_borne_out(&self, score: Option<Score>, position: &Position, gain: i32) -> bool {
        let counted = position.pieces().into_iter().map(|piece| (piece.seat, piece.kind, 1));
        let counted =
            counted.chain(position.hands().into_iter().map(|held| (held.seat, held.kind, held.count as i32)));
        let signed = |(seat, kind, count): (_, usize, i32)| {
            count * self.values[kind] * if self.side.has(seat) { 1 } else { -1 }
        };
        match score {
            Some(Score::Centipawns(score)) => score >= counted.map(signed).sum::<i32>() + gain / 2,
            Some(Score::Mate(moves)) => moves > 0,
            None => true,
        }
    }

    /// The ply at which the side moves next.
    fn next_turn(&self) -> Option<usize> {
        self.exchange.steps.iter().skip(1).position(|&(_, is_ours)| is_ours).map(|at| at + 1)
    }

    /// How the piece that has moved comes by a haul.
    fn motif(&self, haul: &Haul) -> Option<Reason> {
        let attacker = self.exchange.steps[0].0.landed?;
        let victims = self.victims(&self.after, attacker);
        let (next, checked) = (self.next_turn()?, self.after.checked_cells());
        let worth = |piece: &PlacedPiece| {
            if checked.contains(&piece.cell) { i32::MAX } else { self.values[piece.kind] }
        };
        let (reply, follow_up) = (&self.exchange.steps[1].0, &self.exchange.steps[next].0);
        let by_attacker = follow_up.lifted.is_some_and(|piece| piece.cell == attacker.cell);
        let prey = follow_up.taken.first().copied().filter(|_| by_attacker);
        let stands = |piece: &PlacedPiece| {
            self.after.pieces().iter().any(|it| (it.cell, it.kind) == (piece.cell, piece.kind))
        };
        if let Some(prey) = prey.filter(stands) {
            let others = victims.iter().filter(|piece| piece.cell != prey.cell);
            if victims.iter().any(|piece| piece.cell == prey.cell) {
                let is_at_stake = |piece: &&PlacedPiece| {
                    worth(piece) > self.values[attacker.kind]
                        || worth(piece) >= worth(&prey) && !self.is_guarded(piece)
                };
                if let Some(other) = others.filter(is_at_stake).max_by_key(|piece| worth(piece)) {
                    return Some(self.about("forks", &[*other, prey], "and"));
                }
            } else if let Some(front) =
                reply.lifted.filter(|it| victims.iter().any(|piece| piece.cell == it.cell))
                && worth(&front) >= worth(&prey)
            {
                return Some(self.about("skewers", &[front, prey], "and"));
            }
        }
        victims.iter().filter(|piece| haul.won.contains(&piece.kind)).find_map(|pinned| {
            let open = self.after.without(pinned.cell, pinned.seat)?;
            let is_dearer = |piece: &PlacedPiece| {
                open.checked_cells().contains(&piece.cell)
                    || self.values[piece.kind] > self.values[pinned.kind]
            };
            let is_new = |piece: &PlacedPiece| victims.iter().all(|it| it.cell != piece.cell);
            let behind = self
                .victims(&open, attacker)
                .into_iter()
                .find(|it| it.seat == pinned.seat && is_new(it) && is_dearer(it))?;
            Some(self.about("pins", &[*pinned, behind], "to"))
        })
    }

    fn victims(&self, position: &Position, attacker: PlacedPiece) -> Vec<PlacedPiece> {
        let cells: Vec<Cell> = position.attacks(&attacker);
        position
            .pieces()
            .into_iter()
            .filter(|it| !self.side.has(it.seat) && cells.contains(&it.cell))
            .collect()
    }

    fn is_guarded(&self, piece: &PlacedPiece) -> bool {
        self.after
            .pieces()
            .iter()
            .any(|it| it.seat == piece.seat && self.after.attacks(it).contains(&piece.cell))
    }

    fn threat(&self) -> Option<Reason> {
        let (again, line) = self.judgement.played.probes.threat.as_ref()?;
        // In the middle of a trade, everything is threatened.
        if !self.exchange.steps[0].0.taken.is_empty()
            && self.exchange.steps.get(1).is_none_or(|(it, _)| !it.is_quiet())
        {
            return None;
        }
        if let Score::Mate(moves) = line.score {
            let text = format!("threatens mate in {moves}");
            let reason = Reason { kind: "threatens-mate", text, cells: Vec::new(), amount: Some(moves) };
            return (1..=LONGEST_THREAT).contains(&moves).then_some(reason);
        }
        let exchange = Exchange::along(again, line.moves.iter().copied(), self.side, self.values);
        let haul = exchange.lasting(&Haul::default(), 2 * self.least)?;
        let prey = *exchange.steps[0]
            .0
            .taken
            .iter()
            .find(|it| !self.side.has(it.seat) && haul.won.contains(&it.kind))?;
        let is_worse = match (self.scores(), line.score) {
            (Some([_, Score::Centipawns(now)]), Score::Centipawns(then)) => then >= now + haul.balance / 2,
            _ => true,
        };
        let is_new = |mv: &Move| {
            self.position.read_move(&again.text_of(*mv)).is_err()
                || self.exchange.steps[0]
                    .0
                    .landed
                    .is_some_and(|it| self.after.attacks(&it).contains(&prey.cell))
        };
        (is_worse && is_new(&line.moves[0]))
            .then(|| Reason { amount: Some(haul.balance), ..self.about("threatens", &[prey], "") })
    }

    fn about(&self, kind: &'static str, pieces: &[PlacedPiece], link: &str) -> Reason {
        let description = self.position.description();
        let cells: Vec<String> =
            pieces.iter().map(|piece| description.board.name(piece.cell).into()).collect();
        let named = pieces
            .iter()
            .zip(&cells)
            .map(|(piece, cell)| format!("the {} on {cell}", description.kinds[piece.kind].name));
        Reason {
            kind,
            text: format!("{kind} {}", named.collect::<Vec<_>>().join(&format!(" {link} "))),
            cells,
            amount: None,
        }
    }

    fn material(&self, kind: &'static str, haul: &Haul) -> Reason {
        let text = format!("{kind} {}", haul.words(self.position.description()));
        Reason { kind, text, cells: Vec::new(), amount: Some(haul.balance.abs()) }
    }
}
