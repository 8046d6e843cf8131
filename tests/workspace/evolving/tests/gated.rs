#[nuif_property::nuif_property]
fn in_a_gated_target(number: u16) {
    evolving::check(number);
}
