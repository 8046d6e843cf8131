//! Reduces any file, as bytes.

mod agenda;
mod edit;
mod passes;
mod text;
mod tree;
mod word;

use std::path::Path;

use self::passes::{blanks, bytes, chunks, columns, definitions, names, numbers, tokens};
use crate::{Reducer, Reduction, shortlex};

type FileReduction<'a> = Reduction<'a, Vec<u8>>;

/// The passes for a file of this name. The file itself is not read.
///
/// A file is simpler than another if it is shorter, or as long and earlier in a dictionary. Any bytes
/// will do. With the feature `syntax`, a file that ends in `.c`, `.h`, `.i`, `.json`, `.py` or `.rs` is
/// reduced along its syntax tree for as long as it parses.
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
    let path = path.to_owned();
    let tree = move |reduction: &mut FileReduction<'_>| tree::prune_by_language(reduction, &path);
    let tree_again = tree.clone();
    Reducer::new(shortlex)
        .first_pass("chunks", chunks::skim)
        .first_pass("comments", blanks::delete_comments)
        .first_pass("tree", move |reduction| while_fruitful(reduction, &tree))
        .pass("lengths", bytes::shorten_fields)
        .pass("definitions", definitions::inline)
        .pass("columns", columns::delete)
        .pass("numbers", numbers::lower)
        .pass("names", names::shorten)
        .pass("blanks", blanks::squeeze)
        .pass("tokens", tokens::delete)
        .pass("tree", tree_again)
        .on_stall("outline", tree::prune_outline)
        .on_stall("chunks", chunks::delete)
        .on_stall("bytes", bytes::delete)
        .on_stall("repeats", tokens::delete_repeats)
        .on_stall("synonyms", names::substitute)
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
