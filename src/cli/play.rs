//! The `play` command: a game in the terminal.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyboard_core::error::nearest_name;
use anyboard_core::game::{Claim, Forfeit, Move, Seat, Seats, Status};
use anyboard_engine::{FULL_SKILL, Level};
use anyboard_library::api::{Analyser, Position};
use anyboard_library::catalogue::DEFAULT_GAME;
use anyboard_library::record::Record;
use anyboard_library::render::{self, View};
use anyboard_library::setups::shuffled_start;
use anyboard_search::{Control, DEFAULT_HASH_MEGABYTES, Limits};
use clap::Args;
use engine_proto::{LineError, LineReader};

use super::inspect::terminal_colour;
use super::saved_game::SavedGame;
use super::{Failure, Setup, from_1_to, record};

const COMMANDS: [(&str, &str); 10] = [
    ("moves", "list the legal moves"),
    ("hint", "ask the engine for its move"),
    ("undo", "take back your last move"),
    ("board", "draw the board again"),
    ("turn", "turn the board to the next seat"),
    ("save FILE", "add the game to a PGN file, from which --record FILE takes it up"),
    ("resign", "give up"),
    ("new", "start again"),
    ("help", "show this list"),
    ("quit", "leave"),
];
const PERSON: &str = "Person";
const ENGINE: &str = "anyboard, level ";
const HOUR_MILLISECONDS: usize = 3_600_000;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    setup: Setup,
    /// The seats that people take, by letter or name, or all or none [default: the one to move]
    #[arg(long, value_name = "SEATS", value_delimiter = ',')]
    seat: Vec<String>,
    /// The engine's level, from 0 to 20; or one for each of its seats
    #[arg(long, value_name = "N", default_value = "4", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(FULL_SKILL)))]
    level: Vec<u32>,
    /// The most time that the engine takes for a move
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = from_1_to::<u64>(HOUR_MILLISECONDS))]
    movetime: u64,
    /// Keep the game in this PGN file, after any that it holds
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Makes the dice and the engine's mistakes the same on every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

struct Table<'a, W> {
    arguments: &'a Arguments,
    out: &'a mut W,
    start: Position,
    position: Position,
    /// Each with the seat that chose it. A throw has none.
    moves: Vec<(Move, Option<Seat>)>,
    /// By seat. A person has none.
    levels: Vec<Option<u32>>,
    /// Where the game has been saved. The first is that of `--save`, if any.
    files: Vec<SavedGame>,
    bottom: Seat,
    analyser: Analyser,
    random: fastrand::Rng,
    /// How to take the game up again, for when the program is left.
    farewell: Arc<Mutex<String>>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut table = Table::new(arguments, out)?;
    let farewell = table.farewell.clone();
    let say_farewell = move || drop(farewell.lock().map(|text| write!(io::stderr(), "{text}")));
    let on_interrupt = say_farewell.clone();
    drop(ctrlc::set_handler(move || {
        on_interrupt();
        std::process::exit(1);
    }));
    writeln!(table.out, "{}\nType a move, or help.", table.start.description().summary)?;
    table.advance()?;
    let mut lines = LineReader::new(io::stdin().lock());
    while table.levels.contains(&None) {
        table.prompt()?;
        let obeyed = match lines.next() {
            None => writeln!(table.out).map(|()| false).map_err(Failure::from),
            Some(Ok(line)) => table.obey(line.trim()),
            Some(Err(cause @ LineError::TooLong { .. })) => Err(Failure::BadArgument(cause.to_string())),
            Some(Err(cause)) => Err(io::Error::other(cause).into()),
        };
        match obeyed {
            Ok(true) => {}
            Ok(false) => break,
            Err(Failure::Io(cause)) => return Err(cause.into()),
            Err(cause) => writeln!(table.out, "{cause}")?,
        }
    }
    table.out.flush()?;
    say_farewell();
    Ok(())
}

