//! Adds an engine's remarks to a record, and keeps what its author wrote.

use anyboard_core::game::Move;

use super::cursor::Step;
use super::game::{Item, Record};

/// What is to be said of one step of the main line.
#[derive(Default)]
pub struct Remark {
    pub glyph: Option<u8>,
    /// Of the position after it: a command such as `[%eval 0.25]`.
    pub evaluation: Option<String>,
    pub comments: Vec<String>,
    /// A legal line to play instead.
    pub better: Vec<Move>,
}

impl Record {
    /// Takes a remark for each step, as far as they go.
    #[doc(hidden)]
    pub fn annotate(&mut self, remarks: impl IntoIterator<Item = Remark>) {
        let starts: Vec<_> = self.main_line().map(|(index, _)| index).collect();
        let mut parts: Vec<_> = starts.iter().rev().map(|&start| self.items.split_off(start)).collect();
        let mut remarks = remarks.into_iter();
        while let Some(mut part) = parts.pop() {
            if let Some(remark) = remarks.next() {
                remark.add_to(&mut part);
            }
            self.items.append(&mut part);
        }
    }
}

impl Remark {
    /// `items` are a step and all that follows it, up to the next.
    fn add_to(self, items: &mut Vec<Item>) {
        let mut variations =
            items.split_off(items.iter().position(|item| *item == Item::Open).unwrap_or(items.len()));
        if let Some(glyph) =
            self.glyph.filter(|_| !items.iter().any(|item| matches!(item, Item::Glyph(1..=6))))
        {
            items.insert(1, Item::Glyph(glyph));
        }
        if let Some(evaluation) = self.evaluation {
            set_command(items, evaluation);
        }
        for comment in self.comments.into_iter().map(Item::Comment) {
            items.extend(Some(comment).filter(|comment| !items.contains(comment)));
        }
        if self.better.first().is_some_and(|&first| !has_variation(&variations, first)) {
            let steps = self.better.into_iter().map(|mv| Item::Step(Step::Move(mv)));
            variations.extend([Item::Open].into_iter().chain(steps).chain([Item::Close]));
        }
        items.append(&mut variations);
    }
}

/// An earlier command of the same name gives way, since programs read only one.
fn set_command(items: &mut Vec<Item>, command: String) {
    let name = command.split_inclusive(' ').next().unwrap_or_default();
    for item in items.iter_mut() {
        if let Item::Comment(text) = item
            && let Some(start) = text.find(name)
            && let Some(length) = text[start..].find(']')
        {
            return text.replace_range(start..=start + length, &command);
        }
    }
    items.push(Item::Comment(command));
}

fn has_variation(items: &[Item], first: Move) -> bool {
    let (mut depth, mut is_first) = (0, false);
    items.iter().any(|item| {
        depth += i32::from(*item == Item::Open) - i32::from(*item == Item::Close);
        is_first |= *item == Item::Open && depth == 1;
        matches!(item, Item::Step(step) if std::mem::take(&mut is_first) && *step == Step::Move(first))
    })
}
