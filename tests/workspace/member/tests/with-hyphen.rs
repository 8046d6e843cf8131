#[nuif_property::nuif_property]
fn namesake(in_test: u16) {
    assert!(in_test < 300);
}
