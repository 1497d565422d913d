//! The reply to `describe`: all that a GUI needs in order to draw a game of which it knows nothing.

use anyboard_core::board::{Board, Cell, Point};
use anyboard_library::api::Position;
use anyboard_library::json::LINKS;
use anyboard_library::render::title;
use engine_proto::uci::Feature;

pub fn features(position: &Position) -> Vec<Feature> {
    let description = position.description();
    let game = Feature::Game { name: description.name.clone(), summary: description.summary.clone() };
    let mut features =
        vec![game, Feature::Title(title(&description.name)), Feature::Start(description.start.clone())];
    features.extend(position.is_solved().then_some(Feature::Solved));
    for (number, seat) in (1..).zip(&description.seats) {
        let team = seat.team.unwrap_or(number);
        let is_guest = number as usize > description.armies;
        let host = description.seats.iter().find(|other| is_guest && other.team == seat.team);
        features.push(Feature::Seat {
            letter: seat.letter,
            team,
            facing: seat.facing,
            army: host.map(|host| host.letter),
            name: seat.name.clone(),
        });
    }
    features.extend(board_features(&description.board));
    for (index, kind) in description.kinds.iter().enumerate() {
        features.push(Feature::Kind { letter: kind.symbol.clone(), name: kind.name.clone() });
        features.extend(position.diagram(index).map(|diagram| Feature::Diagram {
            kind: kind.symbol.clone(),
            from: description.board.name(diagram.from).into(),
            quiet: cell_names(&description.board, diagram.quiet),
            captures: cell_names(&description.board, diagram.captures),
        }));
    }
    for held in description.held.chunk_by(|a, b| a.0 == b.0) {
        let kinds = held.iter().map(|&(_, kind)| description.kinds[kind].symbol.clone()).collect();
        features.push(Feature::Holds { seat: description.seat(held[0].0).letter, kinds });
    }
    for (name, cells) in &description.zones {
        let cells = cell_names(&description.board, cells.iter().copied());
        features.push(Feature::Zone { cells, name: name.clone() });
    }
    let paragraphs = description.rules.split("\n\n").map(str::trim).filter(|text| !text.is_empty());
    features.extend(paragraphs.map(|text| Feature::Rules(text.into())));
    features.extend(description.setups.iter().cloned().map(|(name, fen)| Feature::Setup { name, fen }));
    features
}

pub fn cell_names(board: &Board, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|cell| board.name(cell).to_owned()).collect()
}

fn board_features(board: &Board) -> Vec<Feature> {
    let pair = |point: Point| (point.x, point.y);
    let mut features = Vec::new();
    for tile in board.cells().map(|cell| board.tile(cell)) {
        let outline = tile.outline.iter().copied().map(pair).collect();
        features.push(Feature::Cell {
            name: tile.name.clone(),
            shade: tile.shade,
            centre: pair(tile.centre),
            outline,
        });
    }
    for cell in board.cells() {
        for (kind, along) in LINKS {
            let to = cell_names(board, board.neighbours(cell, along));
            if !to.is_empty() {
                features.push(Feature::Links { cell: board.name(cell).into(), kind: kind.into(), to });
            }
        }
    }
    for stroke in board.strokes() {
        let points = stroke.points.iter().copied().map(pair).collect();
        features.push(match stroke.seam {
            Some(number) => Feature::Seam { number, points },
            None => Feature::Stroke(points),
        });
    }
    features
}
