//! What the threads of one execution called and got back, in the order in which that happened.

use std::fmt::{self, Debug};

use crate::switch::steps;
use crate::table::Table;

/// The prefix has column 0, and the threads the following ones.
pub(crate) type Column = usize;
/// The column and the index of an operation.
pub(crate) type Place = (Column, usize);
pub(crate) type Events<Out> = Vec<(Column, Event<Out>)>;

pub(crate) fn heading(column: Column) -> String {
    if column == 0 { "prefix".to_owned() } else { format!("thread {column}") }
}

#[derive(Debug)]
pub(crate) enum Event<Out> {
    /// Of the column's next operation.
    Call,
    Return(Out),
    /// After so many steps of the current operation.
    Switch(u32),
}

pub(crate) struct History<'a, Op, Out> {
    pub(crate) operations: Vec<Vec<&'a Op>>,
    pub(crate) events: Events<Out>,
}

/// An operation that has returned. Its times are indexes of events.
pub(crate) struct Call<'a, Op, Out> {
    pub(crate) operation: &'a Op,
    pub(crate) result: &'a Out,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl<Op, Out> History<'_, Op, Out> {
    /// The calls of each column.
    pub(crate) fn calls(&self) -> Vec<Vec<Call<'_, Op, Out>>> {
        let mut calls = Vec::from_iter(self.operations.iter().map(|_| Vec::new()));
        let mut starts = vec![0; calls.len()];
        for (time, (column, event)) in self.events.iter().enumerate() {
            match event {
                Event::Call => starts[*column] = time,
                Event::Return(result) => {
                    let operation = self.operations[*column][calls[*column].len()];
                    calls[*column].push(Call {
                        operation,
                        result,
                        start: starts[*column],
                        end: time,
                    });
                }
                Event::Switch(_) => {}
            }
        }
        calls
    }
}

impl<Op: Debug, Out: Debug> fmt::Display for History<'_, Op, Out> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut operations = Vec::from_iter(self.operations.iter().map(|column| column.iter()));
        let (mut rows, mut events) = (Vec::new(), self.events.iter().peekable());
        while let Some((column, event)) = events.next() {
            let text = match event {
                Event::Call => {
                    let operation =
                        operations[*column].next().expect("each call is of an operation");
                    let is_return =
                        |it: &&(Column, _)| it.0 == *column && matches!(it.1, Event::Return(_));
                    match events.next_if(is_return) {
                        Some((_, Event::Return(result))) => format!("{operation:?} -> {result:?}"),
                        _ => format!("{operation:?} ..."),
                    }
                }
                Event::Return(result) => format!("... -> {result:?}"),
                Event::Switch(count) => format!("(switch after {})", steps(*count)),
            };
            rows.push((*column, text));
        }
        fmt::Display::fmt(&Table { rows, heading }, f)
    }
}
