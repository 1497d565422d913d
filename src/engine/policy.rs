//! What a session's client may ask of the machine.

use engine_proto::uci::{OptionKind, OptionSpec};

use super::options::Setting;

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    most_threads: usize,
    most_megabytes: usize,
    /// Every option whose value is free text names a file or a folder.
    opens_files: bool,
    /// How many commands may queue behind a search before the session ends.
    pub(super) most_waiting: usize,
    /// How many moves `choices` describes. Its work grows with their square, and nothing can stop it.
    pub(super) most_choices: usize,
}

impl Policy {
    /// For a client that runs as the user does.
    pub const TRUSTING: Self = Self {
        most_threads: usize::MAX,
        most_megabytes: usize::MAX,
        opens_files: true,
        most_waiting: usize::MAX,
        most_choices: usize::MAX,
    };

    /// For a client that may name no file.
    pub fn capped(most_threads: usize, most_megabytes: usize) -> Self {
        Self { most_threads, most_megabytes, opens_files: false, most_waiting: 256, most_choices: 6000 }
    }

    /// An option as this client may set it, if it may.
    pub(super) fn allow(&self, setting: Setting, mut spec: OptionSpec) -> Option<OptionSpec> {
        let cap = match setting {
            Setting::Threads => self.most_threads,
            Setting::Hash => self.most_megabytes,
            _ => usize::MAX,
        };
        match &mut spec.kind {
            OptionKind::Text { .. } if !self.opens_files => return None,
            OptionKind::Spin { default, max, .. } => {
                *max = i64::try_from(cap).map_or(*max, |cap| cap.min(*max).max(*default));
            }
            _ => {}
        }
        Some(spec)
    }
}
