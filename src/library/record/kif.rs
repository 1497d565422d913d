//! KIF, the usual shogi record, and KI2, which has the moves as newspapers print them.

use anyboard_core::error::quoted;

use super::cursor::NULL_MOVE;
use super::draft::Draft;
use super::kif_lines::Lines;
use super::pgn_words::is_space;
use super::shogi::{Ending, Layout, Square, digit, japanese_kind, square};
use super::text::Text;

const MARKS: [char; 6] = ['▲', '△', '☗', '☖', '▼', '▽'];
const TAGS: [(&str, &str); 10] = [
    ("先手", "White"),
    ("下手", "White"),
    ("後手", "Black"),
    ("上手", "Black"),
    ("棋戦", "Event"),
    ("場所", "Site"),
    ("開始日時", "StartTime"),
    ("終了日時", "EndTime"),
    ("戦型", "Opening"),
    ("表題", "Title"),
];
const ENDINGS: [(&[&str], Ending); 4] = [
    (&["投了", "詰", "切れ負け", "時間切れ", "反則負け", "不戦敗", "Time-up"], Ending::Loss),
    (&["反則勝ち", "入玉勝ち", "宣言勝ち", "不戦勝"], Ending::Win),
    (&["千日手", "持将棋", "最大手数", "引き分け"], Ending::Draw),
    (&["中断", "不詰", "封じ手"], Ending::Open),
];
/// What gote gives: the squares that are left empty.
const HANDICAPS: [(&str, &[Square]); 19] = [
    ("香落ち", &[(1, 1)]),
    ("左香落ち", &[(1, 1)]),
    ("両香落ち", &[(1, 1), (9, 1)]),
    ("飛落ち", &[(8, 2)]),
    ("右香落ち", &[(9, 1)]),
    ("角落ち", &[(2, 2)]),
    ("飛車落ち", &[(8, 2)]),
    ("飛香落ち", &[(8, 2), (1, 1)]),
    ("二枚落ち", &[(8, 2), (2, 2)]),
    ("三枚落ち", &[(8, 2), (2, 2), (1, 1)]),
    ("四枚落ち", &[(8, 2), (2, 2), (1, 1), (9, 1)]),
    ("五枚落ち", &[(8, 2), (2, 2), (1, 1), (9, 1), (8, 1)]),
    ("左五枚落ち", &[(8, 2), (2, 2), (1, 1), (9, 1), (2, 1)]),
    ("六枚落ち", &[(8, 2), (2, 2), (1, 1), (9, 1), (2, 1), (8, 1)]),
    ("七枚落ち", &[(8, 2), (2, 2), (1, 1), (9, 1), (2, 1), (8, 1), (3, 1)]),
    ("左七枚落ち", &[(8, 2), (2, 2), (1, 1), (9, 1), (2, 1), (8, 1), (3, 1)]),
    ("右七枚落ち", &[(8, 2), (2, 2), (1, 1), (9, 1), (2, 1), (8, 1), (7, 1)]),
    ("八枚落ち", &[(8, 2), (2, 2), (1, 1), (9, 1), (2, 1), (8, 1), (3, 1), (7, 1)]),
    ("十枚落ち", &[(8, 2), (2, 2), (1, 1), (9, 1), (2, 1), (8, 1), (3, 1), (7, 1), (4, 1), (6, 1)]),
];
/// The names of sente's hand and of gote's. In a problem, sente attacks.
const HANDS: [&[&str]; 2] = [
    &["先手の持駒", "下手の持駒", "攻方の持駒", "攻方持駒", "持駒"],
    &["後手の持駒", "上手の持駒", "玉方の持駒", "玉方持駒", "受方持駒"],
];

pub fn is_its_line(line: &str) -> bool {
    is_header(line) || starts_with_move(numbered(line).map_or(line, |(_, rest)| rest))
}

fn starts_with_move(text: &str) -> bool {
    let text = text.split_once(MARKS).filter(|_| has_marks(text)).map_or(text, |(_, rest)| rest);
    let rest = text.strip_prefix('同').map(str::trim_start).or_else(|| square(text).map(|(_, rest)| rest));
    rest.and_then(japanese_kind).is_some()
}

