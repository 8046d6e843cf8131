#[nuif_property::nuif_property]
fn in_a_namesake(number: u16) {
    evolving::check(number);
}
