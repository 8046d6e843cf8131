//! Generators, and the types that the functions of the [prelude](crate::prelude) return.

mod any;
#[cfg(feature = "arbitrary")]
mod arbitrary;
mod calendar;
mod choice;
pub(crate) mod derived;
mod distinct;
mod floats;
mod foreign;
pub(crate) mod index;
mod ints;
pub(crate) mod machine;
pub(crate) mod pool;
#[cfg(feature = "proptest")]
mod proptest;
#[cfg(feature = "quickcheck")]
mod quickcheck;
mod recursive;
mod regex;
mod regions;
mod system;
mod text;
mod tuples;
mod vecs;
mod wrappers;

#[cfg(feature = "arbitrary")]
pub use self::arbitrary::{FromArbitrary, from_arbitrary};
#[cfg(feature = "proptest")]
pub use self::proptest::{FromProptest, from_proptest};
#[cfg(feature = "quickcheck")]
pub use self::quickcheck::{FromQuickcheck, from_quickcheck};
pub use any::{Any, Generate, any};
pub use choice::{
    Alternatives, Just, OneOf, Options, Permutations, Select, Weighted, just, one_of, options,
    permutations, select,
};
pub use distinct::{
    Distinct, Subsequences, UniqueVecs, btree_maps, btree_sets, hash_maps, hash_sets, subsequences,
};
pub use floats::{Float, Floats, floats};
pub use ints::{Int, Ints, ints};
pub use recursive::{Recursive, recursive};
pub use regex::{Regex, regex};
pub use system::{Durations, durations};
pub use text::{Chars, Strings, chars, strings};
pub use vecs::{Arrays, Vecs, arrays, bytes, vecs};

pub use crate::source::{
    Boxed, Filter, FilterMap, FlatMap, FromFn, Generator, Length, Map, MapWithInverse, StoredAs,
    from_fn,
};