fn is_in_number(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '.'
}

/// Whether a line is like `▲７六歩 △３四歩` or `1.▲７六歩 2.△３四歩`.
fn has_marks(line: &str) -> bool {
    line.trim_start_matches(is_in_number).starts_with(MARKS)
}

fn with_narrow_digits(text: &str) -> String {
    let narrow =
        |letter: char| (letter as u32).checked_sub('０' as u32).and_then(|it| char::from_digit(it, 10));
    text.chars().map(|letter| narrow(letter).unwrap_or(letter)).collect()
}

fn is_header(line: &str) -> bool {
    let is_known =
        |name: &str| name == "手合割" || hand_named(name).is_some() || TAGS.iter().any(|tag| tag.0 == name);
    line.starts_with("#KIF")
        || line.starts_with("手数--")
        || field(line).is_some_and(|(name, _)| is_known(name))
}

fn hand_named(name: &str) -> Option<usize> {
    HANDS.iter().position(|names| names.contains(&&*name.replace('ち', "")))
}

/// `二枚落ち`, `二枚落` or `2枚落ち`
fn handicap_named(name: &str) -> Option<Layout> {
    let numeral = |letter| digit(letter).and_then(|digit| "一二三四五六七八九".chars().nth(digit - 1));
    let name: String = name.replace("10", "十").chars().map(|it| numeral(it).unwrap_or(it)).collect();
    let (_, squares) =
        HANDICAPS.iter().find(|known| known.0.trim_end_matches('ち') == name.trim_end_matches('ち'))?;
    let mut layout = Layout::even();
    layout.turn = 1;
    for &square in *squares {
        *layout.at(square) = None;
    }
    Some(layout)
}

fn field(line: &str) -> Option<(&str, &str)> {
    line.split_once(['：', ':']).map(|(name, value)| (name.trim(), value.trim()))
}

/// A move's number and what follows it.
fn numbered(line: &str) -> Option<(usize, &str)> {
    let (number, rest) = line.split_once(is_space)?;
    Some((with_narrow_digits(number).trim_end_matches('.').parse().ok()?, rest.trim_start()))
}

#[derive(Default)]
struct Game {
    draft: Draft,
    /// Its name and line. It only counts if there is no diagram.
    handicap: Option<(String, u64)>,
    /// It is a game of minishogi.
    is_small: bool,
    /// What a diagram shows, and how many of its rows have been read.
    diagram: Layout,
    rows: usize,
    has_hand: [bool; 2],
    /// Who moves first from the diagram, once that is known.
    turn: Option<usize>,
    lines: Lines,
    ending: Option<Ending>,
}

pub fn next_game(text: &mut Text) -> Option<Draft> {
    let mut game: Option<Game> = None;
    loop {
        let number = text.line();
        match (text.whole_line().map(|line| line.map(|line| line.trim_matches(is_space))), &mut game) {
            (None, _) => break,
            (Some(Ok(line)), Some(game)) if game.ends_before(line) => break,
            (Some(Ok(line)), game) if game.is_some() || is_its_line(line) || field(line).is_some() => {
                let game = game.get_or_insert_with(|| Game { draft: Draft::at(number), ..Game::default() });
                if let Err(cause) = game.read_line(number, line) {
                    game.draft.fail(number, cause);
                }
            }
            (Some(Err(cause)), Some(game)) => game.draft.fail(number, cause),
            (Some(_), _) => {}
        }
        text.skip_line();
    }
    game.map(Game::finish)
}

impl Game {
    /// A collection of problems may have diagrams without moves.
    fn ends_before(&self, line: &str) -> bool {
        let is_again = |(name, _)| {
            hand_named(name)
                .map_or(name == "手合割" && self.handicap.is_some(), |seat| self.has_hand[seat])
        };
        (self.lines.has_moves() || self.ending.is_some()) && is_header(line)
            || self.rows > 0 && (line.starts_with("#KIF") || field(line).is_some_and(is_again))
    }

