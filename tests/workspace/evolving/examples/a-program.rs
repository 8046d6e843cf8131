fn main() {}

#[nuif_property::nuif_property]
fn in_an_example(number: u16) {
    evolving::check(number);
}
