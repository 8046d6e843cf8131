//! What code that has no `Source` can tell the run that it is in.

use std::cell::{Cell, RefCell};
use std::fmt::Display;

thread_local! {
    /// `None` unless the case is run for a report.
    static NOTES: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
    static IS_NOISY: Cell<bool> = const { Cell::new(false) };
}

/// [`Source::note`](crate::Source::note) for code that has no source, on the thread of the case. These notes
/// come after the others. Outside a property it does nothing.
///
/// ```
/// # use nuif_property::{note, prelude::*};
/// let report = Runner::new().run_with(ints(0..100), |n| {
///     note(format_args!("twice that is {}", 2 * n));
///     assert!(n < 7);
/// });
/// assert!(report.to_string().contains("twice that is 14"));
/// ```
pub fn note(note: impl Display) {
    if NOTES.with_borrow(Option::is_some) {
        let note = note.to_string();
        NOTES.with_borrow_mut(|notes| notes.as_mut().map(|notes| notes.push(note)));
    }
}

/// Says that a library prints whenever this case fails, and cannot be told not to. The failure is then
/// shrunk in a worker if there can be one, since that keeps only the output of the reported case.
pub fn fails_noisily() {
    IS_NOISY.set(true);
}

/// What one run of a case has said.
pub(super) struct Aside {
    pub(super) notes: Vec<String>,
    pub(super) is_noisy: bool,
}

pub(super) fn listen<T>(wants_notes: bool, case: impl FnOnce() -> T) -> (T, Aside) {
    let outer = (NOTES.replace(wants_notes.then(Vec::new)), IS_NOISY.replace(false));
    let result = case();
    let notes = NOTES.replace(outer.0).unwrap_or_default();
    (result, Aside { notes, is_noisy: IS_NOISY.replace(outer.1) })
}
