//! A variant's board, castling and endings.

use std::collections::BTreeSet;

use anyboard_core::board::MAX_CELLS;
use serde_json::{Value, json};

use super::Problem;
use super::pieces::{KING, Kind, PAWN, Piece};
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
    let steps =
        [draft.add_pieces(), draft.add_castling(start), draft.add_restrictions(), draft.add_endings(start)];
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
    if start.contains('*') {
        return Err((
            settings.line("startFen"),
            "anyboard lacks walls in `startFen`: use `holes` in a .toml file".into(),
        ));
    }
    let table = toml::Table::try_from(&draft.table).map_err(|cause| (settings.header, cause.to_string()))?;
    Ok((table, draft.lines))
}

impl Draft<'_> {
    pub fn note(&mut self, ours: &str, theirs: &str) {
        self.lines.push((ours.into(), self.settings.line(theirs)));
    }

    fn add_castling(&mut self, start: &str) -> Result<(), Problem> {
        let settings = self.settings;
        let targets = [settings.file("castlingKingsideFile", 7)?, settings.file("castlingQueensideFile", 3)?];
        let (rank, shuffled) = (settings.number("castlingRank", 1)?, settings.flag("chess960", false)?);
        let partners = settings.list("castlingRookPieces", &["rook"])?;
        if settings.list("castlingKingPiece", &[KING])?.iter().any(|key| *key != self.royal) {
            return settings.lacks("castlingKingPiece");
        }
        if partners.len() > 1 {
            return settings.lacks("castlingRookPieces");
        }
        let partner = self.letters(&partners.iter().map(String::as_str).collect::<Vec<_>>());
        let mut wings = Vec::new();
        let seats = [("w", rank, "KQ"), ("b", (self.size[1] + 1).saturating_sub(rank), "kq")];
        for (seat, rank, letters) in seats.into_iter().take(2 * usize::from(settings.flag("castling", true)?))
        {
            let row = start
                .split([' ', '['])
                .next()
                .unwrap_or_default()
                .split('/')
                .rev()
                .nth(usize::from(rank.max(1)) - 1);
            let own =
                |letter: &str| if seat == "w" { letter.to_owned() } else { letter.to_ascii_lowercase() };
            let files_of = |letter| files_of(row.unwrap_or_default(), &own(letter));
            let (Some(&king), partners) =
                (files_of(&self.letters(&[&self.royal])).first(), files_of(&partner))
            else {
                continue;
            };
            let leg = |files: [u16; 2]| {
                files.map(|file| format!("{}{rank}", char::from(b'a' - 1 + file.min(26) as u8))).concat()
            };
            let sides = [
                partners
                    .last()
                    .filter(|&&file| file > king)
                    .map(|&file| [file, targets[0].saturating_sub(1)]),
                partners
                    .first()
                    .filter(|&&file| file < king)
                    .map(|&file| [file, targets[1].saturating_add(1)]),
            ];
            for ((letter, target), partner) in letters.chars().zip(targets).zip(sides) {
                let wing = |partner| json!({ "seat": seat, "letter": letter, "king": leg([king, target]), "partner": leg(partner) });
                wings.extend(
                    partner.filter(|_| start.split(' ').nth(2).is_some_and(|it| it != "-")).map(wing),
                );
            }
        }
        // Fairy-Stockfish drops the rights that the start cannot have.
        let mut fields: Vec<String> = start.split_whitespace().map(String::from).collect();
        // It also takes a start without its turn, or without the two fields after that.
        fields.extend((fields.len() == 1).then(|| "w".into()));
        while (4..6).contains(&fields.len()) && fields[fields.len() - 2].parse::<u32>().is_ok() {
            fields.insert(fields.len() - 2, "-".into());
        }
        if let Some(rights) = fields.get_mut(2).filter(|rights| rights.contains(char::is_alphabetic)) {
            // Where a wing has no partner, its letter stands for the other wing's.
            let has_wing = |letter: &char| wings.iter().any(|wing| wing["letter"] == letter.to_string());
            let given = std::mem::take(rights);
            for letter in given.chars().filter(|_| !wings.is_empty()) {
                let other = "KQkq".find(letter).map(|at| char::from(b"QKqk"[at]));
                let meant = other.map_or(Some(letter), |other| [letter, other].into_iter().find(has_wing));
                rights.extend(meant.filter(|&it| it == letter || !given.contains(it)));
            }
            rights.extend(rights.is_empty().then_some('-'));
        }
        self.table["start"] = fields.join(" ").into();
        if !wings.is_empty() {
            self.table["castling"] =
                json!({ "style": "fixed", "partner": partner, "wings": wings, "shuffled": shuffled });
            self.note("castling", "castlingKingsideFile");
        }
        Ok(())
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
            let matters = |outcome: &&str| *outcome != usual && !(passing && ours == "stalemate");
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
        let flag_waits = [settings.flag("flagMove", false)?, settings.flag("flagPieceSafe", false)?];
        // Of several, the last counts, and none means any.
        let bearer = settings.for_both("flagPiece", |key| Ok(settings.pieces(key, &[]).pop()))?;
        if COLOURS.iter().any(|colour| settings.get(&format!("flagRegion{colour}")).is_some()) {
            self.zone_by_colour("flag", ["flagRegion", ""], [""; 2])?;
            let mut bearers = self.symbols_where(|piece| bearer.as_ref().is_none_or(|key| piece.key == *key));
            bearers.sort();
            endings["goal"] = json!({ "zone": "flag", "pieces": bearers.concat() });
            match flag_waits {
                [false, false] => {}
                [true, false] if bearer.as_deref() == Some(KING) => {
                    endings["goal"]["wins"] = "unless-matched".into();
                }
                [true, false] => endings["goal"]["wins"] = "if-it-stays".into(),
                [false, true] => endings["goal"]["wins"] = "if-safe".into(),
                [true, true] => return settings.lacks_with("flagMove", "with `flagPieceSafe`"),
            }
        }
        if settings.flag("stalematePieceCount", false)? && !endings["stalemate"].is_null() {
            endings["stalemate-for-fewer"] = true.into();
        }
        self.add_extinction(&mut endings)?;
        self.add_national_rules(&mut endings)?;
        self.table["endings"] = endings;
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

    fn add_national_rules(&mut self, endings: &mut Value) -> Result<(), Problem> {
        let settings = self.settings;
        let is_on = |key, rule| match settings.get(key) {
            None | Some("none") => Ok(false),
            Some(value) if value == rule => Ok(true),
            Some(_) => settings.lacks(key),
        };
        if is_on("materialCounting", "janggi")? {
            let values = [
                ("rook", 13),
                ("janggiCannon", 7),
                ("horse", 5),
                ("janggiElephant", 3),
                ("wazir", 3),
                ("soldier", 2),
            ];
            let values = values
                .into_iter()
                .flat_map(|(key, value)| self.symbols(&[key]).into_iter().map(move |it| (it, value)));
            endings["points"] = json!({ "values": values.collect::<Value>(), "second-seat": 1.5 });
        }
        if is_on("countingRule", "makruk")? {
            let pieces = self.table["pieces"].as_object().into_iter().flatten();
            let pawns =
                pieces.filter(|(_, piece)| piece["role"] == "foot").map(|(symbol, _)| symbol.as_str());
            let counted = ["rook", "silver", "knight"];
            if pawns.collect::<String>() != self.letters(&[PAWN])
                || self.symbols(&counted).concat() != self.letters(&counted)
            {
                return settings.lacks_with(
                    "countingRule",
                    "with other pawns, or with promoted rooks, knights or silvers of their own",
                );
            }
            let limits =
                [("rook", 2, 8), ("rook", 1, 16), ("silver", 2, 22), ("knight", 2, 32), ("silver", 1, 44)];
            let limits = limits
                .into_iter()
                .map(|(key, placed_pieces, moves)| (self.letters(&[key]).repeat(placed_pieces), moves));
            endings["counting"] = json!({ "moves": 64, "against-bare-king": limits.filter(|(placed_pieces, _)| !placed_pieces.is_empty()).collect::<Vec<_>>() });
        }
        if is_on("chasingRule", "axf")? {
            let ranks = [&["fers", "elephant"][..], &["horse", "cannon"], &["rook"]]
                .map(|keys| self.symbols(keys).concat());
            let river = settings.number("soldierPromotionRank", 1)?;
            self.table["zones"]["home"] = json!({ "rule": "rows", "from": 1, "to": river.saturating_sub(1) });
            let unless: Value = self.symbols(&["soldier"]).into_iter().map(|it| (it, "home")).collect();
            (endings["perpetual-chase"], endings["counted-checks"]) =
                (json!({ "ranks": ranks, "unless": unless }), 10.into());
        }
        Ok(())
    }
}

/// The files, counted from 1, on which a rank of position text has a letter.
fn files_of(row: &str, letter: &str) -> Vec<u16> {
    let (mut files, mut file, mut gap) = (Vec::new(), 0_u16, 0_u16);
    for c in row.chars().filter(char::is_ascii_alphanumeric) {
        if let Some(digit) = c.to_digit(10) {
            gap = gap.saturating_mul(10).saturating_add(digit as u16);
        } else {
            file = file.saturating_add(std::mem::take(&mut gap)).saturating_add(1);
            files.extend(letter.contains(c).then_some(file));
        }
    }
    files
}
