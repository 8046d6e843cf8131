//! Reduces any file, as bytes.

mod agenda;
mod edit;
mod indent;
mod passes;
mod spelling;
mod text;
mod tree;
mod word;

use std::path::Path;

pub use self::indent::indent;
use self::passes::{
    blanks, blocks, bytes, chunks, columns, definitions, layers, names, numbers, tokens,
};
pub use self::spelling::Names;
use crate::{Reducer, Reduction, shortlex};

type FileReduction<'a> = Reduction<'a, Vec<u8>>;

/// The passes for a file of this name. The file itself is not read.
///
/// A file is simpler than another if it is shorter, or as long and earlier in a dictionary. Any bytes
/// will do. With the feature `syntax`, a file that ends in `.c`, `.h`, `.i`, `.json`, `.py` or `.rs` is
/// reduced along its syntax tree for as long as it parses. The features `syntax-*` add other languages.
///
/// ```
/// use nuif_reduce::{Oracle, file};
///
/// let page = b"<ul>\n  <li>one</li>\n  <li><b>two</b></li>\n</ul>\n".to_vec();
/// let has_bold = Oracle::new(|page: &Vec<u8>| page.windows(3).any(|tag| tag == b"<b>"));
/// assert_eq!(file::reducer("page.html".as_ref()).run(page, has_bold)?.value, b"<b>");
/// # Ok::<(), nuif_reduce::Refusal>(())
/// ```
pub fn reducer(path: &Path) -> Reducer<'static, Vec<u8>> {
    reducer_with(path, Names::Shorten)
}

/// [`reducer`], with a choice of what becomes of names.
///
/// ```
/// use nuif_reduce::Oracle;
/// use nuif_reduce::file::{self, Names};
///
/// let assigns = Oracle::new(|line: &Vec<u8>| line.ends_with(b"=1") && line[0].is_ascii_alphabetic());
/// let reducer = file::reducer_with("a.ini".as_ref(), Names::Keep);
/// assert_eq!(reducer.run(b"retries=1".into(), assigns)?.value, b"retries=1");
/// # Ok::<(), nuif_reduce::Refusal>(())
/// ```
pub fn reducer_with(path: &Path, names: Names) -> Reducer<'static, Vec<u8>> {
    let path = path.to_owned();
    let tree = move |reduction: &mut FileReduction<'_>| tree::prune_by_language(reduction, &path);
    let tree_again = tree.clone();
    Reducer::new(move |new: &Vec<u8>, old| shortlex(new, old) && names.allow(new, old))
        .first_pass("chunks", chunks::skim)
        .first_pass("comments", blanks::delete_comments)
        .first_pass("tree", move |reduction| while_fruitful(reduction, &tree))
        .pass("lengths", bytes::shorten_fields)
        .pass("blocks", blocks::unwrap)
        .pass("definitions", definitions::inline)
        .pass("columns", columns::delete)
        .pass("numbers", numbers::lower)
        .pass("names", names::shorten)
        .pass("blanks", blanks::squeeze)
        .pass("tokens", tokens::delete)
        .pass("tree", tree_again)
        .on_stall("statements", blocks::trim_statements)
        .on_stall("layers", layers::remove)
        .on_stall("lists", columns::delete_parallel)
        .on_stall("outline", tree::prune_outline)
        .on_stall("chunks", chunks::delete)
        .on_stall("bytes", bytes::delete)
        .on_stall("repeats", tokens::delete_repeats)
        .on_stall("zeros", names::zero)
        .on_stall("plain bytes", bytes::make_plain)
        .on_stall("windows", bytes::delete_windows)
        .on_stall("low bytes", bytes::lower)
}

/// Repeats a pass while it takes a tenth off, to put off those that cost tests for every token.
fn while_fruitful(reduction: &mut FileReduction<'_>, pass: impl Fn(&mut FileReduction<'_>)) {
    loop {
        let before = reduction.best().len();
        pass(reduction);
        if before - reduction.best().len() <= before / 10 {
            return;
        }
    }
}
