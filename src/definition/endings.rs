//! The ways in which a game ends, as a definition gives them.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub struct Draws {
    /// 0 if a position may recur for ever.
    pub repetitions: usize,
    /// How long a game lasts without a capture or a pawn's move: rounds of the seats still
    /// playing, or plies. For ever, if both are 0.
    pub quiet_rounds: u16,
    pub quiet_plies: u16,
    /// The pieces whose moves restart that count if they cannot move straight back, in place of the pawns.
    pub reset_by: Option<String>,
    pub dead_material: Option<DeadMaterial>,
}

impl Default for Draws {
    fn default() -> Self {
        Self { repetitions: 3, quiet_rounds: 0, quiet_plies: 0, reset_by: None, dead_material: None }
    }
}

/// The pieces, besides kings, with which nobody can ever mate.
#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub struct DeadMaterial {
    /// One of these and nothing else.
    pub alone: String,
    /// Any number of these, all on cells of one shade.
    pub on_one_shade: String,
    /// Any number of these, anywhere.
    pub any: String,
}

/// The score of the side to move, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Outcome(pub f64);

impl Outcome {
    pub const LOSS: Self = Self(0.0);
    pub const DRAW: Self = Self(0.5);
    pub const WIN: Self = Self(1.0);

    pub fn flipped_if(self, flips: bool) -> Self {
        if flips { Self(1.0 - self.0) } else { self }
    }
}

impl TryFrom<toml::Value> for Outcome {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match (value.as_str(), value.as_float().or(value.as_integer().map(|whole| whole as f64))) {
            (Some("loss"), _) => Ok(Self::LOSS),
            (Some("draw"), _) => Ok(Self::DRAW),
            (Some("win"), _) => Ok(Self::WIN),
            (_, Some(score @ 0.0..=1.0)) => Ok(Self(score)),
            _ => Err("it must be \"loss\", \"draw\", \"win\" or a score from 0 to 1"),
        }
    }
}

/// What a game for two armies has that chess hasn't.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a key of the file")]
pub struct Endings {
    pub checkmate: Option<Outcome>,
    pub stalemate: Option<Outcome>,
    /// Whether `stalemate` is the score of the side with fewer pieces, whoever is to move.
    pub stalemate_for_fewer: bool,
    pub repetition: Option<Outcome>,
    /// Whether `repetition` is the first seat's score, whoever is to move.
    pub repetition_for_first: bool,
    /// Whether a side loses a repetition in which it checks with every move.
    pub perpetual_check: bool,
    pub perpetual_chase: Option<Chase>,
    /// The most checks by one side that count towards the quiet limit.
    pub counted_checks: Option<u32>,
    pub bare_king: Option<BareKing>,
    pub mating_run: Option<MatingRun>,
    pub facing_kings: Option<FacingKings>,
    /// Whether a side may pass. Two passes in a row end the game.
    pub passing: bool,
    /// The same, but only for a side that has no other move.
    pub passing_when_stuck: bool,
    pub points: Option<Tiebreak>,
    pub counting: Option<Counting>,
    pub declaration: Option<Declaration>,
    pub goal: Option<Goal>,
    pub extinction: Option<Extinction>,
    /// How many checks win.
    pub checks: Option<u8>,
    pub connection: Option<Connection>,
    /// The letters of the castlings that win. A side loses with its last right to one.
    pub castling: String,
    /// Pieces that lose the game by going back and forth to a cell for the third time.
    pub shuttling: String,
}

impl Endings {
    /// The part that a game of more than two armies can have.
    pub fn for_many(&self) -> Self {
        let is_plain = |goal: &Goal| goal.wins == GoalWins::AtOnce && goal.count == 1;
        Self { checks: self.checks, goal: self.goal.clone().filter(is_plain), ..Self::default() }
    }

