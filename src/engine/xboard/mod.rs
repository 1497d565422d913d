//! A session in XBoard's protocol, where the engine keeps the game and decides for itself when to think.
//!
//! A command only changes the state. After each message, [`Session::move_on`] starts whatever search the state
//! calls for.

mod clock;
mod commands;
mod games;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::Receiver;

use anyboard_core::game::{Move, Seat};
use anyboard_library::api::Position;
use engine_proto::LineError;
use engine_proto::uci::{self, Go, Info, Score};
use engine_proto::xboard::{Command, Ending, MATE, Outcome, Reply, Thinking};
use web_time::Instant;

use self::clock::TimeControl;
pub(super) use self::games::with_its_letters;
use super::equipment::Equipment;
use super::job::{Finding, Job, News, Order};
use super::{Message, Protocol, dialect};

const PROTOCOL: Protocol = Protocol::XBoard;
const HINT_MILLISECONDS: u64 = 300;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Force,
    Play(Seat),
    Analyse,
}

/// What the running search is for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Move,
    /// The answer to this move, if the opponent makes it.
    Ponder(Move),
    Analysis,
    Hint,
    /// It has been told to stop, and its result is of no use.
    Nothing,
}

#[allow(clippy::struct_excessive_bools, reason = "each is a switch of its own in the protocol")]
struct Session<'a> {
    output: &'a mut dyn Write,
    equipment: &'a mut Equipment,
    /// After bad input there is none, so that a stale one is never searched.
    position: Option<Position>,
    mode: Mode,
    clock: TimeControl,
    /// When the engine's clock began to run.
    turn_began: Instant,
    ponders: bool,
    posts: bool,
    is_draw_offered: bool,
    is_hint_wanted: bool,
    /// The move is wanted at once.
    is_hurried: bool,
    /// The opponent's move that the last search expected.
    guess: Option<Move>,
    /// The moves that analysis leaves out.
    excluded: Vec<Move>,
    job: Option<(Job, Purpose)>,
    /// The running search's last report.
    progress: Info,
    /// Why the last command's move was illegal, if it may have been a GUI's way to hand over the turn.
    dummy: Option<Reply>,
    /// Commands that came during the engine's turn, and belong after its move.
    waiting: VecDeque<Command>,
    is_ending: bool,
}

/// Serves from the line after `xboard` on.
pub(super) fn serve(
    output: &mut dyn Write,
    equipment: &mut Equipment,
    messages: &Receiver<Message>,
) -> io::Result<()> {
    equipment.protocol = PROTOCOL;
    let mut session = Session {
        output,
        equipment,
        position: None,
        mode: Mode::Force,
        clock: TimeControl::new(),
        turn_began: Instant::now(),
        ponders: false,
        posts: false,
        is_draw_offered: false,
        is_hint_wanted: false,
        is_hurried: false,
        guess: None,
        excluded: Vec::new(),
        job: None,
        progress: Info::default(),
        dummy: None,
        waiting: VecDeque::new(),
        is_ending: false,
    };
    session.new_game()?;
    for message in messages {
        session.receive(message)?;
        session.move_on()?;
        session.output.flush()?;
        if session.is_ending && session.job.is_none() {
            break;
        }
    }
    Ok(())
}

