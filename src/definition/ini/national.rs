//! The points, counts and rules on repetition that a variant takes from janggi, makruk or xiangqi.

use serde_json::{Value, json};

use super::Problem;
use super::pieces::{KING, PAWN};
use super::rules::Draft;

const JANGGI_POINTS: [(&str, u16); 6] =
    [("rook", 13), ("janggiCannon", 7), ("horse", 5), ("janggiElephant", 3), ("wazir", 3), ("soldier", 2)];
/// A piece, how many of it, and the moves in which they must mate a bare king.
type Limits = &'static [(&'static str, usize, u8)];
const MAKRUK_LIMITS: Limits =
    &[("rook", 2, 8), ("rook", 1, 16), ("silver", 2, 22), ("knight", 2, 32), ("silver", 1, 44)];
const ASEAN_LIMITS: Limits = &[("rook", 1, 16), ("silver", 1, 44), ("knight", 1, 64)];

#[derive(Clone, Copy)]
enum Points {
    Janggi,
    Equal,
    /// None but these for the second seat.
    Odds(i8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Count {
    Makruk,
    Cambodian,
    Asean,
}

impl Draft<'_> {
    pub fn add_national_rules(&mut self, endings: &mut Value) -> Result<(), Problem> {
        let settings = self.settings;
        self.add_points(endings)?;
        self.add_counting(endings)?;
        if settings.choice("chasingRule", &[("axf", ())])?.is_some() {
            let ranks = [&["fers", "elephant"][..], &["horse", "cannon"], &["rook"]]
                .map(|keys| self.symbols(keys).concat());
            let river = settings.number("soldierPromotionRank", 1)?;
            self.table["zones"]["home"] = json!({ "rule": "rows", "from": 1, "to": river.saturating_sub(1) });
            let unless: Value = self.symbols(&["soldier"]).into_iter().map(|it| (it, "home")).collect();
            (endings["perpetual-chase"], endings["counted-checks"]) =
                (json!({ "ranks": ranks, "unless": unless }), 10.into());
        }
        if settings.flag("moveRepetitionIllegal", false)? {
            // There, it binds the pieces that may go where the other king may.
            let is_confined = |letter: &str| !self.table["pieces"][letter]["confined-to"].is_null();
            let binds_all = !is_confined(&self.letters(&[KING]));
            endings["shuttling"] =
                self.symbols_where(|it| binds_all || !is_confined(&it.letter)).concat().into();
        }
        Ok(())
    }

    fn add_points(&self, endings: &mut Value) -> Result<(), Problem> {
        let rules = [
            ("janggi", Points::Janggi),
            ("unweighted", Points::Equal),
            ("whitedrawodds", Points::Odds(-1)),
            ("blackdrawodds", Points::Odds(1)),
        ];
        let of_kinds =
            |(key, value): (&str, u16)| self.symbols(&[key]).into_iter().map(move |it| (it, value));
        endings["points"] = match self.settings.choice("materialCounting", &rules)? {
            None => return Ok(()),
            Some(Points::Janggi) => {
                json!({ "values": JANGGI_POINTS.into_iter().flat_map(of_kinds).collect::<Value>(), "second-seat": 1.5 })
            }
            Some(Points::Equal) => {
                json!({ "values": self.kinds.iter().map(|it| (&it.symbol, 1)).collect::<Value>() })
            }
            Some(Points::Odds(odds)) => json!({ "second-seat": odds }),
        };
        Ok(())
    }

    fn add_counting(&self, endings: &mut Value) -> Result<(), Problem> {
        let rules = [("makruk", Count::Makruk), ("cambodian", Count::Cambodian), ("asean", Count::Asean)];
        let Some(rule) = self.settings.choice("countingRule", &rules)? else { return Ok(()) };
        let pieces = self.table["pieces"].as_object().into_iter().flatten();
        let pawns = pieces.filter(|(_, piece)| piece["role"] == "foot").map(|(symbol, _)| symbol.as_str());
        let counted = ["rook", "silver", "knight"];
        if pawns.collect::<String>() != self.letters(&[PAWN])
            || self.symbols(&counted).concat() != self.letters(&counted)
        {
            let case = "with other pawns, or with promoted rooks, knights or silvers of their own";
            return self.settings.lacks_with("countingRule", case);
        }
        let (less, limits) = (
            u8::from(rule == Count::Cambodian),
            if rule == Count::Asean { ASEAN_LIMITS } else { MAKRUK_LIMITS },
        );
        let limits =
            limits.iter().map(|&(key, count, moves)| (self.letters(&[key]).repeat(count), moves - less));
        let limits: Vec<_> = limits.filter(|(pieces, _)| !pieces.is_empty()).collect();
        endings["counting"] = match rule {
            Count::Makruk => json!({ "moves": 64, "against-bare-king": limits }),
            Count::Cambodian => json!({ "moves": 63, "against-bare-king": limits, "at-most": 3 }),
            Count::Asean => json!({ "moves": 0, "against-bare-king": limits, "from-zero": true }),
        };
        Ok(())
    }
}
