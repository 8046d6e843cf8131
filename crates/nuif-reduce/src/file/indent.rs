//! Lays a reduced file out for people, knowing only braces, semicolons and commas.

use super::edit::Edit;
use super::passes::is_binary;
use super::text::{Phrase, Text};

const STEP: &[u8] = b"    ";
/// A block of one short expression stays on its line up to this many bytes.
const MAX_INLINE: usize = 40;
/// Deeper blocks stay as they are, so that margins cannot outgrow the file.
const MAX_DEPTH: usize = 16;

/// Puts each statement on a line of its own, and indents what braces enclose.
///
/// Only whitespace changes, and none within quotes, after `//` or on a line that begins with `#`. A
/// binary file comes back as it is. Whitespace has meaning in some languages, so test the result again.
///
/// ```
/// let program = nuif_reduce::file::indent(b"int a(){int b;return b;}");
/// assert_eq!(program, b"int a() {\n    int b;\n    return b;\n}\n");
/// ```
pub fn indent(file: &[u8]) -> Vec<u8> {
    let Some(text) = Text::read(file).filter(|text| text.len() > 0 && !is_binary(file)) else {
        return file.to_vec();
    };
    let newline: &[u8] = if file.windows(2).any(|it| it == b"\r\n") { b"\r\n" } else { b"\n" };
    let mut layout = Layout { text: &text, newline, gaps: vec![None; text.len() + 1] };
    layout.arrange(0..text.len(), 0, Within::Block);
    layout.break_before(text.len(), 0);
    let gaps = layout.gaps.into_iter().enumerate();
    let edit: Edit = gaps.filter_map(|(at, gap)| Some(Edit::replace(text.gap(at), gap?))).collect();
    edit.apply(file)
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    /// Braces that are spread over lines, or the whole file.
    Block,
    /// Any other brackets.
    Line,
}

struct Layout<'a> {
    text: &'a Text<'a>,
    newline: &'a [u8],
    /// The new whitespace before each token, and at the end.
    gaps: Vec<Option<Vec<u8>>>,
}

impl Layout<'_> {
    fn arrange(&mut self, phrase: Phrase, depth: usize, within: Within) {
        let text = self.text;
        let has_statements = text.atoms(phrase.clone()).any(|it| text.token(it.start) == b";");
        let is_list = within == Within::Block && depth > 0 && !has_statements;
        let mut is_verbatim = false;
        for Phrase { start, .. } in text.atoms(phrase.clone()) {
            is_verbatim &= !text.starts_line(start);
            let follows_end = match text.token_before(start) {
                b";" => text.token(start) != b";",
                b"}" => text.is_word(start) && text.token(start) != b"else",
                b"," => is_list,
                _ => false,
            };
            // Outside of braces, a margin that survived reduction is likely to have meaning.
            let breaks = match text.starts_line(start) {
                true => depth > 0,
                false => follows_end && within == Within::Block && !is_verbatim,
            };
            if breaks {
                self.break_before(start, depth);
            }
            is_verbatim |= self.begins_remark(start);
            if !is_verbatim && depth < MAX_DEPTH {
                self.arrange_group(start, depth, within);
            }
        }
    }

    fn arrange_group(&mut self, start: usize, depth: usize, within: Within) {
        let text = self.text;
        let Some(inner) = text.group(start).map(|group| group.inner.clone()) else { return };
        match text.token(start) {
            b"{" if self.is_block(inner.clone()) => {
                if text.token_before(start) == b")" || start > 0 && text.is_word(start - 1) {
                    self.gaps[start] = Some(b" ".into()).filter(|_| !text.starts_line(start));
                }
                self.break_before(inner.start, depth + 1);
                self.arrange(inner.clone(), depth + 1, Within::Block);
                self.break_before(inner.end, depth);
            }
            // One level is enough for a closure among arguments, and bounds the recursion.
            b"(" | b"[" if within == Within::Block => self.arrange(inner, depth, Within::Line),
            _ => {}
        }
    }

    fn is_block(&self, inner: Phrase) -> bool {
        let text = self.text;
        text.span(inner.clone()).len() > MAX_INLINE
            || inner.into_iter().any(|at| matches!(text.token(at), b";" | b"{"))
    }

    /// Whether a comment or a directive begins here, which a new line would cut short.
    fn begins_remark(&self, index: usize) -> bool {
        match self.text.file[self.text.gap(index).end..] {
            [b'/', b'/', ..] | [b'#', b' ', ..] => true,
            [b'#', b'[', ..] | [b'#', b'!', b'[', ..] => false,
            [b'#', ..] => self.text.starts_line(index),
            _ => false,
        }
    }

    fn break_before(&mut self, index: usize, depth: usize) {
        self.gaps[index] = Some([self.newline, &STEP.repeat(depth)].concat());
    }
}
