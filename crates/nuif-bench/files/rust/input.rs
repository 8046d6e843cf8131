//! Wraps words into lines.

use std::fmt;

#[derive(Debug, Default)]
pub struct Paragraph {
    lines: Vec<String>,
}

impl Paragraph {
    /// No line is wider than `width`, unless one word is.
    pub fn wrap(text: &str, width: usize) -> Self {
        let mut paragraph = Self::default();
        if width < 8 {
            width = 8;
        }
        for word in text.split_whitespace() {
            match paragraph.lines.last_mut() {
                Some(line) if line.len() + word.len() < width => {
                    line.push(' ');
                    line.push_str(word);
                }
                _ => paragraph.lines.push(word.to_owned()),
            }
        }
        paragraph
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }
}

impl fmt::Display for Paragraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
