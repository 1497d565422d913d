//! A variant's rules on check and captures, and the pieces that must survive.

use serde_json::{Value, json};

use super::Problem;
use super::pieces::{KING, PAWN};
use super::rules::Draft;

/// With an `extinctionPieceCount` of so many, every piece of the kind is guarded.
const ANY_NUMBER: u16 = 16;

impl Draft<'_> {
    pub fn has_check(&self) -> bool {
        !self.letters(&[KING]).is_empty() && !self.guards_king
    }

    /// The kinds of each piece that a key lists.
    pub fn groups(&self, key: &str) -> Vec<String> {
        let groups = self.settings.pieces(key, &[]).into_iter().map(|key| self.symbols(&[&key]).join(" "));
        groups.filter(|group| !group.is_empty()).collect()
    }

    pub fn add_restrictions(&mut self) -> Result<(), Problem> {
        let settings = self.settings;
        let check = match (settings.flag("checking", true)?, settings.flag("makpongRule", false)?) {
            _ if !self.has_check() => Some("none"),
            (false, _) => Some("forbidden"),
            (true, holds_king) => holds_king.then_some("holds-king"),
        };
        if let Some(check) = check {
            self.table["check"] = check.into();
        }
        if settings.flag("mustCapture", false)? {
            self.table["captures"]["forced"] = true.into();
        }
        let (immune, truce) = (self.groups("blastImmuneTypes"), self.groups("mutuallyImmuneTypes"));
        if settings.flag("blastOnCapture", false)? {
            if self.has_check() {
                return settings.lacks_with("blastOnCapture", "with a `king`: use a `commoner`");
            }
            let spares = self.symbols(&[PAWN]).concat();
            self.table["captures"]["blast"] = json!({ "spares": spares, "immune": immune.concat() });
        }
        let (petrified, petrifies) =
            (self.groups("petrifyOnCaptureTypes"), settings.flag("petrifyBlastPieces", false)?);
        if !petrified.is_empty() {
            self.table["captures"]["petrify"] = petrified.join(" ").into();
            self.note("captures.petrify", "petrifyOnCaptureTypes");
        }
        if petrifies && settings.flag("blastOnCapture", false)? {
            self.table["captures"]["blast"]["petrifies"] = true.into();
        }
        self.add_walls(petrifies || !petrified.is_empty())?;
        if truce.iter().any(|group| group.contains(' ')) {
            return settings.lacks_with("mutuallyImmuneTypes", "for a piece that others promote to");
        } else if !truce.is_empty() {
            self.table["captures"]["truce"] = truce.concat().into();
        }
        Ok(())
    }

    fn add_walls(&mut self, are_made: bool) -> Result<(), Problem> {
        let settings = self.settings;
        let places = [
            ("arrow", "arrow"),
            ("duck", "duck"),
            ("edge", "edge"),
            ("past", "behind"),
            ("static", "anywhere"),
        ];
        let instead = settings.flag("wallOrMove", false)?;
        self.zone_by_colour("walls", ["wallingRegion", ""], ["*"; 2])?;
        if let Some(placed) = settings.choice("wallingRule", &places)? {
            self.table["walls"] = json!({ "placed": placed, "zone": "walls", "instead": instead });
            self.note("walls", "wallingRule");
            return Ok(());
        }
        self.forget_zone("walls");
        if are_made || self.table["start"].as_str().is_some_and(|start| start.contains('*')) {
            self.table["walls"] = json!({});
        }
        if instead { settings.lacks_with("wallOrMove", "without a `wallingRule`") } else { Ok(()) }
    }

    pub fn add_extinction(&mut self, endings: &mut Value) -> Result<(), Problem> {
        let settings = self.settings;
        let (groups, is_all) =
            (self.groups("extinctionPieceTypes"), settings.get("extinctionPieceTypes") == Some("*"));
        let (left, against) = (
            settings.number("extinctionPieceCount", 0)?,
            settings.number("extinctionOpponentPieceCount", 0)?,
        );
        let (is_claimed, is_guarded) =
            (settings.flag("extinctionClaim", false)?, settings.flag("extinctionPseudoRoyal", false)?);
        let needs_one = settings.flag("dupleCheck", false)?;
        if is_guarded && (is_all || !groups.is_empty()) {
            let groups = if is_all { vec![self.symbols_where(|_| true).join(" ")] } else { groups.clone() };
            let safe = if left >= ANY_NUMBER && !is_all {
                "each"
            } else if needs_one {
                "one"
            } else {
                "last"
            };
            if settings.flag("checkCounting", false)? {
                return settings.lacks_with("extinctionPseudoRoyal", "with `checkCounting`");
            }
            self.table["guard"] = json!({ "pieces": groups, "safe": safe, "last": u32::from(left) + 1 });
            self.note("guard", "extinctionPseudoRoyal");
        }
        if self.guards_king {
            let king = self.symbols(&[KING]).join(" ");
            if !is_guarded {
                self.table["guard"] = json!({ "pieces": [king] });
            } else if !groups.contains(&king) {
                return settings
                    .lacks_with(KING, "that hops or comes by promotion, beside other royal pieces");
            }
        }
        let Some(outcome) = settings.get("extinctionValue").filter(|&outcome| outcome != "none") else {
            return Ok(());
        };
        if is_guarded && !settings.flag("blastOnCapture", false)? || !is_all && groups.is_empty() {
            return Ok(());
        }
        let is_bare_king = is_all && left == 1 && self.has_check() && !settings.flag("pieceDrops", false)?;
        match (outcome, against, is_claimed) {
            ("loss", 2, true) | ("draw", 0, false) if is_bare_king => endings["bare-king"] = outcome.into(),
            (_, _, true) => return settings.lacks_with("extinctionClaim", "but for a bare king"),
            _ => {
                endings["extinction"] = json!({ "left": left, "against": against, "outcome": outcome });
                if !is_all {
                    endings["extinction"]["pieces"] = groups.into();
                }
                self.note("endings.extinction", "extinctionValue");
            }
        }
        Ok(())
    }
}
