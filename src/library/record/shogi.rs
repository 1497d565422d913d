//! What the records of shogi share: its pieces, a position being put together, and the moves of KIF, KI2, CSA and USI.

use anyboard_core::error::{Error, quoted};
use anyboard_core::game::Move;

use super::draft::Draft;
use super::sight::{Sighted, choose, read_algebraic, sighted};
use crate::api::Position;

pub const GAME: &str = "shogi";

/// Each kind's letters in a FEN and in CSA, its Japanese names, and how many there are.
const KINDS: [(&str, &str, &[&str], u32); 14] = [
    ("R", "HI", &["飛"], 2),
    ("B", "KA", &["角"], 2),
    ("G", "KI", &["金"], 4),
    ("S", "GI", &["銀"], 4),
    ("N", "KE", &["桂"], 4),
    ("L", "KY", &["香"], 4),
    ("P", "FU", &["歩"], 18),
    ("K", "OU", &["玉", "王"], 0),
    ("+R", "RY", &["龍", "竜"], 0),
    ("+B", "UM", &["馬"], 0),
    ("+S", "NG", &["成銀", "全"], 0),
    ("+N", "NK", &["成桂", "圭"], 0),
    ("+L", "NY", &["成香", "杏"], 0),
    ("+P", "TO", &["と"], 0),
];
const BACK_ROW: [&str; 9] = ["L", "N", "S", "G", "K", "G", "S", "N", "L"];

/// The file from sente's right, and the rank from gote's side, both from 1.
pub type Square = (usize, usize);
pub type Kind = &'static str;

pub fn csa_kind(name: &str) -> Option<Kind> {
    KINDS.iter().find(|kind| kind.1 == name).map(|kind| kind.0)
}

/// The kind with whose Japanese name a text starts, and the rest.
pub fn japanese_kind(text: &str) -> Option<(Kind, &str)> {
    KINDS.iter().find_map(|kind| Some((kind.0, kind.2.iter().find_map(|name| text.strip_prefix(name))?)))
}

/// A digit from 1 to 9, in any script.
pub fn digit(letter: char) -> Option<usize> {
    let scripts = ["123456789", "１２３４５６７８９", "一二三四五六七八九"];
    scripts.iter().find_map(|script| script.chars().position(|known| known == letter)).map(|index| index + 1)
}

/// The square with which a text starts, and the rest.
pub fn square(text: &str) -> Option<(Square, &str)> {
    let mut letters = text.chars();
    Some(((digit(letters.next()?)?, digit(letters.next()?)?), letters.as_str()))
}

/// A position that a record gives piece by piece. Seat 0 is sente.
#[derive(Clone, Default, PartialEq)]
pub struct Layout {
    /// By rank and file.
    board: [[Option<(usize, Kind)>; 9]; 9],
    hands: Vec<(usize, Kind)>,
    pub turn: usize,
    /// The seat that holds every piece of the set that is nowhere else.
    pub takes_the_rest: Option<usize>,
}

impl Layout {
    pub fn even() -> Self {
        let mut layout = Self::default();
        for (seat, [back, second, third], rook) in [(0, [9, 8, 7], 2), (1, [1, 2, 3], 8)] {
            for (file, kind) in (1..).zip(BACK_ROW) {
                *layout.at((file, back)) = Some((seat, kind));
                *layout.at((file, third)) = Some((seat, "P"));
            }
            *layout.at((rook, second)) = Some((seat, "R"));
            *layout.at((10 - rook, second)) = Some((seat, "B"));
        }
        layout
    }

    pub fn at(&mut self, (file, rank): Square) -> &mut Option<(usize, Kind)> {
        &mut self.board[rank - 1][9 - file]
    }

    /// Says whether a hand can hold the piece.
    pub fn give(&mut self, seat: usize, kind: Kind) -> bool {
        let fits = KINDS.iter().any(|known| known.0 == kind && known.3 > 0) && self.hands.len() < 81;
        self.hands.extend(fits.then_some((seat, kind)));
        fits
    }

    fn give_the_rest(&mut self, seat: usize) {
        for (kind, .., count) in KINDS {
            let pieces = self.board.as_flattened().iter().flatten().chain(&self.hands);
            let used = pieces.filter(|piece| piece.1.trim_start_matches('+') == kind).count();
            self.hands.extend(std::iter::repeat_n((seat, kind), (count as usize).saturating_sub(used)));
        }
    }

