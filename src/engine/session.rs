//! A session in UCI, USI or UCCI: its state, and what each request does to it.

use std::collections::VecDeque;
use std::io::{self, Write};

use anyboard_core::game::Move;
use anyboard_library::api::Position;
use engine_proto::ucci;
use engine_proto::uci::{Command, Go, Reply};
use engine_proto::usi::Checkmate;
use web_time::Instant;

use super::dialect::{self, Dialect, FOUR_PCHESS_GAME, FOUR_PCHESS_OPTION, Request};
use super::equipment::{Equipment, Refusal};
use super::job::{Finding, Job, News, Order};
use super::options::{Setting, VARIANT};
use super::{AUTHOR, Message, NAME, Protocol, describe, questions, report};

/// A request that waits for a job to end.
struct Waiting {
    request: Request,
    /// Whether a `stop` came after it.
    is_stopped: bool,
}

pub struct Session<'a> {
    pub output: Box<dyn Write + 'a>,
    pub equipment: Equipment,
    dialect: Dialect,
    /// After bad input there is none, so that a stale one is never searched.
    position: Option<Position>,
    /// The `position` command that gave it.
    given: (Option<String>, Vec<String>),
    /// Moves of that position that the GUI has forbidden.
    banned: Vec<Move>,
    is_draw_offered: bool,
    job: Option<Job>,
    waiting: VecDeque<Waiting>,
    is_ending: bool,
}

impl<'a> Session<'a> {
    pub fn new(output: impl Write + 'a, equipment: Equipment) -> Self {
        Self {
            output: Box::new(output),
            position: Some(equipment.start.clone()),
            equipment,
            dialect: Dialect::Undecided,
            given: (None, Vec::new()),
            banned: Vec::new(),
            is_draw_offered: false,
            job: None,
            waiting: VecDeque::new(),
            is_ending: false,
        }
    }

    pub fn is_over(&self) -> bool {
        self.is_ending && self.job.is_none()
    }

    /// The protocol that a message opens, if none is chosen yet.
    pub fn greeting(&self, message: &Message) -> Option<Protocol> {
        let Message::Line(Ok(line), _) = message else { return None };
        line.trim().parse().ok().filter(|_| self.dialect == Dialect::Undecided && self.job.is_none())
    }

    pub fn speak(&mut self, protocol: Protocol) -> io::Result<()> {
        (self.dialect, self.equipment.protocol) = (Dialect::of(protocol), protocol);
        let is_unchosen = self.equipment.options.variant.is_none() && protocol != Protocol::Uci;
        if is_unchosen || protocol.check_game(&self.equipment.start).is_err() {
            self.set_option(VARIANT, Some(protocol.usual_game()))?;
        }
        Ok(())
    }

