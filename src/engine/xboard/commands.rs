//! What each of XBoard's commands does to the session.

use std::io;
use std::time::Duration;

use anyboard_core::error::quoted;
use anyboard_core::game::Seat;
use anyboard_core::sort::sort_by_key;
use anyboard_library::api::Position;
use engine_proto::uci::OptionKind;
use engine_proto::xboard::{Command, Feature, Reply};
use web_time::Instant;

use super::{Mode, PROTOCOL, Purpose, Session, games};
use crate::NAME;
use crate::options::{self, Setting, VARIANT};

const SWITCHED_ON: [&str; 13] = [
    "ping",
    "setboard",
    "playother",
    "usermove",
    "time",
    "draw",
    "analyze",
    "exclude",
    "nps",
    "memory",
    "smp",
    "highlight",
    "debug",
];
const SWITCHED_OFF: [&str; 3] = ["colors", "sigint", "san"];

const PASS: &str = "0000";
/// Before `setboard` with Black to move, GUIs play one of these for White, whatever the game.
const DUMMY_MOVES: [&str; 2] = ["b2b3", "a2a3"];

impl Session<'_> {
    pub(super) fn obey(&mut self, command: Command) -> io::Result<()> {
        self.dummy.take_if(|_| matches!(command, Command::SetBoard(_)));
        self.refuse_dummy()?;
        let (player, ply) = self.position.as_ref().map_or((Seat::new(0), 0), |it| (it.player(), it.plies()));
        let is_new_limit = matches!(
            command,
            Command::Level { .. } | Command::MoveTime(_) | Command::Depth(_) | Command::NodeRate(_)
        );
        if matches!(self.purpose(), Some(Purpose::Ponder(_)))
            && (is_new_limit || command == Command::Ponder(false))
        {
            self.abandon();
        }
        match command {
            Command::ProtoVer(_) => self.list_features()?,
            Command::New => self.new_game()?,
            Command::Variant(name) => self.choose_game(&name)?,
            Command::SetBoard(fen) => self.set_board(&fen)?,
            Command::Go | Command::Analyze if self.position.is_none() => {
                self.refuse("there is no position", &command.to_string())?;
            }
            Command::Force | Command::Exit | Command::Result(_) => self.set_mode(Mode::Force),
            Command::Go => self.set_mode(Mode::Play(player)),
            Command::PlayOther => self.set_mode(Mode::Play(player.opponent())),
            Command::Analyze => self.set_mode(Mode::Analyse),
            Command::Move(text) | Command::UserMove(text) => self.play(&text)?,
            Command::Undo => self.take_back(1, "undo")?,
            Command::Remove => self.take_back(2, "remove")?,
            Command::Level { moves, base, increment } => self.clock.set_level(moves, base, increment, ply),
            Command::MoveTime(time) => self.clock.move_time = Some(time),
            Command::Depth(depth) => self.clock.depth = Some(depth),
            Command::NodeRate(rate) => self.clock.node_rate = Some(rate).filter(|&rate| rate > 0),
            Command::Time(left) => {
                self.clock.left = Duration::from_millis(10 * left.clamp(0, 1 << 40) as u64);
            }
            Command::MoveNow => self.is_hurried = self.is_to_move(),
            Command::Ping(number) => {
                self.equipment.prepare();
                self.send(&Reply::Pong(number))?;
            }
            Command::Draw => self.is_draw_offered = true,
            Command::Hint => self.hint()?,
            // The blank line ends the reply.
            Command::Book => writeln!(self.output, " No book moves\n")?,
            Command::Ponder(is_on) => self.ponders = is_on,
            Command::Post(is_on) => self.posts = is_on,
            Command::Update => self.report_progress()?,
            Command::Exclude(text) => self.exclude(&text, true)?,
            Command::Include(text) => self.exclude(&text, false)?,
            Command::Memory(megabytes) => self.set_option("Hash", Some(&megabytes.max(1).to_string()))?,
            Command::Cores(threads) => self.set_option("Threads", Some(&threads.max(1).to_string()))?,
            Command::EgtPath { format, path } => self.set_option(&format!("{format}Path"), Some(&path))?,
            Command::Option { name, value } => self.set_option(&name, value.as_deref())?,
            Command::Lift(cell) => {
                let taught =
                    self.position.as_ref().filter(|_| !games::setup(&self.equipment.start).is_empty());
                taught
                    .map(|it| games::highlight(it, &cell))
                    .iter()
                    .flatten()
                    .try_for_each(|it| self.send(it))?;
            }
            Command::Quit => {
                self.waiting.clear();
                self.set_mode(Mode::Force);
                self.is_ending = true;
            }
            // The rest only tell things that make no difference to the play.
            _ => {}
        }
        Ok(())
    }

    fn list_features(&mut self) -> io::Result<()> {
        let on = SWITCHED_ON.into_iter().map(|name| Feature::new(name, 1));
        let switches = on.chain(SWITCHED_OFF.map(|name| Feature::new(name, 0)));
        self.send(&Reply::Features(vec![Feature::new("done", 0), Feature::new("myname", NAME)]))?;
        self.send(&Reply::Features(switches.collect()))?;
        for (setting, spec) in self.equipment.offers() {
            let feature = match setting {
                Setting::Variant => self.games(),
                // The protocol has commands of its own for these, or no use for them.
                Setting::Hash
                | Setting::Threads
                | Setting::Ponder
                | Setting::ShowWdl
                | Setting::SearchMode => continue,
                _ if spec.name == "SyzygyPath" => Feature::new("egt", "syzygy"),
                _ => Feature::option(&spec),
            };
            self.send(&Reply::Features(vec![feature]))?;
        }
        self.send(&Reply::Features(vec![Feature::new("done", 1)]))
    }

    fn games(&self) -> Feature {
        let catalogue = &self.equipment.options.catalogue;
        let mut names = catalogue.names();
        names.retain(|name| games::is_offered(name) || catalogue.own().iter().any(|(own, _)| own == name));
        // XBoard starts with the first.
        sort_by_key(&mut names, |name| name != PROTOCOL.usual_game());
        Feature::new(
            "variants",
            names.iter().map(|name| PROTOCOL.game_name(name)).collect::<Vec<_>>().join(","),
        )
    }

    pub(super) fn new_game(&mut self) -> io::Result<()> {
        self.choose_game(PROTOCOL.usual_game())?;
        self.equipment.change(Setting::ClearHash);
        self.clock.new_game();
        self.is_draw_offered = false;
        if self.mode != Mode::Analyse {
            self.mode = Mode::Play(Seat::new(1));
        }
        Ok(())
    }

    fn choose_game(&mut self, name: &str) -> io::Result<()> {
        if let Err(refusal) = self.equipment.set(VARIANT, Some(name)) {
            self.set_position(None);
            return self.refuse(refusal.cause, &format!("variant {name}"));
        }
        self.set_position(Some(self.equipment.start.clone()));
        games::setup(&self.equipment.start).iter().try_for_each(|reply| self.send(reply))
    }

    fn set_board(&mut self, fen: &str) -> io::Result<()> {
        let position = PROTOCOL.set_up(&self.equipment.start, Some(fen), &[]);
        // XBoard tells of a pass by sending the board again, with the other side to move.
        let board_and_turn = |position: &Position| position.fen().split(' ').take(2).collect::<String>();
        if let (Ok(given), Some(mut passed)) = (&position, self.position.clone())
            && passed.play_text(PASS).is_ok()
            && board_and_turn(&passed) == board_and_turn(given)
        {
            return self.play(PASS);
        }
        if let Err(cause) = &position {
            self.send(&Reply::TellUserError(format!("Illegal position: {cause}")))?;
        }
        self.set_position(position.ok());
        self.clock.first_ply = 0;
        // A new position is no signal to move.
        if self.is_to_move() {
            self.mode = Mode::Force;
        }
        Ok(())
    }

    fn set_mode(&mut self, mode: Mode) {
        self.abandon();
        (self.mode, self.guess, self.turn_began) = (mode, None, Instant::now());
        (self.is_hint_wanted, self.is_hurried) = (false, false);
    }

    fn play(&mut self, text: &str) -> io::Result<()> {
        let played = self.position.as_mut().ok_or("there is no position".to_owned()).and_then(|position| {
            let played = PROTOCOL.read_move(position, text).and_then(|mv| position.play(mv).map(|()| mv));
            played.map_err(|cause| cause.to_string())
        });
        let mv = match played {
            Ok(mv) => mv,
            Err(cause) => {
                let reason = cause.rsplit("': ").next().map(str::to_owned);
                let refusal = Reply::IllegalMove { reason, text: text.chars().take(100).collect() };
                let is_first = self.position.as_ref().is_some_and(|position| position.plies() == 0);
                if is_first && self.mode == Mode::Force && DUMMY_MOVES.contains(&text) {
                    self.dummy = Some(refusal);
                    return Ok(());
                }
                return self.send(&refusal);
            }
        };
        let hit = self.job.take_if(|(_, purpose)| *purpose == Purpose::Ponder(mv));
        let position = self.position.take();
        self.set_position(position);
        if let Some((job, _)) = hit {
            job.ponder_hit();
            self.job = Some((job, Purpose::Move));
        }
        if self.is_to_move() {
            self.claim_result()?;
        }
        Ok(())
    }

    /// No `setboard` has followed it, so it was meant as a move.
    pub(super) fn refuse_dummy(&mut self) -> io::Result<()> {
        self.dummy.take().map_or(Ok(()), |refusal| self.send(&refusal))
    }

    fn take_back(&mut self, plies: usize, command: &str) -> io::Result<()> {
        let Some(mut position) = self.position.take_if(|position| position.plies() >= plies) else {
            return self.refuse("there is no move to take back", command);
        };
        (0..plies).for_each(|_| position.unmake());
        self.set_position(Some(position));
        Ok(())
    }

    fn hint(&mut self) -> io::Result<()> {
        let Some(position) = &self.position else { return Ok(()) };
        if let Some(guess) = self.guess {
            return self.send(&Reply::Hint(PROTOCOL.write_move(position, guess)));
        }
        self.abandon();
        self.is_hint_wanted = true;
        Ok(())
    }

    fn report_progress(&mut self) -> io::Result<()> {
        let Some(position) = self.position.as_ref().filter(|_| self.mode == Mode::Analyse) else {
            return Ok(());
        };
        let moves = (position.legal_moves().len() - self.excluded.len()) as u32;
        self.send(&Reply::Progress {
            time: self.turn_began.elapsed().as_millis() as u64 / 10,
            nodes: self.progress.nodes.unwrap_or(0),
            depth: self.progress.depth.unwrap_or(0),
            moves_left: self.progress.current_move_number.map_or(0, |number| moves.saturating_sub(number)),
            moves,
        })
    }

    fn exclude(&mut self, text: &str, is_out: bool) -> io::Result<()> {
        let Some(position) = &self.position else { return Ok(()) };
        let moves = match PROTOCOL.read_move(position, text) {
            _ if text == "all" => position.legal_moves(),
            Ok(mv) => vec![mv],
            Err(_) => return self.refuse("no such move", &quoted(text)),
        };
        self.excluded.retain(|mv| !moves.contains(mv));
        self.excluded.extend(moves.into_iter().filter(|_| is_out));
        if self.mode == Mode::Analyse {
            self.abandon();
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: Option<&str>) -> io::Result<()> {
        let found = options::find(name).ok();
        let value = match (found.as_ref().map(|(setting, spec)| (setting, &spec.kind)), value) {
            (Some((Setting::Variant | Setting::Chess960, _)), _) => {
                return self.refuse("the command variant chooses the game", &format!("option {name}"));
            }
            (Some((_, OptionKind::Check { .. })), Some("0")) => Some("false"),
            (Some((_, OptionKind::Check { .. })), Some("1")) => Some("true"),
            _ => value,
        };
        match self.equipment.set(name, value) {
            Ok(Setting::VariantPath) => {
                self.equipment
                    .unplayable_games()
                    .into_iter()
                    .try_for_each(|it| self.send(&Reply::Comment(it)))?;
                self.send(&Reply::Features(vec![self.games()]))?;
            }
            Ok(_) => {}
            Err(refusal) => return self.refuse(refusal.cause, &format!("option {name}")),
        }
        // A search for a move may finish as it began.
        if matches!(self.purpose(), Some(Purpose::Ponder(_) | Purpose::Analysis)) {
            self.abandon();
        }
        Ok(())
    }
}
