//! What a variant's pieces promote to, and where they may not go as they are.

use serde_json::{Value, json};

use super::Problem;
use super::betza::{Movement, Way};
use super::pieces::{KING, Kind, PAWN, Piece};
use super::regions::{Region, is_empty, union};
use super::rules::Draft;
use super::settings::COLOURS;

impl Draft<'_> {
    /// Whether a piece promotes by choice, as a pawn does.
    pub fn chooses(&self, piece: &Piece, seat: usize) -> bool {
        self.settings.list_of(seat, "promotionPawnTypes", &[PAWN]).contains(&piece.key) || piece.key == PAWN
    }

    /// The kinds that a piece may become by choice.
    fn choices(&self, piece: &Piece, seat: usize) -> Vec<&Kind> {
        let (keys, chooses) =
            (self.settings.list_of(seat, "promotionPieceTypes", &[]), self.chooses(piece, seat));
        // One with a `~` stands after the plain one.
        let kind =
            |key: &String| self.kinds.iter().rfind(|it| it.piece.key == *key && !it.symbol.starts_with('+'));
        keys.iter().filter(|_| chooses).filter_map(kind).collect()
    }

    /// The entry of `limits` for a kind: every kind that is the same piece counts against it.
    fn limit(&self, kind: &Kind) -> Option<(String, u32)> {
        let most = self.settings.entry("promotionLimit", &kind.piece.key)?.parse::<i32>().ok()?;
        (most != 0).then(|| (self.symbols(&[&kind.piece.key]).join(" "), most.max(0) as u32))
    }

    /// Those of both colours, each with a zone of its own where they differ.
    fn promotions(&mut self, kind: &Kind, zone: &Region) -> Result<Vec<Value>, Problem> {
        let settings = self.settings;
        let mut sides = [self.promotions_of(&kind.piece, 0)?, self.promotions_of(&kind.piece, 1)?];
        if sides[0] != sides[1] {
            for (seat, promotions) in sides.iter_mut().enumerate() {
                let mut own = Region::default();
                own[seat].clone_from(&zone[seat]);
                let name = self.listed_zone(format!("promotion-{}", COLOURS[seat]), &own);
                for it in promotions {
                    it["zone"] = name.as_str().into();
                }
            }
            let seconds = std::mem::take(&mut sides[1]);
            sides[0].extend(seconds);
        }
        let [mut promotions, _] = sides;
        if let Some(letter) =
            kind.symbol.strip_prefix('+').filter(|_| settings.flag("pieceDemotion", false) == Ok(true))
        {
            if !promotions.is_empty() || settings.flag("dropLoop", false)? {
                return settings
                    .lacks_with("pieceDemotion", "with `dropLoop`, or for a piece that promotes again");
            }
            let optional = !settings.flag("mandatoryPiecePromotion", false)?;
            promotions
                .push(json!({ "zone": "promotion", "to": letter, "optional": optional, "leaving": true }));
        }
        settings.flag("pieceDemotion", false)?;
        if settings.flag("piecePromotionOnCapture", false)? {
            if promotions
                .iter()
                .any(|it| it["leaving"] != true && it["to"].as_str().is_some_and(|to| to.contains('+')))
            {
                return settings.lacks_with("piecePromotionOnCapture", "for a pawn");
            }
            promotions
                .iter_mut()
                .filter(|it| it["leaving"] == true)
                .for_each(|it| it["by-capture"] = true.into());
        }
        Ok(promotions)
    }

    /// A colour's promotions of a piece, the one for entering the zone first.
    fn promotions_of(&self, piece: &Piece, seat: usize) -> Result<Vec<Value>, Problem> {
        let settings = self.settings;
        let (choices, is_pawn) = (self.choices(piece, seat), piece.key == PAWN);
        let must_choose = settings.flag("mandatoryPawnPromotion", true)? && self.chooses(piece, seat);
        if is_pawn && settings.flag("sittuyinPromotion", false)? {
            return Ok(Vec::new());
        }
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
        let (mut promotions, is_plain) = (self.promotions(kind, zone)?, kind.symbol == piece.letter);
        let is_dropped = settings.flag("pieceDrops", false)? && is_plain;
        let drops_in_zone =
            is_dropped && (settings.flag("promotionZonePawnDrops", false)? || piece.key != PAWN);
        let must_promote = promotions.first().is_some_and(|it| it["optional"] == false);
        let mut barred = Region::default();
        let must_choose = settings.flag("mandatoryPawnPromotion", true)?
            && !(piece.key == PAWN && settings.flag("sittuyinPromotion", false)?);
        for seat in (0..2).filter(|&seat| must_choose && self.chooses(piece, seat)) {
            if self.promotions_of(piece, seat)?.is_empty() {
                barred[seat].clone_from(&zone[seat]);
            }
        }
        if drops_in_zone && !is_empty(&barred) {
            return settings
                .lacks_with("promotionPieceTypes", "for a piece that is dropped where it must promote");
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
                        && only["zone"] == "promotion"
                        && only["by-capture"] != true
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
        if piece.key == "rook" && settings.flag("sittuyinRookDrop", false)? {
            self.table["zones"]["front"] = json!({ "rule": "rows", "from": 2, "to": 99 });
            entry["never-on"] = "front".into();
        }
        Ok(must_promote && drops_in_zone)
    }

    pub fn add_promoting_move(&mut self) -> Result<(), Problem> {
        let settings = self.settings;
        if !settings.flag("sittuyinPromotion", false)? || self.letters(&[PAWN]).is_empty() {
            return Ok(());
        }
        let choices = settings.list("promotionPieceTypes", &[])?;
        let [choice] = &choices[..] else {
            return settings.lacks_with("sittuyinPromotion", "but for one choice");
        };
        let kind = self.kinds.iter().rfind(|it| it.piece.key == *choice && !it.symbol.starts_with('+'));
        let Some(kind) = kind.filter(|kind| self.symbols(&[&kind.piece.key]).len() == 1) else {
            return settings.lacks_with("sittuyinPromotion", "for a piece that has promoted forms");
        };
        let mut rule = json!({ "piece": self.letters(&[PAWN]), "to": kind.symbol, "zone": "promotion" });
        if let Some((_, most)) = self.limit(kind) {
            rule["limit"] = most.into();
        }
        self.table["promoting-move"] = rule;
        self.note("promoting-move", "sittuyinPromotion");
        Ok(())
    }
}
