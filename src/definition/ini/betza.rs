//! Betza notation as Fairy-Stockfish reads it, and our own notation for the same moves.

use std::collections::BTreeSet;

use anyboard_core::board::Point;
use anyboard_core::error::quoted;

use crate::{Direction, Moves};

/// Files to the right, and ranks ahead.
pub type Step = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MovePattern {
    Leap,
    Lame,
    Ride,
    Cannon,
    Grasshopper,
}

/// One leap, with all that qualifies it.
#[derive(Clone, Debug)]
pub struct Way {
    pub steps: BTreeSet<Step>,
    pub pattern: MovePattern,
    /// How often it may repeat, or 0 for any number of times.
    range: u32,
    pub is_quiet: bool,
    captures: bool,
    pub is_initial: bool,
}

/// A piece's moves.
#[derive(Clone, Debug, Default)]
pub struct Movement {
    pub ways: Vec<Way>,
    /// In our notation.
    pub terms: Vec<String>,
}

impl Way {
    /// Whether it passes cells on which another piece matters.
    pub fn can_be_blocked(&self) -> bool {
        self.pattern != MovePattern::Leap
    }

    /// Whether it passes cells of a rank, a file or a diagonal.
    pub fn runs_along_a_line(&self) -> bool {
        let is_long = |&(x, y): &Step| x.abs().max(y.abs()) > 1 || self.can_be_blocked();
        self.steps.iter().any(|step| line_of(*step) < KNIGHTS && is_long(step))
    }

    pub fn hops(&self) -> bool {
        self.pattern >= MovePattern::Cannon
    }

    /// In our notation, with each direction spelt out.
    fn text(&self, capital: char) -> String {
        let direction = |&(x, y): &Step| {
            let (across, along) = (if x > 0 { 'r' } else { 'l' }, if y > 0 { 'f' } else { 'b' });
            match (x.abs(), y.abs()) {
                (0, _) => [along; 2],
                (_, 0) => [across; 2],
                (x, y) if x < y => [across, along],
                _ => [along, across],
            }
        };
        let letters = [
            (self.is_initial, 'i'),
            (!self.captures, 'm'),
            (!self.is_quiet, 'c'),
            (self.pattern == MovePattern::Lame, 'n'),
            (self.pattern == MovePattern::Cannon, 'p'),
            (self.pattern == MovePattern::Grasshopper, 'g'),
        ];
        let mut text: String = letters.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        text.extend(self.steps.iter().filter(|_| self.steps.len() < 8).flat_map(direction));
        text.push(capital);
        text.extend((self.pattern >= MovePattern::Ride).then(|| char::from_digit(self.range, 10)).flatten());
        text
    }
}

const KNIGHTS: u8 = 3;

/// Ranks, files, diagonals, then all oblique lines.
fn line_of((x, y): Step) -> u8 {
    match (x, y) {
        (_, 0) => 0,
        (0, _) => 1,
        _ if x.abs() == y.abs() => 2,
        _ => KNIGHTS + u8::from((x * y).abs() != 2),
    }
}

/// The capitals of single leaps that a capital stands for, each with its longer and its shorter side.
fn leaps(capital: char) -> Vec<(char, Step)> {
    let all = [
        ('W', 1, 0),
        ('F', 1, 1),
        ('D', 2, 0),
        ('N', 2, 1),
        ('A', 2, 2),
        ('H', 3, 0),
        ('C', 3, 1),
        ('Z', 3, 2),
        ('G', 3, 3),
    ];
    let other_names = ["WRKQ", "FBKQ", "D", "N", "A", "H", "CL", "ZJ", "G"];
    let named = all.into_iter().zip(other_names).filter(|(_, names)| names.contains(capital));
    named.map(|((leap, long, short), _)| (leap, (long, short))).collect()
}