impl Session<'_> {
    fn receive(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Line(..) if self.is_ending => {}
            Message::Line(Ok(line), _) => {
                log::debug!("< {line}");
                match Command::parse(&line) {
                    Ok(command) => command.map_or(Ok(()), |command| self.accept(command))?,
                    Err(cause) if cause.command().is_none() => self.refuse("unknown command", &line)?,
                    Err(cause) => self.refuse(cause, &line)?,
                }
            }
            Message::Line(Err(LineError::TooLong { start }), _) => {
                if start.starts_with("setboard") {
                    self.set_position(None);
                }
                self.refuse(dialect::too_long(&start), &start)?;
            }
            Message::Line(Err(cause), _) => return Err(io::Error::other(cause)),
            Message::HangUp => return Err(io::ErrorKind::BrokenPipe.into()),
            Message::EndOfInput => {
                self.is_ending = true;
                self.refuse_dummy()?;
            }
            Message::News(News::Progress(replies)) => replies.into_iter().try_for_each(|it| self.post(it))?,
            Message::News(News::Done(analyser, finding)) => {
                self.equipment.take_back(analyser);
                self.job.as_mut().expect("news comes from a job").0.finish(finding);
            }
        }
        Ok(())
    }

    fn accept(&mut self, command: Command) -> io::Result<()> {
        let must_wait = match command {
            Command::Quit | Command::MoveNow => false,
            _ => !self.waiting.is_empty() || self.is_early(&command),
        };
        if !must_wait {
            return self.obey(command);
        }
        if self.waiting.len() >= self.equipment.policy.most_waiting {
            return Err(io::Error::other(format!("{} commands are waiting for a move", self.waiting.len())));
        }
        // These end the thinking, but the move must still come before a waiting `pong`.
        self.is_hurried |= matches!(command, Command::Force | Command::New | Command::Result(_));
        self.waiting.push_back(command);
        Ok(())
    }

    /// Whether a command must wait for the move or the hint that the engine owes.
    fn is_early(&self, command: &Command) -> bool {
        let waits = matches!(
            command,
            Command::Ping(_) | Command::Move(_) | Command::UserMove(_) | Command::Go | Command::Hint
        );
        waits && (self.is_to_move() || self.is_hint_wanted)
    }

    fn is_to_move(&self) -> bool {
        self.position.as_ref().is_some_and(|position| self.mode == Mode::Play(position.player()))
    }

    fn purpose(&self) -> Option<Purpose> {
        self.job.as_ref().map(|(_, purpose)| *purpose)
    }

    /// Gives up the running search. Another starts if the state still calls for one.
    fn abandon(&mut self) {
        if let Some((job, purpose)) = &mut self.job {
            job.stop();
            *purpose = Purpose::Nothing;
        }
    }

    fn set_position(&mut self, position: Option<Position>) {
        self.abandon();
        (self.position, self.guess, self.is_hint_wanted, self.is_hurried) = (position, None, false, false);
        self.excluded.clear();
        self.turn_began = Instant::now();
    }

    fn move_on(&mut self) -> io::Result<()> {
        if let Some((finding, purpose)) =
            self.job.as_mut().and_then(|(job, it)| Some((job.take_result()?, *it)))
        {
            self.job = None;
            self.conclude(finding, purpose)?;
        }
        while self.waiting.front().is_some_and(|next| !self.is_early(next)) {
            self.waiting.pop_front().map_or(Ok(()), |next| self.obey(next))?;
        }
        if self.is_ending && matches!(self.purpose(), Some(Purpose::Ponder(_) | Purpose::Analysis)) {
            self.abandon();
        }
        if self.job.as_mut().is_some_and(|(job, _)| job.is_ready()) {
            return self.move_on();
        }
        for failure in self.equipment.apply_changes() {
            self.send(&Reply::TellUserError(failure.to_string()))?;
        }
        if let Some((order, purpose)) = self.job.is_none().then(|| self.next_search()).flatten() {
            if let Some(failure) = self.equipment.check_net() {
                self.send(&Reply::TellUserError(failure.to_string()))?;
            }
            (self.job, self.progress) = (Some((self.equipment.start_job(order)?, purpose)), Info::default());
        }
        if let Some((job, Purpose::Move)) = self.job.as_ref().filter(|_| self.is_hurried) {
            job.stop();
        }
        Ok(())
    }

    fn next_search(&self) -> Option<(Order, Purpose)> {
        // A position is as large as its game is long, so it is not copied for each forced move.
        if self.mode == Mode::Force && !self.is_hint_wanted {
            return None;
        }
        let mut order = Order::new(self.position.clone()?, Go::default(), Instant::now());
        let timed = |position: &Position| self.clock.go(position.plies(), self.equipment.options.overhead);
        let purpose = if self.is_to_move() {
            (order.go, order.started) = (timed(&order.position), self.turn_began);
            Purpose::Move
        } else if self.is_hint_wanted {
            order.go.move_time = Some(HINT_MILLISECONDS);
            Purpose::Hint
        } else if self.is_ending {
            return None;
        } else if self.mode == Mode::Analyse {
            order.go.infinite = true;
            order.moves = order.position.legal_moves();
            order.moves.retain(|mv| !self.excluded.contains(mv));
            (!order.moves.is_empty()).then_some(Purpose::Analysis)?
        } else {
            let guess = self.guess.filter(|_| self.ponders)?;
            order.position.play(guess).ok().filter(|()| order.position.outcome().is_none())?;
            order.go = timed(&order.position);
            order.go.ponder = true;
            Purpose::Ponder(guess)
        };
        Some((order, purpose))
    }

    fn conclude(&mut self, finding: Finding, purpose: Purpose) -> io::Result<()> {
        let Finding::Move { best, ponder, would_draw } = finding else { return Ok(()) };
        if purpose == Purpose::Hint {
            self.is_hint_wanted = false;
            return best.map_or(Ok(()), |best| self.send(&Reply::Hint(best)));
        }
        let Some(mut position) = self.position.take_if(|_| purpose == Purpose::Move) else { return Ok(()) };
        self.clock.charge(position.plies(), self.turn_began.elapsed());
        let played =
            best.filter(|best| PROTOCOL.read_move(&position, best).and_then(|mv| position.play(mv)).is_ok());
        let guess = ponder.as_ref().and_then(|text| PROTOCOL.read_move(&position, text).ok());
        self.set_position(Some(position));
        let Some(played) = played else {
            self.mode = Mode::Force;
            return if self.claim_result()? { Ok(()) } else { self.send(&Reply::Resign) };
        };
        if std::mem::take(&mut self.is_draw_offered) && would_draw {
            self.send(&Reply::OfferDraw)?;
        }
        self.send(&Reply::Move(played))?;
        if !self.claim_result()? {
            self.guess = guess;
            ponder.filter(|_| self.ponders).map_or(Ok(()), |text| self.send(&Reply::Hint(text)))?;
        }
        Ok(())
    }

    /// If the game has ended and the GUI will agree, says so and stops playing.
    fn claim_result(&mut self) -> io::Result<bool> {
        let Some(end) = self.position.as_ref().and_then(Position::outcome) else { return Ok(false) };
        let outcome = match end.scores[0].total_cmp(&end.scores[1]) {
            std::cmp::Ordering::Greater => Outcome::WhiteWins,
            std::cmp::Ordering::Less => Outcome::BlackWins,
            std::cmp::Ordering::Equal => Outcome::Draw,
        };
        // XBoard forfeits an engine for a claim that it cannot confirm, so those are left to it or to the opponent.
        let is_losing = matches!(self.mode, Mode::Play(seat) if end.scores[seat.index()] < 0.5);
        let may_go_on = |it: &Position| {
            games::may_dispute(&it.description().name, &end.reason) && !it.legal_moves().is_empty()
        };
        if !is_losing && self.position.as_ref().is_some_and(may_go_on) {
            return if outcome == Outcome::Draw {
                self.send(&Reply::OfferDraw).map(|()| false)
            } else {
                Ok(false)
            };
        }
        self.mode = Mode::Force;
        self.abandon();
        self.send(&Reply::Result(Ending { outcome, comment: end.reason })).map(|()| true)
    }

    fn post(&mut self, reply: uci::Reply) -> io::Result<()> {
        let uci::Reply::Info(info) = reply else { return Ok(()) };
        let mut thinking = Thinking::default();
        thinking.score = match info.score {
            Some(Score::Centipawns(lead)) => lead,
            Some(Score::Mate(moves)) => moves + if moves > 0 { MATE } else { -MATE },
            _ => {
                (self.progress.depth, self.progress.current_move_number) =
                    (info.depth, info.current_move_number);
                return Ok(());
            }
        };
        (thinking.depth, thinking.nodes) = (info.depth.unwrap_or(0), info.nodes.unwrap_or(0));
        (thinking.time, thinking.pv) = (info.time.unwrap_or(0) / 10, info.pv.clone());
        let is_wanted = match self.purpose() {
            Some(Purpose::Analysis) => true,
            // A GUI takes the last line for the best.
            Some(Purpose::Move | Purpose::Ponder(_)) => self.posts && info.multipv == Some(1),
            _ => false,
        };
        self.progress = info;
        if is_wanted { self.send(&Reply::Thinking(thinking)) } else { Ok(()) }
    }

    fn refuse(&mut self, cause: impl std::fmt::Display, command: &str) -> io::Result<()> {
        let command = command.trim().chars().take(100).collect();
        self.send(&Reply::Error { cause: cause.to_string(), command })
    }

    fn send(&mut self, reply: &Reply) -> io::Result<()> {
        dialect::say(self.output, reply)
    }
}
