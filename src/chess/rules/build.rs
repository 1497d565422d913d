//! Compiles a definition.

use ahash::AHashMap;
use anyboard_core::board::{Along, Bitboard, Board, Cell};
use anyboard_core::cpu::Cpu;
use anyboard_core::game::{BySeat, Description, KindInfo, PlacedPiece, RecordHabits, Script, Seat};
use anyboard_definition::{
    At, Atom, Castling, Definition, Dialect, ENEMY, FacingKings, Flaw, ManyRules, MovePattern, Notation,
    PieceDefinition, Purpose, Role, START_OF,
};

use super::{Pattern, PieceTables, Rules, scramble};
use crate::castling::CastlingRule;
use crate::en_passant::EnPassantRule;
use crate::ending::DrawRules;
use crate::lookups::{LookupBuilder, Lookups};
use crate::many::{ManyTables, Race};
use crate::origins::Origins;
use crate::paths::{MAX_TABLE_BYTES, Paths, too_large};
use crate::pawn_moves::PawnMoves;
use crate::promotion::PieceZones;
use crate::reach::Reach;
use crate::routes::RouteTable;
use crate::variant::VariantRules;
use crate::zones::SeatView;
use crate::{Class, Kind, Piece, fen};

/// A game is taken to have at least so many for each seat.
const FEW_PAWNS: usize = 5;

impl<const W: usize> Rules<W> {
    /// The definition must have none of [`Definition::flaws`].
    pub fn new(name: &str, definition: &Definition, board: Board, cpu: Cpu) -> Result<Self, Flaw> {
        let description = describe(name, definition, board);
        let pieces: Vec<_> = definition.kinds().collect();
        let class =
            |kind: usize| pieces.get(kind).map_or(Class::Plain, |(_, piece)| class_of(definition, piece));
        let (classes, blank) = (std::array::from_fn(class), PieceTables::default());
        let mut rules = Self {
            cpu,
            king: Kind::new(classes.iter().position(|&class| class == Class::Royal).unwrap_or_default()),
            castling: CastlingRule::new(definition, &description).at("castling")?,
            en_passant: EnPassantRule::new(definition, &description).at("en-passant")?,
            draws: DrawRules::new(definition, &description).at("draws")?,
            origins: Origins::default(),
            origins_near_king: Origins::default(),
            pawn_moves: None,
            has_round_trips: false,
            many: None,
            variant: VariantRules::default(),
            values: pieces.iter().map(|(_, piece)| piece.value).collect(),
            notation: definition.notation,
            move_letters: pieces.iter().map(|(symbol, piece)| piece.letter(symbol)).collect(),
            derive_tables: crate::eval::Tables::derive,
            classes,
            tables: std::array::from_fn(|_| blank.clone()),
            zones: (0..Piece::COUNT)
                .map(|_| PieceZones::default())
                .collect::<Vec<_>>()
                .try_into()
                .expect("there are so many"),
            near_promotion: BySeat::default(),
            lookups: Lookups::new(cpu),
            description,
        };
        let start = fen::start_pieces(&rules);
        rules.build_tables(definition, &start)?;
        let takes_over = definition.many.as_ref().is_some_and(ManyRules::takes_over);
        rules.find_promoters(takes_over);
        rules.find_steps();
        rules.has_round_trips = rules.find_round_trips();
        for piece in rules.pieces() {
            let is_quiet = rules.class(piece.kind()) != Class::Pawn;
            rules.tables[piece.index()].counts_kept =
                [is_quiet, is_quiet || rules.has_round_trips].map(|is_kept| u32::from(is_kept) * u32::MAX);
        }
        let pawns = start
            .iter()
            .filter(|placed| placed.seat.index() == 0 && classes[placed.kind] == Class::Pawn)
            .count();
        rules.pawn_moves = PawnMoves::new(&rules, pawns.max(FEW_PAWNS)).filter(|_| !takes_over);
        rules.origins = Origins::of_attacks(&rules);
        if let Some(many) = &definition.many {
            let race = Race::new(definition, &rules, &start).at("endings")?;
            rules.many = Some(ManyTables::new(many, race, &rules).at("many")?);
        }
        let origins = rules.many.as_ref().map_or(&rules.origins, |many| &many.origins);
        rules.origins_near_king = origins.near_king(&rules);
        rules.variant = VariantRules::new(definition, &rules, &start)?;
        let given = if definition.dialect == Dialect::Own { &[][..] } else { &start };
        for (piece, cells) in rules.pieces().zip(rules.cells_reached(given)) {
            rules.zones[piece.index()].forbidden &= !cells;
        }
        rules.complete_description(definition, &start);
        Ok(rules)
    }

