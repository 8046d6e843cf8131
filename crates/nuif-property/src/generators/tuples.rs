//! Tuples of generators and of generated types, up to twelve long, and of up to 32 alternatives.

use std::any::type_name;

use super::{Alternatives, Generate};
use crate::source::hints::repeatable;
use crate::source::{Choices, Written};
use crate::supply::Sort;
use crate::{Generator, Source};

#[inline(always)]
fn tuple<T>(src: &mut Source, build: impl FnOnce(&mut Source) -> T) -> T {
    repeatable(src, || Sort::Record(type_name::<T>()), |src| src.group(build))
}

macro_rules! tuple {
    ($($name:ident $index:tt)+) => {
        impl<$($name: Generator),+> Generator for ($($name,)+) {
            type Value = ($($name::Value,)+);

            #[inline]
            fn generate(&self, src: &mut Source) -> Self::Value {
                tuple(src, |src| ($(self.$index.generate(src),)+))
            }

            fn write_choices(&self, value: &Self::Value, choices: &mut Choices) -> Written {
                choices.group(|choices| {
                    $(self.$index.write_choices(&value.$index, choices)?;)+
                    Ok(())
                })
            }
        }

        impl<$($name: Generate),+> Generate for ($($name,)+) {
            #[inline]
            fn generate(src: &mut Source) -> Self {
                tuple(src, |src| ($($name::generate(src),)+))
            }

            fn write_choices(value: &Self, choices: &mut Choices) -> Written {
                choices.group(|choices| {
                    $($name::write_choices(&value.$index, choices)?;)+
                    Ok(())
                })
            }

            fn ends_within(levels: u32) -> bool {
                $($name::ends_within(levels))&&+
            }
        }
    };
}

macro_rules! alternatives {
    ($($name:ident $index:tt)+) => {
        impl<T, $($name: Generator<Value = T>),+> Alternatives for ($($name,)+) {
            type Value = T;

            #[inline]
            fn count(&self) -> usize {
                [$($index),+].len()
            }

            #[inline]
            fn generate_nth(&self, index: usize, src: &mut Source) -> T {
                match index {
                    $($index => self.$index.generate(src),)+
                    _ => panic!("there is no alternative {index} among {}", self.count()),
                }
            }

            fn write_nth_choices(&self, index: usize, value: &T, choices: &mut Choices) -> Written {
                match index {
                    $($index => self.$index.write_choices(value, choices),)+
                    _ => panic!("there is no alternative {index} among {}", self.count()),
                }
            }
        }
    };
}

/// Calls `$implement` for each start of the list: its first element, its first two, and so on.
macro_rules! for_each_length {
    ($implement:ident [$($done:tt)*]) => {};
    ($implement:ident [$($done:tt)*] $name:ident $index:tt $($rest:tt)*) => {
        $implement!($($done)* $name $index);
        for_each_length!($implement [$($done)* $name $index] $($rest)*);
    };
}

for_each_length!(tuple [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
for_each_length!(alternatives []
    G0 0 G1 1 G2 2 G3 3 G4 4 G5 5 G6 6 G7 7 G8 8 G9 9 G10 10 G11 11
    G12 12 G13 13 G14 14 G15 15 G16 16 G17 17 G18 18 G19 19 G20 20 G21 21
    G22 22 G23 23 G24 24 G25 25 G26 26 G27 27 G28 28 G29 29 G30 30 G31 31
);