/// The letters of direction in twos: a letter that doesn't go with the next counts double.
fn pairs(small: &str) -> Vec<[char; 2]> {
    let (mut pairs, mut letters) = (Vec::new(), small.chars().peekable());
    let crosses = |a, b| "fbvh".contains(a) && "lrsh".contains(b);
    while let Some(first) = letters.next() {
        if "fbvlrsh".contains(first) {
            let second = letters.next_if(|&it| it == first || crosses(first, it) || crosses(it, first));
            pairs.push([first, second.unwrap_or(first)]);
        }
    }
    pairs
}

/// The steps of a leap that some pairs of letters select.
fn steps((long, short): Step, pairs: &[[char; 2]]) -> BTreeSet<Step> {
    let mut steps = BTreeSet::new();
    for (is_steep, is_right, is_ahead) in (0..8).map(|bits| (bits & 1 > 0, bits & 2 > 0, bits & 4 > 0)) {
        let points = |letter| {
            "vs".contains(letter)
                || [if is_ahead { 'f' } else { 'b' }, if is_right { 'r' } else { 'l' }].contains(&letter)
        };
        let leans = |letter| points(letter) && "fbv".contains(letter) == is_steep;
        let selects = |&pair: &[char; 2]| match pair {
            ['h', hand @ ('r' | 'l')] => (is_steep == (is_right == is_ahead)) == (hand == 'r'),
            [first, second] if first == second => leans(first),
            ['v' | 's', _] => false,
            [first, second] => points(first) && (second == 'h' || leans(second)),
        };
        if pairs.is_empty() || pairs.iter().any(selects) {
            let (x, y) = if is_steep { (short, long) } else { (long, short) };
            steps.insert((if is_right { x } else { -x }, if is_ahead { y } else { -y }));
        }
    }
    steps
}

impl Movement {
    /// `size` is the board's, in files and ranks.
    pub fn read(text: &str, size: [u16; 2]) -> Result<Self, String> {
        let (mut movement, mut rest) = (Self::default(), text);
        while !rest.is_empty() {
            let tail = rest.trim_start_matches(|it| "mcpgnie fbvlrsh".contains(it));
            let small = &rest[..rest.len() - tail.len()];
            let Some(capital) = tail.chars().next().filter(|&it| !leaps(it).is_empty()) else {
                return Err(format!("in the Betza notation {}, {} is no move", quoted(text), quoted(rest)));
            };
            let repeat = tail[1..].chars().next().filter(|&it| it == capital || it.is_ascii_digit());
            let term;
            (term, rest) = rest.split_at(small.len() + 1 + usize::from(repeat.is_some()));
            movement.add(term, small, capital, repeat, size)?;
        }
        if movement.is_muddled() {
            return Err(format!("Fairy-Stockfish mixes up the moves of {} that share a line", quoted(text)));
        }
        Ok(movement)
    }

