//! Comments and whitespace, which can mostly go all at once.

use std::collections::BTreeSet;

use crate::file::FileReduction;
use crate::file::edit::{Edit, Span};
use crate::file::text::Text;

/// How comments begin and end. The space sets `# note` apart from `#include` and `#[test]`.
const COMMENTS: [(&str, &str); 4] = [("/*", "*/"), ("<!--", "-->"), ("//", "\n"), ("# ", "\n")];

/// Deletes all comments of each style. Single ones are left to the passes over trees.
pub(in crate::file) fn delete_comments(reduction: &mut FileReduction<'_>) {
    for (opener, closer) in COMMENTS {
        let file = reduction.best();
        let Some(text) = Text::read(&file) else { return };
        let edit: Edit = comments(&text, opener, closer).into_iter().map(Edit::delete).collect();
        reduction.attempt(edit.spaced(&file).apply(&file));
    }
}

fn comments(text: &Text<'_>, opener: &str, closer: &str) -> Vec<Span> {
    let mut comments: Vec<Span> = Vec::new();
    for index in 0..text.len() {
        let start = text.gap(index).end;
        let is_free = comments.last().is_none_or(|last| last.end <= start);
        let is_address = text.token_before(index) == b":" && text.gap(index).is_empty();
        let Some(rest) = text.file[start..].strip_prefix(opener.as_bytes()) else { continue };
        if is_free && !is_address {
            let mut ends = rest.windows(closer.len());
            let Some(len) = ends.position(|end| end == closer.as_bytes()) else { break };
            comments.push(start..start + opener.len() + len + closer.trim_end().len());
        }
    }
    comments
}

/// Narrows the indentation, tidies the ends of lines, and then closes as many gaps as it can.
pub(in crate::file) fn squeeze(reduction: &mut FileReduction<'_>) {
    for propose in [narrow_indentation, trim_lines, close_gaps] {
        let file = reduction.best();
        let Some(text) = Text::read(&file) else { return };
        let edits = propose(&text);
        reduction.sweep(edits.len(), |skipped| {
            let made = skipped.complement(edits.len());
            Some(made.of(&edits).cloned().collect::<Edit>().apply(&file))
        });
    }
}

/// One byte for each level, in a single edit, since levels only have meaning together.
fn narrow_indentation(text: &Text<'_>) -> Vec<Edit> {
    let margins = (0..text.len()).filter_map(|index| text.indentation(index));
    let widths: BTreeSet<usize> = margins.clone().map(|margin| margin.len()).collect();
    let narrow = |margin: Span| margin.start + widths.range(..margin.len()).count()..margin.end;
    vec![margins.map(narrow).map(Edit::delete).collect()]
}

/// Drops empty lines, carriage returns and trailing blanks.
fn trim_lines(text: &Text<'_>) -> Vec<Edit> {
    let surplus =
        |index| Some(text.gap(index).start..text.indentation(index)?.start.checked_sub(1)?);
    (0..=text.len()).filter_map(surplus).filter(|it| !it.is_empty()).map(Edit::delete).collect()
}

fn close_gaps(text: &Text<'_>) -> Vec<Edit> {
    let surplus = |index: usize| {
        let is_between_words = index > 0 && text.is_word(index - 1) && text.is_word(index);
        text.gap(index).start + usize::from(is_between_words)..text.gap(index).end
    };
    (0..=text.len()).map(surplus).filter(|it| !it.is_empty()).map(Edit::delete).collect()
}
