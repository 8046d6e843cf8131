//! Tuples of generators and of generated types, up to twelve long.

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

tuple!(A 0);
tuple!(A 0 B 1);
tuple!(A 0 B 1 C 2);
tuple!(A 0 B 1 C 2 D 3);
tuple!(A 0 B 1 C 2 D 3 E 4);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
