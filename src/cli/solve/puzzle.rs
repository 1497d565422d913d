//! `solve` for a logic game.

use std::cmp::Reverse;
use std::io::{self, Write};

use anyboard_core::error::{Error, quoted};
use anyboard_core::files::Output;
use anyboard_core::game::Seat;
use anyboard_library::render::Colour;
use anyboard_logic::solve::{self, Chart, Reason, Solver};
use anyboard_logic::{self as logic, CatsMouse, FIRST, Puzzle, Rules, SECOND, Size, Spot, State};
use anyboard_tablebase::Value;
use serde::Serialize;

use super::report::{Report, winner_word};
use super::{Arguments, Task, dawson, uninterrupted};
use crate::Failure;
use crate::inspect::terminal_colour;

/// A larger board's position is too long to be worth printing.
const MOST_CELLS_IN_FEN: usize = 4096;
const MOST_PLIES_IN_LINE: usize = 200;

#[derive(Serialize)]
struct MapEntry {
    cell: String,
    result: &'static str,
    length: Option<u32>,
}

impl Task<'_> {
    pub(super) fn solve_puzzle(
        &self,
        puzzle: Puzzle,
        size: Option<&str>,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let arguments = self.arguments;
        let is_dawson = matches!(puzzle, Puzzle::Dawson { .. });
        let unfit = [
            ("--game", arguments.game.is_some() && arguments.puzzle.is_some()),
            ("--cats", arguments.cats.is_some() && puzzle != Puzzle::CatsMouse),
            ("--tables", arguments.tables.is_some()),
            ("--table", arguments.table && !is_dawson),
            ("--from", arguments.from.is_some() && is_dawson),
        ];
        Self::refuse(&unfit, puzzle.name())?;
        let size = self.size(puzzle, size).map_err(Failure::BadArgument)?;
        if let Some(files) = dawson::files_if_too_long(puzzle, &size, arguments) {
            return dawson::report_long_row(files, Report::new(out, arguments.json));
        }
        // A position's text may hold fewer cats or more, so the size is checked again once it is read.
        let cats = if arguments.fen.is_some() { 1 } else { arguments.cats.unwrap_or(2) };
        solve::check_size(puzzle, &size, cats, self.budget)?;
        let rules = puzzle.rules(&size);
        let (state, round) = self.state(puzzle, &size, &*rules)?;
        solve::check_size(puzzle, &size, CatsMouse::count_cats(&state), self.budget)?;
        let (state, round) = self.play_moves(&*rules, state, round)?;

        let picture = arguments.svg.as_deref().map(Output::claim).transpose()?;
        self.progress.set_subject(format!("{} {size}", puzzle.name()));
        let solver = solve::solver(puzzle, &rules, &state, &self.progress)?;
        let (value, reason) = (solver.value(&state), solver.reason(&state));
        let winner = winner(&*rules, value, state.turn);
        let result =
            winner.map_or("a draw".into(), |seat| format!("the {} player wins", winner_word(Some(seat))));
        let chart = Chart {
            rules: &*rules,
            state: &state,
            map: solver.map(&state),
            title: format!("{} on {size}: {result}", puzzle.name()),
            legend: solver.legend(&state),
            pairs: &reason.pairs,
        };
        self.progress.clear();
        if let Some(picture) = picture {
            uninterrupted(|| picture.draw(&chart.svg()))?;
        }

        let mut report = Report::new(out, arguments.json);
        report.fact("game", puzzle.name())?;
        report.fact("size", size.to_string())?;
        if rules.grid().size() <= MOST_CELLS_IN_FEN {
            report.fact("fen", logic::fen(&*rules, &state, round))?;
        }
        if let Some(cell) = state.piece {
            report.fact("from", rules.grid().cell_name(cell))?;
        }
        report.verdict(value, winner, rules.seat_names())?;
        report_moves(&*solver, &state, &mut report)?;
        report_reason(&chart, &reason, &mut report)?;
        if arguments.svg.is_none() {
            report.picture(&chart.text(terminal_colour() == Colour::Yes))?;
        }
        dawson::report_table(puzzle, &*solver, arguments.table, &mut report)?;
        Ok(report.finish()?)
    }

    fn size(&self, puzzle: Puzzle, in_name: Option<&str>) -> Result<Size, String> {
        let Arguments { size, board, fen, .. } = self.arguments;
        match (size.as_deref().or(board.as_deref()), in_name) {
            (Some(_), Some(size)) => Err(format!("the game's name already has a size, {}", quoted(size))),
            (Some(text), _) | (_, Some(text)) => puzzle.read_size(text),
            (None, None) => {
                let size = fen.as_deref().and_then(logic::size_of_fen).unwrap_or_else(|| puzzle.usual_size());
                puzzle.check_size(&size).map(|()| size)
            }
        }
    }

    /// The position before `--moves`, and its round.
    fn state(&self, puzzle: Puzzle, size: &Size, rules: &dyn Rules) -> Result<(State, u32), Failure> {
        if let Some(fen) = &self.arguments.fen {
            return Ok(logic::read_fen(rules, fen)?);
        }
        let mut state = self.arguments.cats.map_or_else(|| rules.start(), CatsMouse::start_with);
        if let Some(text) = &self.arguments.from {
            let unknown =
                || Failure::BadArgument(format!("--from {} is no cell of the board {size}", quoted(text)));
            state.piece = Some(rules.grid().find(text).ok_or_else(unknown)?);
            // Placing the piece was the first seat's turn.
            state.turn =
                if matches!(puzzle, Puzzle::CatsMouse | Puzzle::KnightWalk) { SECOND } else { FIRST };
        }
        Ok((state, 1))
    }

    fn play_moves(&self, rules: &dyn Rules, mut state: State, mut round: u32) -> Result<(State, u32), Error> {
        for (number, text) in
            (1..).zip(self.arguments.moves.iter().flat_map(|moves| moves.split_whitespace()))
        {
            let turns = rules.turns(&state);
            let index = logic::read_turn(rules, &state, &turns, text)
                .map_err(|it| Error::in_move_list(number, &it))?;
            round += state.turn.index() as u32;
            state = rules.after(&state, &turns[index]);
        }
        Ok((state, round))
    }
}

