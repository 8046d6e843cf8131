//! Noticing a `#[test]` above the attribute.
//!
//! The compiler acts on that first and removes it, so only the source file still shows it. It refuses
//! a function with parameters. One without any is already a test, and must not be made a second.

use std::fs;

/// Whether the attribute that is being expanded has a `#[test]` above it.
pub(super) fn is_there() -> bool {
    let attribute = proc_macro::Span::call_site();
    let source = attribute.local_file().and_then(|file| fs::read_to_string(file).ok());
    source.is_some_and(|source| precedes(&source, attribute.line(), attribute.column()))
}

/// Lines and columns count from 1.
fn precedes(source: &str, line: usize, column: usize) -> bool {
    let lines = Vec::from_iter(source.trim_start_matches('\u{feff}').lines().take(line));
    let Some((own, above)) = lines.split_last() else { return false };
    let start = String::from_iter(own.chars().take(column.saturating_sub(1)));
    let upwards = [start.as_str()].into_iter().chain(above.iter().rev().copied());
    upwards
        .map(|line| line.split("//").next().unwrap_or_default().replace([' ', '\t'], ""))
        .take_while(|code| code.is_empty() || (code.starts_with("#[") && code.ends_with(']')))
        .any(|code| code.contains("#[test]"))
}

#[cfg(test)]
mod tests {
    use super::precedes;

    #[test]
    fn only_the_attributes_of_the_same_function_count() {
        for (before, is_there) in [
            ("#[test]\n", true),
            ("\u{feff}#[test] // why\r\n\r\n/// Text.\r\n#[ignore]\r\n    ", true),
            ("fn other() {}\n#[test] ", true),
            ("", false),
            ("// #[test]\n", false),
            ("/*\n#[test]\n*/\n", false),
            ("#[cfg(test)]\n", false),
            ("#[test]\nfn other() {}\n", false),
            ("#[test] fn other() {} ", false),
        ] {
            let lines = Vec::from_iter(before.split('\n'));
            let (line, column) = (lines.len(), lines[lines.len() - 1].len() + 1);
            let source = format!("{before}#[nuif_property]\n#[test]\nfn own() {{}}");
            assert_eq!(precedes(&source, line, column), is_there, "{before:?}");
        }
    }
}