    fn build_tables(&mut self, definition: &Definition, start: &[PlacedPiece]) -> Result<(), Flaw> {
        let (cells, mut first_feature) = (self.description.board.size() as u32, 0);
        let mut patterns =
            Patterns { lookups: LookupBuilder::new(self.cpu), known: AHashMap::new(), bytes: 0 };
        for seat in self.description.all_seats() {
            let view = SeatView::new(&self.description, definition, start, seat);
            for name in definition.zones.keys() {
                view.zone(name).at(&format!("zones.{name}"))?;
            }
            for (kind, (symbol, piece)) in definition.kinds().enumerate() {
                let key = format!("pieces.{symbol}");
                let mut pattern = |atoms| patterns.of(atoms, seat, &view).at(&format!("{key}.moves"));
                let [captures, quiets] = [Purpose::Capture, Purpose::Quiet]
                    .map(|purpose| atoms_of(definition, symbol, piece, purpose));
                let slides = captures.iter().map(|atom| Atom { hop: None, ..atom.clone() }).collect();
                let index = Piece::new(seat, Kind::new(kind)).index();
                let tables = &mut self.tables[index];
                (tables.capture, tables.quiet) = (pattern(captures)?, pattern(quiets)?);
                tables.sight = piece.shuns_kin.then(|| pattern(slides)).transpose()?.map(Box::new);
                tables.keys = (first_feature..first_feature + cells).map(|it| scramble(it.into())).collect();
                tables.first_feature = first_feature;
                first_feature += cells;
                self.zones[index] = PieceZones::new(piece, &view, &self.description, definition).at(&key)?;
            }
        }
        self.lookups = patterns.lookups.table;
        Ok(())
    }

    fn find_round_trips(&self) -> bool {
        let cell_of = |kind: Kind| Cell::new(kind.index());
        let promotes_back = |seat| {
            has_cycle::<1>(self.kinds().map(cell_of).collect(), |cell| {
                let promotions = &self.zones(Piece::new(seat, Kind::new(cell.index()))).promotions;
                promotions.iter().flat_map(|promotion| &promotion.choices).copied().map(cell_of).collect()
            })
        };
        let walks_back = |piece: Piece| {
            self.class(piece.kind()) == Class::Pawn
                && has_cycle(self.board().cells().collect(), |from| self.quiet_span(piece, from))
        };
        self.description.all_seats().any(promotes_back) || self.pieces().any(walks_back)
    }

    fn find_steps(&mut self) {
        for pawn in self.pieces().filter(|piece| self.class(piece.kind()) == Class::Pawn).collect::<Vec<_>>()
        {
            let long_steps = |from| -> Bitboard<W> {
                self.quiet_span(pawn, from)
                    .into_iter()
                    .filter(|&to| self.quiet_route(pawn, from, to).cells.any())
                    .collect()
            };
            let step = |from| (self.quiet_span(pawn, from) & !long_steps(from)).first().unwrap_or(from);
            let found =
                (self.board().cells().map(step).collect(), self.board().cells().map(long_steps).collect());
            let tables = &mut self.tables[pawn.index()];
            (tables.steps, tables.long_steps) = found;
        }
    }

    /// `takes_over` says whether a seat may come to move another's pieces.
    fn find_promoters(&mut self, takes_over: bool) {
        for piece in self.pieces() {
            let zones = self.zones(piece);
            let may_promote = |&from: &_| {
                (self.attack_span(piece, from) | self.quiet_span(piece, from))
                    .meets(zones.promoting | zones.barred)
                    || zones.promotions.iter().any(|promotion| promotion.leaving.has(from))
            };
            let cells: Bitboard<W> = self.board().cells().filter(may_promote).collect();
            let movers = self.description.all_seats().filter(|&seat| seat == piece.seat() || takes_over);
            for seat in movers.filter(|_| cells.any()) {
                self.near_promotion[seat.index()].push((piece.kind(), cells));
            }
        }
    }
}

/// Builds the tables of each way of moving once.
struct Patterns<const W: usize> {
    lookups: LookupBuilder<W>,
    /// By their atoms, and their seat if that matters.
    known: AHashMap<(Vec<Atom>, Option<Seat>), Pattern<W>>,
    /// Without the lookups'.
    bytes: usize,
}

