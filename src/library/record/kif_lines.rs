//! KIF lists its variations one after the other. This puts them inside each other, as PGN has them.

use anyboard_core::error::quoted;
use anyboard_core::sort::sort_by_key;

use super::cursor::MAX_NESTING;
use super::draft::{Draft, Kind};
use super::shogi::square;

#[derive(Default)]
struct Line {
    /// How many plies of the game come before its first.
    depth: usize,
    parent: Option<usize>,
    nesting: usize,
    /// Its moves, as indices of tokens. Comments follow each in the tokens.
    moves: Vec<usize>,
    targets: Vec<String>,
    /// The lines that replace its moves, each after the index of that move.
    branches: Vec<(usize, usize)>,
    first_token: usize,
}

pub struct Lines {
    /// In the file's order. It also keeps to the limits of a game.
    tokens: Draft,
    /// The main line first.
    all: Vec<Line>,
    /// The number of the first move, less one: a record that starts at a diagram may count on from there.
    offset: usize,
}

impl Default for Lines {
    fn default() -> Self {
        Self { tokens: Draft::default(), all: vec![Line::default()], offset: 0 }
    }
}

impl Lines {
    pub fn has_moves(&self) -> bool {
        self.plies() > 0
    }

    /// Of the main line.
    pub fn plies(&self) -> usize {
        self.all[0].moves.len()
    }

    pub fn is_in_main_line(&self) -> bool {
        self.all.len() == 1
    }

    pub fn comment(&mut self, number: u64, text: &str) {
        let count = self.tokens.tokens().len();
        let line = &self.all[self.all.len() - 1];
        if count > line.moves.last().map_or(line.first_token, |last| last + 1) {
            self.tokens.extend(number, &format!("\n{text}"));
        } else {
            self.tokens.push(number, Kind::Comment, text);
        }
    }

    /// Adds a move to the latest line. `count` is its number, if the record gives that.
    pub fn play(&mut self, number: u64, count: Option<usize>, word: &str) -> Result<(), String> {
        let last = self.all.len() - 1;
        if !self.has_moves() {
            self.offset = count.unwrap_or(1).saturating_sub(1);
        }
        let ply = self.all[last].depth + self.all[last].moves.len();
        let expected = self.offset.saturating_add(ply + 1);
        if let Some(count) = count.filter(|&count| count != expected) {
            return Err(format!("move {count} stands where move {expected} should"));
        }
        let word = match word.strip_prefix('同') {
            Some(rest) => {
                self.target_before(last, ply).ok_or_else(|| format!("{} follows no move", quoted(word)))?
                    + rest
            }
            None => word.replacen('同', "", 1),
        };
        let index = self.tokens.tokens().len();
        self.tokens.push(number, Kind::Word, &word);
        if self.tokens.fault.is_none() {
            self.all[last].moves.push(index);
            self.all[last]
                .targets
                .push(word[..square(&word).map_or(0, |(_, rest)| word.len() - rest.len())].into());
        }
        Ok(())
    }

    /// The line that holds a ply of another line's game, counted from 0, or that would if it went on.
    fn holder(&self, mut line: usize, holds: impl Fn(&Line) -> bool) -> usize {
        while let Some(parent) = self.all[line].parent.filter(|_| !holds(&self.all[line])) {
            line = parent;
        }
        line
    }

    fn target_before(&self, line: usize, ply: usize) -> Option<String> {
        let line = &self.all[self.holder(line, |line| line.depth < ply)];
        line.targets.get(ply.checked_sub(line.depth + 1)?).cloned()
    }

    /// Begins a variation at the move of a number.
    pub fn branch(&mut self, count: usize) -> Result<(), String> {
        let refusal = || format!("a variation begins at move {count}, which the game does not reach");
        let depth = count.checked_sub(self.offset.saturating_add(1)).ok_or_else(refusal)?;
        let (parent, new) = (self.holder(self.all.len() - 1, |line| line.depth < depth), self.all.len());
        let (index, nesting) = (depth - self.all[parent].depth, self.all[parent].nesting + 1);
        if index > self.all[parent].moves.len() || !self.has_moves() {
            return Err(refusal());
        }
        if nesting > MAX_NESTING {
            return Err(format!("variations are nested more than {MAX_NESTING} deep"));
        }
        // It counts towards the limits even if it stays empty.
        self.tokens.push(0, Kind::Open, "");
        if self.tokens.fault.is_none() {
            self.all[parent].branches.push((index, new));
            let first_token = self.tokens.tokens().len();
            self.all.push(Line { depth, parent: Some(parent), nesting, first_token, ..Line::default() });
        }
        Ok(())
    }

    pub fn write_into(mut self, draft: &mut Draft) {
        let fault = draft.fault.take().or(self.tokens.fault.take());
        // Moves after a fault would be misread.
        if let Some(fault) = fault {
            return draft.fail(fault.line.max(draft.line), fault.cause);
        }
        let tokens: Vec<_> = self.tokens.tokens().collect();
        let copy = |draft: &mut Draft, index: usize| {
            if let Some(&(kind @ (Kind::Word | Kind::Comment), text, number)) = tokens.get(index) {
                draft.push(number, kind, text);
            }
        };
        let comment = |draft: &mut Draft, index: usize| {
            if tokens.get(index).is_some_and(|token| token.0 == Kind::Comment) {
                copy(draft, index);
            }
        };
        for line in &mut self.all {
            // They are taken from the end.
            sort_by_key(&mut line.branches, |&branch| std::cmp::Reverse(branch));
        }
        comment(draft, 0);
        // Each open line, and how many of its moves have been written.
        let mut open = vec![(0, 0)];
        while let Some((current, written)) = open.last_mut() {
            let line = &mut self.all[*current];
            let (length, last) = (line.moves.len(), line.moves.last().copied());
            if let Some((index, branch)) =
                line.branches.pop_if(|(index, _)| *index < *written || *written == length)
            {
                let Some(&first) = self.all[branch].moves.first() else { continue };
                draft.push(tokens[first].2, Kind::Open, "");
                // A line that goes on where the game ended must repeat the last move.
                if let Some(last) = last.filter(|_| index == length) {
                    copy(draft, last);
                }
                comment(draft, self.all[branch].first_token);
                open.push((branch, 0));
            } else if let Some(&token) = line.moves.get(*written) {
                *written += 1;
                copy(draft, token);
                comment(draft, token + 1);
            } else if open.pop().is_some() && !open.is_empty() {
                draft.push(draft.line, Kind::Close, "");
            }
        }
    }
}
