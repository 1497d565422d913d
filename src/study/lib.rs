//! What self-play tells of a game: whether it is fair, what its pieces are worth, its puzzles and its openings.
//!
//! A study is numbered `trial`s, whose outcomes `run` keeps in a journal. `findings` adds them up for `report`.

// Each module imports only from those above it.
mod estimate;

mod fit;

mod played;

mod odds;

mod forced;

mod trial;

mod run;

mod verdict;

mod values;

mod findings;

pub mod report;

mod in_order;

pub mod fairness;

pub mod books;

pub mod puzzles;

pub use findings::Findings;
pub use run::{Progress, Settings, Study};
pub use trial::{Part, Trier};