    pub fn receive(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Line(..) if self.is_ending => {}
            Message::Line(line, arrival) => {
                for request in self.dialect.read(line)? {
                    self.accept(request, arrival)?;
                }
            }
            Message::HangUp => return Err(io::ErrorKind::BrokenPipe.into()),
            Message::EndOfInput => self.is_ending = true,
            Message::News(News::Progress(replies)) => self.send(replies)?,
            Message::News(News::Done(analyser, finding)) => {
                self.equipment.take_back(analyser);
                self.job.as_mut().expect("news comes from a job").finish(finding);
            }
        }
        self.move_on()?;
        if self.is_over() {
            self.dialect.take_leave(&mut self.output)?;
        }
        self.output.flush()
    }

    /// A job searches its own copy of the position, so most commands can run beside it. Only another
    /// `go` must wait, and then, to keep the order, all that follows it.
    fn accept(&mut self, request: Request, arrival: Instant) -> io::Result<()> {
        let is_awaited = self.job.as_ref().is_some_and(|job| job.is_awaited);
        let is_stopping = self.job.as_ref().is_some_and(Job::is_stopping);
        let must_wait = match request {
            Request::Do(Command::Stop) | Request::Finish => false,
            Request::Do(Command::PonderHit) => !self.waiting.is_empty(),
            // Scripts pipe in `go perft`, then `isready` or `quit`, and expect the count first.
            _ if is_awaited => true,
            Request::Do(Command::Quit) => false,
            // A stopped search ends at once, and GUIs expect its move before any other reply.
            _ if is_stopping => true,
            Request::Do(Command::IsReady) => false,
            _ => request.starts_job() && self.job.is_some() || !self.waiting.is_empty(),
        };
        if must_wait && self.waiting.len() >= self.equipment.policy.most_waiting {
            return Err(io::Error::other(format!(
                "{} commands are waiting for a search",
                self.waiting.len()
            )));
        }
        if must_wait {
            self.waiting.push_back(Waiting { request, is_stopped: false });
            return Ok(());
        }
        if matches!(request, Request::Do(Command::Stop | Command::Quit)) {
            self.waiting.iter_mut().for_each(|waiting| waiting.is_stopped = true);
        }
        self.perform(request, arrival)
    }

    /// Reports a finished job, and takes up what waited for it.
    fn move_on(&mut self) -> io::Result<()> {
        if let Some(finding) = self.job.as_mut().and_then(Job::take_result) {
            self.job = None;
            self.conclude(finding)?;
            self.apply_changes()?;
        }
        while let Some(next) = self.waiting.front() {
            if self
                .job
                .as_ref()
                .is_some_and(|job| job.is_awaited || job.is_stopping() || next.request.starts_job())
            {
                break;
            }
            let Some(Waiting { request, is_stopped }) = self.waiting.pop_front() else { break };
            self.perform(request, Instant::now())?;
            self.job.iter().filter(|_| is_stopped).for_each(Job::stop);
        }
        // Nobody is going to end an endless search that is in the way.
        let is_in_the_way = self.is_ending || !self.waiting.is_empty();
        if let Some(job) = self.job.as_ref().filter(|job| is_in_the_way && job.is_endless()) {
            job.stop();
            return self.move_on();
        }
        Ok(())
    }

    fn perform(&mut self, request: Request, arrival: Instant) -> io::Result<()> {
        match request {
            Request::Do(command) => self.obey(command, arrival),
            Request::Tsume(time) => {
                let Some(position) = self.ask(Position::clone)? else {
                    return self.conclude(Finding::Checkmate(Checkmate::NoMate));
                };
                let mut order = Order::new(position, Go::default(), arrival);
                (order.is_tsume, order.go.move_time) = (true, time);
                self.equipment.start_job(order).map(|job| self.job = Some(job))
            }
            Request::TryPath(name, path) => {
                let refusal = self.equipment.set(&name, Some(&path)).err().map(|refusal| refusal.cause);
                let failures = self.equipment.apply_changes().into_iter().map(|cause| cause.to_string());
                self.send(refusal.into_iter().chain(failures).map(report::ignored))
            }
            Request::Ban(texts) => {
                self.banned = self.read_moves(&texts);
                Ok(())
            }
            Request::OfferDraw => {
                self.is_draw_offered = true;
                Ok(())
            }
            Request::Probe => dialect::say(&mut self.output, ucci::Reply::PopHash(String::new())),
            Request::Finish => {
                self.is_ending = true;
                Ok(())
            }
            Request::Refuse(None, cause) => self.send([report::ignored(cause)]),
            Request::Refuse(Some(keyword), cause) => {
                self.send([report::error(cause)])?;
                if keyword == "position" {
                    self.position = None;
                } else if keyword == "go" {
                    // The GUI waits for a move, and how long it may take is unknown.
                    let mut hurried = Go::default();
                    hurried.depth = Some(1);
                    self.go(hurried, arrival)?;
                } else {
                    self.send(questions::empty_answer(keyword))?;
                }
                Ok(())
            }
        }
    }

    fn obey(&mut self, command: Command, arrival: Instant) -> io::Result<()> {
        match command {
            Command::Uci => {
                if matches!(self.dialect, Dialect::Undecided | Dialect::FourPchess { .. }) {
                    self.dialect = Dialect::Uci;
                }
                self.send([Reply::IdName(NAME.into()), Reply::IdAuthor(AUTHOR.into())])?;
                let specs = self.equipment.offers().into_iter().map(|(_, spec)| spec);
                let specs = self.dialect.own_options().into_iter().chain(specs);
                self.send(specs.map(Reply::Option).chain([Reply::UciOk]))?;
            }
            Command::IsReady => {
                self.equipment.prepare();
                self.send([Reply::ReadyOk])?;
            }
            Command::SetOption { name, value } => self.set_option(&name, value.as_deref())?,
            Command::NewGame => {
                self.equipment.change(Setting::ClearHash);
                self.apply_changes()?;
            }
            Command::Position { fen, moves } => self.set_position(fen, moves)?,
            Command::Go(go) => self.go(go, arrival)?,
            Command::Eval => self.evaluate(arrival)?,
            Command::Stop => self.job.iter().for_each(Job::stop),
            Command::PonderHit => self.job.iter().for_each(Job::ponder_hit),
            Command::Quit => {
                self.job.iter().for_each(Job::stop);
                self.is_ending = true;
            }
            Command::Describe => {
                let features = describe::features(&self.equipment.start);
                self.send(features.into_iter().map(Reply::Describe).chain([Reply::DescribeOk]))?;
            }
            Command::Arrange { turn, pieces, hands } => {
                let position = questions::arrange(&self.equipment.start, turn, &pieces, &hands);
                self.send(position.as_ref().err().map(report::error))?;
                self.send([Reply::Arranged(position.ok().map(|it| it.fen()))])?;
            }
            Command::Draw => {
                let protocol = self.equipment.protocol;
                if let Some(picture) = self.ask(|position| questions::drawing(position, protocol))? {
                    writeln!(self.output, "{picture}")?;
                }
            }
            Command::Choices(texts) if texts.is_empty() && self.has_too_many_moves() => {
                let cause = format!(
                    "a page shows at most {} moves, and this position has more",
                    self.equipment.policy.most_choices
                );
                self.send([report::error(cause), Reply::ChoicesOk])?;
            }
            question => self.send(questions::answer(&question, self.position.as_ref()))?,
        }
        Ok(())
    }

    fn has_too_many_moves(&self) -> bool {
        self.position.as_ref().is_some_and(|it| it.legal_moves().len() > self.equipment.policy.most_choices)
    }

    /// Asks something of the position, or reports that there is none.
    fn ask<T>(&mut self, question: impl FnOnce(&Position) -> T) -> io::Result<Option<T>> {
        if self.position.is_none() {
            self.send([report::error(questions::NO_POSITION)])?;
        }
        Ok(self.position.as_ref().map(question))
    }

    fn set_position(&mut self, fen: Option<String>, moves: Vec<String>) -> io::Result<()> {
        if fen.as_deref().is_some_and(dialect::is_fen4) {
            self.serve_four_pchess()?;
        }
        let Equipment { protocol, start, .. } = &self.equipment;
        // A GUI sends the whole game before each move, and only the end of it is new.
        let position =
            match self.position.take().filter(|_| fen == self.given.0 && moves.starts_with(&self.given.1)) {
                Some(known) => protocol.play_on(known, &moves[self.given.1.len()..]),
                None => protocol.set_up(start, fen.as_deref(), &moves),
            };
        self.send(position.as_ref().err().map(report::error))?;
        (self.position, self.given, self.banned) = (position.ok(), (fen, moves), Vec::new());
        Ok(())
    }

    /// The legal ones among these moves.
    fn read_moves(&self, texts: &[String]) -> Vec<Move> {
        let read = |text: &String| self.equipment.protocol.read_move(self.position.as_ref()?, text).ok();
        texts.iter().filter_map(read).collect()
    }

    fn go(&mut self, go: Go, arrival: Instant) -> io::Result<()> {
        let Some(position) = self.ask(Position::clone)? else { return self.conclude(Finding::NO_MOVE) };
        let mut moves = self.read_moves(go.search_moves.as_deref().unwrap_or_default());
        if !self.banned.is_empty() {
            moves = position.legal_moves().into_iter().filter(|mv| !self.banned.contains(mv)).collect();
            if moves.is_empty() {
                return self.conclude(Finding::NO_MOVE);
            }
        }
        let unfit_net = self.equipment.check_net();
        self.send(unfit_net.map(report::error))?;
        let announcement = self.dialect.begin_search(&position);
        self.send(announcement)?;
        self.job = Some(self.equipment.start_job(Order { moves, ..Order::new(position, go, arrival) })?);
        Ok(())
    }

    /// It is a job, since it needs the analyser that a search may have.
    fn evaluate(&mut self, arrival: Instant) -> io::Result<()> {
        let Some(position) = self.ask(Position::clone)? else { return self.send([Reply::Eval(None)]) };
        let unfit_net = self.equipment.check_net();
        self.send(unfit_net.map(report::error))?;
        let order = Order { is_eval: true, ..Order::new(position, Go::default(), arrival) };
        self.equipment.start_job(order).map(|job| self.job = Some(job))
    }

    fn conclude(&mut self, finding: Finding) -> io::Result<()> {
        self.dialect.write_finding(finding, std::mem::take(&mut self.is_draw_offered), &mut self.output)
    }

    /// Users of 4pchess choose no game, so theirs is chosen for them.
    fn serve_four_pchess(&mut self) -> io::Result<()> {
        if self.equipment.options.variant.is_some() {
            return Ok(());
        }
        self.dialect.suspect_four_pchess();
        self.set_option(VARIANT, Some(FOUR_PCHESS_GAME))
    }

    fn set_option(&mut self, name: &str, value: Option<&str>) -> io::Result<()> {
        if name.eq_ignore_ascii_case(FOUR_PCHESS_OPTION) {
            return self.serve_four_pchess();
        }
        let game = self.equipment.start.description().identity;
        match self.equipment.set(name, value) {
            Ok(setting) => {
                if setting == Setting::Variant || game != self.equipment.start.description().identity {
                    self.position = None;
                    self.set_position(None, Vec::new())?;
                }
                if setting == Setting::VariantPath {
                    self.announce_games()?;
                }
                self.apply_changes()
            }
            Err(Refusal { setting, cause }) => {
                self.position.take_if(|_| setting == Some(Setting::Variant));
                self.send([report::error(cause)])
            }
        }
    }

    fn announce_games(&mut self) -> io::Result<()> {
        let warnings = self.equipment.unplayable_games().into_iter();
        self.send(warnings.map(|cause| Reply::InfoString(format!("warning {cause}"))))?;
        // Before the greeting, the list is still to come.
        let is_news = |setting| setting == Setting::Variant && self.dialect != Dialect::Undecided;
        let games = self.equipment.offers().into_iter().find(|&(setting, _)| is_news(setting));
        self.send(games.map(|(_, spec)| Reply::Option(spec)))
    }

    fn apply_changes(&mut self) -> io::Result<()> {
        let failures = self.equipment.apply_changes();
        self.send(failures.into_iter().map(report::error))
    }

    fn send(&mut self, replies: impl IntoIterator<Item = Reply>) -> io::Result<()> {
        replies.into_iter().try_for_each(|reply| self.dialect.write(reply, &mut self.output))
    }
}
