//! The GUI's side of USI and UCCI, which differ from UCI in their words but not in their order.

use anyboard_core::game::Seat;
use engine_proto::uci::{Clock, Command, Go, Info, OptionKind, OptionSpec, Reply, Score};
use engine_proto::{ucci, usi};

use super::{DECLARATION, Exchange, Language, RESIGNATION, Table, no_move};
use crate::dialect::{UCCI_MATE, UCCI_MILLISECONDS, UCCI_WON};
use crate::options::VARIANT;
use crate::report::mate_moves;

impl Table {
    /// The name under which to set an option. One that the engine lacks is sent all the same, for it to judge.
    fn name_to_set(&self, name: &str) -> Option<String> {
        let unoffered = (!name.eq_ignore_ascii_case(VARIANT)).then(|| self.protocol.option_name(name));
        self.option(name).cloned().or(unoffered)
    }

    fn info(&self, mut info: Info) -> Reply {
        info.pv = self.read_line(&info.pv);
        info.current_move = self.read_line(&info.current_move).pop();
        Reply::Info(info)
    }
}

pub struct Usi;

impl Language for Usi {
    fn tell(&mut self, command: &Command, table: &mut Table, exchange: &mut Exchange) {
        match command {
            Command::Uci => exchange.write(usi::Command::Usi),
            Command::NewGame => exchange.write(usi::Command::NewGame),
            Command::SetOption { name, value } => {
                let command =
                    table.name_to_set(name).map(|name| Command::SetOption { name, value: value.clone() });
                exchange.lines.extend(command.map(|command| command.to_string()));
            }
            Command::Go(go) => {
                let sfen = table.root.as_ref().map(|root| table.protocol.write_fen(root));
                exchange.write(usi::Command::Position { sfen, moves: table.moves.clone() });
                exchange.write(Command::Go(usi_go(go, table)));
            }
            _ => exchange.write(command),
        }
    }

    fn hear(&mut self, line: &str, table: &mut Table, exchange: &mut Exchange) {
        let reply = match line.parse() {
            Ok(usi::Reply::UsiOk) => {
                // Every engine must take these two, so few offer them.
                let hash = OptionKind::Spin { default: 16, min: 1, max: i32::MAX.into() };
                for (name, kind) in [("USI_Hash", hash), ("USI_Ponder", OptionKind::Check { default: false })]
                {
                    if table.option(name).is_none() {
                        exchange.replies.push(table.offer(OptionSpec::new(name, kind)));
                    }
                }
                return table.end_greeting(exchange);
            }
            Ok(usi::Reply::Resign) => no_move(RESIGNATION),
            Ok(usi::Reply::Win) => no_move(DECLARATION),
            Ok(usi::Reply::Shared(Reply::Option(spec))) => table.offer(spec),
            Ok(usi::Reply::Shared(Reply::BestMove { best: Some(best), ponder })) => {
                table.best_move(&best, ponder.as_ref())
            }
            Ok(usi::Reply::Shared(Reply::Info(mut info))) => {
                info.score = info.score.map(|score| match score {
                    Score::Mate(plies) => Score::Mate(mate_moves(plies)),
                    Score::Won => Score::Centipawns(UCCI_MATE),
                    Score::Lost => Score::Centipawns(-UCCI_MATE),
                    other => other,
                });
                table.info(info)
            }
            Ok(usi::Reply::Shared(reply)) => reply,
            _ => return,
        };
        exchange.replies.push(reply);
    }
}

fn usi_go(given: &Go, table: &Table) -> Go {
    let mut go = given.clone();
    // USI has no `movetime`, but byoyomi on an empty clock is the same.
    go.byoyomi = go.byoyomi.or(go.move_time.take().filter(|_| given.clocks.is_empty()));
    let seats = [Seat::new(0), Seat::new(1)];
    let known = seats.map(|seat| table.clock(given, seat));
    // Byoyomi and increments may not come together, and both seats have an increment or neither.
    let has_increments =
        go.byoyomi.is_none() && known.iter().flatten().any(|clock| clock.increment.is_some());
    let clock = |seat: Seat| {
        let (known, mut clock) =
            (known[seat.index()], Clock::new(table.protocol.clock_letter(&table.start, seat)));
        clock.increment = has_increments.then(|| known.and_then(|it| it.increment).unwrap_or(0));
        // The engine adds the increment itself.
        let in_hand = known.and_then(|it| it.time).unwrap_or(0);
        clock.time = Some(in_hand.saturating_sub(clock.increment.unwrap_or(0)).max(0));
        clock
    };
    let is_timed = go.byoyomi.is_some() || !given.clocks.is_empty();
    go.clocks = seats.into_iter().filter(|_| is_timed).map(clock).collect();
    let spelt = |text: &String| {
        Some(table.protocol.write_move(&table.position, table.position.read_move(text).ok()?))
    };
    go.search_moves = given.search_moves.as_ref().map(|texts| texts.iter().filter_map(spelt).collect());
    go
}

