use nuif_property::prelude::*;
use serde_json::{Map, Number, Value, json};

use crate::inverses::assert_inverts;
use crate::{assert_met, assert_minimum};

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

#[test]
fn a_default_run_meets_every_kind_of_value() {
    assert_met(
        256,
        any(),
        &[
            Value::is_null,
            Value::is_boolean,
            Value::is_f64,
            Value::is_string,
            |it| *it == json!([]),
            |it| *it == json!({}),
            |it| it.get("").is_some(),
            |it| depth(it) > 3,
        ],
    );
}

#[test]
fn a_default_run_meets_the_numbers_that_readers_get_wrong() {
    assert_met(
        256,
        any::<Number>(),
        &[
            |it| it.as_u64() == Some((1 << 53) + 1),
            |it| it.as_u64() == Some(1 << 63),
            |it| it.as_u64() == Some(u64::MAX),
            |it| it.as_i64() == Some(i64::MIN),
            |it| it.is_f64() && it.as_f64().is_some_and(|float| float.fract() == 0.0),
        ],
    );
}

#[test]
fn it_shrinks_to_the_part_that_matters() {
    assert_minimum(any(), |_| true, Value::Null);
    assert_minimum(any(), Value::is_number, json!(0));
    assert_minimum(any(), |it: &Value| it.to_string().contains("true"), json!(true));
    assert_minimum(any(), |it| depth(it) > 2, json!([[[]]]));
    assert_minimum(any(), |it: &Number| it.is_u64() && !it.is_i64(), Number::from(1u64 << 63));
    let two = Map::from_iter([(String::new(), Value::Null), ("a".into(), Value::Null)]);
    assert_minimum(any(), |it: &Map<_, _>| it.len() > 1, two);
}

#[test]
fn they_have_inverses() {
    assert_inverts(any::<(Value, Number, Map<String, Value>)>());
    let reported = json!({"user": {"name": "x", "tags": [1.5, -0.0, {"id": u64::MAX}]}});
    let has_a_float = |it: &Value| it.to_string().contains('.');
    assert_eq!(Runner::new().shrink(any(), reported, has_a_float), Some(json!(0.0)));
}
