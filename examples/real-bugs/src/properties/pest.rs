use nuif_property::prelude::*;
use pest::Stack;

#[derive(Default)]
struct State {
    stack: Stack<u8>,
    model: Vec<u8>,
    copies: Vec<Vec<u8>>,
}

pub(crate) fn snapshots_act_like_copies(src: &mut Source) {
    let mut machine = Machine::<State>::new();
    machine.rule("push", |state, src| {
        let item = src.draw(any());
        state.stack.push(item);
        state.model.push(item);
    });
    machine.rule("pop", |state, _| assert_eq!(state.stack.pop(), state.model.pop()));
    machine.rule("snapshot", |state, _| {
        state.stack.snapshot();
        state.copies.push(state.model.clone());
    });
    machine.rule("restore", |state, _| {
        state.stack.restore();
        // With no snapshot, the stack goes back to how it began.
        state.model = state.copies.pop().unwrap_or_default();
    });
    machine.rule("clear_snapshot", |state, _| {
        state.stack.clear_snapshot();
        state.copies.pop();
    });
    machine.invariant(|state| assert_eq!(state.stack[0..state.stack.len()], state.model));
    machine.run(src, &mut State::default());
}
