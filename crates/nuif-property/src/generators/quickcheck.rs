//! Types that implement quickcheck's trait.

use std::fmt;
use std::marker::PhantomData;

use quickcheck::{Arbitrary, Gen, empty_shrinker};

use crate::source::walk::{Walker, walk};
use crate::tape::Move;
use crate::{Generator, Source};

/// The size that quickcheck uses unless it is told another.
const SIZE: usize = 100;

/// The values of `T`'s quickcheck [`Arbitrary`]. They shrink by its `shrink`, and are stored and replayed
/// like any others.
///
/// ```
/// # use nuif_property::{from_quickcheck, prelude::*};
/// let found = Runner::new().find(from_quickcheck::<Vec<u8>>(), |list| list.len() > 2);
/// assert_eq!(found, Some(vec![0, 0, 0]));
/// ```
pub fn from_quickcheck<T: Arbitrary>() -> FromQuickcheck<T> {
    FromQuickcheck { size: SIZE, value: PhantomData }
}

/// See [`from_quickcheck`].
pub struct FromQuickcheck<T> {
    size: usize,
    value: PhantomData<fn() -> T>,
}

impl<T> FromQuickcheck<T> {
    /// Sets what [`Gen::size`] gives, which bounds the lengths of collections. The default is 100.
    ///
    /// ```
    /// # use nuif_property::{from_quickcheck, prelude::*};
    /// Runner::new().check_with(from_quickcheck::<Vec<u8>>().size(5), |list| assert!(list.len() < 5));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn size(self, size: usize) -> Self {
        if size == 0 {
            crate::usage_error("size", "quickcheck cannot make collections with a size of 0");
        }
        Self { size, ..self }
    }
}

impl<T> Clone for FromQuickcheck<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for FromQuickcheck<T> {}

impl<T> fmt::Debug for FromQuickcheck<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from_quickcheck::<{}>().size({})", std::any::type_name::<T>(), self.size)
    }
}

impl<T: Arbitrary> Generator for FromQuickcheck<T> {
    type Value = T;

    fn generate(&self, src: &mut Source) -> T {
        let start = |seed| {
            let value = T::arbitrary(&mut Gen::from_size_and_seed(self.size, seed));
            Shrinking { value, others: empty_shrinker() }
        };
        walk(src, start)
    }
}

struct Shrinking<T> {
    value: T,
    /// The candidates that come after `value`.
    others: Box<dyn Iterator<Item = T>>,
}

impl<T: Arbitrary> Walker for Shrinking<T> {
    type Value = T;

    fn value(&self) -> T {
        self.value.clone()
    }

    fn go(&mut self, next: Move) -> bool {
        if next == Move::Down {
            self.others = self.value.shrink();
        }
        self.others.next().map(|candidate| self.value = candidate).is_some()
    }
}
