//! Pictures of pieces, each in a box of 100 by 100, from art/figures.svg.

use anyboard_core::game::{Description, Seat};

use super::escaped;
use super::look::{Livery, Look, Rgb};

const FIGURES: &str = include_str!("art/figures.svg");
const OUTLINE: Rgb = Rgb([0x1c, 0x1a, 0x18]);
const PROMOTED: Rgb = Rgb([0xc0, 0x1c, 0x14]);
const CHARACTER_FONTS: &str = "'Noto Serif CJK JP','Hiragino Mincho ProN','Yu Mincho','Songti TC',serif";

/// A figure's shapes, with those that it borrows written out, so that it needs no other element.
pub fn figure(name: &str) -> Option<String> {
    let (_, rest) = FIGURES.split_once(&format!("<g id=\"{name}\">"))?;
    let mut parts = rest.split_once("\n</g>")?.0.trim().split("<use href=\"#");
    let mut shapes = parts.next()?.to_owned();
    for part in parts {
        let (borrowed, rest) = part.split_once("\"/>")?;
        shapes += &(figure(borrowed)? + rest);
    }
    Some(shapes)
}

/// Draws the pieces of one game.
pub struct Painter<'a> {
    description: &'a Description,
    look: &'static Look,
    /// By kind. One without a figure of its own shows its letter.
    figures: Vec<Option<String>>,
    use_characters: bool,
}

impl<'a> Painter<'a> {
    pub fn new(description: &'a Description, use_characters: bool) -> Self {
        let look = Look::of(description);
        let mut figures: Vec<Option<String>> = Vec::new();
        for (index, kind) in description.kinds.iter().enumerate() {
            let name = kind.name.to_lowercase();
            let words = [&*name].into_iter().chain(name.split([' ', '-']));
            let mut fitting = words.filter_map(|word| figure(look.figure_for(word).unwrap_or(word)));
            // Two kinds never look alike.
            let is_free = |shapes: &String| {
                let is_twin = |other| is_promoted(description, other) == is_promoted(description, index);
                // A later kind keeps the figure that it is named for.
                let has_it = |other: usize| {
                    let theirs = description.kinds[other].name.to_lowercase();
                    let named_for = || figure(&theirs).filter(|_| theirs != name);
                    figures.get(other).cloned().unwrap_or_else(named_for).as_ref() == Some(shapes)
                };
                look.stacks || !(0..description.kinds.len()).any(|it| is_twin(it) && has_it(it))
            };
            let chosen = fitting.find(is_free);
            figures.push(chosen);
        }
        Self { description, look, figures, use_characters }
    }

    pub fn piece(&self, seat: Seat, kind: usize) -> String {
        let Livery { body, ink } = self.look.livery(self.description, seat);
        let is_promoted = is_promoted(self.description, kind);
        let mut shapes = if let Some(tile) = self.look.tile.as_deref().and_then(figure) {
            tile + &self.face(seat, kind, body, if is_promoted { PROMOTED } else { ink })
        } else {
            let lettered = || figure("token").unwrap_or_default() + &self.letter(kind, 40, 36);
            let star = is_promoted.then(|| placed(&figure("emblem5").unwrap_or_default(), 2.0, 62.0, 0.26));
            self.figures[kind].clone().unwrap_or_else(lettered) + &star.unwrap_or_default()
        };
        // A knight's pawn carries a small knight.
        let owner = self.description.kinds[kind].name.split_once("'s ").map(|(word, _)| word);
        if let Some(owner) = owner.and_then(|word| figure(self.look.figure_for(word).unwrap_or(word))) {
            shapes = format!(
                r#"{shapes}<g transform="translate(58 8) scale(.42)" stroke-width="4.5">{owner}</g>"#
            );
        }
        if self.description.armies > 2 && !self.look.planets {
            shapes += &placed(&emblem_shapes(seat), 69.0, 66.0, 0.29);
        }
        painted(&shapes, body, ink)
    }

    /// The shape that tells a seat from the others, whatever its colour.
    pub fn emblem(&self, seat: Seat) -> String {
        if self.look.planets && seat.index() < self.figures.len() {
            return self.piece(seat, seat.index());
        }
        let Livery { body, ink } = self.look.emblem_livery(self.description, seat);
        let shape = if self.description.armies > 2 { seat } else { Seat::new(0) };
        painted(&format!(r#"<g stroke-width="7">{}</g>"#, emblem_shapes(shape)), body, ink)
    }

    /// What is painted on a tile.
    fn face(&self, seat: Seat, kind: usize, body: Rgb, ink: Rgb) -> String {
        let characters = self.look.characters.get(&self.description.kinds[kind].symbol);
        let character = characters.and_then(|it| it.chars().cycle().nth(seat.index()));
        let middle = if self.look.turns { 56 } else { 50 };
        let shapes = match (character.filter(|_| self.use_characters), &self.figures[kind]) {
            (Some(character), _) => format!(
                r#"<text x="50" y="{}" font-size="54" font-weight="bold" font-family="{CHARACTER_FONTS}" text-anchor="middle" stroke="none" fill="{ink}">{character}</text>"#,
                middle + 19
            ),
            (None, Some(shapes)) => format!(
                r#"<g transform="translate(19 {}) scale(.62)" fill="{ink}" stroke="{ink}" color="{body}">{shapes}</g>"#,
                middle - 32
            ),
            (None, None) => self.letter(kind, middle, 48),
        };
        format!(r#"<g color="{ink}">{shapes}</g>"#)
    }

    fn letter(&self, kind: usize, middle: usize, size: usize) -> String {
        let symbol = &self.description.kinds[kind].symbol;
        let size = size * 3 / (2 + symbol.chars().count());
        format!(
            r#"<text x="50" y="{}" font-size="{size}" font-weight="bold" font-family="sans-serif" text-anchor="middle" stroke="none" fill="currentColor">{}</text>"#,
            middle + size * 36 / 100,
            escaped(symbol)
        )
    }
}

fn is_promoted(description: &Description, kind: usize) -> bool {
    let kind = &description.kinds[kind];
    kind.symbol.starts_with('+') || kind.name.starts_with("promoted")
}

fn emblem_shapes(seat: Seat) -> String {
    figure(&format!("emblem{}", seat.index())).unwrap_or_default()
}

/// Small, with a pale rim that parts it from the figure behind.
fn placed(shapes: &str, x: f64, y: f64, scale: f64) -> String {
    format!(
        r##"<g transform="translate({x} {y}) scale({scale})"><g stroke="#fff" stroke-width="26">{shapes}</g><g stroke-width="10">{shapes}</g></g>"##
    )
}

fn painted(shapes: &str, body: Rgb, ink: Rgb) -> String {
    format!(
        r#"<g fill="{body}" color="{ink}" stroke="{OUTLINE}" stroke-width="3" stroke-linejoin="round" stroke-linecap="round">{shapes}</g>"#
    )
}