/// Each seat's level, or none where a person sits.
fn seat_players(arguments: &Arguments, position: &Position) -> Result<Vec<Option<u32>>, Failure> {
    let description = position.description();
    let seats = (0..description.seats.len()).map(Seat::new);
    let people: Vec<_> = match &arguments.seat[..] {
        [] => vec![position.player()],
        [word] if word == "all" => seats.clone().collect(),
        [word] if word == "none" => Vec::new(),
        names => names.iter().map(|name| description.seat_called(name)).collect::<Result<_, _>>()?,
    };
    let (engines, given) =
        (seats.clone().filter(|seat| !people.contains(seat)).count(), arguments.level.len());
    if given != 1 && given != engines {
        return Err(Failure::BadArgument(format!(
            "--level gives {given} levels, but the engine takes {engines} of the seats"
        )));
    }
    let mut levels = arguments.level.iter().copied().cycle();
    Ok(seats.map(|seat| if people.contains(&seat) { None } else { levels.next() }).collect())
}

fn plain_record(
    start: &Position,
    players: &[String],
    moves: impl Iterator<Item = Move>,
) -> Result<String, Failure> {
    let mut record = Record::starting_at(start);
    record.set_players(players);
    for mv in moves {
        record.play(mv)?;
    }
    Ok(record.to_string())
}

fn is_ours(player: &str) -> bool {
    player == PERSON || player.starts_with(ENGINE)
}

impl<'a, W: Write> Table<'a, W> {
    fn new(arguments: &'a Arguments, out: &'a mut W) -> Result<Self, Failure> {
        let Setup { record, game, fen, moves, .. } = &arguments.setup;
        let mut random = arguments.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let game_start = Position::start(game.as_deref().unwrap_or(DEFAULT_GAME))?;
        // A file that cannot be written is better known now than after the game. It may be the record's own.
        let mut files = Vec::from_iter(
            arguments.save.as_deref().map(|path| SavedGame::open(path, &game_start)).transpose()?,
        );
        let (mut start, recorded) = match record {
            Some(path) => {
                if !files.iter().any(|file| file.is_at(path)) {
                    files.extend(SavedGame::open(path, &game_start).ok());
                }
                let record = record::read_last(path, game.as_deref())?;
                let (start, moves) = record.moves();
                // Only a game that has nothing but what we save of it is replaced.
                let plain = plain_record(&start, &record.players(), moves.iter().copied())?;
                for file in files
                    .iter_mut()
                    .filter(|file| file.is_at(path) && record.players().iter().all(|it| is_ours(it)))
                {
                    file.continue_from(plain.clone());
                }
                (start, moves)
            }
            None => (game_start.set_up(fen.as_deref(), std::iter::empty())?, Vec::new()),
        };
        let is_fresh = record.is_none() && fen.is_none() && moves.is_none();
        if let Some(fen) = shuffled_start(&start, random.u64(..)).filter(|_| is_fresh) {
            start = start.with_fen(&fen)?;
        }
        let texts = start.line_text(&recorded);
        let texts = || texts.iter().map(String::as_str).chain(arguments.setup.moves());
        let levels = seat_players(arguments, &start.set_up(None, texts())?)?;
        let mut table = Self {
            arguments,
            out,
            position: start.clone(),
            start,
            moves: Vec::new(),
            bottom: Seat::new(levels.iter().position(Option::is_none).unwrap_or(0)),
            levels,
            files,
            analyser: Analyser::new(1, DEFAULT_HASH_MEGABYTES)?,
            random,
            farewell: Arc::default(),
        };
        for text in texts() {
            table.make(table.position.read_move(text)?)?;
        }
        Ok(table)
    }

    fn name(&self, seat: Seat) -> String {
        self.start.description().seat(seat).name.clone()
    }

    fn is_over(&self) -> bool {
        self.position.outcome().is_some()
    }

    fn make(&mut self, mv: Move) -> Result<(), Failure> {
        let chooser = match Claim::of(mv) {
            Some(Claim::Forfeit(seat, _)) => Some(seat),
            _ => (self.position.status() != Status::Chance).then(|| self.position.player()),
        };
        let out = self.position.seats_out();
        self.position.play(mv)?;
        self.moves.push((mv, chooser));
        Ok(self.announce_seats_out(out)?)
    }

