//! The best input so far, or its last change, as a few lines for a terminal.

use std::mem;

use super::subject::{Content, Contents};

/// The bytes of a long line that are shown on either side of a change.
const CONTEXT: usize = 20;

#[derive(Default)]
pub(super) struct Preview {
    current: Vec<u8>,
    previous: Vec<u8>,
    pub(super) shows_change: bool,
}

impl Preview {
    pub(super) fn update(&mut self, contents: &Contents<'_>) {
        let mut text = Vec::new();
        let titled = |name: &[u8], bytes: &[u8]| [b"==> ", name, b"\n", bytes, b"\n"].concat();
        for content in contents {
            match content {
                Content::File(bytes) => text.extend_from_slice(bytes),
                Content::Directory(directory) => text.extend(
                    directory.own.iter().flat_map(|(name, bytes)| titled(name.as_bytes(), bytes)),
                ),
                Content::Tree(tree) => text.extend(tree.leaves().flat_map(|(path, node)| {
                    titled(path.as_os_str().as_encoded_bytes(), node.bytes())
                })),
            }
        }
        if text != self.current {
            self.previous = mem::replace(&mut self.current, text);
        }
    }

    pub(super) fn lines(&self, rows: usize, columns: usize) -> Vec<String> {
        if !self.shows_change {
            return wrapped("| ", &self.current, rows, columns);
        }
        let (old, new) = changed_parts(&self.previous, &self.current);
        [wrapped("- ", old, rows / 2, columns), wrapped("+ ", new, rows / 2, columns)].concat()
    }
}

/// Each text from a little before the first difference to a little after the last.
fn changed_parts<'a>(old: &'a [u8], new: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    let is_same = |(old, new): &(&u8, &u8)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
    let is_in_line = |&&byte: &&u8| byte != b'\n';
    let start = head - old[..head].iter().rev().take(CONTEXT).take_while(is_in_line).count();
    let rest = tail - old[old.len() - tail..].iter().take(CONTEXT).take_while(is_in_line).count();
    (&old[start..old.len() - rest], &new[start..new.len() - rest])
}

/// The start of a text. Long lines are wrapped, since a reduced file is often just one.
fn wrapped(margin: &str, text: &[u8], rows: usize, columns: usize) -> Vec<String> {
    let width = columns.saturating_sub(margin.len() + 1).max(1);
    let text = String::from_utf8_lossy(&text[..text.len().min(4 * rows * width)]);
    let visible = |it: char| match it {
        '\t' => ' ',
        _ if it.is_control() => '·',
        _ => it,
    };
    let mut lines = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        let line = Vec::from_iter(line.chars().map(visible));
        lines.extend(line.chunks(width).map(|part| format!("{margin}{}", String::from_iter(part))));
    }
    lines.truncate(rows);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(texts: [&str; 2]) -> Preview {
        let mut preview = Preview::default();
        texts.iter().for_each(|it| preview.update(&vec![Content::File(it.as_bytes().into())]));
        preview
    }

    #[test]
    fn the_file_is_wrapped_and_cut_to_the_room() {
        let preview = after(["", "a\tb\x1b[2J\r\nc\nd\n"]);
        assert_eq!(preview.lines(3, 8), ["| a b·[", "| 2J", "| c"]);
        assert_eq!(preview.lines(0, 0), [""; 0]);
    }

    #[test]
    fn a_change_is_shown_with_the_rest_of_its_line() {
        let preview = after(["one\nlet x = 100;\nthree\n", "one\nlet x = 10;\nthree\n"]);
        let preview = Preview { shows_change: true, ..preview };
        assert_eq!(preview.lines(6, 80), ["- let x = 100;", "+ let x = 10;"]);
    }
}
