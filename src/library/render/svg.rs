//! A position as an SVG picture.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use anyboard_core::board::{Cell, Point, Tile};
use anyboard_core::game::{Description, PlacedPiece};

use super::figures::Painter;
use super::look::{LABEL, Look};
use super::ornaments::{UNIT, in_picture, ornaments};
use super::scene::{Arrow, BAD, GOOD, Reach, Scene, View};
use super::{bounds, escaped};
use crate::api::Position;

const PIXELS_PER_UNIT: f64 = 0.56;
const MARGIN: f64 = 8.0;
const HAND_HEIGHT: f64 = 76.0;
const NOTE_HEIGHT: f64 = 44.0;
/// The most buried pieces that show under the top one.
const MOST_SLABS: usize = 5;

pub fn svg(position: &Position, view: &View) -> String {
    let description = position.description();
    let mut drawing = Drawing {
        scene: &Scene::new(position, view),
        look: Look::of(description),
        painter: Painter::new(description, !view.avoids_characters),
        definitions: BTreeMap::new(),
        out: String::new(),
    };
    let title = match view.diagram {
        Some(kind) => format!("{}: how the {} moves", description.name, description.kinds[kind].name),
        None => format!("{} {}", description.name, position.fen()),
    };
    drawing.draw(view, &title).expect("a string takes any text")
}

struct Drawing<'a> {
    scene: &'a Scene<'a>,
    look: &'static Look,
    painter: Painter<'a>,
    /// By id. An id is a hash of its picture, so that many drawings can share one page.
    definitions: BTreeMap<String, String>,
    out: String,
}

