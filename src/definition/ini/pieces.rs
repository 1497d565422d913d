//! A variant's pieces, and how they move.

use serde_json::{Value, json};

use super::Problem;
use super::betza::{MovePattern, Movement, Way};
use super::regions::{Region, is_empty};
use super::rules::Draft;
use super::settings::COLOURS;

/// The predefined pieces, in the order that Fairy-Stockfish numbers them.
#[rustfmt::skip]
const PREDEFINED: [(&str, &str); 36] = [
    ("pawn", "fmWfcF"), ("knight", "N"), ("bishop", "B"), ("rook", "R"), ("queen", "Q"), ("fers", "F"),
    ("alfil", "A"), ("fersAlfil", "FA"), ("silver", "FfW"), ("aiwok", "RNF"), ("bers", "RF"), ("archbishop", "BN"),
    ("chancellor", "RN"), ("amazon", "QN"), ("knibis", "mNcB"), ("biskni", "mBcN"), ("kniroo", "mNcR"),
    ("rookni", "mRcN"), ("shogiPawn", "fW"), ("lance", "fR"), ("shogiKnight", "fN"), ("gold", "WfF"),
    ("dragonHorse", "BW"), ("clobber", "cW"), ("breakthrough", "fmWfF"), ("immobile", ""), ("cannon", "mRcpR"),
    ("janggiCannon", "pR"), ("soldier", "fW"), ("horse", "nN"), ("elephant", "nA"), ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"), ("wazir", "W"), ("commoner", "K"), ("centaur", "KN"),
];
pub const CUSTOM: &str = "customPiece";
pub const PAWN: &str = "pawn";
pub const KING: &str = "king";
/// The moves of the king of xiangqi, which is a wazir on the diagonal lines too.
const GENERAL: &str = "wazir";
/// A rook's value there, and here.
const ROOK_VALUES: [u32; 2] = [1276, 500];

/// Every key that gives a piece, in the order that Fairy-Stockfish reads them.
pub fn piece_keys() -> impl Iterator<Item = String> {
    let custom = (1..=25).map(|number| format!("{CUSTOM}{number}"));
    PREDEFINED.into_iter().map(|(key, _)| key.to_owned()).chain(custom).chain([KING.into()])
}

#[derive(Clone)]
pub struct Piece {
    pub key: String,
    pub letter: String,
    pub movement: Movement,
    /// What it does along `diagonalLines`.
    slanted: Option<&'static str>,
}

/// A piece as position text has it: itself, or what another has become.
#[derive(Clone)]
pub struct Kind {
    pub symbol: String,
    pub piece: Piece,
    name: String,
    pub in_hand: Option<String>,
    /// The key that brings it about.
    source: String,
}

impl Piece {
    fn quiet_ways(&self) -> impl Iterator<Item = &Way> + Clone {
        self.movement.ways.iter().filter(|way| way.is_quiet)
    }

    /// Whether it has a first move that may be met en passant.
    fn runs(&self) -> bool {
        self.quiet_ways().any(|way| way.is_initial && way.runs_along_a_line())
    }

    fn can_move_back(&self) -> bool {
        let steps = || self.quiet_ways().filter(|way| !way.is_initial).flat_map(|way| &way.steps);
        self.key == "soldier" || steps().any(|&(x, y)| steps().any(|&step| step == (-x, -y)))
    }
}

