//! Blocks that keywords delimit. The keywords of all languages are looked for in any text.

use super::{Phrase, Text};

/// How many stray openers a closer looks past. It keeps the search linear.
const MAX_STRAYS: usize = 64;

const LOOPS: &str = "for foreach loop until while";
const OPENERS: &str =
    "begin case class def do function if ifdef ifndef macro module repeat try unless";
/// Each of these ends a heading or a branch.
const DIVIDERS: &str = "elif else elseif elsif ensure rescue then when";

pub(in crate::file) struct Block {
    pub(in crate::file) opener: Phrase,
    /// Its own, and not those of the blocks within it.
    pub(in crate::file) dividers: Vec<Phrase>,
    /// With the name that it repeats, as in `\end{name}` and `END IF`.
    pub(in crate::file) closer: Phrase,
}

/// In the order of their openers.
pub(in crate::file) fn find(text: &Text<'_>) -> Vec<Block> {
    let mut open: Vec<(String, Block)> = Vec::new();
    let mut blocks = Vec::new();
    let mut next = 0;
    while next < text.len() {
        let (word, tokens) = keyword(text, next);
        next = tokens.end;
        let mut waiting = open.iter().enumerate().rev().take(MAX_STRAYS);
        if let Some((depth, _)) = waiting.find(|(_, (opener, _))| closes(&word, opener)) {
            let Some((opener, block)) = open.drain(depth..).next() else { continue };
            next = closer_end(text, next, &opener);
            blocks.push(Block { closer: tokens.start..next, ..block });
        } else if let Some((_, block)) =
            open.last_mut().filter(|(it, block)| divides(&word, it, block))
        {
            block.dividers.push(tokens);
        } else if is_among(&word, OPENERS) || is_among(&word, LOOPS) {
            open.push((word, Block { opener: tokens, dividers: Vec::new(), closer: 0..0 }));
        }
    }
    blocks.sort_by_key(|block| block.opener.start);
    blocks
}

/// The word at a token in lower case, without the `\` or `#` that may lead it, and its tokens.
fn keyword(text: &Text<'_>, index: usize) -> (String, Phrase) {
    let is_joined = text.gap(index + 1).is_empty();
    let has_two = match text.token(index) {
        // The lexer takes the first letter after a backslash for an escape.
        [b'\\', _] | b"#" => text.is_word(index + 1),
        b";" => text.token(index + 1) == b";",
        _ => false,
    };
    let tokens = index..index + 1 + usize::from(is_joined && has_two);
    let word = String::from_utf8_lossy(text.bytes(tokens.clone()));
    (word.trim_start_matches(['\\', '#']).to_ascii_lowercase(), tokens)
}

fn closes(word: &str, opener: &str) -> bool {
    match word {
        "end" => true,
        "done" => opener == "do" || is_among(opener, LOOPS),
        "esac" => opener == "case",
        "fi" => opener.starts_with("if"),
        "until" => opener == "repeat",
        _ => word.strip_prefix("end").is_some_and(|name| opener.starts_with(name)),
    }
}

fn divides(word: &str, opener: &str, block: &Block) -> bool {
    match word {
        // Anywhere but after the heading of a loop, these open a block of their own.
        "do" | "loop" => is_among(opener, LOOPS) && block.dividers.is_empty(),
        // They surround an arm.
        ")" | ";;" => opener == "case",
        _ => is_among(word, DIVIDERS),
    }
}

fn closer_end(text: &Text<'_>, next: usize, opener: &str) -> usize {
    let word = String::from_utf8_lossy(text.token(next)).to_ascii_lowercase();
    let is_repeat = word == opener || word == "loop";
    match text.group(next).filter(|_| word == "{" && text.gap(next).is_empty()) {
        Some(name) => name.outer.end,
        None => next + usize::from(is_repeat && !text.starts_line(next)),
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|it| it == word)
}