#[derive(Default)]
pub struct Ucci {
    counts_milliseconds: bool,
    /// The effort, which comes on a line of its own.
    effort: Info,
}

impl Language for Ucci {
    fn tell(&mut self, command: &Command, table: &mut Table, exchange: &mut Exchange) {
        let set = |name: Option<String>, value| {
            name.map(|name| ucci::Command::SetOption { name, value }.to_string())
        };
        match command {
            Command::Uci => exchange.write(ucci::Command::Ucci),
            Command::NewGame => exchange.lines.extend(set(table.option("newgame").cloned(), None)),
            Command::SetOption { name, value } => {
                exchange.lines.extend(set(table.name_to_set(name), value.clone()));
            }
            Command::Go(go) => {
                // Engines need not know `startpos`.
                let fen = table.protocol.write_fen(table.root.as_ref().unwrap_or(&table.start));
                exchange.write(Command::Position { fen: Some(fen), moves: table.moves.clone() });
                exchange.write(ucci::Command::Go(self.go(go, table)));
                self.effort = Info::default();
            }
            _ => exchange.write(command),
        }
    }

    fn hear(&mut self, line: &str, table: &mut Table, exchange: &mut Exchange) {
        let reply = match line.parse() {
            Ok(ucci::Reply::UcciOk) => {
                if let Some(name) = table.option(UCCI_MILLISECONDS).cloned() {
                    exchange.write(ucci::Command::SetOption { name, value: Some("true".into()) });
                    self.counts_milliseconds = true;
                }
                return table.end_greeting(exchange);
            }
            Ok(ucci::Reply::Option(spec)) => table.offer(spec),
            Ok(ucci::Reply::Message(text)) => Reply::InfoString(text),
            Ok(ucci::Reply::BestMove { remark: Some(ucci::Remark::Resign), .. }) => no_move(RESIGNATION),
            Ok(ucci::Reply::BestMove { best, ponder, .. }) => table.best_move(&best, ponder.as_ref()),
            Ok(ucci::Reply::NoBestMove) => Reply::BestMove { best: None, ponder: None },
            Ok(ucci::Reply::Info(mut info)) => {
                (info.nodes, info.time) = (info.nodes.or(self.effort.nodes), info.time.or(self.effort.time));
                (self.effort.nodes, self.effort.time) = (info.nodes, info.time);
                if let Some(Score::Centipawns(lead)) = info.score
                    && (UCCI_WON..=UCCI_MATE).contains(&lead.saturating_abs())
                {
                    info.score = Some(Score::Mate(mate_moves(lead.signum() * UCCI_MATE - lead)));
                }
                table.info(info)
            }
            Ok(ucci::Reply::Shared(reply)) => reply,
            _ => return,
        };
        exchange.replies.push(reply);
    }
}

impl Ucci {
    fn go(&self, given: &Go, table: &Table) -> ucci::Go {
        let unit = |time: i64| (time.max(0) / if self.counts_milliseconds { 1 } else { 1000 }) as f64;
        let mut go = ucci::Go::default();
        (go.ponder, go.infinite, go.depth, go.nodes) =
            (given.ponder, given.infinite, given.depth, given.nodes);
        let player = table.position.player();
        for (clock, seat) in [(&mut go.own, player), (&mut go.opponent, player.opponent())] {
            if let Some(known) = table.clock(given, seat) {
                (clock.time, clock.moves_to_go) = (known.time.map(unit), given.moves_to_go);
                // An engine reads one or the other.
                clock.increment = given.moves_to_go.is_none().then(|| unit(known.increment.unwrap_or(0)));
            }
        }
        if let Some(time) = table.fixed_time(given) {
            (go.own.time, go.own.moves_to_go, go.own.increment) = (Some(unit(time as i64)), Some(1), None);
        }
        go
    }
}
