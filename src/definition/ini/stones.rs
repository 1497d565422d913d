//! A variant's connections, and its rules for placing and flipping stones.

use serde_json::{Value, json};

use super::Problem;
use super::regions::is_empty;
use super::rules::Draft;

impl Draft<'_> {
    pub fn add_connection(&mut self, endings: &mut Value) -> Result<(), Problem> {
        let settings = self.settings;
        let mut rule = json!({});
        for (ours, theirs) in [("row", "connectN"), ("on-a-line", "collinearN"), ("block", "connectNxN")] {
            if let count @ 1.. = settings.number(theirs, 0)? {
                rule[ours] = count.into();
                self.note("endings.connection", theirs);
            }
        }
        let ends = ["connectRegion1", "connectRegion2"];
        if is_empty(&self.zone_by_colour(ends[0], [ends[0], ""], [""; 2])?)
            | is_empty(&self.zone_by_colour(ends[1], [ends[1], ""], [""; 2])?)
        {
            for name in ends {
                self.forget_zone(name);
            }
        } else {
            rule["chain"] = json!(ends);
        }
        let is_set = rule != json!({});
        for (ours, theirs) in
            [("ranks", "connectHorizontal"), ("files", "connectVertical"), ("diagonals", "connectDiagonal")]
        {
            rule[ours] = settings.flag(theirs, true)?.into();
        }
        rule["outcome"] = settings.get("connectValue").unwrap_or("win").into();
        if settings.get("connectPieceTypes").is_some_and(|list| list != "*") {
            rule["pieces"] = self.groups("connectPieceTypes").join(" ").into();
        }
        if is_set {
            endings["connection"] = rule;
        }
        Ok(())
    }

    /// After the endings. A game of one plain piece that only connects is of stones too.
    pub fn add_stones(&mut self) -> Result<(), Problem> {
        let settings = self.settings;
        let placings = [
            ("reversi", "enclosing"),
            ("ataxx", "beside-own"),
            ("snort", "apart"),
            ("top", "falling"),
            ("anyside", "pushed"),
        ];
        let flips =
            [("reversi", "enclosed"), ("ataxx", "neighbours"), ("quadwrangle", "neighbours-if-joined")];
        let (placed, flips) =
            (settings.choice("enclosingDrop", &placings)?, settings.choice("flipEnclosedPieces", &flips)?);
        let until_full = settings.flag("adjudicateFullBoard", false)?;
        // No file can set this key, but one can inherit it.
        let is_endless = settings.values.get("freeDrops").is_some_and(|it| it.is_supplied)
            && settings.flag("freeDrops", false)?;
        let first = self.zone("first", &["enclosingDropStart"; 2].map(String::from), [""; 2])?;
        let keys = [
            ("enclosingDrop", placed.is_some()),
            ("flipEnclosedPieces", flips.is_some()),
            ("adjudicateFullBoard", until_full),
            ("freeDrops", is_endless),
        ];
        let key = keys.into_iter().find(|&(_, is_set)| is_set).map(|(key, _)| key);
        let is_plain = self.kinds.len() == 1
            && self.table["pieces"][&self.kinds[0].symbol]["role"].is_null()
            && self.table["endings"]["connection"].is_object()
            && ["goal", "extinction"].iter().all(|&key| self.table["endings"][key].is_null())
            && ["guard", "captures"].iter().all(|&key| self.table[key].is_null())
            && self.table["walls"]["placed"].is_null()
            && self.table["drops"]["no-captures"] != false;
        if key.is_none() && !is_plain {
            self.forget_zone("first");
            return Ok(());
        }
        if let Some(key) = key.filter(|_| self.kinds.len() != 1) {
            return settings.lacks_with(key, "in a game of several kinds of piece");
        }
        let endless = is_endless && self.table["drops"].is_object();
        let mut stones =
            json!({ "endless": endless, "placed": placed.unwrap_or("anywhere"), "until-full": until_full });
        if placed.is_some() && !is_empty(&first) {
            stones["first"] = "first".into();
        }
        if let Some(flips) = flips {
            stones["flips"] = flips.into();
        }
        self.table["stones"] = stones;
        self.note("stones", key.unwrap_or("connectN"));
        Ok(())
    }
}