    fn read_line(&mut self, number: u64, line: &str) -> Result<(), String> {
        if let Some(comment) = line.strip_prefix('*') {
            self.lines.comment(number, comment);
        } else if let Some(row) = line.strip_prefix('|') {
            self.read_row(row).ok_or_else(|| format!("{} is not a row of a board of nine", quoted(line)))?;
        } else if line.starts_with(['#', '&', '+'])
            || with_narrow_digits(line).replace(is_space, "").starts_with("987654321")
        {
            // A remark on the file, a bookmark, or the frame of a diagram.
        } else if has_marks(line) {
            let (moves, summary) = line.split_once("まで").unwrap_or((line, ""));
            self.turn
                .get_or_insert(line.trim_start_matches(is_in_number).starts_with(['△', '☖', '▽']).into());
            let mut moves = moves.split(MARKS).skip(1).map(|text| text.trim_end_matches(is_in_number));
            moves.try_for_each(|text| self.read_move(number, None, text))?;
            self.read_summary(summary);
        } else if let Some((count, text)) = numbered(line) {
            self.read_move(number, Some(count), text.trim_start_matches(MARKS))?;
        } else if self.ending.is_none() && starts_with_move(line) {
            let moves = line.replace("同　", "同").replace("同 ", "同");
            moves.split_whitespace().try_for_each(|text| self.read_move(number, None, text))?;
        } else if let Some(summary) = line.strip_prefix("まで") {
            self.read_summary(summary);
        } else if let Some((name, value)) = field(line) {
            self.read_field(number, name, value)?;
        } else if let Some(side @ ("先手" | "下手" | "後手" | "上手")) = line.strip_suffix('番') {
            self.turn = Some(side.starts_with(['後', '上']).into());
        } else if self.lines.has_moves()
            && self.ending.is_none()
            && line.starts_with(|it: char| it.is_ascii_digit())
        {
            return Err(format!("{} is not a move", quoted(line)));
        }
        Ok(())
    }

    fn read_move(&mut self, number: u64, count: Option<usize>, text: &str) -> Result<(), String> {
        let word = text.replace(is_space, "").replace('（', "(").replace('）', ")");
        let ending = ENDINGS
            .iter()
            .find_map(|(names, ending)| Some((names.iter().find(|name| word.starts_with(**name))?, ending)));
        let Some((name, &ending)) = ending else {
            // The brackets of the time used have a colon in them.
            let word = word
                .split_once(':')
                .map_or(&*word, |(head, _)| head.rsplit_once('(').map_or(head, |(word, _)| word));
            // A diagram need not say whose turn it is, since the first move's piece does.
            let origin = word.split_once('(').and_then(|(_, origin)| square(origin));
            self.turn
                .get_or_insert(origin.and_then(|(at, _)| *self.diagram.at(at)).map_or(0, |(seat, _)| seat));
            let word = if word == "パス" { NULL_MOVE } else { word.trim_end_matches('+') };
            return self.lines.play(number, count, word);
        };
        if self.lines.is_in_main_line() && self.ending.is_none() {
            self.ending = Some(ending);
            self.draft.ends_in_foul = name.starts_with("反則");
            self.draft.tags.set("Termination", if *name == "詰" { "詰み" } else { name });
        }
        Ok(())
    }

    /// `まで64手で後手の勝ち`
    fn read_summary(&mut self, summary: &str) {
        let says = |words: &[&str]| words.iter().any(|word| summary.contains(word));
        self.draft.ends_in_foul |= self.lines.is_in_main_line() && says(&["反則"]);
        // In `先手の反則により後手の勝ち`, the verdict is of the side that is named last.
        let last = |names: [&str; 2]| names.map(|name| summary.rfind(name)).into_iter().max().flatten();
        let (first, second) = (last(["先手", "下手"]), last(["後手", "上手"]));
        if self.lines.is_in_main_line() && self.ending.is_none() {
            if says(ENDINGS[2].0) {
                self.ending = Some(Ending::Draw);
            } else if first == second {
                self.ending = (says(ENDINGS[0].0) && !says(&["不詰"])).then_some(Ending::Loss);
            } else if says(&["勝ち", "負け", "切れ", "投了"]) {
                let ending = if says(&["勝ち"]) { Ending::Win } else { Ending::Loss };
                self.draft.tags.set("Result", ending.result(usize::from(second > first)));
            }
        }
    }

