//! A crate without the engine. Its test binary has to link all the same.

#[test]
fn is_no_property() {
    assert_eq!(std::env::args().next().unwrap(), "never run");
}
