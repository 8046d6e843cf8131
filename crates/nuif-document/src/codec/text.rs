//! Writes canonical text, `nuif-text-0`.

use ciborium::Value as Tree;

use super::{CodecError, malformed};
use crate::Document;

pub(super) fn encode(document: &Document) -> Result<String, CodecError> {
    // Unlike serde_json's tree, this one does not change with the features that other crates enable.
    let tree = Tree::serialized(document).map_err(malformed)?;
    let mut out = String::new();
    write(&tree, 0, &mut out);
    out.push('\n');
    Ok(out)
}

fn write(tree: &Tree, depth: usize, out: &mut String) {
    match tree {
        Tree::Bool(flag) => out.push_str(&flag.to_string()),
        Tree::Integer(number) => out.push_str(&i128::from(*number).to_string()),
        Tree::Float(number) => out.push_str(&real(*number)),
        Tree::Text(text) => out.push_str(&serde_json::Value::from(text.as_str()).to_string()),
        Tree::Bytes(bytes) => {
            block(['[', ']'], bytes, depth, out, |byte, out| out.push_str(&byte.to_string()));
        }
        Tree::Array(items) => {
            block(['[', ']'], items, depth, out, |item, out| write(item, depth + 1, out));
        }
        Tree::Map(entries) => {
            let mut entries: Vec<_> = entries.iter().collect();
            entries.sort_by_key(|(key, _)| key.as_text());
            block(['{', '}'], &entries, depth, out, |(key, value), out| {
                write(key, depth + 1, out);
                out.push_str(": ");
                write(value, depth + 1, out);
            });
        }
        _ => out.push_str("null"),
    }
}

/// Writes `items` between brackets, one a line.
fn block<T>(
    [open, close]: [char; 2],
    items: &[T],
    depth: usize,
    out: &mut String,
    write_item: impl Fn(&T, &mut String),
) {
    let line = format!("\n{}", "  ".repeat(depth));
    out.push(open);
    for (index, item) in items.iter().enumerate() {
        out.push_str(&line);
        out.push_str("  ");
        write_item(item, out);
        out.push_str(if index + 1 < items.len() { "," } else { &line });
    }
    out.push(close);
}

/// The standard library picks the digits, because it breaks ties as the format does and Ryū does not.
fn real(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        1e-6..1e21 => number.to_string(),
        1e21.. => format!("{number:e}").replace('e', "e+"),
        _ => format!("{number:e}"),
    }
}