    /// Names the game and this start in a draft's tags.
    pub fn describe(mut self, draft: &mut Draft) {
        draft.tags.set("Variant", GAME);
        if self == Self::even() {
            return;
        }
        if let Some(seat) = self.takes_the_rest {
            self.give_the_rest(seat);
        }
        let letters =
            |&(seat, kind): &(usize, Kind)| if seat == 0 { kind.into() } else { kind.to_ascii_lowercase() };
        let row = |row: &[Option<(usize, Kind)>; 9]| {
            let runs = row.chunk_by(|a, b| a.is_none() && b.is_none());
            runs.map(|run| run[0].as_ref().map_or_else(|| run.len().to_string(), letters)).collect::<String>()
        };
        let board = self.board.iter().map(row).collect::<Vec<_>>().join("/");
        let hands: String = self.hands.iter().map(letters).collect();
        draft.tags.set("SetUp", "1");
        draft.tags.set("FEN", format!("{board}[{hands}] {} - - 0 1", ["w", "b"][self.turn]));
    }
}

/// How a record's last word ends the game for the seat to move.
#[derive(Clone, Copy)]
pub enum Ending {
    Loss,
    Win,
    Draw,
    Open,
}

impl Ending {
    pub fn result(self, turn: usize) -> &'static str {
        match (self, turn % 2) {
            (Self::Win, 0) | (Self::Loss, 1) => "1-0",
            (Self::Win | Self::Loss, _) => "0-1",
            (Self::Draw, _) => "1/2-1/2",
            (Self::Open, _) => "*",
        }
    }
}

pub fn is_usi_move(word: &str) -> bool {
    usi_text(word, 9).is_some()
}

/// Reads a move in any notation of shogi.
pub fn read_move(position: &Position, word: &str) -> Result<Move, Error> {
    let side = position.description().board.rows().len();
    if let Some(text) = usi_text(word, side) {
        return position.read_move(&text).map_err(|_| illegal(word));
    }
    let Some(wish) = Wish::from_csa(word).or_else(|| Wish::from_japanese(word)) else {
        // Western notation would take the file of `Pxd5` for a digit.
        let bare = word.split(['=', '+', '#']).next().unwrap_or_default().as_bytes();
        if matches!(bare, [b'A'..=b'Z', .., b'a'..=b'i', b'1'..=b'9']) && !word.contains(['@', '*', '-']) {
            let is_named = |written: &str, symbol: &str| letter(symbol) == written;
            let promotes = word.split_once('=').is_some_and(|(_, kind)| !kind.is_empty());
            return read_algebraic(position, word, promotes, is_named).unwrap_or_else(|| Err(illegal(word)));
        }
        return position.read_move(word);
    };
    if wish.seat.is_some_and(|seat| seat != position.turn().index()) {
        return Err(Error::Move(format!("illegal move {}: it is the other player's turn", quoted(word))));
    }
    choose(position, word, &wish.matches(position, side))
}

/// XBoard has no letter for a pawn, as in `c4` or `cxc5`, and writes a promoted piece as `+B`.
pub fn is_xboard_move(word: &str) -> bool {
    matches!(
        word.trim_end_matches(['+', '=', '#']).as_bytes(),
        [b'a'..=b'i', b'1'..=b'9']
            | [b'a'..=b'i', b'x', b'a'..=b'i', b'1'..=b'9']
            | [b'x', b'a'..=b'i', b'1'..=b'9']
            | [b'+', b'A'..=b'Z', .., b'a'..=b'i', b'1'..=b'9']
    )
}

/// There, `+` after a move is a promotion and not a check.
pub fn read_xboard_move(position: &Position, word: &str) -> Result<Move, Error> {
    let promotes = word.trim_end_matches('#').ends_with('+');
    read_algebraic(position, word, promotes, |letter, symbol| letter == symbol)
        .unwrap_or_else(|| position.read_move(word))
}

/// In PyChess's algebraic notation, a dragon is `D`, a horse `H`, and any other promoted piece `G`.
fn letter(symbol: &str) -> &str {
    match symbol {
        "+R" => "D",
        "+B" => "H",
        _ if symbol.starts_with('+') => "G",
        _ => symbol,
    }
}

fn illegal(word: &str) -> Error {
    Error::Move(format!("illegal move {}", quoted(word)))
}

/// The file and rank as cells count them: from sente's left and side, and from 0.
fn place((file, rank): Square, side: usize) -> (i32, i32) {
    (side as i32 - file as i32, side as i32 - rank as i32)
}

