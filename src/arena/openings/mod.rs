//! Where each round's games begin.

mod book;
mod random;

use std::iter::Fuse;

use anyboard_library::api::Position;
use anyboard_library::setups::{MAX_COUNT, SetUps};

pub use self::book::Book;
pub use self::random::{Balance, Maker};
use super::RunError;
use super::log::Log;
use super::plan::Opening;

#[derive(Clone, Debug)]
pub enum Source {
    Start,
    Book(Book),
    Random(Balance),
    /// Those of Space Chess, or a game's named starts.
    SetUps,
}

pub enum Openings {
    /// Used in turn.
    Listed(Vec<Opening>),
    Made(Box<Maker>),
    /// Listed as they are needed, until the board has no more.
    SetUps(Vec<Opening>, Box<Fuse<SetUps>>),
}

impl Source {
    /// In words that tell one source from another.
    pub fn describe(&self) -> Result<String, RunError> {
        match self {
            Self::Start => Ok("the start".into()),
            Self::Book(book) => book.describe(),
            Self::Random(balance) => Ok(balance.to_string()),
            Self::SetUps => Ok("set-ups".into()),
        }
    }

    pub fn open(&self, start: &Position, rounds: u64, seed: u64, log: &Log) -> Result<Openings, RunError> {
        Ok(match self {
            Self::Start => Openings::Listed(vec![Opening::default()]),
            Self::Book(book) => Openings::Listed(book.read(start, rounds, seed, log)?),
            Self::Random(balance) => Openings::Made(Box::new(Maker::new(start, *balance, seed)?)),
            Self::SetUps => match (&start.description().setups[..], SetUps::new(start, seed)) {
                (_, Ok(more)) => Openings::SetUps(Vec::new(), Box::new(more.fuse())),
                ([], _) => {
                    return Err(RunError::Refused(format!(
                        "-openings: {} has no set-ups",
                        start.description().name
                    )));
                }
                (named, _) => {
                    Openings::Listed(named.iter().map(|(_, fen)| Opening::at(fen.clone())).collect())
                }
            },
        })
    }
}

impl Openings {
    /// Rounds are counted from 1. An opening depends on nothing but its round, the source and the seed.
    pub fn of_round(&mut self, round: u64) -> Opening {
        let list = match self {
            Self::Listed(list) => list,
            Self::Made(maker) => return maker.opening(round),
            Self::SetUps(list, more) => {
                let lacking = (round as usize).min(MAX_COUNT).saturating_sub(list.len());
                list.extend(more.take(lacking).map(|start| Opening::at(start.fen())));
                list
            }
        };
        list.get((round - 1) as usize % list.len().max(1)).cloned().unwrap_or_default()
    }
}