fn report_reason(chart: &Chart, reason: &Reason, report: &mut Report) -> io::Result<()> {
    let Chart { rules, map, legend, .. } = chart;
    let name = |&cell: &Spot| rules.grid().cell_name(cell);
    let lost = rules.grid().cells().filter(|&cell| matches!(map(cell), Some(Value::Loss(_))));
    report.list("lost", lost, name, name)?;
    for (name, value) in &reason.facts {
        report.fact(name, value.clone())?;
    }
    if !reason.pairs.is_empty() {
        let names = |(one, other): &&(Spot, Spot)| [one, other].map(name);
        report.list("pairing", reason.pairs.iter(), names, |pair| names(pair).join("-"))?;
    }
    report.fact("reason", &*reason.text)?;
    if report.is_json {
        let entry = |(cell, value): &(Spot, Value)| {
            let result = match value {
                Value::Win(_) => "won",
                Value::Draw => "endless",
                Value::Loss(_) => "lost",
            };
            MapEntry { cell: name(cell), result, length: value.plies() }
        };
        report.fact("legend", *legend)?;
        report.list(
            "map",
            rules.grid().cells().filter_map(|cell| Some((cell, map(cell)?))),
            entry,
            |_| String::new(),
        )?;
    }
    Ok(())
}

fn winner(rules: &dyn Rules, value: Value, mover: Seat) -> Option<Seat> {
    value.winner(mover).or(rules.winner_of_endless_play())
}

fn report_moves(solver: &dyn Solver, state: &State, report: &mut Report) -> io::Result<()> {
    let rules = solver.rules();
    let mut options = solver.options(state);
    options.sort_by_key(|option| Reverse(option.1));
    let text = |turn: &&_| logic::turn_text(rules, state, turn);
    let those_for = |seat| {
        let kept = options.iter().filter(move |option| winner(rules, option.1, state.turn) == seat);
        kept.map(|(turn, value)| (turn, *value))
    };
    report.moves("winning", those_for(Some(state.turn)), text)?;
    if those_for(None).next().is_some() {
        report.moves("drawing", those_for(None), text)?;
    }
    let line = solve::best_line(solver, state, MOST_PLIES_IN_LINE);
    if line.is_empty() {
        return Ok(());
    }
    report.texts("line", line.iter().map(|(state, turn)| logic::turn_text(rules, state, turn)))
}