impl Draft<'_> {
    pub fn find_pieces(&mut self) -> Result<(), Problem> {
        let (settings, has_first_moves) = (self.settings, self.settings.flag("doubleStep", true)?);
        for key in piece_keys() {
            let Some(setting) = settings.setting(&key) else { continue };
            let usual = PREDEFINED
                .iter()
                .find(|it| it.0 == key)
                .map_or(if key == KING { "K" } else { "" }, |it| it.1);
            let (letter, betza) = setting.text.split_once(':').unwrap_or((&setting.text, usual));
            let is_general = betza == GENERAL && setting.is_supplied;
            let slanted = match if is_general { GENERAL } else { &key } {
                "soldier" => Some("fF"),
                "wazir" => Some("F"),
                "rook" => Some("B"),
                "janggiCannon" => Some("pB"),
                _ => None,
            };
            let betza =
                if is_general { "W" } else { betza }.to_owned() + if key == PAWN { "ifmnD" } else { "" };
            let mut movement =
                Movement::read(betza.trim(), self.size).map_err(|cause| (setting.line, cause))?;
            movement.ways.retain(|way| has_first_moves || !way.is_initial);
            movement.terms.retain(|term| has_first_moves || !term.contains('i'));
            self.pieces.push(Piece { key, letter: letter.to_ascii_uppercase(), movement, slanted });
        }
        let is_promoted_to =
            self.pieces.iter().any(|it| settings.entry("promotedPieceType", &it.key) == Some(KING));
        let king = self.pieces.iter().find(|piece| piece.key == KING);
        self.guards_king =
            king.is_some_and(|king| is_promoted_to || king.movement.ways.iter().any(Way::hops));
        if !self.has_check() {
            let castler = settings.list("castlingKingPiece", &[KING])?.pop();
            self.royal = castler.filter(|key| key == "commoner").unwrap_or_default();
        }
        self.find_kinds()
    }

    fn find_kinds(&mut self) -> Result<(), Problem> {
        let (settings, pieces) = (self.settings, self.pieces.clone());
        let (loops, find) =
            (settings.flag("dropLoop", false)?, |key: &str| pieces.iter().find(|it| it.key == key));
        let plain = |piece: &Piece| {
            let (symbol, source) = (piece.letter.clone(), piece.key.clone());
            Kind { symbol, piece: piece.clone(), name: name(&piece.key), in_hand: None, source }
        };
        self.kinds = pieces.iter().map(plain).collect();
        for piece in &pieces {
            let Some(key) = settings.entry("promotedPieceType", &piece.key) else { continue };
            let Some(model) = find(key) else {
                return settings.lacks_with("promotedPieceType", &format!("where the {} is gone", name(key)));
            };
            // There, its drops would be written as those of a promoted piece.
            if key == piece.key && settings.flag("pieceDrops", false)? {
                return settings
                    .lacks_with("promotedPieceType", "for a piece that is dropped and promotes to itself");
            }
            self.kinds.push(Kind {
                symbol: format!("+{}", piece.letter),
                name: format!("promoted {}", name(&piece.key)),
                in_hand: Some(if loops { model } else { piece }.letter.clone()),
                source: "promotedPieceType".into(),
                ..plain(model)
            });
        }
        let has_choosers = pieces.iter().any(|piece| self.chooses(piece, 0) || self.chooses(piece, 1));
        let is_marked =
            settings.flag("capturesToHand", false)? && !loops || settings.flag("twoBoards", false)?;
        let choices =
            if is_marked && has_choosers { settings.list("promotionPieceTypes", &[])? } else { Vec::new() };
        for choice in choices.iter().filter_map(|key| find(key)) {
            // It goes back to the last of the pieces that promote so, whichever it came from.
            let pawn =
                settings.for_both("promotionPawnTypes", |key| Ok(settings.pieces(key, &[PAWN]).pop()))?;
            let Some(pawn) = pawn.and_then(|key| find(&key)) else {
                return settings.lacks_with("promotionPawnTypes", "with captures to the hand");
            };
            let (symbol, in_hand) = (format!("{}~", choice.letter), Some(pawn.letter.clone()));
            self.kinds.push(Kind { symbol, in_hand, source: "promotionPieceTypes".into(), ..plain(choice) });
        }
        Ok(())
    }

    /// The letters of those of these pieces that the variant has.
    pub fn letters(&self, keys: &[&str]) -> String {
        self.pieces.iter().filter(|piece| keys.contains(&&*piece.key)).map(|piece| &*piece.letter).collect()
    }

    /// The symbols of every kind that is one of these pieces.
    pub fn symbols(&self, keys: &[&str]) -> Vec<String> {
        self.symbols_where(|piece| keys.contains(&&*piece.key))
    }

    pub fn symbols_where(&self, is_wanted: impl Fn(&Piece) -> bool) -> Vec<String> {
        self.kinds.iter().filter(|kind| is_wanted(&kind.piece)).map(|kind| kind.symbol.clone()).collect()
    }

    pub fn add_pieces(&mut self) -> Result<(), Problem> {
        let zone = self.zone_by_colour("promotion", ["promotionRegion", ""], ["*8", "*1"])?;
        let first_moves = self.zone_by_colour("double-step", ["doubleStepRegion", ""], ["*2", "*7"])?;
        self.table["zones"]["first-rank"] = json!({ "rule": "row", "number": 1 });
        let (pawns, mut unpromoted) = (self.add_pawn_rules(&first_moves)?, String::new());
        for kind in self.kinds.clone() {
            let mut entry = self.entry(&kind, &first_moves)?;
            if pawns.contains(&kind.symbol) {
                entry["role"] = "foot".into();
            }
            if self.add_promotions(&kind, &mut entry, &zone)? {
                unpromoted += &kind.symbol;
            }
            self.table["pieces"][&kind.symbol] = entry;
            self.note(&format!("pieces.{}", kind.symbol), &kind.source);
        }
        self.add_drops(&unpromoted)
    }

    /// Both colours' pawns of some sort. The lists may differ in pieces that a colour can never have.
    fn joint_list(&self, key: &str) -> Result<Vec<String>, Problem> {
        let lists = [0, 1].map(|seat| self.settings.list_of(seat, key, &[PAWN]));
        let board = self.table["start"].as_str().unwrap_or_default().split(' ').next().unwrap_or_default();
        let changes_sides = self.settings.flag("capturesToHand", false)?;
        for (seat, piece) in (0..2).flat_map(|seat| lists[1 - seat].iter().map(move |it| (seat, it))) {
            let letter = self.letters(&[piece]);
            let may_have = changes_sides
                || board.contains(&if seat == 0 { letter } else { letter.to_ascii_lowercase() })
                || self.settings.list_of(seat, "promotionPieceTypes", &[]).contains(piece);
            if may_have && !lists[seat].contains(piece) {
                return self.settings.lacks_with(key, "for one colour alone");
            }
        }
        Ok(lists.concat())
    }

    /// En passant and the quiet count. Returns the kinds that are pawns to us.
    fn add_pawn_rules(&mut self, first_moves: &Region) -> Result<Vec<String>, Problem> {
        let settings = self.settings;
        let (takers, counted) = (self.joint_list("enPassantTypes")?, self.joint_list("nMoveRuleTypes")?);
        // There, a pawn takes en passant whether it is listed or not.
        let takers = self.symbols_where(|piece| piece.key == PAWN || takers.contains(&piece.key));
        let is_nowhere = COLOURS.iter().all(|it| settings.get(&format!("enPassantRegion{it}")) == Some("-"));
        let has_en_passant = !takers.is_empty() && !is_empty(first_moves);
        let runs = |piece: &Piece| piece.runs() && has_en_passant && (piece.key == PAWN || !is_nowhere);
        let is_plain_run = |way: &Way| {
            let is_run = way.is_initial && way.runs_along_a_line();
            is_run == way.can_be_blocked()
                && matches!(way.pattern, MovePattern::Leap | MovePattern::Lame | MovePattern::Ride)
        };
        if let Some(piece) = self.pieces.iter().find(|it| runs(it) && !it.quiet_ways().all(is_plain_run)) {
            return settings.lacks_with(
                &piece.key,
                "with en passant: only its first moves may be long, and none may leap",
            );
        }
        let is_counted = |piece: &Piece| counted.contains(&piece.key);
        let is_pawn = |piece: &Piece| {
            runs(piece)
                || is_counted(piece) && piece.key != self.royal && !piece.movement.ways.iter().any(Way::hops)
        };
        let (pawns, counted) = (self.symbols_where(is_pawn), self.symbols_where(is_counted));
        let mut rule = json!({ "takers": takers.concat() });
        let mut others = self.pieces.iter().filter(|piece| is_pawn(piece) && !piece.runs());
        if others.any(|piece| piece.quiet_ways().any(Way::can_be_blocked)) {
            rule["runners"] = self.symbols_where(runs).concat().into();
        }
        if pawns != counted || self.pieces.iter().any(|piece| is_counted(piece) && piece.can_move_back()) {
            self.table["draws"]["reset-by"] = counted.concat().into();
        }
        if COLOURS.iter().any(|colour| settings.get(&format!("enPassantRegion{colour}")).is_some()) {
            self.zone_by_colour("en-passant", ["enPassantRegion", ""], ["*"; 2])?;
            rule["zone"] = "en-passant".into();
        }
        self.table["en-passant"] = rule;
        Ok(pawns)
    }

    /// A kind's table, without its promotions.
    fn entry(&mut self, kind: &Kind, first_moves: &Region) -> Result<Value, Problem> {
        let (settings, piece) = (self.settings, &kind.piece);
        let term = |betza: &String| {
            if betza.contains('i') { json!({ "betza": betza, "from": "double-step" }) } else { json!(betza) }
        };
        let mut moves: Vec<_> = piece.movement.terms.iter().map(term).collect();
        let triple_steps = self.zone_by_colour("triple-step", ["tripleStepRegion", ""], [""; 2])?;
        if piece.key == PAWN && !is_empty(&triple_steps) {
            moves.push(json!({ "betza": "fmnH", "from": "triple-step" }));
        } else if is_empty(&triple_steps) {
            self.forget_zone("triple-step");
        }
        let crossing = settings.number("soldierPromotionRank", 1)?;
        self.table["zones"]["across"] = json!({ "rule": "rows", "from": crossing, "to": 99 });
        if piece.key == "soldier" {
            moves.push(json!({ "betza": "sW", "from": "across" }));
        }
        if settings.get("diagonalLines").is_some() {
            let [crosses, _] = self.zone("crosses", &["diagonalLines"; 2].map(String::from), [""; 2])?;
            let has_gap = crosses.iter().any(|a| {
                let is_beyond_gap = |b: &(i32, i32)| {
                    (b.0 - a.0) == (b.1 - a.1).abs()
                        && b.0 > a.0
                        && !crosses.contains(&(a.0 + 1, a.1 + (b.1 - a.1).signum()))
                };
                crosses.iter().any(is_beyond_gap)
            });
            if has_gap || piece.key == "soldier" && crossing > 1 {
                let case = if has_gap { "with a gap in a diagonal" } else { "with `soldierPromotionRank`" };
                return settings.lacks_with("diagonalLines", case);
            }
            moves.extend(
                piece.slanted.map(|betza| json!({ "betza": betza, "from": "crosses", "within": "crosses" })),
            );
        }
        let mut entry =
            json!({ "name": kind.name, "moves": moves, "shuns-kin": piece.key == "janggiCannon" });
        if piece.key == self.royal && kind.symbol == piece.letter {
            entry["role"] = "royal".into();
        }
        if let Some(letter) = &kind.in_hand {
            entry["in-hand"] = letter.as_str().into();
        }
        let capitalised = piece.key[..1].to_ascii_uppercase() + &piece.key[1..];
        if COLOURS
            .iter()
            .any(|colour| settings.get(&format!("mobilityRegion{colour}{capitalised}")).is_some())
        {
            let zone = format!("range-{}", piece.letter);
            let range = self.zone_by_colour(&zone, ["mobilityRegion", &capitalised], ["*"; 2])?;
            // There, a pawn's double step heeds the region on its way, and a capture en passant doesn't.
            let ahead = [(0, 1), (1, -1)].into_iter();
            let mut passed =
                ahead.flat_map(|(seat, step)| first_moves[seat].iter().map(move |it| (it.0, it.1 + step)));
            if piece.key == PAWN
                && piece.runs()
                && passed.any(|it| range.iter().any(|cells| !cells.contains(&it)))
            {
                return settings.lacks_with("doubleStep", "across the border of a pawn's `mobilityRegion`");
            }
            if piece.key == KING {
                self.king_ranks = range.map(|cells| cells.into_iter().map(|(_, rank)| rank).collect());
            }
            entry["confined-to"] = zone.into();
        }
        let values =
            ["pieceValueMg", "pieceValueEg"].into_iter().filter_map(|key| settings.entry(key, &piece.key));
        let values: Vec<u16> = values.filter_map(|it| it.parse().ok()).collect();
        if let Some(mean) =
            values.iter().copied().map(u32::from).sum::<u32>().checked_div(values.len() as u32)
        {
            entry["value"] = (mean * ROOK_VALUES[1] / ROOK_VALUES[0]).into();
        }
        Ok(entry)
    }
}

/// `shogiPawn` is a shogi pawn.
fn name(key: &str) -> String {
    key.chars()
        .flat_map(|c| c.is_ascii_uppercase().then_some(' ').into_iter().chain([c.to_ascii_lowercase()]))
        .collect()
}
