//! The verdict on a history: explained, a race, or wrong even without one.

use std::fmt::Debug;
use std::hash::Hash;

use nuif_property::{note, usage_error};

use crate::history::{Events, History, Place};
use crate::linearize::{MOST_STATES, Verdict, linearize};

/// Panics unless some order explains the history. `run_in_sequence` gives `None` if it cannot finish, as
/// when an operation waits for a later one.
pub(crate) fn judge<Op: Debug, Out: Debug + PartialEq, Model: Clone + Eq + Hash>(
    history: &History<'_, Op, Out>,
    new_model: impl Fn() -> Model,
    apply: impl Fn(&mut Model, &Op) -> Out,
    run_in_sequence: impl FnOnce(Vec<Place>) -> Option<Events<Out>>,
) {
    let calls = history.calls();
    match linearize(&calls, new_model(), &apply) {
        Verdict::Explained => return,
        Verdict::Unexplained => {}
        Verdict::TooManyStates => usage_error(
            "check",
            format_args!(
                "the search for an order of the operations passed its limit of {MOST_STATES} states; \
                 let the model forget the order where that does not matter"
            ),
        ),
    }

    let places_in = |column: usize| (0..calls[column].len()).map(move |index| (column, index));
    let mut places = Vec::from_iter((0..calls.len()).flat_map(places_in));
    places.sort_by_key(|(column, index)| calls[*column][*index].start);
    if let Some(events) = run_in_sequence(places.clone()) {
        let sequence = History { operations: history.operations.clone(), events };
        let (calls, mut model) = (sequence.calls(), new_model());
        for call in places.iter().map(|(column, index)| &calls[*column][*index]) {
            let (operation, result) = (call.operation, call.result);
            let expected = apply(&mut model, operation);
            if *result != expected {
                note(&sequence);
                panic!(
                    "this is no race: in a sequential run {operation:?} gives {result:?}, \
                     and on the model {expected:?}"
                );
            }
        }
    }
    note(history);
    panic!("not linearizable: no order of the operations gives these results on the model");
}
