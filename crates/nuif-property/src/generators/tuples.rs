//! Tuples of generators and of generated types, up to twelve long.

use super::{Alternatives, Generate};
use crate::{Generator, Source};

macro_rules! tuple {
    ($($name:ident $index:tt)+) => {
        impl<$($name: Generator),+> Generator for ($($name,)+) {
            type Value = ($($name::Value,)+);

            #[inline]
            fn generate(&self, src: &mut Source) -> Self::Value {
                src.group(|src| ($(self.$index.generate(src),)+))
            }
        }

        impl<$($name: Generate),+> Generate for ($($name,)+) {
            #[inline]
            fn generate(src: &mut Source) -> Self {
                src.group(|src| ($($name::generate(src),)+))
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