    /// The part that a game of stones can have.
    pub fn for_stones(&self) -> Self {
        Self {
            stalemate: self.stalemate,
            stalemate_for_fewer: self.stalemate_for_fewer,
            repetition: self.repetition,
            passing: self.passing,
            passing_when_stuck: self.passing_when_stuck,
            points: self.points.clone(),
            connection: self.connection.clone(),
            ..Self::default()
        }
    }
}

/// Shapes that end the game when a side makes one with its pieces.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub struct Connection {
    /// So many in a row.
    pub row: Option<u8>,
    /// So many on one line, with any gaps.
    pub on_a_line: Option<u8>,
    /// A square with this side.
    pub block: Option<u8>,
    /// A chain from one zone to the other.
    pub chain: Option<[String; 2]>,
    /// Which lines count.
    pub ranks: bool,
    pub files: bool,
    pub diagonals: bool,
    /// Those that count, if not all.
    pub pieces: Option<String>,
    /// For the side that makes it.
    pub outcome: Outcome,
}

impl Default for Connection {
    fn default() -> Self {
        Self {
            row: None,
            on_a_line: None,
            block: None,
            chain: None,
            ranks: true,
            files: true,
            diagonals: true,
            pieces: None,
            outcome: Outcome::WIN,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chase {
    /// The pieces that can chase, in groups from the least. A threat to a greater one counts though it is guarded.
    pub ranks: Vec<String>,
    /// For some pieces, a zone in which they may be chased at will.
    #[serde(default)]
    pub unless: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BareKing {
    /// Unless it bares the other king with its next move.
    Loss,
    Draw,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct MatingRun {
    /// A mate draws unless one of these checks in the run of checks that it ends.
    pub needs: String,
    /// A mate in which only these check loses.
    #[serde(default)]
    pub never_alone: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FacingKings {
    Forbidden,
    /// The side to move must part them or pass, which ends the game.
    MustPart,
}

/// Decides every game that would be drawn.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Tiebreak {
    #[serde(default)]
    pub values: BTreeMap<String, u16>,
    #[serde(default)]
    pub second_seat: f64,
}

/// Limits the moves in which to mate once the pawns are gone.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Counting {
    pub moves: u8,
    /// Against a bare king: the first of these sets of pieces that the other side has, and its limit.
    pub against_bare_king: Vec<(String, u8)>,
    /// Whether a bare king counts from nothing, and not from the number of pieces on the board.
    #[serde(default)]
    pub from_zero: bool,
    /// If set, a side counts once it has no more pieces than this, and pawns stop only a bare king's count.
    pub at_most: Option<u32>,
}

/// Wins for a side whose king has entered a zone in force.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declaration {
    pub zone: String,
    /// How many other pieces must be in the zone.
    #[serde(rename = "men")]
    pub pieces: u32,
    /// What each seat needs, from those pieces and its hand.
    pub points: [u32; 2],
    /// The pieces that count more than 1.
    pub values: BTreeMap<String, u16>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Goal {
    pub zone: String,
    pub pieces: String,
    /// How many must be there.
    #[serde(default = "one")]
    pub count: u32,
    /// Whether one will do once the zone is full.
    #[serde(default)]
    pub or_filled: bool,
    #[serde(default)]
    pub wins: GoalWins,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GoalWins {
    #[default]
    AtOnce,
    /// The second seat draws if it arrives with its next move.
    UnlessMatched,
    /// Until its side's next turn.
    IfItStays,
    /// Where no enemy attacks it.
    IfSafe,
    IfSafeOrStays,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extinction {
    /// Groups of pieces, each of which must survive. All of a side's together, if left out.
    pub pieces: Option<Vec<String>>,
    #[serde(default)]
    pub left: u32,
    /// How many of the group the other side must have.
    #[serde(default)]
    pub against: u32,
    #[serde(default = "loss")]
    pub outcome: Outcome,
}

fn loss() -> Outcome {
    Outcome::LOSS
}

pub(crate) fn one() -> u32 {
    1
}
