//! The moves of xiangqi as its records have them: in ICCS, WXF, Chinese or algebraic notation.

use anyboard_core::error::Error;
use anyboard_core::game::Move;
use anyboard_core::sort::sort_by_key;

use super::shogi::digit;
use super::sight::{self, Place, Sighted, choose, place_of, sighted};
use crate::api::Position;

pub const GAME: &str = "xiangqi";

/// Each kind's names, among which is its symbol, and whether it moves along files and ranks.
const KINDS: [(&str, bool); 7] = [
    ("KG帅帥将將", true),
    ("A仕士", false),
    ("BEM相象", false),
    ("NH马馬傌㐷", false),
    ("R车車俥伡", true),
    ("C炮砲包", true),
    ("PS兵卒", true),
];
const FILES: i32 = 9;

/// Which of several like pieces on a file.
#[derive(Clone, Copy)]
enum Order {
    /// From 0.
    FromFront(usize),
    Rear,
}

/// `炮二平五`, `前马进７`, `C2=5`, `+R-1`, `R++1`
struct Wish {
    kind: usize,
    /// From 1 at the mover's right.
    file: Option<i32>,
    order: Option<Order>,
    /// 1 forward, 0 sideways, -1 back.
    way: i32,
    number: i32,
}

/// Whether a word can only be a move of xiangqi.
pub fn is_its_move(word: &str) -> bool {
    is_wxf(word) || is_surely_iccs(word)
}

/// Or WXF's Chinese original.
pub fn is_wxf(word: &str) -> bool {
    Wish::read(word).is_some()
}

pub fn is_iccs(word: &str) -> bool {
    let is_cell =
        |file: u8, rank: u8| matches!(file.to_ascii_lowercase(), b'a'..=b'i') && rank.is_ascii_digit();
    match *word.as_bytes() {
        [a, b, file, rank] | [a, b, b'-' | b'x', file, rank] => is_cell(a, b) && is_cell(file, rank),
        _ => false,
    }
}

/// `H2-E2`. In lower case, it may be a move of chess, or have ranks from 1.
pub fn is_surely_iccs(word: &str) -> bool {
    is_iccs(word) && !word.contains(|it: char| it.is_lowercase() && it != 'x')
}

/// Reads a move, with ranks from 1 if it names a cell.
pub fn read_move(position: &Position, word: &str) -> Result<Move, Error> {
    // First, since `C3d5` is a cannon's move and not one from c3.
    read_algebraic(position, word).unwrap_or_else(|| {
        position
            .read_move(word)
            .or_else(|cause| choose(position, word, &Wish::read(word).ok_or(cause)?.matches(position)))
    })
}

/// With either set of letters: `H` and `E`, or `N` and `B`.
pub fn read_algebraic(position: &Position, word: &str) -> Option<Result<Move, Error>> {
    let kind = |letter: &str| letter.chars().next().and_then(kind_named);
    let is_named = |letter: &str, symbol: &str| kind(letter) == kind(symbol);
    // WXF may be in lower case, and `h8=7` has no cell.
    (!is_wxf(word)).then(|| sight::read_algebraic(position, word, false, is_named))?
}

/// Some sites write `Be8` though both elephants can go to that middle point. Gives the one from the lower file,
/// and the other.
pub fn elephants_to_middle(position: &Position, word: &str) -> Option<[Move; 2]> {
    let target = place_of(position, position.description().board.find(word.strip_prefix(['B', 'E'])?)?);
    let mut moves = sighted(position, |place| place == target && place.0 == FILES / 2);
    moves.retain(|mv| mv.symbol == "B");
    sort_by_key(&mut moves, |mv| mv.origin);
    if let [one, other] = &moves[..] { Some([one.mv, other.mv]) } else { None }
}

fn kind_named(name: char) -> Option<usize> {
    KINDS.iter().position(|kind| kind.0.contains(name.to_ascii_uppercase()))
}

impl Wish {
    fn read(word: &str) -> Option<Self> {
        const SOLDIER: usize = KINDS.len() - 1;
        let [first, second, way, number] = word.chars().take(5).collect::<Vec<_>>().try_into().ok()?;
        let order_named = |name| match name {
            '+' | '前' => Some(Order::FromFront(0)),
            '=' | '.' | '中' => Some(Order::FromFront(1)),
            '-' | '后' | '後' => Some(Order::Rear),
            _ => digit(name).map(|nth| Order::FromFront(nth - 1)),
        };
        let file = digit(second).map(|file| file as i32);
        let (kind, file, order) = match (kind_named(first), kind_named(second)) {
            (Some(kind), _) if file.is_some() => (kind, file, None),
            (Some(kind), _) => (kind, None, Some(order_named(second)?)),
            (_, Some(kind)) => (kind, None, Some(order_named(first)?)),
            // Soldiers may be doubled on two files, and then the file stands for their name.
            _ => (SOLDIER, Some(file?), Some(order_named(first)?)),
        };
        let way = match way {
            '+' | '进' | '進' => 1,
            '=' | '.' | '平' => 0,
            '-' | '退' => -1,
            _ => return None,
        };
        Some(Self { kind, file, order, way, number: digit(number)? as i32 })
    }

    fn matches(&self, position: &Position) -> Vec<Sighted> {
        let (turn, kinds) = (position.turn(), &position.description().kinds);
        let is_named = |symbol: &str| symbol.chars().next().and_then(kind_named) == Some(self.kind);
        // The file's number, and a rank that is lowest at the front.
        let seen =
            |(file, rank): Place| if turn.index() == 0 { (FILES - file, -rank) } else { (file + 1, rank) };
        let own = position
            .pieces()
            .into_iter()
            .filter(|piece| piece.seat == turn && is_named(&kinds[piece.kind].symbol));
        let mut pieces: Vec<_> = own.map(|piece| seen(place_of(position, piece.cell))).collect();
        pieces.retain(|piece| self.file.is_none_or(|file| file == piece.0));
        pieces.sort_unstable();
        if let Some(order) = self.order {
            // On two files, they are counted from the right one on.
            let doubled: Vec<_> =
                pieces.chunk_by(|a, b| a.0 == b.0).filter(|file| file.len() > 1).flatten().collect();
            let piece = match order {
                Order::FromFront(index) => doubled.get(index),
                Order::Rear => doubled.last(),
            };
            pieces = piece.map(|piece| **piece).into_iter().collect();
        }
        let mut moves = sighted(position, |_| true);
        moves.retain(|mv| {
            let number = if KINDS[self.kind].1 && self.way != 0 { mv.ahead.abs() } else { seen(mv.target).0 };
            mv.origin.is_some_and(|origin| pieces.contains(&seen(origin)))
                && (mv.ahead.signum(), number) == (self.way, self.number)
        });
        moves
    }
}
