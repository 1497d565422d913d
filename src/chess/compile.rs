//! The tables for each width of bitboard are compiled here once, for all rulesets.

use anyboard_core::board::Board;
use anyboard_core::cpu::Cpu;
use anyboard_definition::{Definition, Flaw};

use super::Rules;

pub trait Compile: Sized {
    fn compile(name: &str, definition: &Definition, board: Board, cpu: Cpu) -> Result<Self, Flaw>;
}

macro_rules! widths {
    ($($words:literal)*) => {$(
        impl Compile for Rules<$words> {
            fn compile(name: &str, definition: &Definition, board: Board, cpu: Cpu) -> Result<Self, Flaw> {
                Self::new(name, definition, board, cpu)
            }
        }
    )*};
}

#[cfg(not(rules_only))]
widths!(1 2 3);
widths!(6);
