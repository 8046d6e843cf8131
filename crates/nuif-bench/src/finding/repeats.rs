//! How many cases of a default run had been run before.

use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::Hash;
use std::rc::Rc;

use nuif_property::Generate;

use super::tester::{Subject, Tester};
use super::trees::maps::{Bst, Map, Rbt};
use crate::input::fingerprint;
use crate::libraries::ours;
use crate::workloads::Stack;
use crate::{Input, Run, Verdict};

/// The values of a type, as one library draws them.
pub struct Domain {
    /// Its name in tables.
    pub name: &'static str,
    /// Whether the property rejects some of the values.
    pub has_precondition: bool,
    count: Box<dyn Fn(Run, Rc<RefCell<Census>>)>,
}

/// What a passing property saw.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    /// Runs of the property, rejected ones included.
    pub cases: u64,
    /// Those whose value had come before in the same run.
    pub repeats: u64,
    /// The different values that met the precondition.
    pub distinct_valid: u64,
}

impl Census {
    /// The share of the cases that were repeats.
    pub fn repeated(self) -> f64 {
        self.repeats as f64 / self.cases as f64
    }
}

impl Domain {
    fn new<T: Hash + 'static>(name: &'static str, input: Input<T>) -> Self {
        Self { has_precondition: false, ..Self::assuming(name, input, |_| true) }
    }

    fn assuming<T: Hash + 'static>(
        name: &'static str,
        input: Input<T>,
        is_valid: fn(&T) -> bool,
    ) -> Self {
        let count = move |run, census: Rc<RefCell<Census>>| {
            let seen = RefCell::new(HashSet::new());
            input.check(run, move |value| {
                let is_new = seen.borrow_mut().insert(fingerprint(value));
                let is_valid = is_valid(value);
                let mut census = census.borrow_mut();
                census.cases += 1;
                census.repeats += u64::from(!is_new);
                census.distinct_valid += u64::from(is_new && is_valid);
                if is_valid { Verdict::Pass } else { Verdict::Reject }
            });
        };
        Self { name, has_precondition: true, count: Box::new(count) }
    }

    /// The sum over the default runs with the seeds below `seeds`.
    pub fn census(&self, seeds: u64) -> Census {
        let census = Rc::new(RefCell::default());
        (0..seeds).for_each(|seed| (self.count)(Run { seed, cases: None }, Rc::clone(&census)));
        census.take()
    }
}

/// Small and large domains, each with the library's default generator.
pub fn domains(tester: Tester) -> Vec<Domain> {
    vec![
        Domain::new::<bool>("`bool`", tester.input()),
        Domain::new::<Suit>("An enum of four", tester.input()),
        Domain::new::<u8>("`u8`", tester.input()),
        Domain::new::<Option<u8>>("`Option<u8>`", tester.input()),
        Domain::new::<(bool, u8)>("`(bool, u8)`", tester.input()),
        Domain::new::<Vec<bool>>("`Vec<bool>`", tester.input()),
        Domain::new::<u64>("`u64`", tester.input()),
        Domain::new::<String>("`String`", tester.input()),
        Domain::new("`Machine`", machine(tester)),
        Domain::assuming("Binary search tree", tester.input(), Bst::is_valid),
        Domain::assuming("Red-black tree", tester.input(), Rbt::is_valid),
    ]
}

/// The stack of the throughput workloads, with the default number of steps.
fn machine(tester: Tester) -> Input<Stack> {
    match tester {
        Tester::Ours => ours::drawing(|src| ours::run_on_new_stack(&ours::machine(), src)),
        #[cfg(feature = "peers")]
        Tester::Proptest => {
            use proptest::prelude::*;
            super::tester::from_strategy(any::<Vec<Option<i64>>>().prop_map(Stack::from_iter))
        }
    }
}

#[derive(Clone, Debug, Hash, Generate)]
enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Subject for Suit {
    #[cfg(feature = "peers")]
    fn strategy() -> proptest::strategy::BoxedStrategy<Self> {
        use proptest::prelude::*;
        prop::sample::select(&[Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades]).boxed()
    }
}

macro_rules! arbitrary_subjects {
    ($($subject:ty),*) => {$(
        impl Subject for $subject {
            #[cfg(feature = "peers")]
            fn strategy() -> proptest::strategy::BoxedStrategy<Self> {
                use proptest::prelude::*;
                any::<Self>().boxed()
            }
        }
    )*};
}

arbitrary_subjects!(bool, u8, Option<u8>, (bool, u8), Vec<bool>, u64, String);
