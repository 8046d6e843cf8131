//! `mod name;`.

use std::path::{Path, PathBuf};

use super::{Form, Mention, Span};

/// The declarations from the offset `start` on.
pub(super) fn modules(path: &Path, content: &[u8], start: usize) -> Vec<Mention> {
    let spans = tokens(content, start);
    let words: Vec<&[u8]> = spans.iter().map(|span| &content[span.clone()]).collect();
    let mut mentions = Vec::new();
    // For each open brace, the name of the module that it opens, if it does.
    let mut braces: Vec<Option<&str>> = Vec::new();
    // The first token of the current item, attributes included.
    let mut item = 0;
    for index in 0..words.len() {
        let name = match words[item..index] {
            [.., b"mod", name] => str::from_utf8(name).ok().map(|it| it.trim_start_matches("r#")),
            _ => None,
        };
        match (words[index], name) {
            (b";", Some(name)) => {
                let span = spans[..item].last().map_or(start, |it| it.end)..spans[index].end;
                let within: PathBuf = braces.iter().flatten().collect();
                let places = places(path, &within, name, path_attribute(&words[item..index]));
                mentions.push(Mention { span, form: Form::Module, places });
            }
            (b";", None) => {}
            (b"{", _) => braces.push(name),
            (b"}", _) => _ = braces.pop(),
            // An inner attribute belongs to the module around it, and not to the next item.
            (b"]", _) if matches!(words[item..], [b"#", b"!", ..]) => {}
            _ => continue,
        }
        item = index + 1;
    }
    mentions
}

fn path_attribute<'a>(item: &[&'a [u8]]) -> Option<&'a str> {
    item.windows(3).find_map(|words| match words {
        [b"path", b"=", [b'"', path @ .., b'"']] => str::from_utf8(path).ok(),
        _ => None,
    })
}

/// The modules of `a.rs` lie in `a/`, unless it is the root of a crate, which its name does not tell.
fn places(host: &Path, within: &Path, name: &str, attribute: Option<&str>) -> Vec<PathBuf> {
    let files = match attribute {
        Some(path) if within.as_os_str().is_empty() => return vec![path.into()],
        Some(path) => vec![path.to_owned()],
        None => vec![format!("{name}.rs"), format!("{name}/mod.rs")],
    };
    let folders = [Path::new(host.file_stem().unwrap_or_default()).join(within), within.to_owned()];
    folders.iter().flat_map(|folder| files.iter().map(|file| folder.join(file))).collect()
}

/// Words, literals and single signs, without the comments.
fn tokens(content: &[u8], mut start: usize) -> Vec<Span> {
    let mut tokens = Vec::new();
    while let rest @ [first, ..] = &content[start..] {
        let len = token_len(rest).min(rest.len());
        if !first.is_ascii_whitespace() && !matches!(rest, [b'/', b'/' | b'*', ..]) {
            tokens.push(start..start + len);
        }
        start += len;
    }
    tokens
}

fn token_len(rest: &[u8]) -> usize {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let word_end = |from: usize| from + rest[from..].iter().take_while(|it| is_word(it)).count();
    let past = |from: usize, closer: &[u8]| {
        let found = rest[from..].windows(closer.len()).position(|window| window == closer);
        found.map_or(rest.len(), |at| from + at + closer.len())
    };
    match rest {
        [b'/', b'/', ..] => past(2, b"\n"),
        [b'/', b'*', ..] => past(2, b"*/"),
        [b'"', ..] => string_len(rest),
        [b'\'', b'\\', _, ..] => past(3, b"'"),
        [b'\'', _, b'\'', ..] => 3,
        [b'r', b'#', letter, ..] if is_word(letter) => word_end(2),
        [b'r', after @ ..] | [b'b' | b'c', b'r', after @ ..] => {
            let hashes = after.iter().take_while(|&&byte| byte == b'#').count();
            match after.get(hashes) {
                Some(b'"') => {
                    past(rest.len() - after.len() + hashes + 1, &[b"\"", &after[..hashes]].concat())
                }
                _ => word_end(0),
            }
        }
        _ => word_end(0).max(1),
    }
}

fn string_len(rest: &[u8]) -> usize {
    let mut len = 1;
    while let Some(&byte) = rest.get(len).filter(|&&byte| byte != b'"') {
        len += if byte == b'\\' { 2 } else { 1 };
    }
    len + 1
}
