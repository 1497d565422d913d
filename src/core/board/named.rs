//! Boards by their family and number of cells, such as `hex91`.

use super::Shape;
use super::hex::Naming;

/// The most files that have a letter each.
const LETTERS: usize = 26;

impl Shape {
    /// The families' names, for messages.
    pub const FAMILIES: [&str; 6] = ["square", "diamond", "hex", "flathex", "triangle", "radial"];

    /// Every board that has such a name.
    pub fn all_named() -> Vec<(String, Self)> {
        let mut boards = Vec::new();
        let mut add = |family: &str, cells: usize, shape| boards.push((format!("{family}{cells}"), shape));
        for side in 2..=LETTERS {
            add("square", side * side, Self::Square { files: side, ranks: side, corner: 0 });
        }
        for side in 2..=LETTERS / 2 {
            add("diamond", side * side + (side - 1) * (side - 1), Self::Diamond { side });
            add("triangle", side * side, Self::Triangle { side });
            add("radial", 1 + 3 * side * (side + 1), Self::Radial { rings: side });
            let files = 2 * side - 1;
            for (longest, naming) in [(files, Naming::Glinski), (files + 1, Naming::Shafran)] {
                let cells = files * longest - side * (side - 1);
                add("hex", cells, Self::Hex { files, longest, naming });
                add("flathex", cells, Self::FlatHex { rows: files, longest });
            }
        }
        boards
    }
}
