//! Matches between engines.

use std::io::Write;

use anyboard_arena::{self as arena};
use anyboard_library::api::Position;
use anyboard_queue::{RunError, Versatile};
use anyboard_study::Trier;
use anyboard_train::Player;
use clap::Subcommand;

use super::{Failure, interruptible};

#[derive(Subcommand)]
pub enum Command {
    /// Play games between engines, with the flags of fastchess
    #[command(override_help = arena::HELP, arg_required_else_help = true, disable_help_flag = true)]
    Match {
        /// `anyboard match -help` lists them
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        flags: Vec<String>,
    },
}

pub fn run(Command::Match { flags }: &Command, out: &mut impl Write) -> Result<(), Failure> {
    let sidelines = |start: &Position| Versatile(Player::new(Some(start), None), Trier::new(Some(start)));
    Ok(arena::run(flags, sidelines, &interruptible().stop, out)?)
}

impl From<RunError> for Failure {
    fn from(run_error: RunError) -> Self {
        match run_error {
            RunError::Refused(cause) => Self::BadArgument(cause),
            RunError::Failed(cause) => Self::Io(std::io::Error::other(cause)),
            RunError::Output(cause) => Self::Io(cause),
        }
    }
}
