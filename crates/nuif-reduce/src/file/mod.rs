//! Reduces any file, as bytes.

use std::path::Path;

use crate::{Reducer, Reduction, shortlex};

/// The passes for a file of this name. The file itself is not read.
pub fn reducer(_path: &Path) -> Reducer<'static, Vec<u8>> {
    Reducer::new(shortlex).pass("lines", delete_lines).on_stall("bytes", delete_bytes)
}

fn delete_lines(reduction: &mut Reduction<'_, Vec<u8>>) {
    let file = reduction.best();
    let mut starts = vec![0];
    for line in file.split_inclusive(|&byte| byte == b'\n') {
        starts.push(starts[starts.len() - 1] + line.len());
    }
    reduction.sweep(starts.len() - 1, |kept| {
        let runs = kept.runs().map(|lines| &file[starts[lines.start]..starts[lines.end]]);
        Some(Vec::from_iter(runs).concat())
    });
}

fn delete_bytes(reduction: &mut Reduction<'_, Vec<u8>>) {
    let file = reduction.best();
    reduction.sweep(file.len(), |kept| {
        Some(Vec::from_iter(kept.runs().map(|bytes| &file[bytes])).concat())
    });
}
