//! Values that another tool makes and shrinks.
//!
//! Such a value has no choices of ours. It is recorded as the seed that made it and the path that its own
//! shrinker has gone since. A replay makes the value from the seed and goes that path again. Our shrinker
//! simplifies it by making the path longer, in `shrink/walk.rs`.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;

use super::Source;
use crate::tape::{Fingerprint, Kind, Move, Path, TypeTag};

/// A value and its own shrinker.
pub(crate) trait Walker: 'static {
    type Value;

    fn value(&self) -> Self::Value;

    /// Returns false if there is no such candidate, and is then of no more use.
    fn go(&mut self, next: Move) -> bool;
}

/// A walker as a candidate of the shrinker left it. The next candidate mostly needs one more move, and
/// to go the whole path each time would take the square of the tool's own time.
struct Left {
    /// The shrink, the choices before the value, and its seed. These decide the walker.
    origin: ((u64, Fingerprint), u64),
    path: Path,
    walker: Box<dyn Any>,
}

thread_local! {
    /// By the number of choices that come before each.
    static LEFT: RefCell<HashMap<usize, Left>> = RefCell::default();
}

/// The value of the walker that `start` makes from a seed, at the end of the recorded path.
pub(crate) fn walk<W: Walker>(src: &mut Source, start: impl Fn(u64) -> W) -> W::Value {
    src.group(|src| {
        src.spend(1);
        let (depth, place) = (src.depth as u16, src.choices());
        let seed = src.supply.seed(depth);
        let Some(recorder) = &src.recorder else { return start(seed).value() };
        let origin = recorder.cutoff.history().map(|history| (history, seed));
        let mut path = Path::of(std::iter::from_fn(|| src.supply.mark(Kind::Path, depth)));

        let left = LEFT.with_borrow_mut(|all| all.remove(&place));
        let left = left.filter(|it| Some(it.origin) == origin && path.starts_with(&it.path));
        let (mut walker, gone) = match left.map(|it| (it.walker.downcast(), it.path.len())) {
            Some((Ok(walker), gone)) => (walker, gone),
            _ => (Box::new(start(seed)), 0),
        };
        if let Some(stuck) = (gone..path.len()).find(|index| !walker.go(path.get(*index))) {
            // The last value that failed is the one from which the path last went down.
            path =
                path.start((0..=stuck).rfind(|index| path.get(*index) == Move::Down).unwrap_or(0));
            *walker = start(seed);
            (0..path.len()).for_each(|index| _ = walker.go(path.get(index)));
            src.supply.note_adjustment();
        }
        let value = walker.value();
        match origin {
            Some(origin) => {
                let left = Left { origin, path: path.clone(), walker };
                LEFT.with_borrow_mut(|all| all.insert(place, left));
            }
            None => drop(LEFT.take()),
        }
        record(src, seed.into(), &path);
        value
    })
}

/// The seed is a number with no other value, since a lower one would give no simpler value.
fn record(src: &mut Source, seed: i128, path: &Path) {
    let Some(recorder) = &mut src.recorder else { return };
    recorder.next_type = TypeTag::SEED;
    // As in a list, the tape so far does not say whether more follows. So it is not yet a repeat.
    src.supply.sampler.sizes.open_list();
    src.push(Kind::Integer, seed, seed, seed);
    path.nodes(0).for_each(|word| src.push(Kind::Path, word.value, word.value, word.value));
    src.supply.sampler.sizes.close_list();
    src.stop_if_tried();
}
