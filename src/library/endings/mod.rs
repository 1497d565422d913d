//! Builds distance-to-mate tables for endings of a few pieces.
//!
//! `unmoves` works from the game's [`Movement`], backwards and quickly. Where that doesn't tell the whole of the
//! rules, or the game has none, `played` plays every move of every position on the game itself.

mod census;
mod en_passant;
mod material;
mod pattern;
mod played;
mod symmetry;
mod unmoves;

use std::sync::Arc;

use ahash::AHashMap;
use anyboard_core::board::Cell;
use anyboard_core::budget::Budget;
use anyboard_core::error::Error;
use anyboard_core::game::{Figure, Figures, Movement, Seat, Traits};
use anyboard_logic::solve::retrograde::{self, Solution};
use anyboard_logic::solve::{Listed, Progress};
use anyboard_tablebase::{Label, Layout, Plan, Table, TablebaseSet, Value};

pub use self::census::Census;
pub use self::material::Material;
use self::played::PlayedGraph;
use self::symmetry::Symmetries;
use self::unmoves::Unmoves;
use crate::api::Position;

/// A game, as its tables are built.
pub struct Subject {
    pub start: Position,
    movement: Option<Arc<dyn Movement>>,
    traits: Option<Traits>,
    symmetries: Symmetries,
    /// For each kind, how many cells it attacks from all cells together.
    strengths: Vec<usize>,
}

/// Where tables are kept between runs.
pub trait Store {
    type Failure: From<Error>;

    fn load(&mut self, label: &Label) -> Result<Option<Table>, Self::Failure>;

    /// Returns the table, or one like it.
    fn save(&mut self, table: Table) -> Result<Table, Self::Failure>;
}

/// A table that is yet to be built.
struct Job {
    material: Material,
    layout: Layout,
    /// For a table that is played out, the moves of an average index.
    moves: Option<f64>,
}

pub struct Workshop {
    pub subject: Subject,
    pub tablebases: TablebaseSet,
    budget: Budget,
    progress: Progress,
}

impl Subject {
    pub fn new(start: Position) -> Result<Self, Error> {
        let (description, movement) = (start.description(), start.movement());
        let traits = movement.as_ref().map(|movement| movement.traits());
        let obstacle = if description.armies == 2 {
            traits.map_or_else(|| played::obstacle(&start), |traits| traits.obstacle)
        } else {
            Some("it has more than two armies")
        };
        if let Some(obstacle) = obstacle {
            return Err(Error::Table(format!("{} can have no tables: {obstacle}", description.name)));
        }
        let strength = |kind| {
            let figure = Figure::new(Seat::new(0), kind);
            let ways = |cell| {
                movement
                    .as_ref()
                    .map_or(0, |it| it.ways(figure, anyboard_core::game::Reach::Attack, cell).len())
            };
            description.board.cells().map(ways).sum()
        };
        let strengths = (0..description.kinds.len()).map(strength).collect();
        let symmetric = movement.clone().filter(|movement| movement.traits().is_symmetric);
        Ok(Self { symmetries: Symmetries::new(description, symmetric), start, movement, traits, strengths })
    }

    /// The position with these pieces and no rights, if it is legal.
    pub fn set_out(&self, pieces: impl Iterator<Item = (Figure, Cell)>, turn: Seat) -> Option<Position> {
        let pieces: arrayvec::ArrayVec<_, { anyboard_tablebase::MOST_PIECES }> =
            pieces.map(|(figure, cell)| figure.on(cell)).collect();
        self.start.set_out(&pieces, turn)
    }

    /// The result for the mover, if the game is over.
    fn result(&self, position: &Position) -> Option<Value> {
        position.result_in_tables(self.traits)
    }

    fn label(&self, material: &Material) -> Label {
        let description = self.start.description();
        Label { game: description.name.clone(), identity: description.identity, ending: self.name(material) }
    }

    fn layout(&self, material: &Material) -> Layout {
        let cells = self.start.description().board.cells();
        let domain = |&piece: &Figure| {
            let allowed = cells
                .clone()
                .filter(|&cell| self.movement.as_ref().is_none_or(|it| it.may_stand(piece, cell)));
            allowed.map(|cell| cell.index() as u16).collect()
        };
        let (symmetries, flip) = self.symmetries.of(material.pieces());
        Layout::new(Plan {
            pieces: material.pieces().into(),
            domains: material.pieces().iter().map(domain).collect(),
            symmetries,
            flip,
        })
    }

    fn complete_movement(&self) -> Option<&dyn Movement> {
        self.movement.as_deref().filter(|movement| movement.traits().is_complete)
    }
}

