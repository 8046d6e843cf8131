//! A serde value whose type only the test knows.

use ciborium::Value;

/// A list or map that is any longer gets a line for each item.
const WIDTH: usize = 72;

/// Like JSON, but with keys of any type, byte strings, NaN and the infinities.
pub(super) fn text(value: &Value) -> String {
    match value {
        Value::Integer(number) => i128::from(*number).to_string(),
        Value::Float(number) => format!("{number:?}"),
        Value::Bool(flag) => flag.to_string(),
        Value::Null => "null".to_owned(),
        Value::Text(text) => format!("{text:?}"),
        Value::Bytes(bytes) => format!("b\"{}\"", bytes.escape_ascii()),
        Value::Array(items) => enclosed('[', items.iter().map(text).collect(), ']'),
        Value::Map(entries) => {
            let entry = |(key, value): &(Value, Value)| format!("{}: {}", text(key), text(value));
            enclosed('{', entries.iter().map(entry).collect(), '}')
        }
        // Integers beyond 64 bits are tagged bytes.
        Value::Tag(tag, inner) => {
            match (value.deserialized::<u128>(), value.deserialized::<i128>()) {
                (Ok(number), _) if *tag == 2 => number.to_string(),
                (_, Ok(number)) if *tag == 3 => number.to_string(),
                _ => format!("{tag}({})", text(inner)),
            }
        }
        other => format!("{other:?}"),
    }
}

fn enclosed(open: char, items: Vec<String>, close: char) -> String {
    let line = items.join(", ");
    if line.len() <= WIDTH && !line.contains('\n') {
        return format!("{open}{line}{close}");
    }
    format!("{open}\n  {},\n{close}", items.join(",\n").replace('\n', "\n  "))
}