impl<const W: usize> Patterns<W> {
    fn of(&mut self, atoms: Vec<Atom>, seat: Seat, view: &SeatView<W>) -> Result<Pattern<W>, String> {
        let owner = atoms.iter().any(Atom::depends_on_seat).then_some(seat);
        let key = (atoms, owner);
        if let Some(pattern) = self.known.get(&key) {
            return Ok(pattern.clone());
        }
        let paths = Paths::from_each_cell(&key.0, view)?;
        let mut room = MAX_TABLE_BYTES.saturating_sub(self.bytes + paths.len() * size_of::<Reach<W>>());
        let pattern = Pattern {
            routes: RouteTable::new(&paths, &mut room).ok_or_else(too_large)?,
            reaches: paths.iter().map(|paths| Reach::new(paths, &mut self.lookups)).collect(),
            number: self.known.len() as u32,
            only_leaps: key.0.iter().all(Atom::is_leap),
        };
        if self.lookups.bytes() > room {
            return Err(too_large());
        }
        self.bytes = MAX_TABLE_BYTES - room;
        self.known.insert(key, pattern.clone());
        Ok(pattern)
    }
}

fn describe(name: &str, definition: &Definition, board: Board) -> Description {
    let kind = |(symbol, piece): (&str, &PieceDefinition)| KindInfo {
        symbol: symbol.into(),
        name: piece.name.clone(),
    };
    let line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    Description {
        name: name.to_owned(),
        identity: definition.identity,
        rules: definition
            .rules
            .trim()
            .replace("\r\n", "\n")
            .split("\n\n")
            .map(line)
            .collect::<Vec<_>>()
            .join("\n\n"),
        setups: definition.setups.iter().map(|(name, start)| (line(name), line(start))).collect(),
        summary: line(&definition.summary),
        look: line(&definition.look),
        is_orthodox: definition.has_rules_of_chess
            && definition.seats.iter().take(2).map(|seat| seat.facing).eq([90.0, 270.0]),
        is_shuffled: matches!(definition.castling, Some(Castling::Fixed { shuffled: true, .. })),
        records: RecordHabits {
            script: (definition.records.script)
                .or((definition.notation == Notation::Western).then_some(Script::Japanese)),
            ..definition.records
        },
        start: line(&definition.start),
        board,
        seats: definition.seats.clone(),
        armies: definition.armies.unwrap_or(definition.seats.len()),
        kinds: definition.kinds().map(kind).collect(),
        held: Vec::new(),
        zones: Vec::new(),
    }
}

/// The piece's atoms for a purpose, with what the rest of the definition adds to them.
fn atoms_of(definition: &Definition, symbol: &str, piece: &PieceDefinition, purpose: Purpose) -> Vec<Atom> {
    let complete = |atom: &Atom| Atom {
        only: None,
        ends_in: piece.confined_to.clone(),
        from: atom.from.clone().or_else(|| atom.is_initial.then(|| format!("{START_OF}{symbol}"))),
        ..atom.clone()
    };
    let mut atoms: Vec<_> =
        definition.atoms(piece).filter(|atom| atom.serves(purpose)).map(complete).collect();
    // Kings that may not face each other attack each other, and so checks and pins see to the rule.
    let glares = definition.endings.facing_kings == Some(FacingKings::Forbidden);
    if glares && piece.role == Some(Role::Royal) && purpose == Purpose::Capture {
        let ends_in = piece.confined_to.as_ref().map(|zone| format!("{ENEMY}{zone}"));
        atoms.push(Atom { ends_in, ..Atom::new(MovePattern::Slide(Along::Orthogonal)) });
    }
    atoms
}

/// Drops the nodes that lead nowhere, until none is left or all lead on.
fn has_cycle<const W: usize>(mut nodes: Bitboard<W>, next: impl Fn(Cell) -> Bitboard<W>) -> bool {
    loop {
        let leading_on = nodes.into_iter().filter(|&node| next(node).meets(nodes)).collect();
        if nodes == leading_on {
            return nodes.any();
        }
        nodes = leading_on;
    }
}

fn class_of(definition: &Definition, piece: &PieceDefinition) -> Class {
    let is_even = !piece.shuns_kin && definition.atoms(piece).all(|atom| atom.only.is_none());
    let is_alike = || piece.confined_to.is_none() && !definition.atoms(piece).any(Atom::depends_on_seat);
    match piece.role {
        Some(Role::Royal) => Class::Royal,
        Some(Role::Pawn) => Class::Pawn,
        None if is_even && (definition.many.is_none() || is_alike()) => Class::Plain,
        None => Class::Special,
    }
}
