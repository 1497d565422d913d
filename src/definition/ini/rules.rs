//! A variant's board and endings.

use std::collections::BTreeSet;

use anyboard_core::board::MAX_CELLS;
use serde_json::{Value, json};

use super::Problem;
use super::pieces::{KING, Kind, Piece};
use super::settings::{COLOURS, Settings};

const CHESS: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// These only tell a GUI how to draw, or name a net of that engine's.
const WITHOUT_EFFECT: [&str; 4] = ["variantTemplate", "pieceToCharTable", "pocketSize", "nnueAlias"];

/// A definition in the making.
pub struct Draft<'a> {
    pub settings: &'a Settings,
    pub pieces: Vec<Piece>,
    pub kinds: Vec<Kind>,
    /// The key of the king, or else of the piece that castles as one.
    pub royal: String,
    /// Whether the king is one that only a guard can see to: it hops, or comes by promotion.
    pub guards_king: bool,
    /// The ranks that each king is confined to, if it is.
    pub king_ranks: [BTreeSet<i32>; 2],
    pub table: Value,
    lines: Vec<(String, usize)>,
    /// Files and ranks.
    pub size: [u16; 2],
}

/// The definition, and the line that each of its keys came from.
pub fn translate(settings: &Settings) -> Result<(toml::Table, Vec<(String, usize)>), Problem> {
    let size = [settings.file("maxFile", 8)?, settings.number("maxRank", 8)?];
    if size.contains(&0) || size[0] > 26 || usize::from(size[0]) * usize::from(size[1]) > MAX_CELLS {
        let line = settings.line("maxFile").max(settings.line("maxRank"));
        return Err((line, format!("a board has 1 to 26 files, and at most {MAX_CELLS} cells")));
    }
    let start = settings.get("startFen").unwrap_or(CHESS);
    let table = json!({ "board": { "shape": "square", "files": size[0], "ranks": size[1] }, "start": start });
    let mut draft = Draft {
        settings,
        pieces: Vec::new(),
        kinds: Vec::new(),
        royal: KING.into(),
        guards_king: false,
        king_ranks: Default::default(),
        table,
        lines: vec![(String::new(), settings.header)],
        size,
    };
    draft.note("start", "startFen");
    draft.find_pieces()?;
    if draft.pieces.iter().any(|piece| piece.key == "shogiPawn") {
        draft.table["records"] = json!({ "script": "japanese" });
    }
    let steps = [
        draft.add_pieces(),
        draft.add_promoting_move(),
        draft.add_castling(start),
        draft.add_restrictions(),
        draft.add_endings(start),
        draft.add_stones(),
    ];
    let is_of_absent_piece = |key: &&String| {
        let piece =
            key.strip_prefix("mobilityRegionWhite").or_else(|| key.strip_prefix("mobilityRegionBlack"));
        piece.is_some_and(|piece| draft.pieces.iter().all(|it| !it.key.eq_ignore_ascii_case(piece)))
    };
    for key in settings.values.keys().filter(is_of_absent_piece).map(String::as_str).chain(WITHOUT_EFFECT) {
        settings.get(key);
    }
    steps.into_iter().collect::<Result<(), _>>()?;
    settings.check_all_used()?;
    let table = toml::Table::try_from(&draft.table).map_err(|cause| (settings.header, cause.to_string()))?;
    Ok((table, draft.lines))
}

