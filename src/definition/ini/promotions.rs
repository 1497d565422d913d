//! What a variant's pieces promote to, where they may not go as they are, and their drops.

use serde_json::{Value, json};

use super::Problem;
use super::betza::{Movement, Way};
use super::pieces::{KING, Kind, PAWN, Piece};
use super::regions::{Region, is_empty, union};
use super::rules::Draft;

const MOST_IN_HAND: usize = 16;

impl Draft<'_> {
    /// Whether a piece promotes by choice, as a pawn does.
    pub fn chooses(&self, piece: &Piece) -> Result<bool, Problem> {
        Ok(piece.key == PAWN || self.settings.list("promotionPawnTypes", &[PAWN])?.contains(&piece.key))
    }

    /// The kinds that a piece may become by choice.
    fn choices(&self, piece: &Piece) -> Result<Vec<&Kind>, Problem> {
        let (keys, chooses) = (self.settings.list("promotionPieceTypes", &[])?, self.chooses(piece)?);
        // One with a `~` stands after the plain one.
        let kind =
            |key: &String| self.kinds.iter().rfind(|it| it.piece.key == *key && !it.symbol.starts_with('+'));
        Ok(keys.iter().filter(|_| chooses).filter_map(kind).collect())
    }

    /// The entry of `limits` for a kind: every kind that is the same piece counts against it.
    fn limit(&self, kind: &Kind) -> Option<(String, u32)> {
        let most = self.settings.entry("promotionLimit", &kind.piece.key)?.parse::<i32>().ok()?;
        (most != 0).then(|| (self.symbols(&[&kind.piece.key]).join(" "), most.max(0) as u32))
    }

    /// A piece's promotions, the one for entering the zone first.
    fn promotions(&self, piece: &Piece) -> Result<Vec<Value>, Problem> {
        let settings = self.settings;
        let (choices, is_pawn) = (self.choices(piece)?, piece.key == PAWN);
        let must_choose = settings.flag("mandatoryPawnPromotion", true)? && self.chooses(piece)?;
        let must_turn = settings.flag("mandatoryPiecePromotion", false)? && !is_pawn;
        let mut limits: serde_json::Map<_, _> = choices
            .iter()
            .filter_map(|kind| self.limit(kind))
            .map(|(kinds, most)| (kinds, most.into()))
            .collect();
        let mut to: String = choices.iter().map(|kind| &*kind.symbol).collect();
        let Some(turned) = self.kinds.iter().find(|kind| kind.symbol == format!("+{}", piece.letter)) else {
            let choice = json!({ "zone": "promotion", "to": to, "optional": !must_choose, "limits": limits });
            return Ok(if to.is_empty() { vec![] } else { vec![choice] });
        };
        // There, no limit stops a pawn from turning over.
        let limit = self.limit(turned);
        if limit.as_ref().is_some_and(|it| {
            is_pawn && limits.contains_key(&it.0) || must_turn && !must_choose && !to.is_empty()
        }) {
            return settings.lacks_with("promotionLimit", "for a piece that promotes in two ways");
        }
        let mut turning =
            json!({ "zone": "promotion", "to": turned.symbol, "optional": !must_turn, "leaving": true });
        if let Some((kinds, most)) = limit.filter(|_| !is_pawn) {
            (turning["limits"], turning["or-stays"]) = (json!({ &kinds: most }), true.into());
            limits.insert(kinds, most.into());
        }
        if !is_pawn && !must_choose && to.is_empty() {
            return Ok(vec![turning]);
        }
        to += &turned.symbol;
        let entering = json!({ "zone": "promotion", "to": to, "optional": !must_choose && !must_turn, "limits": limits });
        Ok(if is_pawn { vec![entering] } else { vec![entering, turning] })
    }

    /// The cells from which none of some ways of moving leads anywhere. A hopper needs `room` for so many steps.
    fn dead_ends<'a>(&self, ways: &(impl Iterator<Item = &'a Way> + Clone), room: i32) -> Region {
        let [files, ranks] = self.size.map(i32::from);
        [1, -1].map(|ahead| {
            let can_move = |&(file, rank): &(i32, i32)| {
                ways.clone().any(|way| {
                    let times = if way.hops() { room * ahead } else { ahead };
                    let mut targets = way.steps.iter().map(|(x, y)| (file + times * x, rank + times * y));
                    targets.any(|(file, rank)| (1..=files).contains(&file) && (1..=ranks).contains(&rank))
                })
            };
            self.squares().filter(|square| !can_move(square)).collect()
        })
    }

    /// Adds to a kind's table how it promotes and where it may not go. Says whether it may be dropped where it
    /// would have to promote.
    pub fn add_promotions(&mut self, kind: &Kind, entry: &mut Value, zone: &Region) -> Result<bool, Problem> {
        let (settings, piece) = (self.settings, &kind.piece);
        let (mut promotions, is_plain) = (self.promotions(piece)?, kind.symbol == piece.letter);
        let is_dropped = settings.flag("pieceDrops", false)? && is_plain;
        let drops_in_zone =
            is_dropped && (settings.flag("promotionZonePawnDrops", false)? || piece.key != PAWN);
        let must_promote = promotions.first().is_some_and(|it| it["optional"] == false);
        let mut barred = Region::default();
        if promotions.is_empty() && self.chooses(piece)? && settings.flag("mandatoryPawnPromotion", true)? {
            if drops_in_zone && !is_empty(zone) {
                return settings
                    .lacks_with("promotionPieceTypes", "for a piece that is dropped where it must promote");
            }
            barred.clone_from(zone);
        }
        let name = format!("dead-{}", piece.letter);
        self.table["zones"][&name] = json!({ "rule": "dead-ends", "piece": piece.letter });
        if settings.flag("immobilityIllegal", false)? {
            // There, only a quiet move counts as a way on, and a soldier can always go sideways.
            let soldier = Movement::read("fsW", self.size).unwrap_or_default();
            let ways = if piece.key == "soldier" { &soldier.ways } else { &piece.movement.ways }.iter();
            let dead = self.dead_ends(&ways.clone().filter(|way| way.is_quiet && !way.is_initial), 1);
            let is_ours = dead == self.dead_ends(&ways, 2);
            match &promotions[..] {
                [only]
                    if is_ours
                        && only["or-stays"] != true
                        && !(must_promote && drops_in_zone)
                        && union(&dead, zone) == *zone =>
                {
                    let mut forced = only.clone();
                    (forced["zone"], forced["optional"], forced["leaving"]) =
                        (name.into(), false.into(), false.into());
                    promotions.insert(0, forced);
                }
                [] if is_ours && is_empty(&dead) && is_plain && piece.key != KING => {
                    entry["never-on"] = name.into();
                }
                _ => barred = union(&barred, &dead),
            }
        }
        if !promotions.is_empty() {
            entry["promotions"] = promotions.into();
        }
        if !is_empty(&barred) {
            entry["never-ends-on"] = self.listed_zone(format!("barred-{}", piece.letter), &barred).into();
        }
        if is_dropped && piece.key == PAWN {
            let spares_first_rank = !settings.flag("firstRankPawnDrops", false)?;
            if !drops_in_zone && !must_promote {
                let ranks = [1, self.size[1].into()]
                    .map(|first| self.squares().filter(|it| spares_first_rank && it.1 == first).collect());
                entry["never-on"] = self.listed_zone("no-pawn-drop".into(), &union(&ranks, zone)).into();
            } else if spares_first_rank {
                entry["never-on"] = "first-rank".into();
            }
        }
        Ok(must_promote && drops_in_zone)
    }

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
        if !settings.flag("pieceDrops", false)? {
            return if captures { settings.lacks_with("capturesToHand", "without drops") } else { Ok(()) };
        }
        if self.symbols(&[&one_a_file]).len() > 1 {
            return settings.lacks_with("dropNoDoubled", "for a piece that others promote to");
        }
        self.zone_by_colour("drop", ["dropRegion", ""], ["*"; 2])?;
        let mut held: Vec<_> =
            self.pieces.iter().rev().filter(|it| it.key != KING).map(|it| &*it.letter).collect();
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
        self.table["drops"] = drops;
        self.note("drops", "pieceDrops");
        Ok(())
    }
}
