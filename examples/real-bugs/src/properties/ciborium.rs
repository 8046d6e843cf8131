use ciborium::Value;
use ciborium::value::CanonicalValue;
use nuif_property::prelude::*;

fn values() -> impl Generator<Value = Value> {
    let leaves = one_of((
        just(Value::Null),
        any::<bool>().map(Value::from),
        any::<i64>().map(Value::from),
        any::<f64>().map(Value::from),
        bytes().map(Value::from),
        strings().map(Value::from),
    ));
    recursive(leaves, |inner| {
        one_of((
            (any(), inner.clone()).map(|(tag, value)| Value::Tag(tag, Box::new(value))),
            vecs(inner.clone()).map(Value::Array),
            vecs((inner.clone(), inner)).map(Value::Map),
        ))
    })
}

pub(crate) fn canonical_order_is_transitive(src: &mut Source) {
    let [a, b, c] = ["a", "b", "c"].map(|name| CanonicalValue::from(src.draw_as(name, values())));
    assert!(!(a <= b && b <= c) || a <= c, "a <= b and b <= c, but a > c");
}
