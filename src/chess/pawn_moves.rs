//! The moves of all a seat's pawns at once, on any board.
//!
//! On a grid, the moves in one direction are a shift of a set. Where cells are numbered unevenly, it takes a shift for
//! each row. But the moves still keep their order: the nth of the origins goes to the nth of the targets. So there,
//! PEXT lines the two sets up.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::{Isa, keep_scalar};
use anyboard_core::game::{BySeat, Seat, Stage};

use super::generate::Sink;
use super::piece::{Class, Kind};
use super::placement::Placement;
use super::routes::Route;
use super::rules::Rules;

/// How the rows of a batch are brought into line with each other.
#[derive(Clone, Copy)]
pub enum Lineup {
    /// On the bits of the origins.
    Shifted,
    Packed(Isa),
}

/// Some cells of one word of a set.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row {
    cells: u64,
    word: u32,
    /// How many bits the first lies above the first origin, round the word.
    turn: u32,
}

impl Row {
    fn of(cell: Cell, origin: Cell) -> Self {
        let turn = (cell.index().wrapping_sub(origin.index()) % 64) as u32;
        Self { cells: 1 << (cell.index() % 64), word: cell.index() as u32 / 64, turn }
    }

    fn is_followed_by(self, next: Self, is_shifted: bool) -> bool {
        self.word == next.word && self.cells < next.cells && (!is_shifted || self.turn == next.turn)
    }

    /// A bit for each of its cells, saying whether the set has it.
    #[inline(always)]
    pub fn pack<const W: usize>(self, set: &Bitboard<W>, lineup: Lineup) -> u64 {
        let word = set.word(self.word as usize);
        match lineup {
            Lineup::Shifted => (word & self.cells).rotate_right(self.turn),
            Lineup::Packed(isa) => isa.extract(word, self.cells),
        }
    }

    #[inline(always)]
    pub fn unpack(self, packed: u64, lineup: Lineup) -> impl Iterator<Item = Cell> {
        let word = match lineup {
            Lineup::Shifted => packed.rotate_left(self.turn),
            Lineup::Packed(isa) => isa.deposit(packed, self.cells),
        };
        Bitboard::of_word(word).into_iter().map(move |cell| Cell::new(64 * self.word as usize + cell.index()))
    }
}

/// Moves that keep their order: the nth of them has the nth cell of each row.
#[derive(Debug, Default)]
struct Batch {
    origins: Row,
    targets: Row,
    /// The cells on the way.
    gates: Vec<Row>,
}

impl Batch {
    fn rows(&self) -> impl Iterator<Item = Row> {
        [self.origins, self.targets].into_iter().chain(self.gates.iter().copied())
    }

    /// Sends the moves that `movers` have to `wanted` cells. Only a batch with gates needs the `empty` cells.
    #[inline(always)]
    fn send<const W: usize>(
        &self,
        movers: u64,
        (wanted, empty): (&Bitboard<W>, Option<&Bitboard<W>>),
        sink: &mut impl Sink<W>,
        lineup: Lineup,
    ) {
        if W > 1 && movers & self.origins.cells == 0 {
            return;
        }
        // The origins have no turn, and a shift of the targets leaves nothing but origins.
        let movers =
            if let Lineup::Packed(isa) = lineup { isa.extract(movers, self.origins.cells) } else { movers };
        let mut moves = movers & self.targets.pack(wanted, lineup);
        if let Some(empty) = empty {
            for gate in &self.gates {
                moves &= gate.pack(empty, lineup);
                keep_scalar();
            }
        }
        sink.take_batch(moves, [Row { turn: 0, ..self.origins }, self.targets], lineup);
    }
}

/// As many batches as the pawns of chess need, for one kind in one word of a set. Some may be empty.
#[derive(Debug)]
struct Squad {
    kind: Kind,
    word: usize,
    captures: [Batch; 2],
    step: Batch,
    /// It alone has gates.
    long_step: Batch,
}

impl Squad {
    fn batches(&self) -> usize {
        self.captures
            .iter()
            .chain([&self.step, &self.long_step])
            .filter(|batch| batch.origins.cells != 0)
            .count()
    }
}

#[derive(Debug, Default)]
pub struct PawnMoves {
    squads: BySeat<Vec<Squad>>,
    is_shifted: bool,
}

impl PawnMoves {
    /// One piece costs as much as about so many batches, by the width of a set.
    const WORTH_OF_PIECE: [usize; 2] = [3, 5];

    /// If they are quicker than going piece by piece for so many pawns. Those that may promote are left out.
    pub fn new<const W: usize>(rules: &Rules<W>, pawns: usize) -> Option<Self> {
        let packed = rules.cpu.has_fast_extract().then(|| Self::lined_up(rules, false)).flatten();
        let best = Self::lined_up(rules, true).into_iter().chain(packed).min_by_key(Self::batches::<W>)?;
        (best.batches::<W>() <= pawns * Self::WORTH_OF_PIECE[usize::from(W > 1)]).then_some(best)
    }

