//! The moves of all a seat's pawns at once, on any board.
//!
//! Chess programs shift a set of pawns to get its targets. Here cells are numbered unevenly, but moves in one direction
//! still keep their order: the nth of the origins goes to the nth of the targets. So PEXT lines the two sets up.

use anyboard_core::board::{Bitboard, Cell};
use anyboard_core::cpu::{Isa, keep_scalar};
use anyboard_core::game::{BySeat, Stage};

use super::generate::Sink;
use super::piece::{Class, Kind};
use super::placement::Placement;
use super::routes::Route;
use super::rules::Rules;

/// Some cells of one word of a set.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    word: usize,
    cells: u64,
}

impl Row {
    fn of(cell: Cell) -> Self {
        Self { word: cell.index() / 64, cells: 1 << (cell.index() % 64) }
    }

    fn is_followed_by(self, cell: Cell) -> bool {
        self.word == Self::of(cell).word && self.cells < Self::of(cell).cells
    }

    /// A bit for each of its cells, saying whether the set has it.
    #[inline(always)]
    pub fn pack<const W: usize>(self, set: &Bitboard<W>, isa: Isa) -> u64 {
        isa.extract(set.word(self.word), self.cells)
    }

    #[inline(always)]
    pub fn unpack(self, packed: u64, isa: Isa) -> impl Iterator<Item = Cell> {
        let cells = Bitboard::of_word(isa.deposit(packed, self.cells));
        cells.into_iter().map(move |cell| Cell::new(64 * self.word + cell.index()))
    }
}

/// Moves that keep their order: the nth of them has the nth cell of each row.
#[derive(Debug)]
struct Batch {
    origins: Row,
    targets: Row,
    /// The cells on the way.
    gates: Vec<Row>,
}

/// The batches of one kind of piece from one word of a set, so that one test skips them all.
#[derive(Debug)]
struct Column {
    kind: Kind,
    word: usize,
    captures: Vec<Batch>,
    quiet: Vec<Batch>,
}

#[derive(Debug, Default)]
pub struct PawnMoves(Vec<Column>);

impl PawnMoves {
    /// One piece costs as much as about so many batches, by the width of a set.
    const WORTH_OF_PIECE: [usize; 2] = [3, 4];

    /// By seat, if they are quicker than going piece by piece for so many pawns. Those that may promote are left out.
    pub fn table<const W: usize>(rules: &Rules<W>, pawns: usize) -> Option<BySeat<Self>> {
        let mut table = BySeat::<Self>::default();
        for pawn in rules.pieces().filter(|piece| rules.class(piece.kind()) == Class::Pawn) {
            let promoters = rules.near_promotion(pawn.seat()).iter().find(|it| it.0 == pawn.kind());
            let left_out = promoters.map_or(Bitboard::EMPTY, |it| it.1);
            let columns = &mut table[pawn.seat().index()].0;
            for word in 0..W {
                let (mut captures, mut quiet) = (Vec::new(), Vec::new());
                for from in rules.board().cells().filter(|&it| Row::of(it).word == word && !left_out.has(it))
                {
                    for to in rules.attack_span(pawn, from) {
                        enlist(&mut captures, from, to, rules.attack_route(pawn, from, to))?;
                    }
                    for to in rules.quiet_span(pawn, from) {
                        enlist(&mut quiet, from, to, rules.quiet_route(pawn, from, to))?;
                    }
                }
                columns.push(Column { kind: pawn.kind(), word, captures, quiet });
            }
            let most = pawns * Self::WORTH_OF_PIECE[usize::from(W > 1)];
            let counted = columns.iter().filter(|column| W == 1 || column.kind == pawn.kind());
            let count: usize = counted.map(|column| column.captures.len() + column.quiet.len()).sum();
            (count <= most && !rules.shuns_kin(pawn)).then_some(())?;
        }
        rules.cpu.has_fast_extract().then_some(table)
    }

    /// Sends the moves that `pawns` have to `allowed` cells.
    #[inline(always)]
    pub fn send<const W: usize>(
        &self,
        stage: Stage,
        pieces: &Placement<W>,
        [pawns, allowed]: [Bitboard<W>; 2],
        sink: &mut impl Sink<W>,
        isa: Isa,
    ) {
        let empty = !pieces.occupied();
        let (prey, vacant) = (allowed & !empty, allowed & empty);
        for Column { kind, word, captures, quiet } in &self.0 {
            let movers = pieces.by_kind()[kind.index()].word(*word) & pawns.word(*word);
            if W > 1 && movers == 0 {
                continue;
            }
            if stage != Stage::Quiet {
                send_each(captures, movers, [&empty, &prey], sink, isa);
            }
            if stage != Stage::Noisy {
                send_each(quiet, movers, [&empty, &vacant], sink, isa);
            }
        }
    }
}

#[inline(always)]
fn send_each<const W: usize>(
    batches: &[Batch],
    movers: u64,
    [empty, wanted]: [&Bitboard<W>; 2],
    sink: &mut impl Sink<W>,
    isa: Isa,
) {
    for Batch { origins, targets, gates } in batches {
        if W > 1 && movers & origins.cells == 0 {
            continue;
        }
        let mut moves = isa.extract(movers, origins.cells) & targets.pack(wanted, isa);
        for gate in gates {
            moves &= gate.pack(empty, isa);
            keep_scalar();
        }
        sink.take_batch(moves, [*origins, *targets], isa);
        keep_scalar();
    }
}

/// Adds a move to the first batch whose order it keeps. Fails if the route is more than a row of cells.
fn enlist<const W: usize>(batches: &mut Vec<Batch>, from: Cell, to: Cell, route: &Route<W>) -> Option<()> {
    let way = route.is_plain().then_some(route.cells)?;
    let fits = |batch: &&mut Batch| {
        batch.gates.len() == way.count() as usize
            && batch.origins.is_followed_by(from)
            && batch.targets.is_followed_by(to)
            && batch.gates.iter().zip(way).all(|(gate, cell)| gate.is_followed_by(cell))
    };
    if let Some(Batch { origins, targets, gates }) = batches.iter_mut().find(fits) {
        for (row, cell) in gates.iter_mut().zip(way).chain([(origins, from), (targets, to)]) {
            row.cells |= Row::of(cell).cells;
        }
    } else {
        let gates = way.into_iter().map(Row::of).collect();
        batches.push(Batch { origins: Row::of(from), targets: Row::of(to), gates });
    }
    Some(())
}
