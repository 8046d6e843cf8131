//! Reduces any file, as bytes.

mod agenda;
mod edit;
mod passes;
mod text;
mod tree;

use std::path::Path;

use self::passes::{blanks, bytes, chunks, columns, names, numbers, tokens};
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
    Reducer::new(shortlex)
        .first_pass("chunks", chunks::skim)
        .first_pass("comments", blanks::delete_comments)
        .pass("tree", move |reduction| tree::prune_by_language(reduction, &path))
        .on_stall("blanks", blanks::squeeze)
        .on_stall("names", names::shorten)
        .on_stall("numbers", numbers::lower)
        .on_stall("outline", tree::prune_outline)
        .on_stall("tokens", tokens::delete)
        .on_stall("chunks", chunks::delete)
        .on_stall("bytes", bytes::delete)
        .on_stall("definitions", names::inline)
        .on_stall("columns", columns::delete)
        .on_stall("repeats", tokens::delete_repeats)
        .on_stall("synonyms", names::substitute)
        .on_stall("lengths", bytes::shorten_fields)
        .on_stall("plain bytes", bytes::make_plain)
        .on_stall("windows", bytes::delete_windows)
        .on_stall("low bytes", bytes::lower)
}
