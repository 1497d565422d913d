//! A variant's hands, drops and gates.

use serde_json::json;

use super::Problem;
use super::pieces::KING;
use super::rules::Draft;

const MOST_IN_HAND: usize = 16;

impl Draft<'_> {
    /// `unpromoted` are the pieces that may be dropped where they would have to promote.
    pub fn add_drops(&mut self, unpromoted: &str) -> Result<(), Problem> {
        let settings = self.settings;
        let (captures, is_safe) =
            (settings.flag("capturesToHand", false)?, settings.flag("shogiPawnDropMateIllegal", false)?);
        // Of several, the last counts.
        let one_a_file = settings.pieces("dropNoDoubled", &[]).pop().unwrap_or_default();
        let (per_file, may_check) =
            (settings.number("dropNoDoubledCount", 1)?, settings.flag("dropChecks", true)?);
        let (must_drop, forced) =
            (settings.flag("mustDrop", false)?, settings.pieces("mustDropType", &[]).pop());
        for key in ["firstRankPawnDrops", "promotionZonePawnDrops", "dropRegionWhite", "dropRegionBlack"] {
            settings.get(key);
        }
        let (may_drop, enters) = (settings.flag("pieceDrops", false)?, self.add_gates()?);
        let [either_side, pairs, gives_castling, _] =
            ["dropPromoted", "dropOppositeColoredBishop", "castlingDroppedPiece", "sittuyinRookDrop"]
                .map(|key| settings.flag(key, false));
        let (either_side, pairs, gives_castling) = (either_side?, pairs?, gives_castling?);
        if !may_drop && !enters {
            return if captures { settings.lacks_with("capturesToHand", "without drops") } else { Ok(()) };
        }
        if self.symbols(&[&one_a_file]).len() > 1 {
            return settings.lacks_with("dropNoDoubled", "for a piece that others promote to");
        }
        self.zone_by_colour("drop", ["dropRegion", ""], ["*"; 2])?;
        let hands =
            self.table["start"].as_str().unwrap_or_default().split([' ', '[']).nth(1).unwrap_or_default();
        let holds_king =
            must_drop && hands.contains(']') && hands.to_ascii_uppercase().contains(&self.letters(&[KING]));
        let mut held: Vec<_> = self
            .pieces
            .iter()
            .rev()
            .filter(|it| it.key != KING || holds_king)
            .map(|it| &*it.letter)
            .collect();
        if held.len() > MOST_IN_HAND && !settings.flag("dropLoop", false)? {
            // Those that only come by promotion are never in a hand.
            let start = self.table["start"].as_str().unwrap_or_default().split(' ').next();
            let start = start.unwrap_or_default().to_ascii_uppercase();
            held.retain(|&letter| {
                start.contains(letter) || self.kinds.iter().any(|it| it.in_hand.as_deref() == Some(letter))
            });
        }
        let no_mate = if is_safe && self.has_check() { self.letters(&["shogiPawn"]) } else { String::new() };
        let mut drops = json!({ "pieces": held.concat(), "no-captures": !captures, "zone": "drop", "one-a-file": self.letters(&[&one_a_file]), "no-mate": no_mate });
        if !unpromoted.is_empty() {
            drops["unpromoted"] = unpromoted.into();
        }
        if per_file != 1 {
            drops["per-file"] = per_file.into();
        }
        if !may_check && self.has_check() {
            drops["no-check"] = true.into();
        }
        if must_drop {
            drops["forced"] = forced.map_or_else(|| held.concat(), |key| self.letters(&[&key])).into();
        }
        if either_side {
            drops["either-side"] = true.into();
        }
        if pairs {
            drops["on-both-shades"] = self.letters(&["bishop"]).into();
        }
        if gives_castling && settings.flag("castling", true)? {
            drops["gives-castling"] = true.into();
        }
        self.table["drops"] = drops;
        self.note("drops", "pieceDrops");
        Ok(())
    }

    /// Says whether pieces enter by them.
    fn add_gates(&mut self) -> Result<bool, Problem> {
        let settings = self.settings;
        let (enters, leaps) =
            (settings.flag("seirawanGating", false)?, settings.flag("cambodianMoves", false)?);
        if !settings.flag("gating", false)? {
            return if enters {
                settings.lacks_with("seirawanGating", "without `gating`")
            } else {
                Ok(false)
            };
        } else if !enters && !leaps {
            return settings.lacks_with("gating", "without `seirawanGating` or `cambodianMoves`");
        }
        self.table["zones"]["gates"] =
            json!({ "rule": "row", "number": settings.number("castlingRank", 1)? });
        let mut gates = json!({ "zone": "gates" });
        if enters {
            gates["entry"] = if settings.flag("pieceDrops", false)? { "also" } else { "only" }.into();
        }
        if leaps {
            let leaps = [(KING, "fsN"), ("fers", "fD")].map(|(key, leap)| (self.letters(&[key]), leap));
            gates["leaps"] = leaps.into_iter().filter(|(letter, _)| !letter.is_empty()).collect();
            gates["watchers"] = self.symbols(&["rook"]).concat().into();
        }
        self.table["gates"] = gates;
        self.note("gates", "gating");
        Ok(enters)
    }
}
