//! Values that another tool makes and shrinks.
//!
//! Such a value has no choices of ours. It is recorded as the seed that made it and the steps that its own
//! shrinker has taken since. A replay makes the value from the seed and takes the steps again. Our shrinker
//! simplifies it by adding a step, in `shrink/walk.rs`.

use super::Source;
use crate::tape::{Kind, TypeTag};

/// A value and its own shrinker.
pub(crate) trait Walker {
    /// Passes over so many of the shrinker's candidates, and goes on from the next. Returns false if
    /// there are too few, and is then of no more use.
    fn step(&mut self, passed_over: usize) -> bool;
}

/// Gives the walker that `start` makes from a seed, after as many of the recorded steps as it can take.
pub(crate) fn walk<W: Walker>(src: &mut Source, start: impl Fn(u64) -> Option<W>) -> Option<W> {
    src.group(|src| {
        src.spend(1);
        let depth = src.depth as u16;
        let seed = src.supply.seed(depth);
        let steps = Vec::from_iter(std::iter::from_fn(|| src.supply.mark(Kind::Step, depth)));
        let mut walker = start(seed)?;
        let taken = take_steps(&mut walker, &steps);
        if taken < steps.len() {
            src.supply.note_adjustment();
            walker = start(seed)?;
            take_steps(&mut walker, &steps[..taken]);
        }
        record(src, seed.into(), &steps[..taken]);
        Some(walker)
    })
}

fn take_steps(walker: &mut impl Walker, steps: &[i128]) -> usize {
    steps.iter().take_while(|it| usize::try_from(**it).is_ok_and(|it| walker.step(it))).count()
}

/// The seed is a number with no other value, since a lower one would give no simpler value.
fn record(src: &mut Source, seed: i128, steps: &[i128]) {
    let Some(recorder) = &mut src.recorder else { return };
    recorder.next_type = TypeTag::SEED;
    // As in a list, the tape so far does not say whether more follows. So it is not yet a repeat.
    src.supply.sampler.sizes.open_list();
    src.push(Kind::Integer, seed, seed, seed);
    steps.iter().for_each(|step| src.push(Kind::Step, *step, *step, *step));
    src.supply.sampler.sizes.close_list();
    src.stop_if_tried();
}
