//! The lines in which two files differ, as changes that can be applied one by one.

use std::path::Path;
use std::time::{Duration, Instant};

use nuif_reduce::Selection;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

/// After this long the diff settles for more changes than are needed.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Difference<'a> {
    old: Vec<&'a [u8]>,
    new: Vec<&'a [u8]>,
    changes: Vec<Change>,
}

/// Removes a line, adds one, or replaces the one by the other. Lines count from 0.
struct Change {
    /// The line of the old file at which it happens.
    place: usize,
    removes: bool,
    adds: Option<usize>,
}

impl<'a> Difference<'a> {
    pub(super) fn between(old: &'a [u8], new: &'a [u8]) -> Self {
        let lines = |bytes: &'a [u8]| Vec::from_iter(bytes.split_inclusive(|&byte| byte == b'\n'));
        let (old, new) = (lines(old), lines(new));
        let deadline = Some(Instant::now() + PATIENCE);
        let mut changes = Vec::new();
        for hunk in capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline) {
            let (tag, removed, added) = hunk.as_tag_tuple();
            if tag != DiffTag::Equal {
                changes.extend((0..removed.len().max(added.len())).map(|offset| Change {
                    place: removed.start + offset.min(removed.len()),
                    removes: offset < removed.len(),
                    adds: added.clone().nth(offset),
                }));
            }
        }
        Self { old, new, changes }
    }

    pub(super) fn len(&self) -> usize {
        self.changes.len()
    }

    /// The old file with the chosen changes.
    pub(super) fn apply(&self, chosen: &Selection) -> Vec<u8> {
        let (mut lines, mut next) = (Vec::new(), 0);
        for change in chosen.of(&self.changes) {
            lines.extend(self.old.get(next..change.place).unwrap_or_default());
            lines.extend(change.adds.map(|line| self.new[line]));
            next = next.max(change.place + usize::from(change.removes));
        }
        lines.extend(&self.old[next..]);
        lines.into_iter().fold(Vec::new(), |mut file, line: &[u8]| {
            // What was a last line may lack its end.
            file.extend(file.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
            file.extend(line);
            file
        })
    }

    /// The chosen changes, with a line for each line that goes or comes.
    pub(super) fn describe(&self, chosen: &Selection, old: &Path, new: &Path) -> Vec<String> {
        let line = |path: &Path, sign: char, lines: &[&[u8]], index: usize| {
            let text = String::from_utf8_lossy(lines[index]);
            format!("{}:{}: {sign}{}", path.display(), index + 1, text.trim_end_matches('\n'))
        };
        let describe = |change: &Change| {
            let removed = change.removes.then(|| line(old, '-', &self.old, change.place));
            removed.into_iter().chain(change.adds.map(|index| line(new, '+', &self.new, index)))
        };
        chosen.of(&self.changes).flat_map(describe).collect()
    }
}