/// `7g7f+` or `P*5e` in protocol text.
fn usi_text(word: &str, side: usize) -> Option<String> {
    let cell = |file: u8, rank: u8| {
        let (file, rank) = place(((file - b'0').into(), (rank - b'a' + 1).into()), side);
        Some(format!("{}{}", char::from(b'a' + u8::try_from(file).ok()?), rank + 1))
    };
    match *word.as_bytes() {
        [kind @ b'A'..=b'Z', b'*', file @ b'1'..=b'9', rank @ b'a'..=b'i'] => {
            Some(format!("{}@{}", char::from(kind), cell(file, rank)?))
        }
        [a @ b'1'..=b'9', b @ b'a'..=b'i', file @ b'1'..=b'9', rank @ b'a'..=b'i', ..]
            if matches!(&word[4..], "" | "+") =>
        {
            Some(format!("{}{}{}", cell(a, b)?, cell(file, rank)?, &word[4..]))
        }
        _ => None,
    }
}

/// What a word says of its move.
#[derive(Default)]
struct Wish<'a> {
    seat: Option<usize>,
    origin: Option<Square>,
    target: Square,
    /// The piece as it arrives.
    kind: String,
    /// Whether it promotes on the way, unless the word leaves that to the board.
    promotes: Option<bool>,
    is_drop: bool,
    /// KI2's words for one of several pieces, such as 右 and 引.
    hints: &'a str,
}

impl<'a> Wish<'a> {
    /// `+7776FU`
    fn from_csa(word: &str) -> Option<Self> {
        let (seat, rest) = (["+", "-"].iter().position(|sign| word.starts_with(sign)), word.get(1..)?);
        let (origin, rest) = rest
            .strip_prefix("00")
            .map_or_else(|| square(rest).map(|(at, rest)| (Some(at), rest)), |rest| Some((None, rest)))?;
        let (target, name) = square(rest)?;
        Some(Self {
            seat: Some(seat?),
            origin,
            target,
            kind: csa_kind(name)?.into(),
            is_drop: origin.is_none(),
            ..Self::default()
        })
    }

    /// `７六歩(77)` or `５八金右`
    fn from_japanese(word: &'a str) -> Option<Self> {
        let (target, rest) = square(word)?;
        let (kind, rest) = japanese_kind(rest)?;
        let (hints, origin) =
            rest.split_once('(').map_or((rest, None), |(hints, origin)| (hints, Some(origin)));
        // Some programs give a drop the origin 00, as CSA does.
        let is_from_hand = origin.is_some_and(|origin| origin.starts_with("00"));
        let origin = origin
            .filter(|_| !is_from_hand)
            .map_or(Some(None), |origin| square(origin).map(|(at, _)| Some(at)))?;
        let promotes = hints.ends_with('成') && !hints.ends_with("不成");
        let kind = if promotes { format!("+{kind}") } else { kind.into() };
        let wish = Self {
            seat: None,
            origin,
            target,
            kind,
            promotes: Some(promotes),
            is_drop: is_from_hand || hints.contains('打'),
            hints,
        };
        hints.chars().all(|hint| "右左直上寄引行入打成不生".contains(hint)).then_some(wish)
    }

    fn matches(&self, position: &Position, side: usize) -> Vec<Sighted> {
        let mut moves = sighted(position, |target| target == place(self.target, side));
        moves.retain(|mv| {
            let arrives_as = if mv.promotes { self.kind.strip_prefix('+') } else { Some(&*self.kind) };
            arrives_as == Some(&mv.symbol)
                && self.promotes.is_none_or(|promotes| promotes == mv.promotes)
                && self.origin.is_none_or(|origin| mv.origin == Some(place(origin, side)))
                && (!self.is_drop || mv.origin.is_none())
        });
        // 打 is only written where a piece on the board could go there too.
        if moves.iter().any(|mv| mv.origin.is_some()) {
            moves.retain(|mv| mv.origin.is_some());
        }
        let has = |hints: &[char]| self.hints.contains(hints);
        moves.retain(|mv| match (mv.ahead.signum(), mv.right) {
            step if has(&['直']) => step == (1, 0),
            (ahead, _) => [(1, &['上', '行', '入'][..]), (0, &['寄']), (-1, &['引'])]
                .iter()
                .all(|&(way, hints)| !has(hints) || ahead == way),
        });
        // The piece on the right has the furthest to go to the left.
        let steps = moves.iter().map(|mv| mv.right);
        let outermost = if has(&['右']) { steps.min() } else { steps.max().filter(|_| has(&['左'])) };
        moves.retain(|mv| outermost.is_none_or(|step| mv.right == step));
        moves
    }
}