    fn announce_and_make(&mut self, mv: Move) -> Result<(), Failure> {
        let verb = if self.position.status() == Status::Chance { "throws" } else { "plays" };
        let why = self.position.explain(mv).map(|why| format!(" ({why})")).unwrap_or_default();
        writeln!(self.out, "{} {verb} {}{why}", self.name(self.position.player()), self.position.san_of(mv))?;
        self.out.flush()?;
        self.make(mv)
    }

    fn announce_seats_out(&mut self, before: Seats) -> io::Result<()> {
        let newly_out = if self.is_over() { Seats::NONE } else { self.position.seats_out().minus(before) };
        newly_out.into_iter().try_for_each(|seat| writeln!(self.out, "{} is out", self.name(seat)))
    }

    fn think(&mut self, level: u32) -> Result<Move, Failure> {
        if let Some(claim) = self.position.claim_of_win() {
            return Ok(claim);
        }
        let limits =
            Limits { move_time: Some(Duration::from_millis(self.arguments.movetime)), ..Limits::default() };
        let control = Control::default();
        let analysis = match Level::of_skill(level).map(|level| level.seeded(self.random.u64(1..))) {
            Some(level) => level.search(&mut self.analyser, &self.position, &limits, &control, &mut |_| ()),
            None => self.analyser.analyse(&self.position, &limits),
        };
        analysis.best_move().ok_or_else(|| Failure::BadArgument("there is no move to choose".into()))
    }

    /// Lets the engine move until a person must, and shows where that leads.
    fn advance(&mut self) -> Result<(), Failure> {
        loop {
            self.keep()?;
            let seat = self.position.player();
            // The dice of a seat that has left throw themselves.
            let level = self.levels[seat.index()].or(self.position.seats_out().has(seat).then_some(0));
            let Some(level) = level.filter(|_| !self.is_over()) else { return self.draw() };
            let mv = self.position.throw(self.random.u64(..)).map_or_else(|| self.think(level), Ok)?;
            self.announce_and_make(mv)?;
        }
    }

    fn draw(&mut self) -> Result<(), Failure> {
        let view = View { bottom: Some(self.bottom), ..View::default() };
        writeln!(self.out, "\n{}", render::text_of_view(&self.position, terminal_colour(), &view))?;
        if let Some((outcome, places)) = self.position.outcome().zip(self.position.places()) {
            let mut seats: Vec<_> = (0..places.len()).collect();
            let is_ranked = !self.start.description().has_two_sides();
            seats.sort_by_key(|&seat| if is_ranked { places[seat] } else { 0 });
            let score = |seat: usize| {
                let place = if is_ranked { format!("{}. ", places[seat]) } else { String::new() };
                format!(
                    "{place}{} {}",
                    self.name(Seat::new(seat)),
                    (outcome.scores[seat] * 100.0).round() / 100.0
                )
            };
            let scores: Vec<_> = seats.into_iter().map(score).collect();
            writeln!(self.out, "The game is over ({}): {}", outcome.reason, scores.join(", "))?;
        }
        Ok(())
    }

    fn prompt(&mut self) -> io::Result<()> {
        let name = self.name(self.position.player());
        match self.position.status() {
            _ if self.is_over() => write!(self.out, "undo, save FILE, new or quit> "),
            Status::Chance => write!(self.out, "{name}, press Enter to throw> "),
            _ => write!(self.out, "{name}> "),
        }?;
        self.out.flush()
    }