impl Draft<'_> {
    pub fn note(&mut self, ours: &str, theirs: &str) {
        self.lines.push((ours.into(), self.settings.line(theirs)));
    }

    fn add_endings(&mut self, start: &str) -> Result<(), Problem> {
        let settings = self.settings;
        self.table["draws"]["repetitions"] = settings.number("nFoldRule", 3)?.into();
        self.table["draws"]["quiet-rounds"] = settings.number("nMoveRule", 50)?.into();
        self.note("draws.repetitions", "nFoldRule");
        let passing = settings.for_both("pass", |key| settings.flag(key, false))?;
        let mut endings = json!({
            "repetition-for-first": settings.flag("nFoldValueAbsolute", false)?,
            "perpetual-check": settings.flag("perpetualCheckIllegal", false)?,
            "passing": passing,
        });
        let outcomes = [
            ("stalemate", "stalemateValue", "draw"),
            ("checkmate", "checkmateValue", "loss"),
            ("repetition", "nFoldValue", "draw"),
        ];
        for (ours, theirs, usual) in outcomes {
            // A side that may pass is never stalemated.
            let matters =
                |outcome: &&str| *outcome != usual && !(passing && ours == "stalemate" && self.has_check());
            if let Some(outcome) = settings.get(theirs).filter(matters) {
                endings[ours] = outcome.into();
                self.note(&format!("endings.{ours}"), theirs);
            }
        }
        for (key, rule) in [("bikjangRule", "must-part"), ("flyingGeneral", "forbidden")] {
            if settings.flag(key, false)? {
                endings["facing-kings"] = rule.into();
            }
        }
        let [first, second] = &self.king_ranks;
        if endings["facing-kings"] == "must-part"
            && (first.is_empty() || !first.is_disjoint(second) || !passing)
        {
            return settings.lacks_with("bikjangRule", "without `pass`, or for kings that can share a rank");
        }
        if settings.flag("shatarMateRule", false)? {
            endings["mating-run"] = json!({ "needs": self.symbols(&["knight", "rook", "bers"]).concat(), "never-alone": self.symbols(&["knight"]).concat() });
        }
        if settings.flag("checkCounting", false)? {
            if !self.has_check() {
                return settings.lacks_with("checkCounting", "without a `king`");
            }
            endings["checks"] = self.checks_left(start)?.into();
        }
        self.add_goal(&mut endings)?;
        self.add_connection(&mut endings)?;
        if settings.for_both("passOnStalemate", |key| settings.flag(key, false))? {
            (endings["passing-when-stuck"], endings["passing"]) = (true.into(), false.into());
        }
        if let Some(letters) = settings.get("castlingWins").filter(|it| !it.starts_with('-')) {
            endings["castling"] = letters.replace(' ', "").into();
            self.note("endings.castling", "castlingWins");
        }
        if settings.flag("stalematePieceCount", false)? && !endings["stalemate"].is_null() {
            endings["stalemate-for-fewer"] = true.into();
        }
        self.add_extinction(&mut endings)?;
        self.add_national_rules(&mut endings)?;
        self.table["endings"] = endings;
        Ok(())
    }

    fn add_goal(&mut self, endings: &mut Value) -> Result<(), Problem> {
        let settings = self.settings;
        let waits = [settings.flag("flagMove", false)?, settings.flag("flagPieceSafe", false)?];
        let (count, or_filled) =
            (settings.number("flagPieceCount", 1)?, settings.flag("flagPieceBlockedWin", false)?);
        // Of several, the last counts, and none means any.
        let bearers = COLOURS.map(|colour| settings.pieces(&format!("flagPiece{colour}"), &[]).pop());
        if COLOURS.iter().all(|colour| settings.get(&format!("flagRegion{colour}")).is_none()) {
            return Ok(());
        }
        let [first, second] = self.zone_by_colour("flag", ["flagRegion", ""], [""; 2])?;
        if bearers[0] != bearers[1] && !first.is_empty() && !second.is_empty() {
            return settings.lacks_with("flagPiece", "for one colour alone");
        }
        let bearer = &bearers[usize::from(first.is_empty())];
        let mut bearers = self.symbols_where(|piece| bearer.as_ref().is_none_or(|key| piece.key == *key));
        bearers.sort();
        let mut goal = json!({ "zone": "flag", "pieces": bearers.concat() });
        match waits {
            [false, false] => {}
            [true, false] if bearer.as_deref() == Some(KING) => goal["wins"] = "unless-matched".into(),
            [true, false] => goal["wins"] = "if-it-stays".into(),
            [false, true] => goal["wins"] = "if-safe".into(),
            [true, true] if bearer.as_deref() == Some(KING) => {
                return settings.lacks_with("flagMove", "with `flagPieceSafe`, for a king");
            }
            [true, true] => goal["wins"] = "if-safe-or-stays".into(),
        }
        if count > 1 {
            (goal["count"], goal["or-filled"]) = (count.into(), or_filled.into());
        }
        endings["goal"] = goal;
        Ok(())
    }

    /// The more of the two sides' checks to go, in `3+3` or in `+0+0`.
    fn checks_left(&self, start: &str) -> Result<u8, Problem> {
        let left = match start.split_whitespace().skip(1).find(|field| field.contains('+')).map(str::as_bytes)
        {
            None => [1; 2],
            Some(&[first @ b'1'..=b'9', b'+', second @ b'1'..=b'9']) => [first - b'0', second - b'0'],
            Some(&[b'+', first @ b'0'..=b'2', b'+', second @ b'0'..=b'2'])
                if start.rsplit(' ').next().is_some_and(|last| last.starts_with('+')) =>
            {
                [b'3' - first, b'3' - second]
            }
            Some(_) => {
                let cause =
                    "the checks in `startFen` must be from 1+1 to 9+9, or from +0+0 to +2+2 at its end";
                return Err((self.settings.line("startFen"), cause.into()));
            }
        };
        Ok(left[0].max(left[1]))
    }
}
