//! Keeping users' text inert in terminals, shells and files.

use std::fmt::Write as _;
use std::path::Path;

/// Escapes whatever could steer a terminal or reorder a line. Line feeds and tabs stay.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if steers(character) && !matches!(character, '\n' | '\t') {
            let _ = write!(safe, "{}", character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Each line of `text` after `margin`, ended by a line feed.
pub(crate) fn indented(text: &str, margin: &str) -> String {
    printable(text)
        .lines()
        .map(|line| format!("{margin}{line}").trim_end().to_owned() + "\n")
        .collect()
}

/// A path from `base`, if it lies within it.
pub(crate) fn relative(path: &Path, base: Option<&Path>) -> String {
    let within = base.and_then(|base| path.strip_prefix(base).ok());
    printable(&within.unwrap_or(path).to_string_lossy())
}

/// One word of a POSIX shell command.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-:./=,+@".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// "1 case", "2 cases".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A string of JSON, with its quotes. It holds nothing that any reader takes for the end of a line.
pub(crate) fn json_string(text: &str) -> String {
    let mut json = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' => json.extend(character.escape_default()),
            _ if steers(character) || matches!(character, '\u{2028}' | '\u{2029}') => {
                _ = write!(json, "\\u{:04x}", character as u32);
            }
            _ => json.push(character),
        }
    }
    json + "\""
}

/// Takes a literal, a name, a number or one mark off a `Debug` text.
pub(crate) fn next_word<'a>(text: &mut &'a str) -> Option<&'a str> {
    let rest = text.trim_start();
    let mut characters = rest.char_indices();
    let is_in_word = |c: char| !c.is_whitespace() && !"()[]{},:\"'".contains(c);
    let end = match characters.next()? {
        (_, quote @ ('"' | '\'')) => {
            let mut is_escaped = false;
            // A lone apostrophe is a mark, since no character literal is longer than this.
            let mut reach = characters.take(if quote == '"' { usize::MAX } else { 11 });
            let closer = reach.find(|(_, c)| {
                let closes = *c == quote && !is_escaped;
                is_escaped = *c == '\\' && !is_escaped;
                closes
            });
            closer.map_or(if quote == '"' { rest.len() } else { 1 }, |(at, _)| at + 1)
        }
        (_, first) if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
        _ => 1,
    };
    let word;
    (word, *text) = rest.split_at(end);
    Some(word)
}