    /// Says whether to go on.
    fn obey(&mut self, line: &str) -> Result<bool, Failure> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let refuse = |cause: &str| Err(Failure::BadArgument(cause.into()));
        match (&*word.to_lowercase(), rest.trim()) {
            ("quit" | "exit", "") => return Ok(false),
            ("help" | "?", "") => {
                writeln!(self.out, "Type a move as `moves` lists it, or by its cells, or one of these:")?;
                COMMANDS
                    .iter()
                    .try_for_each(|(command, meaning)| writeln!(self.out, "  {command:10} {meaning}"))?;
            }
            ("board", "") => self.draw()?,
            ("turn" | "flip", "") => {
                self.bottom = Seat::new((self.bottom.index() + 1) % self.start.description().armies);
                self.draw()?;
            }
            ("save", "") => return refuse("name the file, as in: save game.pgn"),
            ("save", path) => {
                self.save(Path::new(path.trim_matches(['"', '\''])))
                    .or_else(|cause| refuse(&cause.to_string()).map(drop))?;
                writeln!(self.out, "saved")?;
            }
            ("undo", "") => self.undo()?,
            ("new", "") => {
                if !self.moves.is_empty() {
                    self.files.iter_mut().for_each(|file| file.continue_from(String::new()));
                }
                self.go_back_to(0)?;
            }
            _ if self.is_over() => return refuse("the game is over"),
            ("resign", "") => {
                self.make(Claim::Forfeit(self.position.player(), Forfeit::Resignation).into())?;
                self.advance()?;
            }
            ("moves", "") => {
                let moves: Vec<_> =
                    self.position.legal_texts().iter().map(|it| self.position.san_of(it.1)).collect();
                writeln!(self.out, "{}", moves.join(" "))?;
            }
            ("hint", "") => {
                let mv = self.think(FULL_SKILL)?;
                writeln!(self.out, "try {}", self.position.san_of(mv))?;
            }
            _ => self.play(line)?,
        }
        Ok(true)
    }

    fn play(&mut self, text: &str) -> Result<(), Failure> {
        let passing = text.eq_ignore_ascii_case("pass").then(|| self.position.read_move("0000").ok());
        let mv = match (text, passing.flatten()) {
            ("" | "throw", _) => self.position.throw(self.random.u64(..)),
            (_, Some(pass)) => Some(pass),
            _ => Some(self.position.read_move(text).map_err(|cause| {
                let names = COMMANDS.iter().filter_map(|(command, _)| command.split(' ').next());
                let near = nearest_name(text, names).map(|name| format!("; did you mean {name}?"));
                Failure::BadArgument(format!("{cause}{}", near.unwrap_or_default()))
            })?),
        };
        mv.map_or(Ok(()), |mv| self.announce_and_make(mv).and_then(|()| self.advance()))
    }

    /// Takes back the last move or resignation that a person chose, and all since.
    fn undo(&mut self) -> Result<(), Failure> {
        let is_own =
            |(_, seat): &(Move, Option<Seat>)| seat.is_some_and(|seat| self.levels[seat.index()].is_none());
        let plies = self.moves.iter().rposition(is_own);
        self.go_back_to(plies.ok_or_else(|| Failure::BadArgument("you have no move to take back".into()))?)
    }

    fn go_back_to(&mut self, plies: usize) -> Result<(), Failure> {
        for _ in self.moves.drain(plies..) {
            self.position.undo();
        }
        self.advance()
    }

    fn save(&mut self, path: &Path) -> Result<(), Failure> {
        let player = |level: &Option<u32>| level.map_or(PERSON.into(), |level| format!("{ENGINE}{level}"));
        let players: Vec<_> = self.levels.iter().map(player).collect();
        let text = plain_record(&self.start, &players, self.moves.iter().map(|it| it.0))?;
        let index = self.files.iter().position(|file| file.is_at(path)).unwrap_or(self.files.len());
        if index == self.files.len() {
            self.files.push(SavedGame::open(path, &self.start)?);
        }
        self.files[index].save(text)
    }

    /// Sees to it that the game so far outlives the program.
    fn keep(&mut self) -> io::Result<()> {
        let path = self
            .arguments
            .save
            .as_deref()
            .filter(|path| !self.moves.is_empty() || self.files[0].has_game() || !path.exists());
        if let Some(Err(cause)) = path.map(|path| self.save(path)) {
            writeln!(self.out, "{cause}")?;
        }
        let (description, fen) = (self.start.description(), self.start.fen());
        let moves = self.start.line_text(&self.moves.iter().map(|it| it.0).collect::<Vec<_>>()).join(" ");
        let mut words =
            vec!["anyboard", "play", "-g", self.arguments.setup.game.as_deref().unwrap_or(&description.name)];
        words.extend(["--fen", &fen].into_iter().filter(|_| fen != description.start));
        words.extend(["--moves", &moves]);
        let is_unfinished = !self.moves.is_empty() && !self.is_over();
        if let Ok(mut farewell) = self.farewell.lock() {
            *farewell = if is_unfinished {
                format!("\nTo go on: {}\n", shell_words::join(words))
            } else {
                String::new()
            };
        }
        Ok(())
    }
}