impl Drawing<'_> {
    fn draw(&mut self, view: &View, title: &str) -> Result<String, fmt::Error> {
        let scene = self.scene;
        self.cells()?;
        if !view.is_bare {
            self.names()?;
        }
        for &cell in &scene.checked {
            let Point { x, y } = self.centre(cell);
            writeln!(self.out, r#"<circle cx="{x:.0}" cy="{y:.0}" r="48" fill="{BAD}" opacity=".6"/>"#)?;
        }
        scene.reach.iter().try_for_each(|(&cell, &reach)| self.reach(cell, reach))?;
        scene.stacks.iter().try_for_each(|(&cell, stack)| self.stack(cell, stack))?;
        view.arrows.iter().try_for_each(|arrow| self.arrow(arrow))?;
        view.labels.iter().try_for_each(|(cell, text)| self.label(*cell, text))?;

        let (low, high) = bounds(scene.corners().map(in_picture));
        let foot = self.footer(Point::new(low.x, high.y + MARGIN))?;
        let (left, top) = (low.x - MARGIN, low.y - MARGIN);
        let (width, height) = (high.x.max(foot.x) + MARGIN - left, foot.y - top);
        let mut picture = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="{left:.0} {top:.0} {width:.0} {height:.0}" font-family="sans-serif" text-anchor="middle">"#,
            width * PIXELS_PER_UNIT,
            height * PIXELS_PER_UNIT
        );
        writeln!(picture, "\n<title>{}</title>\n<defs>", escaped(title))?;
        for (id, shapes) in &self.definitions {
            writeln!(picture, r#"<g id="{id}">{shapes}</g>"#)?;
        }
        Ok(picture + "</defs>\n" + &self.out + "</svg>\n")
    }

    fn centre(&self, cell: Cell) -> Point {
        in_picture(self.scene.turned(self.scene.description.board.tile(cell).centre))
    }

    fn cells(&mut self) -> fmt::Result {
        let board = &self.scene.description.board;
        writeln!(
            self.out,
            r#"<g transform="rotate({})" stroke-width="2" stroke-linejoin="round">"#,
            -self.scene.turn
        )?;
        for tile in board.cells().map(|cell| board.tile(cell)) {
            let shade = self.look.shade(tile.shade);
            let is_chequered = tile.outline.len() <= 4 || self.look.grid;
            let border = self.look.border.unwrap_or(if is_chequered { shade } else { self.look.shade(0) });
            let points = points(tile.outline.iter().copied().map(in_picture));
            writeln!(self.out, r#"<polygon points="{points}" fill="{shade}" stroke="{border}"/>"#)?;
        }
        writeln!(self.out, "{}</g>", ornaments(self.scene.description))
    }

    fn names(&mut self) -> fmt::Result {
        let (scene, board) = (self.scene, &self.scene.description.board);
        let offset = if self.look.grid { Point::new(22.0, 24.0) } else { Point::new(0.0, 7.0) };
        writeln!(self.out, r#"<g font-size="20" fill="{LABEL}" opacity=".7">"#)?;
        for cell in board.cells().filter(|it| !scene.stacks.contains_key(it) && !scene.reach.contains_key(it))
        {
            let Point { x, y } = self.centre(cell) + offset;
            writeln!(self.out, r#"<text x="{x:.0}" y="{y:.0}">{}</text>"#, escaped(board.name(cell)))?;
        }
        writeln!(self.out, "</g>")
    }

    /// A dot where the piece may go, and a ring where it may capture.
    fn reach(&mut self, cell: Cell, reach: Reach) -> fmt::Result {
        let Point { x, y } = self.centre(cell);
        if reach != Reach::Captures {
            writeln!(self.out, r#"<circle cx="{x:.0}" cy="{y:.0}" r="15" fill="{GOOD}"/>"#)?;
        }
        if reach != Reach::Moves {
            let paint = format!(r#"fill="none" stroke="{BAD}" stroke-width="7""#);
            writeln!(self.out, r#"<circle cx="{x:.0}" cy="{y:.0}" r="29" {paint}/>"#)?;
        }
        Ok(())
    }

    fn stack(&mut self, cell: Cell, stack: &[PlacedPiece]) -> fmt::Result {
        let (description, Some((top, buried))) = (self.scene.description, stack.split_last()) else {
            return Ok(());
        };
        let names: Vec<_> = stack.iter().rev().map(|piece| self.scene.name_of(piece)).collect();
        let title = format!("{} on {}", names.join(" over "), description.board.name(cell));
        let Point { x, y } = self.centre(cell);
        let scale = piece_size(description.board.tile(cell)) * if self.look.planets { 1.9 } else { 1.0 };
        write!(self.out, r#"<g transform="translate({x:.0} {y:.0}) scale({scale:.2}) translate(-50 -50)">"#)?;
        write!(self.out, "<title>{}</title>", escaped(&title))?;
        // A number needs the whole cell.
        let most = if top.number.is_some() { 0 } else { MOST_SLABS };
        let slabs = &buried[buried.len().saturating_sub(most)..];
        for (level, piece) in slabs.iter().enumerate() {
            let (body, y) = (self.look.livery(description, piece.seat).body, 86 - 9 * level);
            let paint = format!(r#"fill="{body}" stroke="{LABEL}" stroke-width="2""#);
            write!(self.out, r#"<rect x="18" y="{y}" width="64" height="9" rx="4" {paint}/>"#)?;
        }
        let shrink = 1.0 - 0.09 * slabs.len() as f64;
        write!(self.out, r#"<g transform="translate({:.0}) scale({shrink:.2})">"#, 50.0 - 50.0 * shrink)?;
        self.piece(top)?;
        writeln!(self.out, "</g></g>")
    }

    fn piece(&mut self, piece: &PlacedPiece) -> fmt::Result {
        let description = self.scene.description;
        let shapes = self.painter.piece(piece.seat, piece.kind);
        let id = format!("m{:x}", Description::identity_of(&shapes));
        write!(self.out, r##"<use href="#{id}""##)?;
        self.definitions.insert(id, shapes);
        if self.look.turns {
            let angle = 90.0 - description.seat(piece.seat).facing - self.scene.turn;
            write!(self.out, r#" transform="rotate({angle} 50 50)""#)?;
        }
        write!(self.out, "{}/>", if piece.is_active { "" } else { r#" opacity=".45""# })?;
        let Some(number) = piece.number else { return Ok(()) };
        let (ink, size) = (self.look.livery(description, piece.seat).ink, if number > 99 { 29 } else { 36 });
        write!(
            self.out,
            r#"<text x="50" y="68" font-size="{size}" font-weight="bold" fill="{ink}">{number}</text>"#
        )
    }

    /// On a plate at the foot of a cell's piece.
    fn label(&mut self, cell: Cell, text: &str) -> fmt::Result {
        let (Point { x, y }, scale) =
            (self.centre(cell), piece_size(self.scene.description.board.tile(cell)));
        let width = 12 + 14 * text.chars().count();
        writeln!(
            self.out,
            r##"<g transform="translate({x:.0} {y:.0}) scale({scale:.2})"><rect x="-{}" y="20" width="{width}" height="28" rx="14" fill="#333" opacity=".85"/><text y="42" font-size="23" font-weight="bold" fill="#fff">{}</text></g>"##,
            width / 2,
            escaped(text)
        )
    }

    fn arrow(&mut self, arrow: &Arrow) -> fmt::Result {
        let mut path: Vec<_> = arrow.path.iter().map(|&cell| self.centre(cell)).collect();
        let paint = format!(r#"stroke="{}" stroke-linejoin="round" opacity=".75""#, arrow.colour);
        let [.., before, tip] = path[..] else {
            let Point { x, y } = path[0];
            return writeln!(
                self.out,
                r#"<circle cx="{x:.0}" cy="{y:.0}" r="42" fill="none" stroke-width="9" {paint}/>"#
            );
        };
        let along = (tip - before) * (1.0 / (tip - before).length());
        let (neck, across) = (tip - along * 40.0, Point::new(along.y, -along.x) * 26.0);
        path.pop();
        path.push(neck);
        writeln!(
            self.out,
            r#"<g {paint}><path d="M{}" fill="none" stroke-width="16"/><path d="M{}z" fill="{}"/></g>"#,
            points(path.into_iter()),
            points([neck + across, tip, neck - across].into_iter()),
            arrow.colour
        )
    }

    /// Draws the hands and notes from a corner downward, and returns the opposite corner.
    fn footer(&mut self, corner: Point) -> Result<Point, fmt::Error> {
        let (scene, mut end) = (self.scene, corner);
        let lettering = r##"font-size="28" fill="#808080" text-anchor="start""##;
        for hand in scene.hands.chunk_by(|a, b| a.seat == b.seat) {
            for (place, held) in hand.iter().enumerate() {
                let x = corner.x + UNIT * place as f64;
                write!(self.out, r#"<g transform="translate({x:.0} {:.0}) scale(.7)">"#, end.y)?;
                self.piece(&PlacedPiece::new(Cell::default(), held.seat, held.kind))?;
                writeln!(self.out, r#"<text x="95" y="90" {lettering}>{}</text></g>"#, held.count)?;
                end.x = end.x.max(x + UNIT);
            }
            end.y += HAND_HEIGHT;
        }
        for note in &scene.notes {
            let text = escaped(&format!("{} {}", note.name, note.text));
            writeln!(
                self.out,
                r#"<text x="{:.0}" y="{:.0}" {lettering}>{text}</text>"#,
                corner.x,
                end.y + 30.0
            )?;
            end.y += NOTE_HEIGHT;
        }
        Ok(end)
    }
}

/// The side of the box for a piece that suits a cell, in the board's units. It may jut out a little from the
/// largest upright square there.
fn piece_size(tile: &Tile) -> f64 {
    let (mut area, mut room) = (0.0, f64::MAX);
    for (&from, &to) in tile.outline.iter().zip(tile.outline.iter().cycle().skip(1)) {
        let (a, b) = (from - tile.centre, to - tile.centre);
        let cross = (a.x * b.y - a.y * b.x).abs();
        area += cross / 2.0;
        // The line of a side that curves inwards may pass nearer than the side does.
        if a.dot(a - b) * b.dot(b - a) >= 0.0 {
            room = room.min(cross / ((a.x - b.x).abs() + (a.y - b.y).abs()));
        }
    }
    f64::sqrt(area).min(2.6 * room)
}

fn points(points: impl Iterator<Item = Point>) -> String {
    points.map(|Point { x, y }| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}