    fn read_field(&mut self, number: u64, name: &str, value: &str) -> Result<(), String> {
        match name {
            "変化" => {
                let count = value
                    .trim_end_matches('手')
                    .parse()
                    .map_err(|_| format!("{} is not a move's number", quoted(value)))?;
                self.lines.branch(count)?;
            }
            "手合割" if ["5五将棋", "５五将棋", "五々将棋"].contains(&value) => {
                self.is_small = true;
            }
            "手合割" => self.handicap = Some((value.into(), number)),
            _ if hand_named(name).is_some() => {
                let seat = hand_named(name).unwrap_or_default();
                self.has_hand[seat] = true;
                self.read_hand(seat, value).ok_or_else(|| format!("{} is not a hand", quoted(value)))?;
            }
            _ if self.lines.has_moves() => {}
            _ => self.draft.add_foreign_tag(
                number,
                TAGS.iter().find(|tag| tag.0 == name).map(|tag| tag.1),
                name,
                value,
            ),
        }
        Ok(())
    }

    /// `飛二 角 歩十七`
    fn read_hand(&mut self, seat: usize, text: &str) -> Option<()> {
        let text = with_narrow_digits(text).replace(['、', ',', '・'], " ");
        let mut rest = if ["なし", "無し"].contains(&&*text) { "" } else { &text };
        if rest.starts_with("残り") {
            self.diagram.takes_the_rest = Some(seat);
            return Some(());
        }
        while !rest.is_empty() {
            let (kind, after) = japanese_kind(rest)?;
            rest =
                after.trim_start_matches(|letter| letter == '十' || letter == '0' || digit(letter).is_some());
            let numeral = &after[..after.len() - rest.len()];
            let worth = |letter| digit(letter).unwrap_or(10);
            let count = numeral.parse().unwrap_or_else(|_| numeral.chars().map(worth).sum::<usize>().max(1));
            (0..count).all(|_| self.diagram.give(seat, kind)).then_some(())?;
            rest = rest.trim_start_matches(is_space);
        }
        Some(())
    }

    /// `v玉 ・ と ・ ・ ・ ・v桂 ・|一`
    fn read_row(&mut self, row: &str) -> Option<()> {
        let mut rest = row.split('|').next().filter(|_| self.rows < 9)?;
        self.rows += 1;
        for file in (1..=9).rev() {
            rest = rest.trim_start_matches([' ', '^', '　']);
            let (seat, text) = rest.strip_prefix(['v', 'V']).map_or((0, rest), |text| (1, text));
            let piece = japanese_kind(text);
            *self.diagram.at((file, self.rows)) = piece.map(|(kind, _)| (seat, kind));
            rest = piece.map(|(_, rest)| rest).or_else(|| text.strip_prefix(['・', '･']))?;
        }
        rest.trim().is_empty().then_some(())
    }

    fn finish(mut self) -> Draft {
        if (1..9).contains(&self.rows) {
            self.draft.fail(self.draft.line, format!("the board has {} rows, but needs 9", self.rows));
        }
        self.diagram.turn = self.turn.unwrap_or(0);
        let layout = match self.handicap.filter(|(name, _)| !["", "平手"].contains(&&**name)) {
            _ if self.rows > 0 => self.diagram,
            None => Layout::even(),
            Some((name, line)) => handicap_named(&name).unwrap_or_else(|| {
                self.draft.fail(
                    line,
                    format!("the handicap {} is not known, and there is no diagram", quoted(&name)),
                );
                Layout::even()
            }),
        };
        if let Some(ending) = self.ending {
            self.draft.tags.set("Result", ending.result(layout.turn + self.lines.plies()));
        }
        layout.describe(&mut self.draft);
        if self.is_small {
            self.draft.tags.set("Variant", "minishogi");
        }
        self.lines.write_into(&mut self.draft);
        self.draft
    }
}
