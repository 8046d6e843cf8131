//! Putting a path into the code that a shell gets after `-c`, so that it stays one word of text.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt as _, OsStringExt as _};
use std::path::Path;

const SHELLS: [&str; 7] = ["ash", "bash", "dash", "ksh", "mksh", "sh", "zsh"];

/// Whether the word that follows these is code for a shell, as after `timeout 5 bash -e -c`.
pub(super) fn is_code_next(words: &[OsString]) -> bool {
    let is_shell = |word: &OsString| {
        Path::new(word).file_name().is_some_and(|name| SHELLS.iter().any(|shell| name == *shell))
    };
    let Some(shell) = words.iter().rposition(is_shell) else { return false };
    let mut options = words[shell + 1..].iter().map(|word| word.as_bytes());
    let mut takes_code = false;
    while let Some(option) = options.next() {
        match option {
            [b'-', b'-', ..] => {}
            [b'-' | b'+', letters @ ..] => {
                takes_code |= letters.contains(&b'c');
                // As in `-o pipefail`.
                if letters.ends_with(b"o") && options.next().is_none() {
                    return false;
                }
            }
            _ => return false,
        }
    }
    takes_code
}

/// How `path` must be spelt after `code`, which may have left a quote open.
pub(super) fn quoted(path: &OsStr, code: &OsStr) -> OsString {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-./".contains(byte);
    if path.as_bytes().iter().all(is_plain) {
        return path.to_owned();
    }
    let parts = Vec::from_iter(path.as_bytes().split(|&byte| byte == b'\''));
    let inside = parts.join(br"'\''".as_slice());
    OsString::from_vec(match innermost(code.as_bytes()) {
        Some(b'\'') => inside,
        Some(b'"') => [b"\"'", &*inside, b"'\""].concat(),
        _ => [b"'", &*inside, b"'"].concat(),
    })
}

/// The last quote, backtick or parenthesis that is still open at the end of `code`.
fn innermost(code: &[u8]) -> Option<u8> {
    let mut open = Vec::new();
    let mut bytes = code.iter().copied().peekable();
    let mut previous = b' ';
    while let Some(byte) = bytes.next() {
        match (open.last(), byte) {
            (Some(b'\''), b'\'') | (Some(b'"'), b'"') | (Some(b'`'), b'`') | (Some(b'('), b')') => {
                open.pop();
            }
            (Some(b'\''), _) => {}
            (_, b'\\') => _ = bytes.next(),
            (_, b'`') => open.push(byte),
            (_, b'$') => open.extend(bytes.next_if_eq(&b'(')),
            (Some(b'"'), _) => {}
            (_, b'#') if previous.is_ascii_whitespace() => _ = bytes.find(|&it| it == b'\n'),
            (_, b'\'' | b'"' | b'(') => open.push(byte),
            _ => {}
        }
        previous = byte;
    }
    open.pop()
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn code_is_told_from_other_arguments() {
        let is_code = |line: &str| is_code_next(&Vec::from_iter(line.split(' ').map(Into::into)));
        for line in ["sh -c", "/bin/bash -euo pipefail -c", "timeout 5 dash -ec", "bash --norc -c"]
        {
            assert!(is_code(line), "{line}");
        }
        for line in ["gcc -c", "sh", "sh -c code", "sh test.sh -c", "bash --norc", "bash -co"] {
            assert!(!is_code(line), "{line}");
        }
    }

    #[test]
    fn a_shell_reads_back_any_path_in_any_quotes() {
        const PLACES: [(&str, &str); 6] = [
            ("printf %s ", ""),
            ("printf %s '", "'"),
            ("printf %s \"", "\""),
            ("printf %s \"$(printf %s ", ")\""),
            ("(: \"it's\" \\\"); printf %s \"$(printf %s \"", "\")\""),
            ("# it's\nprintf %s ", ""),
        ];
        let special = " '\"$\\`*;\n(#é".chars();
        let pairs = special.clone().flat_map(|a| special.clone().flat_map(move |b| [a, b, 'x']));
        let path = OsString::from(String::from_iter(pairs));
        for (before, after) in PLACES {
            let code =
                OsString::from_iter([before.into(), quoted(&path, before.as_ref()), after.into()]);
            let printed = Command::new("sh").arg("-c").arg(code).output().unwrap().stdout;
            assert_eq!(OsStr::from_bytes(&printed), path, "{before}");
        }
    }
}