    /// The most that a seat goes through. In several words, it skips the kinds that it hasn't there.
    fn batches<const W: usize>(&self) -> usize {
        let together =
            self.squads.iter().flat_map(|it| it.chunk_by(|one, other| W == 1 || one.kind == other.kind));
        together.map(|squads| squads.iter().map(Squad::batches).sum()).max().unwrap_or(0)
    }

    fn lined_up<const W: usize>(rules: &Rules<W>, is_shifted: bool) -> Option<Self> {
        let mut table = Self { is_shifted, ..Self::default() };
        for pawn in rules.pieces().filter(|piece| rules.class(piece.kind()) == Class::Pawn) {
            (!rules.shuns_kin(pawn)).then_some(())?;
            let promoters = rules.near_promotion(pawn.seat()).iter().find(|it| it.0 == pawn.kind());
            let left_out = promoters.map_or(Bitboard::EMPTY, |it| it.1);
            for word in 0..W {
                let mut batches: [Vec<Batch>; 3] = Default::default();
                let [captures, steps, long_steps] = &mut batches;
                for from in rules.board().cells().filter(|&it| it.index() / 64 == word && !left_out.has(it)) {
                    for to in rules.attack_span(pawn, from) {
                        let route = Some(rules.attack_route(pawn, from, to))
                            .filter(|route| route.cells.is_empty())?;
                        enlist(captures, [from, to], route, is_shifted)?;
                    }
                    for to in rules.quiet_span(pawn, from) {
                        let batches =
                            if rules.long_steps(pawn, from).has(to) { &mut *long_steps } else { &mut *steps };
                        enlist(batches, [from, to], rules.quiet_route(pawn, from, to), is_shifted)?;
                    }
                }
                while batches.iter().any(|left| !left.is_empty()) {
                    let [first, second, step, long_step] =
                        [0, 0, 1, 2].map(|it| batches[it].pop().unwrap_or_default());
                    let squad = Squad { kind: pawn.kind(), word, captures: [first, second], step, long_step };
                    table.squads[pawn.seat().index()].push(squad);
                }
            }
        }
        Some(table)
    }

    /// Sends the moves that some of a seat's pawns have to some cells. `isa` must be the usual one.
    #[inline(always)]
    pub fn send<const W: usize>(
        &self,
        (stage, seat): (Stage, Seat),
        pieces: &Placement<W>,
        cells: [Bitboard<W>; 2],
        sink: &mut impl Sink<W>,
        isa: Isa,
    ) {
        let squads = &self.squads[seat.index()];
        if self.is_shifted || !isa.has_extract() {
            send_squads(squads, stage, pieces, cells, sink, Lineup::Shifted);
        } else {
            send_squads(squads, stage, pieces, cells, sink, Lineup::Packed(isa));
        }
    }
}

#[inline(always)]
fn send_squads<const W: usize>(
    squads: &[Squad],
    stage: Stage,
    pieces: &Placement<W>,
    [pawns, allowed]: [Bitboard<W>; 2],
    sink: &mut impl Sink<W>,
    lineup: Lineup,
) {
    let empty = !pieces.occupied();
    let (prey, vacant) = (allowed & !empty, allowed & empty);
    for Squad { kind, word, captures, step, long_step } in squads {
        let movers = pieces.by_kind()[kind.index()].word(*word) & pawns.word(*word);
        if W > 1 && movers == 0 {
            continue;
        }
        if stage != Stage::Quiet {
            for batch in captures {
                batch.send(movers, (&prey, None), sink, lineup);
            }
        }
        if stage != Stage::Noisy {
            step.send(movers, (&vacant, None), sink, lineup);
            long_step.send(movers, (&vacant, Some(&empty)), sink, lineup);
        }
        keep_scalar();
    }
}

/// Adds a move to the first batch that it is in line with. Fails if the route is more than a row of cells.
fn enlist<const W: usize>(
    batches: &mut Vec<Batch>,
    [from, to]: [Cell; 2],
    route: &Route<W>,
    is_shifted: bool,
) -> Option<()> {
    let gates = route.is_plain().then_some(route.cells)?.into_iter().map(|cell| Row::of(cell, from));
    let new = Batch { origins: Row::of(from, from), targets: Row::of(to, from), gates: gates.collect() };
    let fits = |batch: &&mut Batch| {
        batch.gates.len() == new.gates.len()
            && batch.rows().zip(new.rows()).all(|(row, next)| row.is_followed_by(next, is_shifted))
    };
    if let Some(Batch { origins, targets, gates }) = batches.iter_mut().find(fits) {
        [origins, targets]
            .into_iter()
            .chain(gates)
            .zip(new.rows())
            .for_each(|(row, next)| row.cells |= next.cells);
    } else {
        batches.push(new);
    }
    Some(())
}
