//! Lets `anyboard tune` see the weights as a row of numbers, and print them.

use super::tapered::Tapered;

pub trait Tunable {
    fn numbers(&mut self) -> Vec<&mut i32>;

    /// As Rust.
    fn text(&self) -> String;
}

impl Tunable for i32 {
    fn numbers(&mut self) -> Vec<&mut i32> {
        vec![self]
    }

    fn text(&self) -> String {
        self.to_string()
    }
}

impl Tunable for Tapered {
    fn numbers(&mut self) -> Vec<&mut i32> {
        vec![&mut self.middle, &mut self.end]
    }

    fn text(&self) -> String {
        format!("tapered({}, {})", self.middle, self.end)
    }
}

impl<T: Tunable, const N: usize> Tunable for [T; N] {
    fn numbers(&mut self) -> Vec<&mut i32> {
        self.iter_mut().flat_map(T::numbers).collect()
    }

    fn text(&self) -> String {
        format!("[{}]", self.each_ref().map(T::text).join(", "))
    }
}

/// Declares `Weights` with its usual values.
macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident: $Type:ty = $value:expr;)*) => {
        #[derive(Clone, Debug)]
        pub struct Weights {
            $($(#[$doc])* pub $name: $Type,)*
        }

        impl Weights {
            pub const USUAL: Self = Self { $($name: $value,)* };

            pub fn numbers(&mut self) -> Vec<&mut i32> {
                [$(self.$name.numbers(),)*].into_iter().flatten().collect()
            }

            pub fn listing(&self) -> String {
                [$(format!("{} = {};\n", stringify!($name), self.$name.text()),)*].concat()
            }
        }
    };
}
pub(super) use weights;
