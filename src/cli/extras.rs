//! The commands that make files for users: set-ups, completions and the man page.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyboard_core::files::{self, Output};
use anyboard_library::catalogue;
use clap::builder::PossibleValuesParser;
use clap::{CommandFactory, Subcommand, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Arguments, Failure, setups};

#[derive(Subcommand)]
pub enum Command {
    /// Make numbered set-ups for Space Chess
    Setups(setups::Arguments),
    /// Print a script that lets a shell complete commands, flags and games
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the man page
    Man {
        /// Write a page for the program and one for each command into this folder instead
        #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: Option<PathBuf>,
    },
}

pub fn run(command: &Command, out: &mut impl Write) -> Result<(), Failure> {
    match command {
        Command::Setups(arguments) => setups::run(arguments, out),
        Command::Completions { shell } => {
            // It would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(
                *shell,
                &mut with_game_names(Arguments::command()),
                "anyboard",
                &mut script,
            );
            Ok(out.write_all(&script)?)
        }
        Command::Man { folder } => {
            let mut program = Arguments::command().disable_help_subcommand(true);
            program.build();
            match folder {
                Some(folder) => write_pages(&program, folder),
                None => Ok(Man::new(program).render(out)?),
            }
        }
    }
}

/// `-g` also takes a path, so the real parser cannot list its values.
fn with_game_names(command: clap::Command) -> clap::Command {
    command.mut_subcommands(with_game_names).mut_args(|argument| match argument.get_long() {
        Some("game") => argument.value_parser(PossibleValuesParser::new(catalogue::names())),
        _ => argument,
    })
}

fn write_pages(command: &clap::Command, folder: &Path) -> Result<(), Failure> {
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render(&mut page)?;
    files::make_folder(folder)?;
    Output::claim(&folder.join(man.get_filename()))?.update(&page)?;
    command.get_subcommands().filter(|it| !it.is_hide_set()).try_for_each(|it| write_pages(it, folder))
}