    fn add(
        &mut self,
        term: &str,
        small: &str,
        capital: char,
        repeat: Option<char>,
        size: [u16; 2],
    ) -> Result<(), String> {
        let (has, digit) = (|letter| small.contains(letter), repeat.and_then(|it| it.to_digit(10)));
        let rides = repeat.is_some() || "RBQ".contains(capital);
        let (pattern, range) = match digit.unwrap_or(has('g').into()) {
            1 if has('p') || has('g') => (MovePattern::Grasshopper, 0),
            range if has('p') || has('g') => (MovePattern::Cannon, range),
            range if rides && range != 1 => (MovePattern::Ride, range),
            _ => (if has('n') && !rides { MovePattern::Lame } else { MovePattern::Leap }, 1),
        };
        let able = match pattern {
            MovePattern::Leap if !rides => "WFDNAHCZG",
            MovePattern::Lame => "DNAZ",
            MovePattern::Leap | MovePattern::Ride => "WFN",
            _ if has('n') && !rides => "",
            _ => "WF",
        };
        let (is_quiet, is_initial) = (has('m') || !has('c'), has('i'));
        let captures = has('c') || !has('m');
        let fits = |&(x, y): &Step| x.abs() < size[0].into() && y.abs() < size[1].into();
        let term = term.replace(['e', ' '], "");
        let ours = serde_json::from_value::<Moves>(term.as_str().into()).ok();
        // The term stands as it is where we read it alike.
        let mut is_alike = !(is_initial && captures)
            && (pattern < MovePattern::Cannon
                || has('p') == (pattern == MovePattern::Cannon) && (has('p') || digit.is_none()));
        let mut spelt = Vec::new();
        for (i, (leap, sides)) in leaps(capital).into_iter().enumerate() {
            if !able.contains(leap) {
                return Err(format!("Fairy-Stockfish has no such move as {}", quoted(&term)));
            }
            let mut pairs = pairs(small);
            if sides.1 == 0 && !"KQ".contains(capital) {
                pairs = pairs.into_iter().flatten().map(|letter| [letter; 2]).collect();
            }
            let [all, chosen] =
                [&[][..], &pairs].map(|pairs| steps(sides, pairs).into_iter().filter(fits).collect());
            is_alike &= ours.as_ref().is_some_and(|ours| selected(&ours.0[i].directions, &all) == chosen);
            // There, a first move never captures.
            let way = Way {
                steps: chosen,
                pattern,
                range,
                is_quiet,
                captures: captures && !is_initial,
                is_initial,
            };
            if !way.steps.is_empty() && (way.is_quiet || way.captures) {
                spelt.push(way.text(leap));
                self.ways.push(way);
            }
        }
        self.terms.extend(if is_alike { vec![term] } else { spelt });
        Ok(())
    }

    /// There, each move pattern on a kind of line takes on the directions and ranges of the others on it, and a step
    /// that is given twice keeps its last range.
    fn is_muddled(&self) -> bool {
        let reach = |like: &Way, line, captures| -> BTreeSet<_> {
            let serves = |way: &&Way| if captures { way.captures } else { way.is_quiet };
            let alike = self
                .ways
                .iter()
                .filter(serves)
                .filter(|way| (way.pattern, way.is_initial) == (like.pattern, like.is_initial));
            let steps = alike.flat_map(|way| way.steps.iter().map(|&step| (step, way.range)));
            steps.filter(|&(step, _)| line_of(step) == line).collect()
        };
        let clash = |a: &Way, b: &Way, captures| {
            let is_twice = !a.steps.is_disjoint(&b.steps)
                && (a.pattern, a.range) != (b.pattern, b.range)
                && (a.hops() && b.hops()
                    || a.pattern == b.pattern
                    || a.pattern.max(b.pattern) == MovePattern::Lame);
            let mixes = |line| {
                let [first, second] = [a, b].map(|way| reach(way, line, captures));
                (line >= KNIGHTS || a.hops() || b.hops())
                    && !first.is_empty()
                    && !second.is_empty()
                    && first != second
            };
            is_twice || a.can_be_blocked() && b.can_be_blocked() && (0..=KNIGHTS).any(mixes)
        };
        self.ways.iter().any(|a| {
            let mut others = self.ways.iter().filter(|b| a.is_initial == b.is_initial);
            others.any(|b| {
                a.is_quiet && b.is_quiet && clash(a, b, false)
                    || a.captures && b.captures && clash(a, b, true)
            })
        })
    }
}

/// Those of a leap's steps that our own directions select.
fn selected(directions: &[Direction], all: &BTreeSet<Step>) -> BTreeSet<Step> {
    let sector = |&(x, y): &Step| Direction::sector(Point::new(x.into(), y.into()));
    let present = all.iter().fold(0, |sectors, step| sectors | sector(step));
    let is_selected = |step: &Step| directions.iter().any(|it| it.select(present) & sector(step) != 0);
    all.iter().copied().filter(|step| directions.is_empty() || is_selected(step)).collect()
}