impl Workshop {
    pub fn new(start: Position, budget: Budget, progress: &Progress) -> Result<Self, Error> {
        Ok(Self {
            subject: Subject::new(start)?,
            tablebases: TablebaseSet::default(),
            budget,
            progress: progress.clone(),
        })
    }

    /// Puts an ending's table in the set, with those of all the endings that it can turn into.
    pub fn provide<S: Store>(&mut self, material: &Material, store: &mut S) -> Result<(), S::Failure> {
        let mut jobs = Vec::new();
        self.plan(material, store, &mut jobs, &mut AHashMap::new())?;
        self.check_memory(material, &jobs)?;
        let count = jobs.len();
        for (number, job) in (1..).zip(jobs) {
            let label = self.subject.label(&job.material);
            let table = loop {
                self.progress.set_subject(format!("{} {} ({number} of {count})", label.game, label.ending));
                match self.analyse(&job)? {
                    Ok(solution) => break Table::new(label, job.layout, &|index| solution.get(index)),
                    // The sample that the plan rests on missed a rare kind of move.
                    Err(missing) => self.provide(&missing, store)?,
                }
            };
            self.tablebases.add(store.save(table)?);
        }
        Ok(())
    }

    /// Loads what is stored, and lists the rest, each after those that it needs.
    fn plan<S: Store>(
        &mut self,
        material: &Material,
        store: &mut S,
        jobs: &mut Vec<Job>,
        is_planned: &mut AHashMap<Material, bool>,
    ) -> Result<(), S::Failure> {
        let material = self.subject.stored_form(material);
        match is_planned.get(&material) {
            Some(false) => {
                let name = self.subject.name(&material);
                return Err(Error::Table(format!(
                    "{name} can have no table: its promotions go round in a circle"
                ))
                .into());
            }
            Some(true) => return Ok(()),
            None if self.tablebases.find(material.pieces().iter().copied()).is_some() => return Ok(()),
            None => is_planned.insert(material.clone(), false),
        };
        let layout = self.subject.layout(&material);
        self.check_positions(&material, &layout)?;
        let (successors, moves) = if let Some(movement) = self.subject.complete_movement() {
            (unmoves::successors(&self.subject, movement, &layout), None)
        } else {
            let (successors, moves) = PlayedGraph::new(&self.subject, &layout, &self.tablebases).sample()?;
            (successors, Some(moves))
        };
        for successor in &successors {
            self.plan(successor, store, jobs, is_planned)?;
        }
        is_planned.insert(material.clone(), true);
        match store.load(&self.subject.label(&material))? {
            Some(table) => self.tablebases.add(table),
            None => jobs.push(Job { material, layout, moves }),
        }
        Ok(())
    }

    fn check_positions(&self, material: &Material, layout: &Layout) -> Result<(), Error> {
        // Positions with a capture en passant come on top.
        let positions = 2.0 * layout.len() as f64;
        retrograde::check_nodes("", positions).or_else(|_| {
            self.budget
                .check(self.title(material), layout.len() as f64 * (1.0 + retrograde::BYTES_PER_NODE))?;
            retrograde::check_nodes(&self.title(material), positions)
        })
    }

    fn title(&self, material: &Material) -> String {
        format!("{} in {}", self.subject.name(material), self.subject.start.description().name)
    }

    fn check_memory(&self, material: &Material, jobs: &[Job]) -> Result<(), Error> {
        let (mut kept, mut most) = (0.0, 0.0_f64);
        for job in jobs {
            let listing =
                job.moves.map_or(0.0, |moves| Listed::BYTES_PER_NODE + moves * Listed::BYTES_PER_MOVE);
            kept += job.layout.len() as f64;
            most = most.max(kept + job.layout.len() as f64 * (retrograde::BYTES_PER_NODE + listing));
        }
        self.budget.check(self.title(material), most)
    }

    /// The values of a job's positions, or an ending that it needs first.
    fn analyse(&self, job: &Job) -> Result<Result<Solution, Material>, Error> {
        let (subject, progress) = (&self.subject, &self.progress);
        if let Some(movement) = subject.complete_movement() {
            let graph = Unmoves::new(subject, movement, &job.layout, &self.tablebases)?;
            return Ok(Ok(Solution::new(&graph, progress)));
        }
        Ok(PlayedGraph::new(subject, &job.layout, &self.tablebases)
            .list(progress)?
            .map(|graph| Solution::new(&graph, progress)))
    }
}

fn pieces_of(position: &Position) -> Option<Figures> {
    position.tablebase_position().map(|tablebase_position| tablebase_position.pieces)
}

#[cfg(test)]
mod tests;
